//! What the threads of a step have in common.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, PoisonError};

use gridwright_base::Control;

use super::table::Id;
use crate::automaton::Automaton;
use crate::work::Work;

/// The most nodes in a batch, and the memory limit that each needs.
const MAX_BATCH: u64 = 1024;
const LIMIT_PER_NODE: u64 = 1 << 15;

/// Why the recursion unwinds. Of two reasons the later counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Halt {
    /// A table has to grow, which it cannot while threads share it.
    NoRoom,
    /// The store has become large enough for threads, and the worker is outside their pool.
    WantsThreads,
    /// The memory is full.
    Full,
    GaveUp,
}

/// What a step has cost so far.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub work: Work,
    /// The generations that a flight has come.
    pub flown: u64,
    /// How often memory ran out.
    pub collections: u32,
}

/// Asked now and then, on any thread.
pub type GivesUp<'a> = &'a (dyn Fn(Effort) -> bool + Sync);

/// A worker's lists, which outlive it for the sake of their memory.
#[derive(Default)]
pub struct Lists {
    pub frames: Vec<Frame>,
    /// The next nodes to look up, or the next fours of leaves to find the middle of.
    pub squares: Vec<[Id; 4]>,
}

/// The lists of one level of the recursion.
#[derive(Default)]
pub struct Frame {
    pub lacking: Vec<Id>,
    pub nines: Vec<Id>,
    pub fours: Vec<Id>,
    pub found: Vec<Id>,
}

pub struct Job<'a> {
    pub automaton: &'a Automaton,
    pub control: &'a Control,
    pub max_batch: usize,
    /// Set by a thread that has halted, so that the others do too.
    pub is_unwinding: AtomicBool,
    gives_up: GivesUp<'a>,
    books: Mutex<Books>,
}

/// In cache lines apart from what threads only read.
#[derive(Default)]
#[repr(align(128))]
struct Books {
    effort: Effort,
    spare_lists: Vec<Lists>,
}

impl<'a> Job<'a> {
    pub fn new(automaton: &'a Automaton, gives_up: GivesUp<'a>, control: &'a Control) -> Self {
        let max_batch = (control.memory_limit() / LIMIT_PER_NODE).clamp(1, MAX_BATCH) as usize;
        let (is_unwinding, books) = Default::default();
        Self { automaton, control, max_batch, is_unwinding, gives_up, books }
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn effort(&self) -> Effort {
        self.books().effort
    }

    /// Counts `work`, and asks whether to go on.
    pub fn report(&self, work: Work) -> Result<(), Halt> {
        let mut books = self.books();
        books.effort.work += work;
        if (self.gives_up)(books.effort) { Err(Halt::GaveUp) } else { Ok(()) }
    }

    pub fn count_collection(&self) {
        self.books().effort.collections += 1;
    }

    pub fn count_flown(&self, generations: u64) {
        self.books().effort.flown += generations;
    }

    /// Lists for a new worker.
    pub fn enter(&self) -> Lists {
        self.books().spare_lists.pop().unwrap_or_default()
    }

    /// Takes a worker's lists back, with the `work` that it has not reported.
    pub fn leave(&self, lists: Lists, work: Work) {
        let mut books = self.books();
        books.spare_lists.push(lists);
        books.effort.work += work;
    }
}
