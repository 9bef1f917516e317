//! Which tiles the next pass has to step, and which of their rows.

use std::mem;

use gridwright_base::{Control, Stop};

use super::step::Change;
use super::wide::Reach;
use super::{EMPTY, EVERY_ROW, READS, Slot, Tiles, VOID, are_empty};

impl Tiles {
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
    pub(super) fn wake_around(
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
