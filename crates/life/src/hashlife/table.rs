//! A set that numbers its items, so that equal items are one number.
//!
//! Items lie in the order of their making, which is close to the order of their use. The index
//! has buckets of eight slots. A slot holds an item's number, and in the bits that this leaves
//! over, part of its hash. XOR with that part makes the right slot the smallest of its bucket, so
//! one vector minimum guesses the number with no branch to mispredict.

use std::ops::{Index, IndexMut};

use gridwright_base::{Control, Stop};
use gridwright_grid::set_bits;
use prefetch_index::prefetch_index;

use super::{EMPTY, Id};
use crate::memory::reserve;

pub trait Item: Copy {
    /// What makes two items equal.
    type Key: Copy + Default + PartialEq;

    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
}

const SLOTS: usize = 8;
/// The most items to a bucket, on average.
const LOAD: usize = 5;
/// How many look-ups ahead memory is asked for.
const AHEAD: usize = 12;

/// Fills from the front. A free slot is 0.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([u32; SLOTS]);

/// Where an item is looked for first, and the bits of its hash that its slot holds.
#[derive(Clone, Copy, Default)]
struct Place {
    bucket: u32,
    mark: u32,
}

/// The item with the default key is there from the start, as [`EMPTY`].
#[derive(Clone)]
pub struct NodeTable<T> {
    items: Vec<T>,
    index: Vec<Bucket>,
    /// The number of items that memory has been found for.
    room: usize,
}

impl<T: Item> Default for NodeTable<T> {
    fn default() -> Self {
        Self { items: vec![T::new(&T::Key::default())], index: vec![Bucket::default()], room: 0 }
    }
}

impl<T: Item> NodeTable<T> {
    pub fn intern(&mut self, key: &T::Key) -> Id {
        if *key == T::Key::default() {
            return EMPTY;
        }
        self.fit_index(self.items.len() + 1);
        self.find_or_add(key, self.place(key))
    }

    /// Replaces `ids` with the number of each key. Three look-ups are at different stages at
    /// once, so that none waits for memory.
    #[inline(always)]
    pub fn intern_all(&mut self, keys: &[T::Key], ids: &mut Vec<Id>) {
        const RING: usize = (2 * AHEAD + 1).next_power_of_two();
        self.fit_index(self.items.len() + keys.len());
        ids.resize(keys.len(), EMPTY);
        let (ids, mut places) = (&mut ids[..keys.len()], [Place::default(); RING]);
        let ahead = AHEAD.min(keys.len());
        for newest in 0..keys.len() + 2 * ahead {
            if let Some(key) = keys.get(newest) {
                places[newest % RING] = self.place(key);
                prefetch_index(&self.index, places[newest % RING].bucket as usize);
            }
            let at = newest.wrapping_sub(ahead);
            if let Some(id) = ids.get_mut(at) {
                *id = self.guess(places[at % RING]);
                self.prefetch(*id);
            }
            let at = newest.wrapping_sub(2 * ahead);
            if let Some(key) = keys.get(at).filter(|&key| self[ids[at]].key() != key) {
                ids[at] = if *key == T::Key::default() {
                    EMPTY
                } else {
                    self.find_or_add(key, places[at % RING])
                };
            }
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        prefetch_index(&self.items, id as usize);
    }

    #[inline(always)]
    fn place(&self, key: &T::Key) -> Place {
        let hash = T::hash(key);
        let bucket = (hash >> 32) as u32 & (self.index.len() - 1) as u32;
        Place { bucket, mark: (hash as u32 | 1 << 31) & !self.id_mask() }
    }

    #[inline(always)]
    fn id_mask(&self) -> u32 {
        (self.index.len() * SLOTS - 1) as u32
    }

    #[inline(always)]
    fn guess(&self, Place { bucket, mark }: Place) -> Id {
        let slots = self.index[bucket as usize].0.iter();
        let least = slots.fold(u32::MAX, |least, slot| least.min(slot ^ mark));
        std::hint::select_unpredictable(least <= self.id_mask(), least, EMPTY)
    }

    #[inline(always)]
    fn find_or_add(&mut self, key: &T::Key, mut place: Place) -> Id {
        loop {
            let slots = &self.index[place.bucket as usize].0;
            let marked = slots.iter().rfold(0, |marked, slot| {
                2 * marked + u64::from(slot ^ place.mark <= self.id_mask())
            });
            let mut ids = set_bits(marked).map(|at| slots[at % SLOTS] ^ place.mark);
            if let Some(id) = ids.find(|&id| self[id].key() == key) {
                return id;
            } else if slots[SLOTS - 1] == 0 {
                let id = self.items.len() as Id;
                self.items.push(T::new(key));
                self.enter(id, place);
                return id;
            }
            place.bucket = (place.bucket + 1) & (self.index.len() - 1) as u32;
        }
    }

    #[inline(always)]
    fn enter(&mut self, id: Id, Place { mut bucket, mark }: Place) {
        loop {
            let slots = &mut self.index[bucket as usize].0;
            let used: u32 = slots.iter().map(|slot| slot >> 31).sum();
            match slots.get_mut(used as usize) {
                Some(slot) => return *slot = mark | id,
                None => bucket = (bucket + 1) & (self.index.len() - 1) as u32,
            }
        }
    }

    #[inline(always)]
    fn fit_index(&mut self, count: usize) {
        if count > LOAD * self.index.len() {
            self.reindex(buckets_for(count));
        }
    }

    #[cold]
    fn reindex(&mut self, buckets: usize) {
        // The old index goes before the new one comes.
        self.index = Vec::new();
        self.index.resize(buckets, Bucket::default());
        let mut places = [Place::default(); 2 * AHEAD];
        for first in (1..self.items.len()).step_by(places.len()) {
            for (place, item) in places.iter_mut().zip(&self.items[first..]) {
                *place = self.place(item.key());
                prefetch_index(&self.index, place.bucket as usize);
            }
            (first..self.items.len())
                .zip(places)
                .for_each(|(id, place)| self.enter(id as Id, place));
        }
    }

    /// Keeps the items that are `wanted`, each after `update`, and returns their new numbers by
    /// their old ones. The others get [`EMPTY`].
    pub fn compact(&mut self, wanted: &[bool], update: impl Fn(&mut T)) -> Vec<Id> {
        self.index = Vec::new();
        let (mut numbers, mut kept) = (vec![EMPTY; self.items.len()], 1);
        for old in (1..self.items.len()).filter(|&old| wanted[old]) {
            self.items[kept] = self.items[old];
            update(&mut self.items[kept]);
            numbers[old] = kept as Id;
            kept += 1;
        }
        self.items.truncate(kept);
        self.items.shrink_to_fit();
        self.room = 0;
        self.reindex(buckets_for(kept));
        numbers
    }

    pub fn free_index(&mut self) {
        self.index = Vec::new();
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    #[inline(always)]
    pub fn has_room(&self, more: usize) -> bool {
        self.items.len() + more <= self.room
    }

    /// How much room to ask for next, so that asking is rare.
    pub fn next_room(&self, more: usize) -> usize {
        self.items.len() + more.max(self.items.len() / 32).max(16)
    }

    /// Allocates for `room` items, if there is memory and there are numbers for them.
    pub fn reserve(&mut self, room: usize, control: &Control) -> Result<(), Stop> {
        const MAX_ITEMS: usize = 1 << 30;
        if room >= MAX_ITEMS {
            return Err(Stop::OutOfMemory { needed: Self::bytes_for(room), limit: self.bytes() });
        }
        let more = room - self.items.len();
        reserve(&mut self.items, more, control)?;
        self.fit_index(room);
        self.room = room;
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        Self::bytes_for(self.room.max(self.items.len()))
    }

    /// With a collection's mark for each.
    pub fn bytes_for(count: usize) -> u64 {
        (count * (size_of::<T>() + 1) + buckets_for(count) * size_of::<Bucket>()) as u64
    }
}

fn buckets_for(count: usize) -> usize {
    count.div_ceil(LOAD).next_power_of_two()
}

impl<T> Index<Id> for NodeTable<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.items[id as usize]
    }
}

impl<T> IndexMut<Id> for NodeTable<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.items[id as usize]
    }
}
