//! A pass: every tile that is awake takes a step, and those that changed wake their readers.

use std::mem;

use gridwright_base::{Control, Stop};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::share::Share;
use super::step::{Change, Steps};
use super::wide::Reach;
use super::{EMPTY, EVERY_ROW, READS, Slot, Tiles, VOID, are_empty, boundary};
use crate::Rule;
use crate::automaton::{Automaton, BlockKernel};
use crate::work::{Cost, Work};

/// With fewer tiles awake, waking a thread costs more than it gives.
const WORTH_THREADS: usize = 192;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PassKind {
    pub generations: usize,
    /// Whether the kernel has to start with its circuit for odd generations.
    pub odd: bool,
}

/// A stretch of a run.
pub struct Turn<'a> {
    pub rule: &'a Rule,
    pub kernel: &'a Automaton,
    /// The most to advance, and whether the first is odd.
    pub generations: &'a BigUint,
    pub odd: bool,
    /// The generations that are expected in the whole run, these included.
    pub horizon: f64,
    /// The turn ends after about this many steps of a tile.
    pub effort: u64,
}

/// What a turn did.
pub struct Report {
    pub generations: BigUint,
    /// With what threads saved taken off.
    pub cost: Cost,
}

impl Tiles {
    /// Also returns what stopped the turn early. Whole periods take no time, once one is known.
    pub fn advance(&mut self, turn: Turn, control: &Control) -> (Report, Result<(), Stop>) {
        let is_large = self.awake.len().max(self.len() / 8) >= WORTH_THREADS;
        let wanted = self.period.map_or_else(
            || turn.generations.to_u64(),
            |period| (turn.generations % period).to_u64(),
        );
        let mut done = 0;
        let mut passes = || self.run_passes(&turn, wanted.unwrap_or(u64::MAX), &mut done, control);
        // From inside the pool, this thread shares in each pass and does not sleep through it.
        let threads = if is_large { rayon::current_num_threads() } else { 1 };
        let outcome = if threads > 1 { rayon::scope(|_| passes()) } else { passes() };
        if outcome.is_err() {
            // The cells are whole, but not every tile that should be is awake.
            self.forget_passes();
        }

        let generations = match self.period {
            Some(period) => turn.generations - (turn.generations - done) % period,
            None => done.into(),
        };
        // Waking the next tiles is one thread's job.
        let work = mem::take(&mut self.work);
        let shared = Work { rows: work.rows, ..Work::default() }.cost(turn.kernel.row_weight());
        let cost = Work { rows: 0, ..work }.cost(1.0) + shared / threads as f64;
        (Report { generations, cost }, outcome)
    }

    /// Runs up to `generations`, and stops early if it finds a period.
    fn run_passes(
        &mut self,
        turn: &Turn,
        generations: u64,
        done: &mut u64,
        control: &Control,
    ) -> Result<(), Stop> {
        let Turn { rule, kernel, odd, horizon, effort, .. } = *turn;
        let (longest, known_period) = (boundary::longest_pass(rule), self.period);
        let mut changes = Vec::new();
        while *done < generations && self.work.tile_steps < effort && self.period == known_period {
            if control.is_cancelled() {
                // The cells are whole, and the driver says why it stops.
                break;
            }
            let kind = PassKind {
                generations: (generations - *done).min(longest as u64) as usize,
                odd: kernel.alternates() && odd != (*done % 2 == 1),
            };
            self.prepare(rule, kind, control)?;
            if self.awake.is_empty() && self.last_passes == [Some(kind); 2] {
                // Everything sleeps, and so repeats after two passes.
                self.period.get_or_insert(2 * kind.generations as u64);
            }
            self.work.tile_steps += self.awake.len() as u64 + 1;
            self.pass(rule, kernel, kind, &mut changes, control)?;
            *done += kind.generations as u64;
            if rule.is_bounded() && self.period.is_none() {
                let mut finder = mem::take(&mut self.cycle_finder);
                self.period = finder.observe(self, kind.generations as u64, horizon, control);
                self.cycle_finder = finder;
            }
            self.wake_after(&changes, Reach::of(rule).as_ref(), control)?;
        }
        Ok(())
    }

    fn prepare(&mut self, rule: &Rule, kind: PassKind, control: &Control) -> Result<(), Stop> {
        self.sweep();
        if self.last_passes[self.buffer] != Some(kind) {
            self.halos[self.buffer].clear();
            self.wake_all(Reach::of(rule).as_ref(), control)?;
        }
        match &rule.topology {
            Some(topology) if Reach::of(rule).is_none() => {
                self.copy_across_edges(topology, kind.generations, control)
            }
            _ => Ok(()),
        }
    }

    fn pass(
        &mut self,
        rule: &Rule,
        kernel: &Automaton,
        kind: PassKind,
        changes: &mut Vec<Change>,
        control: &Control,
    ) -> Result<(), Stop> {
        changes.resize(self.awake.len(), Change::default());
        match kernel {
            Automaton::TwoStates(kernel) => self.step_blocks(rule, kernel, kind, changes),
            Automaton::Planes(kernel) => self.step_blocks(rule, kernel, kind, changes),
            Automaton::Wide(kernel) => {
                let reach = Reach::of(rule).expect("the kernel is the rule's");
                self.step_wide(kernel, reach, kind.odd, changes, control)?;
            }
        }
        self.toggle_halo();
        self.last_passes[self.buffer] = Some(kind);
        self.buffer = 1 - self.buffer;
        Ok(())
    }

    fn step_blocks(
        &mut self,
        rule: &Rule,
        kernel: &impl BlockKernel,
        kind: PassKind,
        changes: &mut [Change],
    ) {
        let threaded = self.awake.len() >= WORTH_THREADS && rayon::current_num_threads() > 1;
        if threaded {
            self.sort_awake();
        }
        let [zero, one] = &mut self.cells;
        let (cells, out) = if self.buffer == 0 { (zero, one) } else { (one, zero) };
        let (topology, buffer) = (rule.topology.as_ref(), self.buffer);
        let steps =
            Steps { kernel, topology, kind, buffer, cells, tiles: &self.tiles, stale: &self.stale };
        let share = Share { slots: &self.awake, changes, out, first: 0 };
        self.work.rows += if threaded { share.run_in_parallel(&steps) } else { share.run(&steps) };
    }

    fn wake_after(
        &mut self,
        changes: &[Change],
        reach: Option<&Reach>,
        control: &Control,
    ) -> Result<(), Stop> {
        self.awake.iter().for_each(|&slot| self.stale[slot as usize] = 0);
        let woken = (0..changes.len())
            .try_for_each(|i| self.wake_around(reach, self.awake[i], changes[i], control));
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
    fn wake_all(&mut self, reach: Option<&Reach>, control: &Control) -> Result<(), Stop> {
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
