//! Finding items through a table's index, and entering new ones.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;
use gridwright_grid::set_bits;
use prefetch_index::prefetch_index;

use super::bucket::Bucket;
use super::{EMPTY, Id, Item, NoRoom, NodeTable, Place};
use crate::hashlife::access::Access;

/// How many look-ups ahead memory is asked for.
const AHEAD: usize = 12;
/// The most blanks that a thread takes at a time.
const RUN: usize = 32;

impl<T: Item> Access<'_, NodeTable<T>> {
    /// Fills `ids` with the number of each key.
    #[inline(always)]
    pub fn intern_all<S: Simd>(
        &mut self,
        simd: S,
        keys: &[T::Key],
        ids: &mut [Id],
    ) -> Result<(), NoRoom> {
        // The compiler makes a loop for each kind of access only if it is shown both.
        match self {
            Self::Sole(table) => Access::Sole(&mut **table).intern_in_stages(simd, keys, ids),
            Self::Shared(table) => Access::Shared(*table).intern_in_stages(simd, keys, ids),
        }
    }

    /// Three look-ups are at different stages at once, so that none waits for memory.
    #[inline(always)]
    fn intern_in_stages<S: Simd>(
        &mut self,
        simd: S,
        keys: &[T::Key],
        ids: &mut [Id],
    ) -> Result<(), NoRoom> {
        const RING: usize = (2 * AHEAD + 1).next_power_of_two();
        let (ids, mut places) = (&mut ids[..keys.len()], [Place::default(); RING]);
        let ahead = AHEAD.min(keys.len());
        // The blanks that this thread has taken. A sole one has them all.
        let mut blanks =
            if self.is_sole() { self.len() as Id..self.items.len() as Id } else { 0..0 };
        for newest in 0..keys.len() + 2 * ahead {
            if let Some(key) = keys.get(newest) {
                places[newest % RING] = self.place(T::hash(key));
                prefetch_index(&self.index, places[newest % RING].bucket as usize);
            }
            let at = newest.wrapping_sub(ahead);
            if let Some(id) = ids.get_mut(at) {
                *id = self.guess(simd, places[at % RING]);
                self.prefetch(*id);
            }
            let at = newest.wrapping_sub(2 * ahead);
            if let Some(key) = keys.get(at).filter(|&key| !self[ids[at]].holds(key)) {
                let run = (keys.len() - at).div_ceil(3).min(RUN);
                ids[at] = self.find_or_add(simd, key, places[at % RING], &mut blanks, run)?;
            }
        }
        let Range { start, end } = blanks;
        if self.is_sole() {
            self.ledger.taken.store(start, Relaxed);
        } else if start < end {
            // If another thread has taken some since, these stay blank until a collection.
            let _ = self.ledger.taken.compare_exchange(end, start, Relaxed, Relaxed);
        }
        Ok(())
    }

    #[inline(always)]
    fn bucket(&mut self, at: u32) -> Access<'_, Bucket> {
        self.part(|table| &mut table.index[at as usize], |table| &table.index[at as usize])
    }

    #[inline(always)]
    fn guess<S: Simd>(&mut self, simd: S, Place { bucket, mark }: Place) -> Id {
        let id = self.bucket(bucket).read(simd).least(mark);
        std::hint::select_unpredictable(id <= self.id_mask(), id, EMPTY)
    }

    /// A new item comes out of `blanks`, which are first refilled with a `run` if need be.
    #[inline(always)]
    pub(super) fn find_or_add<S: Simd>(
        &mut self,
        simd: S,
        key: &T::Key,
        mut place: Place,
        blanks: &mut Range<Id>,
        run: usize,
    ) -> Result<Id, NoRoom> {
        if *key == T::Key::default() {
            return Ok(EMPTY);
        }
        let mut filled = EMPTY;
        loop {
            let slots = self.bucket(place.bucket).read(simd);
            for at in set_bits(slots.marked(place.mark, self.id_mask())) {
                let id = slots.get(at) ^ place.mark;
                if self[id].holds(key) {
                    if filled != EMPTY {
                        self.ledger.disown(filled);
                    }
                    return Ok(id);
                }
            }
            let Some(free) = slots.first_free() else {
                place.bucket = self.next_bucket(place.bucket);
                continue;
            };
            if filled == EMPTY {
                filled = self.take_blank(blanks, run)?;
                self[filled].fill(key);
            }
            if self.bucket(place.bucket).claim(free, place.mark | filled) {
                return Ok(filled);
            }
        }
    }

    #[inline(always)]
    fn take_blank(&self, blanks: &mut Range<Id>, run: usize) -> Result<Id, NoRoom> {
        if Range::is_empty(blanks) && !self.is_sole() {
            let end = |start: Id| self.items.len().min(start as usize + run) as Id;
            let start = self.ledger.taken.update(Relaxed, Relaxed, end);
            *blanks = start..end(start);
        }
        blanks.next().ok_or(NoRoom)
    }

    /// Enters items that the index lacks.
    #[inline(always)]
    pub(super) fn enter<S: Simd>(&mut self, simd: S, ids: Range<usize>) {
        let mut places = [None; 4 * AHEAD];
        for first in ids.clone().step_by(places.len()) {
            for (place, item) in places.iter_mut().zip(&self.items[first..ids.end]) {
                *place = item.stored_hash().map(|hash| self.place(hash));
                prefetch_index(&self.index, place.map_or(0, |place| place.bucket as usize));
            }
            for (id, place) in (first..ids.end).zip(places) {
                let Some(Place { mut bucket, mark }) = place else { continue };
                loop {
                    let mut slots = self.bucket(bucket);
                    match slots.read(simd).first_free() {
                        None => bucket = self.next_bucket(bucket),
                        Some(free) if slots.claim(free, mark | id as Id) => break,
                        Some(_) => {}
                    }
                }
            }
        }
    }
}
