//! Which tiles the next pass has to step, and which of their rows.

use std::mem;

use gridwright_base::{Control, Stop};
use gridwright_grid::set_bits;

use super::step::Change;
use super::wide::Reach;
use super::{EMPTY, EVERY_ROW, READS, Slot, Tiles, VOID, are_empty};

impl Tiles {
    /// Puts to sleep the tiles that were stepped, and wakes the readers of their `changes`.
    pub(super) fn wake_after(
        &mut self,
        changes: &[Change],
        reach: Option<&Reach>,
        control: &Control,
    ) -> Result<(), Stop> {
        mem::swap(&mut self.awake, &mut self.stepped);
        self.awake.clear();
        self.stepped.iter().for_each(|&slot| self.stale[slot as usize] = 0);
        let mut done = 0;
        while done < changes.len() {
            if reach.is_none() {
                done += self.wake_known_readers(done, &changes[done..]);
            }
            if let Some(&change) = changes.get(done) {
                self.wake_around(reach, self.stepped[done], change, control)?;
                done += 1;
            }
        }
        Ok(())
    }

    /// The common case of [`wake_readers`](Self::wake_readers), with no branch to mispredict. Takes
    /// some of the tiles stepped from `first` on, while their readers exist, and says how many.
    fn wake_known_readers(&mut self, first: usize, changes: &[Change]) -> usize {
        const BATCH: usize = 16;
        let (mut met, mut were_asleep, mut taken) = ([[VOID; 4]; BATCH], 0, 0);
        let (buffer, tiles, stale) = (self.buffer, &self.tiles[..], &mut self.stale[..]);
        for (&slot, change) in self.stepped[first..].iter().zip(changes).take(BATCH) {
            let [beside, vertical, diagonal] = tiles[slot as usize].neighbours[1 - buffer];
            let (own, [a, b, c]) = change.reach(buffer);
            let readers = [(slot, own), (beside, a), (vertical, b), (diagonal, c)];
            let is_missing = |&(reader, rows): &(Slot, u64)| (reader == VOID) & (rows != 0);
            if readers[1..].iter().fold(false, |any, reader| any | is_missing(reader)) {
                break;
            }
            for (way, (reader, rows)) in readers.into_iter().enumerate() {
                let before = stale[reader as usize];
                stale[reader as usize] = before | rows;
                met[taken][way] = reader;
                were_asleep |= u64::from((before == 0) & (rows != 0)) << (4 * taken + way);
            }
            taken += 1;
        }
        self.awake.extend(set_bits(were_asleep).map(|index| met.as_flattened()[index]));
        taken
    }

    /// In less time than a comparing sort, unless nearly all tiles sleep.
    pub(super) fn sort_awake(&mut self) {
        let mut marks = vec![0u64; self.tiles.len().div_ceil(64)];
        self.awake.drain(..).for_each(|slot| marks[slot as usize / 64] |= 1 << (slot % 64));
        for (index, word) in marks.into_iter().enumerate() {
            self.awake.extend(set_bits(word).map(|bit| (64 * index + bit) as Slot));
        }
    }

    /// Has the next pass work out every row that is, or will be, anything but empty.
    pub(super) fn wake_all(
        &mut self,
        reach: Option<&Reach>,
        control: &Control,
    ) -> Result<(), Stop> {
        self.work.scans += self.tiles.len() as u64;
        for slot in 1..self.tiles.len() as Slot {
            let planes = self.planes_of(slot).iter();
            let cells =
                planes.fold(Change::default(), |all, plane| all | Change::between(&EMPTY, plane));
            self.wake_around(reach, slot, cells, control)?;
            if !are_empty(&self.cells[1 - self.buffer][self.span(slot)]) {
                self.wake(slot, EVERY_ROW);
            }
        }
        Ok(())
    }

    #[inline]
    fn wake_around(
        &mut self,
        reach: Option<&Reach>,
        slot: Slot,
        change: Change,
        control: &Control,
    ) -> Result<(), Stop> {
        match reach {
            Some(reach) if change.rows != 0 => self.wake_within(*reach, slot, change, control),
            _ => self.wake_readers(slot, change, control),
        }
    }

    #[inline]
    pub(super) fn wake_readers(
        &mut self,
        slot: Slot,
        change: Change,
        control: &Control,
    ) -> Result<(), Stop> {
        if change.rows == 0 {
            return Ok(());
        }
        let (own, others) = change.reach(self.buffer);
        self.wake(slot, own);
        for (way, rows) in others.into_iter().enumerate() {
            if rows != 0 {
                let tile = &self.tiles[slot as usize];
                let mut reader = tile.neighbours[1 - self.buffer][way];
                if reader == VOID {
                    let (dx, dy) = READS[1 - self.buffer][way];
                    reader = self.add((tile.key.0 + dx, tile.key.1 + dy), control)?;
                }
                self.wake(reader, rows);
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn wake(&mut self, slot: Slot, rows: u64) {
        let stale = &mut self.stale[slot as usize];
        if mem::replace(stale, *stale | rows) == 0 {
            self.awake.push(slot);
        }
    }
}
