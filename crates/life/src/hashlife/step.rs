//! HashLife's recursion, a batch of nodes at a time.
//!
//! A node's result comes from nine overlapping squares of half its side, whose results make four
//! such squares, whose results are the answer's quadrants.
//!
//! ```text
//! . . . .       . . .
//! . . . .   ->  . . .   ->  . .
//! . . . .       . . .       . .
//! . . . .
//! ```
//!
//! For one node that is a chain of cache misses, each waiting for the last. So the nodes of a
//! level that need a result take each stage together: their misses overlap, and at the bottom
//! there are enough blocks to share among threads.
//!
//! When memory runs out the recursion simply unwinds, and starts again after a collection. What it
//! had found is remembered in the nodes, so it is soon back in place.

use std::mem;

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd;

use super::leaves::Step;
use super::squares::{fill, overlapping};
use super::{HashLife, Id, LEAF_LEVEL, Level, StepSize};
use crate::automaton::Automaton;
use crate::work::Work;

/// The most nodes in a batch, and the memory limit that each needs.
const MAX_BATCH: u64 = 1024;
const LIMIT_PER_NODE: u64 = 1 << 15;
/// New results between two chances to give up.
const RESULTS_BETWEEN_CHECKS: usize = 512;

pub struct Outcome {
    /// If not, the pattern is unchanged.
    pub finished: bool,
    /// How often memory ran out.
    pub collections: u32,
}

enum Halt {
    GaveUp,
    Full,
}

/// The lists of one level of the recursion.
#[derive(Default)]
struct Frame {
    batch: Vec<Id>,
    first: Vec<Id>,
    second: Vec<Id>,
    found: Vec<Id>,
}

/// One step of a tree.
pub struct Stepper<'a> {
    store: &'a mut HashLife,
    kernel: &'a Automaton,
    step_size: StepSize,
    control: &'a Control,
    /// Asked now and then, with the number of collections so far.
    gives_up: &'a mut dyn FnMut(&HashLife, u32) -> bool,
    collections: u32,
    since_asked: usize,
    max_batch: usize,
    /// The nodes whose results an unwound recursion will need again.
    pending: Vec<(Id, Level)>,
    spare_frames: Vec<Frame>,
    /// The next nodes to look up, or the next fours of leaves to find the middle of.
    squares: Vec<[Id; 4]>,
}

impl<'a> Stepper<'a> {
    pub fn new(
        store: &'a mut HashLife,
        kernel: &'a Automaton,
        step_size: StepSize,
        control: &'a Control,
        gives_up: &'a mut dyn FnMut(&HashLife, u32) -> bool,
    ) -> Self {
        let max_batch = (control.memory_limit() / LIMIT_PER_NODE).clamp(1, MAX_BATCH) as usize;
        let (collections, since_asked, pending, spare_frames, squares) = Default::default();
        Self {
            store,
            kernel,
            step_size,
            control,
            gives_up,
            collections,
            since_asked,
            max_batch,
            pending,
            spare_frames,
            squares,
        }
    }

    pub fn run(mut self) -> Result<Outcome, Stop> {
        // Leave room for growth at the speed of light.
        while self.store.level < self.step_size.level() || !self.store.has_empty_rim() {
            self.store.widen();
        }
        self.store.widen();
        loop {
            let (root, level) = (self.store.root, self.store.level);
            match self.ensure_results(&[root], level) {
                Ok(()) => {
                    self.store.set_root(self.store.nodes(level)[root].result, level - 1);
                    return Ok(Outcome { finished: true, collections: self.collections });
                }
                Err(Halt::Full) if !(self.gives_up)(self.store, self.collections) => {
                    self.collections += 1;
                    self.store.collect(&mem::take(&mut self.pending), self.control)?;
                }
                Err(_) => return Ok(Outcome { finished: false, collections: self.collections }),
            }
        }
    }

    fn ensure_results(&mut self, ids: &[Id], level: Level) -> Result<(), Halt> {
        let (step_size, mut frame) =
            (self.step_size.at(level), self.spare_frames.pop().unwrap_or_default());
        let mut unread = ids;
        while !unread.is_empty() {
            let read = self.store.nodes_mut(level).gather(
                unread,
                step_size,
                self.max_batch,
                &mut frame.batch,
            );
            unread = &unread[read..];
            if frame.batch.is_empty() {
                break;
            }
            let outcome = self.work_out(&mut frame, level);
            let nodes = self.store.nodes_mut(level);
            if outcome.is_err() {
                frame.batch.iter().for_each(|&id| nodes[id].step_size = StepSize::NONE);
                self.pending.extend(ids.iter().map(|&id| (id, level)));
                return outcome;
            }
            for (&id, &result) in frame.batch.iter().zip(&frame.found) {
                (nodes[id].step_size, nodes[id].result) = (step_size, result);
            }
        }
        self.spare_frames.push(frame);
        Ok(())
    }

    /// Leaves the batch's results in `found`.
    fn work_out(
        &mut self,
        Frame { batch, first, second, found }: &mut Frame,
        level: Level,
    ) -> Result<(), Halt> {
        self.since_asked += batch.len();
        if self.since_asked > RESULTS_BETWEEN_CHECKS {
            self.since_asked = 0;
            if (self.gives_up)(self.store, self.collections) {
                return Err(Halt::GaveUp);
            }
        }
        if level == self.store.leaf_level + 1 {
            let nodes = self.store.nodes(level);
            fill(&mut self.squares, batch, |&id| [nodes[id].quadrants]);
            return self
                .add_leaves(Some(Step { automaton: self.kernel, size: self.step_size }), found);
        }

        let takes_time = level <= self.step_size.level();
        if takes_time {
            self.first_half(batch, level, first)
        } else {
            self.middles(batch, level, first)
        }?;
        self.join(level - 1, second)?;
        self.ensure_results(second, level - 1).inspect_err(|_| {
            self.pending.extend(first.iter().filter(|_| takes_time).map(|&id| (id, level - 1)));
        })?;

        let below = self.store.nodes(level - 1);
        fill(&mut self.squares, second.as_chunks::<4>().0, |&four| [below.results(four)]);
        self.join(level - 1, found)
    }

    /// Advances each node's nine squares, and leaves in `squares` the four that they make.
    fn first_half(&mut self, batch: &[Id], level: Level, nines: &mut Vec<Id>) -> Result<(), Halt> {
        let (nodes, below) = (self.store.nodes(level), self.store.nodes(level - 1));
        batch.iter().flat_map(|&id| nodes[id].quadrants).for_each(|id| below.prefetch(id));
        fill(&mut self.squares, batch, |&id| {
            let [[_, b, c, _], [e, f, g, h], [i, j, k, l], [_, n, o, _]] =
                below.grid(nodes[id].quadrants);
            [[b, c, f, g], [e, f, i, j], [f, g, j, k], [g, h, k, l], [j, k, n, o]]
        });
        self.join(level - 1, nines)?;
        // The other four are the node's own quadrants.
        let nodes = self.store.nodes(level);
        nines.extend(batch.iter().flat_map(|&id| nodes[id].quadrants));
        self.ensure_results(nines, level - 1)?;

        let (nodes, below) = (self.store.nodes(level), self.store.nodes(level - 1));
        let mut betweens = nines.as_chunks::<5>().0.iter();
        fill(&mut self.squares, batch, |&id| {
            let [n, w, c, e, s] = below.results(*betweens.next().expect("five for each node"));
            let [nw, ne, sw, se] = below.results(nodes[id].quadrants);
            overlapping::<3, 4>(&[[nw, n, ne], [w, c, e], [sw, s, se]])
        });
        Ok(())
    }

    /// Stands in for the first half where the step size is too short for two: no time passes.
    fn middles(&mut self, batch: &[Id], level: Level, nines: &mut Vec<Id>) -> Result<(), Halt> {
        let (nodes, below) = (self.store.nodes(level), self.store.nodes(level - 1));
        fill(&mut self.squares, batch, |&id| overlapping::<4, 9>(&below.grid(nodes[id].quadrants)));
        if level - 2 == self.store.leaf_level {
            self.add_leaves(None, nines)?;
        } else {
            let lowest = self.store.nodes(level - 2);
            self.squares.iter_mut().for_each(|square| *square = lowest.middle(*square));
            self.join(level - 2, nines)?;
        }
        fill(&mut self.squares, nines.as_chunks::<3>().0.as_chunks::<3>().0, overlapping::<3, 4>);
        Ok(())
    }

    /// Turns `squares` into nodes.
    fn join(&mut self, level: Level, ids: &mut Vec<Id>) -> Result<(), Halt> {
        self.store.make_room(self.squares.len(), level, self.control).map_err(|_| Halt::Full)?;
        self.store.work.lookups += self.squares.len() as u64;
        dispatch!(simd::level(), _ => self.store.nodes_mut(level).intern_all(&self.squares, ids));
        Ok(())
    }

    /// Turns `squares` into the leaves at their middles, after a `step` if there is one.
    fn add_leaves(&mut self, step: Option<Step>, ids: &mut Vec<Id>) -> Result<(), Halt> {
        let Self { store, squares, control, .. } = self;
        store.make_room(squares.len(), store.leaf_level, control).map_err(|_| Halt::Full)?;
        let Work { rows, leaves, lookups, .. } = &mut store.work;
        *rows += store.leaves.middles(squares, step, ids);
        *(if store.leaf_level == LEAF_LEVEL { leaves } else { lookups }) += squares.len() as u64;
        Ok(())
    }
}
