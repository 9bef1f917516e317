//! A pass: every tile that is awake takes a step, and those that changed wake their readers.

use std::mem;

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd;

use super::batch::Batch;
use super::step::{Change, Steps};
use super::{EVERY_ROW, READS, Slot, Tiles, VOID, seam};
use crate::Rule;
use crate::kernel::{Kernel, occupied_rows};

/// With fewer tiles awake, waking a thread costs more than it gives.
const WORTH_THREADS: usize = 192;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind {
    pub generations: usize,
    /// Whether the kernel has to start with its circuit for odd generations.
    pub odd: bool,
}

/// A stretch of a run.
pub struct Turn<'a> {
    pub rule: &'a Rule,
    pub kernel: &'a Kernel,
    /// The most to advance, and whether the first is odd.
    pub generations: u64,
    pub odd: bool,
    /// The turn ends after about this many steps of a tile.
    pub effort: usize,
}

impl Tiles {
    /// Returns how many generations the turn made, and what stopped it early.
    pub fn advance(&mut self, turn: Turn, control: &Control) -> (u64, Result<(), Stop>) {
        let Turn { rule, kernel, generations, odd, effort } = turn;
        let is_large = self.awake.len().max(self.len() / 8) >= WORTH_THREADS;

        let mut done = 0;
        let mut work = || {
            let longest = seam::longest_pass(rule);

            let mut changes = Vec::new();
            let mut spent = 0;
            while done < generations && spent < effort {
                let kind = Kind {
                    generations: (generations - done).min(longest as u64) as usize,
                    odd: kernel.alternates() && odd != (done % 2 == 1),
                };
                self.prepare(rule, kind, control)?;
                if self.awake.is_empty() && self.last_passes == [Some(kind); 2] {
                    // Everything repeats after two passes.
                    let period = 2 * kind.generations as u64;
                    done += (generations - done - kind.generations as u64) / period * period;
                }
                spent += self.awake.len() + 1;
                self.pass(rule, kernel, kind, &mut changes);
                done += kind.generations as u64;
                self.wake_after(&changes, control)?;
            }
            Ok(())
        };
        // From inside the pool, this thread shares in each pass and does not sleep through it.
        let outcome = if is_large && rayon::current_num_threads() > 1 {
            rayon::scope(|_| work())
        } else {
            work()
        };
        if outcome.is_err() {
            // The cells are whole, but not every tile that should be is awake.
            self.forget_passes();
        }
        (done, outcome)
    }

    fn prepare(&mut self, rule: &Rule, kind: Kind, control: &Control) -> Result<(), Stop> {
        self.sweep();
        if self.last_passes[self.side] != Some(kind) {
            self.ghosts[self.side].clear();
            self.wake_all(control)?;
        }
        match &rule.topology {
            Some(topology) => self.copy_across_edges(topology, kind.generations, control),
            None => Ok(()),
        }
    }

    fn pass(&mut self, rule: &Rule, kernel: &Kernel, kind: Kind, changes: &mut Vec<Change>) {
        let threaded = self.awake.len() >= WORTH_THREADS && rayon::current_num_threads() > 1;
        if threaded {
            self.sort_awake();
        }
        changes.resize(self.awake.len(), Change::default());
        let [zero, one] = &mut self.cells;
        let (cells, out) = if self.side == 0 { (zero, one) } else { (one, zero) };
        let (topology, side) = (rule.topology.as_ref(), self.side);
        let steps =
            Steps { kernel, topology, kind, side, cells, tiles: &self.tiles, stale: &self.stale };
        let batch = Batch { slots: &self.awake, changes, out, first: 0 };
        if threaded {
            batch.share(&steps);
        } else {
            batch.run(&steps);
        }

        self.flip_ghosts();
        self.last_passes[self.side] = Some(kind);
        self.side = 1 - self.side;
    }

    fn wake_after(&mut self, changes: &[Change], control: &Control) -> Result<(), Stop> {
        self.awake.iter().for_each(|&slot| self.stale[slot as usize] = 0);
        let woken = (0..changes.len())
            .try_for_each(|i| self.wake_readers(self.awake[i], changes[i], control));
        self.awake.drain(..changes.len());
        woken
    }

    fn sort_awake(&mut self) {
        if self.awake.len() < self.stale.len() / 16 {
            return self.awake.sort_unstable();
        }
        let mut count = 0;
        self.awake.push(VOID);
        for (slot, &stale) in self.stale.iter().enumerate() {
            self.awake[count] = slot as Slot;
            count += usize::from(stale != 0);
        }
        self.awake.pop();
    }

    /// Has the next pass work out every row that is, or will be, anything but empty.
    fn wake_all(&mut self, control: &Control) -> Result<(), Stop> {
        for slot in 1..self.tiles.len() {
            let now = &self.cells[self.side][slot].0;
            let rows = dispatch!(simd::level(), simd => occupied_rows(simd, now));
            let columns = now.iter().fold(0, |columns, row| columns | row);
            self.wake_readers(slot as Slot, Change { rows, columns }, control)?;
            if !self.cells[1 - self.side][slot].is_empty() {
                self.wake(slot as Slot, EVERY_ROW);
            }
        }
        Ok(())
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
        let (own, others) = change.reach(self.side);
        self.wake(slot, own);
        for (way, rows) in others.into_iter().enumerate() {
            if rows != 0 {
                let tile = &self.tiles[slot as usize];
                let mut reader = tile.neighbours[1 - self.side][way];
                if reader == VOID {
                    let (dx, dy) = READS[1 - self.side][way];
                    reader = self.add((tile.key.0 + dx, tile.key.1 + dy), control)?;
                }
                self.wake(reader, rows);
            }
        }
        Ok(())
    }

    #[inline]
    fn wake(&mut self, slot: Slot, rows: u64) {
        let stale = &mut self.stale[slot as usize];
        if mem::replace(stale, *stale | rows) == 0 {
            self.awake.push(slot);
        }
    }
}
