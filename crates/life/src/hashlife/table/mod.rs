//! A set that numbers its items, so that equal items are one number.
//!
//! Items lie in the order of their making, which is close to the order of their use. The index
//! has buckets of eight slots. A slot holds an item's number, and in the bits that this leaves
//! over, part of its hash. So one vector minimum guesses the number, with no branch to
//! mispredict.
//!
//! Threads share a table without a lock: each takes a run of blank items, fills one, and then
//! publishes it by swapping its number into a slot. Only the table's owner adds blanks.

mod bucket;
mod lookup;

use std::mem;
use std::ops::Index;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd;
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use self::bucket::{Bucket, SLOTS};
use super::access::Access;
use crate::memory::{let_engine_grow, reserve};

/// An item's number.
pub type Id = u32;
/// The item with the default key, which is there from the start.
pub const EMPTY: Id = 0;

/// Blank by default, and filled once.
pub trait Item: Clone + Default + Send + Sync {
    /// What makes two items equal.
    type Key: Copy + Default + PartialEq;

    fn fill(&self, key: &Self::Key);
    fn holds(&self, key: &Self::Key) -> bool;
    /// The hash of its key, unless it is blank.
    fn stored_hash(&self) -> Option<u64>;
    fn hash(key: &Self::Key) -> u64;
}

/// The table has no blank item left.
pub struct NoRoom;

/// The most items to a bucket, on average.
const LOAD: usize = 5;
/// The items that are worth handing to another thread when a table grows.
const SHARE: usize = 1 << 13;

/// Where an item is looked for first, and the bits of its hash that its slot holds.
#[derive(Clone, Copy, Default)]
struct Place {
    bucket: u32,
    mark: u32,
}

/// What threads write to, in a cache line apart from what they only read.
#[repr(align(128))]
struct Ledger {
    /// The items from here on are blank, and nobody's.
    taken: AtomicU32,
    /// Items that another thread filled too, and published first.
    losers: Mutex<Vec<Id>>,
}

#[derive(Clone)]
pub struct NodeTable<T> {
    items: Vec<T>,
    index: Vec<Bucket>,
    ledger: Ledger,
}

impl<T: Item> Default for NodeTable<T> {
    fn default() -> Self {
        let empty = T::default();
        empty.fill(&T::Key::default());
        let ledger = Ledger { taken: 1.into(), losers: Mutex::default() };
        Self { items: vec![empty], index: vec![Bucket::default()], ledger }
    }
}

impl<T: Item> NodeTable<T> {
    /// The number of `key`. It makes room if it has to, whatever the memory limit.
    pub fn intern(&mut self, key: &T::Key) -> Id {
        if self.blanks() == 0 {
            self.add_blanks(1, false);
        }
        let next = self.len() as Id;
        let (mut blank, place) = (next..next + 1, self.place(T::hash(key)));
        let mut table = Access::Sole(&mut *self);
        let id =
            dispatch!(simd::level(), simd => table.find_or_add(simd, key, place, &mut blank, 1));
        *self.ledger.taken.get_mut() = blank.start;
        id.unwrap_or_else(|NoRoom| unreachable!("it was given a blank"))
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        prefetch_index(&self.items, id as usize);
    }

    #[inline(always)]
    fn place(&self, hash: u64) -> Place {
        let bucket = (hash >> 32) as u32 & (self.index.len() - 1) as u32;
        Place { bucket, mark: (hash as u32 | 1 << 31) & !self.id_mask() }
    }

    #[inline(always)]
    fn next_bucket(&self, bucket: u32) -> u32 {
        (bucket + 1) & (self.index.len() - 1) as u32
    }

    #[inline(always)]
    fn id_mask(&self) -> u32 {
        (self.index.len() * SLOTS - 1) as u32
    }

    #[cold]
    fn reindex(&mut self, on_threads: bool) {
        // The old index goes before the new one comes.
        self.index = Vec::new();
        lengthen(&mut self.index, buckets_for(self.items.len()), on_threads);
        let len = self.len();
        if on_threads {
            (0..len.div_ceil(SHARE)).into_par_iter().for_each(|share| {
                let ids = (share * SHARE).max(1)..len.min((share + 1) * SHARE);
                dispatch!(simd::level(), simd => Access::Shared(self).enter(simd, ids));
            });
        } else {
            dispatch!(simd::level(), simd => Access::Sole(self).enter(simd, 1..len));
        }
    }

    fn add_blanks(&mut self, count: usize, on_threads: bool) {
        for id in self.ledger.take_losers() {
            self.items[id as usize] = T::default();
        }
        lengthen(&mut self.items, count, on_threads);
        if self.items.len() > LOAD * self.index.len() {
            self.reindex(on_threads);
        }
    }

    /// Adds `count` blanks, if there is memory and there are numbers for them, to a table of an
    /// engine that holds `held` bytes.
    pub fn grow(&mut self, growth: Growth, control: &Control) -> Result<(), Stop> {
        const MAX_ITEMS: usize = 1 << 30;
        let Growth { count, held, on_threads } = growth;
        let needed = Self::bytes_for(self.items.len() + count);
        if self.items.len() + count >= MAX_ITEMS {
            return Err(Stop::OutOfMemory { needed, limit: self.bytes() });
        }
        let_engine_grow(held, needed - self.bytes(), control)?;
        reserve(&mut self.items, count, control)?;
        self.add_blanks(count, on_threads);
        Ok(())
    }

    /// Keeps the items that are `wanted`, each after `update`, and returns their new numbers by
    /// their old ones. The others get [`EMPTY`].
    pub fn compact(&mut self, wanted: &[bool], update: impl Fn(&mut T)) -> Vec<Id> {
        self.index = Vec::new();
        self.ledger.take_losers();
        let (mut numbers, mut kept) = (vec![EMPTY; self.len()], 1);
        for old in (1..self.len()).filter(|&old| wanted[old]) {
            self.items.swap(kept, old);
            update(&mut self.items[kept]);
            numbers[old] = kept as Id;
            kept += 1;
        }
        self.items.truncate(kept);
        self.items.shrink_to_fit();
        self.ledger.taken = (kept as Id).into();
        self.reindex(false);
        numbers
    }

    pub fn free_index(&mut self) {
        self.index = Vec::new();
    }

    /// The items that have been taken. A few may be blank.
    pub fn items(&self) -> &[T] {
        &self.items[..self.len()]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.ledger.taken.load(Relaxed) as usize
    }

    #[inline(always)]
    pub fn blanks(&self) -> usize {
        self.items.len() - self.len()
    }

    pub fn bytes(&self) -> u64 {
        Self::bytes_for(self.items.len())
    }

    /// With a collection's mark for each.
    pub fn bytes_for(count: usize) -> u64 {
        (count * (size_of::<T>() + 1) + buckets_for(count) * size_of::<Bucket>()) as u64
    }
}

/// A request for more blanks.
#[derive(Clone, Copy)]
pub struct Growth {
    pub count: usize,
    /// The bytes of the whole engine.
    pub held: u64,
    pub on_threads: bool,
}

fn buckets_for(count: usize) -> usize {
    count.div_ceil(LOAD).next_power_of_two()
}

/// Most of the time goes on the first touch of each page, which threads can share.
fn lengthen<T: Default + Send>(items: &mut Vec<T>, count: usize, on_threads: bool) {
    if on_threads && count > SHARE {
        items.par_extend((0..count).into_par_iter().with_min_len(SHARE).map(|_| T::default()));
    } else {
        items.resize_with(items.len() + count, T::default);
    }
}

impl<T> Index<Id> for NodeTable<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.items[id as usize]
    }
}

impl Ledger {
    #[cold]
    fn disown(&self, id: Id) {
        self.losers.lock().unwrap_or_else(PoisonError::into_inner).push(id);
    }

    fn take_losers(&mut self) -> Vec<Id> {
        mem::take(self.losers.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Clone for Ledger {
    fn clone(&self) -> Self {
        let losers = self.losers.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Self { taken: self.taken.load(Relaxed).into(), losers: losers.into() }
    }
}
