//! A set that numbers its items, so that equal items are one number.
//!
//! Items lie in the order of their making, which is close to the order of their use. The index
//! is open-addressed, four bytes a slot: an item's number, and in the bits that this leaves over,
//! part of its hash. A probe therefore seldom reads any item but the right one.

use std::ops::{Index, IndexMut};

use super::{EMPTY, Id};
use crate::memory::reserve;

pub trait Item: Copy {
    /// The item numbered [`EMPTY`], which is never looked up.
    const BLANK: Self;

    fn hash(&self) -> u64;
    fn same(&self, other: &Self) -> bool;
}

#[derive(Clone)]
pub struct Interner<T> {
    items: Vec<T>,
    index: Vec<u32>,
    free: Vec<Id>,
}

impl<T: Item> Default for Interner<T> {
    fn default() -> Self {
        Self { items: vec![T::BLANK], index: vec![0; 64], free: Vec::new() }
    }
}

impl<T: Item> Interner<T> {
    #[inline(always)]
    pub fn intern(&mut self, item: &T) -> Id {
        let mask = self.index.len() - 1;
        let (mut at, mark) = place(item.hash(), mask);
        while self.index[at] != 0 {
            let id = self.index[at] ^ mark;
            if id as usize <= mask && self.items[id as usize].same(item) {
                return id;
            }
            at = (at + 1) & mask;
        }
        let id = match self.free.pop() {
            Some(id) => {
                self.items[id as usize] = *item;
                id
            }
            None => {
                self.items.push(*item);
                (self.items.len() - 1) as Id
            }
        };
        self.index[at] = mark | id;
        if is_crowded(self.items.len(), self.index.len()) {
            self.reindex(2 * self.index.len(), |_| true);
        }
        id
    }

    /// Frees every item that is not `kept`.
    pub fn retain(&mut self, kept: impl Fn(Id) -> bool) {
        self.free.clear();
        self.free.extend((1..self.items.len() as Id).rev().filter(|&id| !kept(id)));
        self.reindex(self.index.len(), kept);
    }

    #[cold]
    fn reindex(&mut self, slots: usize, kept: impl Fn(Id) -> bool) {
        self.index.clear();
        self.index.resize(slots, 0);
        for (id, item) in (0..).zip(&self.items).filter(|&(id, _)| id != EMPTY && kept(id)) {
            let (mut at, mark) = place(item.hash(), slots - 1);
            while self.index[at] != 0 {
                at = (at + 1) & (slots - 1);
            }
            self.index[at] = mark | id;
        }
    }

    /// One more than the highest number given out.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// The bytes that items in use take.
    pub fn bytes_in_use(&self) -> u64 {
        ((self.items.len() - self.free.len()) * Self::ITEM_BYTES) as u64
    }

    /// With its places on the free list and on a collection's.
    const ITEM_BYTES: usize = size_of::<T>() + size_of::<Id>() + 1;

    /// The bytes held once `more` items are added.
    pub fn bytes_with(&self, more: usize) -> u64 {
        let count = self.items.len() + more.saturating_sub(self.free.len());
        let slots = self.index.len() << u32::from(is_crowded(count, self.index.len()));
        (count * Self::ITEM_BYTES + slots * size_of::<u32>()) as u64
    }

    /// Makes room for `more` items, and says whether there is memory and are numbers for them.
    pub fn reserve(&mut self, more: usize) -> bool {
        let more = more.saturating_sub(self.free.len());
        self.items.len() + more < 1 << 31 && reserve(&mut self.items, more)
    }
}

/// Where to start probing, and the bits of the hash that go in the slot.
#[inline(always)]
fn place(hash: u64, mask: usize) -> (usize, u32) {
    ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32))
}

fn is_crowded(items: usize, slots: usize) -> bool {
    items > slots / 8 * 5
}

impl<T> Index<Id> for Interner<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.items[id as usize]
    }
}

impl<T> IndexMut<Id> for Interner<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.items[id as usize]
    }
}
