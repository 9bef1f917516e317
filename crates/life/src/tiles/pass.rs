//! A pass: every tile that is awake takes a step, and those that changed wake their readers.

use std::mem;

use gridwright_base::{Control, Stop};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::fleet::{Fleet, WATCH};
use super::share::{self, Outcome, Share};
use super::step::{Change, PassKind, Steps};
use super::wide::Reach;
use super::{MARGIN, Slot, Tiles, VOID, boundary};
use crate::Rule;
use crate::automaton::{Automaton, BlockKernel};
use crate::work::{Cost, Work};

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
        let is_large = self.shares(turn.kernel) > 1;
        let wanted = self.period.map_or_else(
            || turn.generations.to_u64(),
            |period| (turn.generations % period).to_u64(),
        );
        let (wanted, mut done, mut fleet) = (wanted.unwrap_or(u64::MAX), 0, Fleet::default());
        let mut passes = || self.run_passes(&turn, wanted, &mut done, &mut fleet, control);
        // From inside the pool, this thread shares in each pass and does not sleep through it.
        let threads = if is_large { rayon::current_num_threads() } else { 1 };
        let outcome = if threads > 1 { rayon::scope(|_| passes()) } else { passes() };
        fleet.land(self);
        if outcome.is_err() {
            // The cells are whole, but not every tile that should be is awake.
            self.forget_passes();
        }

        let generations = match self.period {
            Some(period) => turn.generations - (turn.generations - done) % period,
            None => done.into(),
        };
        // Threads shorten the rest too, but lose about as much by waiting for each other.
        let work = mem::take(&mut self.work);
        let shared = Work { rows: work.rows, ..Work::default() }.cost(turn.kernel.row_weight());
        let cost = Work { rows: 0, ..work }.cost(1.0) + shared / threads as f64;
        (Report { generations, cost }, outcome)
    }

    /// How many shares the next pass is worth.
    fn shares(&self, kernel: &Automaton) -> usize {
        let tiles = if self.last_passes[self.buffer].is_some() { self.awake() } else { self.len() };
        share::count(tiles, &self.outcomes, kernel.row_weight())
    }

    /// Runs up to `generations`, and stops early if it finds a period.
    fn run_passes(
        &mut self,
        turn: &Turn,
        generations: u64,
        done: &mut u64,
        fleet: &mut Fleet,
        control: &Control,
    ) -> Result<(), Stop> {
        let Turn { rule, kernel, odd, horizon, effort, .. } = *turn;
        let (longest, known_period) = (boundary::longest_pass(rule), self.period);
        let mut unread = Vec::new();
        while *done < generations && self.work.tile_steps < effort && self.period == known_period {
            if control.is_cancelled() {
                // The cells are whole, and the driver says why it stops.
                break;
            }
            let kind = PassKind {
                generations: (generations - *done).min(longest as u64) as usize,
                odd: kernel.alternates() && odd != (*done % 2 == 1),
            };
            if kind.generations < MARGIN {
                fleet.land(self);
            } else if fleet.is_due() {
                self.watch_ships(turn, generations - *done, fleet);
            }
            self.prepare(rule, kind, control)?;
            if self.awake.is_empty() && fleet.is_empty() && self.last_passes == [Some(kind); 2] {
                // Everything sleeps, and so repeats after two passes.
                self.period.get_or_insert(2 * kind.generations as u64);
            }
            self.work.tile_steps += self.awake.len() as u64 + 1;
            self.pass(rule, kernel, kind, &mut unread, control)?;
            *done += kind.generations as u64;
            fleet.count_pass();
            if rule.is_bounded() && self.period.is_none() {
                let mut finder = mem::take(&mut self.cycle_finder);
                self.period = finder.observe(self, kind.generations as u64, horizon, control);
                self.cycle_finder = finder;
            }
            let reach = Reach::of(rule);
            for (slot, change) in unread.drain(..) {
                self.wake_around(reach.as_ref(), slot, change, control)?;
            }
        }
        Ok(())
    }

    /// Reviews the fleet, unless that would cost more than it can save in the generations `left`.
    fn watch_ships(&mut self, turn: &Turn, left: u64, fleet: &mut Fleet) {
        let Automaton::TwoStates(kernel) = turn.kernel else { return };
        let is_settled =
            self.last_passes[0].is_some() && self.last_passes[0] == self.last_passes[1];
        if turn.rule.is_bounded() || kernel.alternates() || is_settled && self.awake.is_empty() {
            return;
        }
        let steps = WATCH * self.awake.len() as u64;
        let is_worth_it = is_settled
            && left >= 2 * WATCH * MARGIN as u64
            && self.work.tile_steps + steps <= turn.effort
            && steps >= self.len() as u64;
        if is_worth_it || !fleet.is_empty() {
            fleet.review(self, kernel);
        }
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

    /// Steps the tiles that are awake, and wakes most readers. Adds to `unread` the other changes.
    fn pass(
        &mut self,
        rule: &Rule,
        automaton: &Automaton,
        kind: PassKind,
        unread: &mut Vec<(Slot, Change)>,
        control: &Control,
    ) -> Result<(), Stop> {
        match automaton {
            _ if self.awake.is_empty() => {}
            Automaton::TwoStates(kernel) => self.step_blocks(rule, automaton, kernel, kind, unread),
            Automaton::Planes(kernel) => self.step_blocks(rule, automaton, kernel, kind, unread),
            Automaton::Wide(kernel) => {
                let reach = Reach::of(rule).expect("the kernel is the rule's");
                *unread = self.step_wide(kernel, reach, kind.odd, control)?;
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
        automaton: &Automaton,
        kernel: &impl BlockKernel,
        kind: PassKind,
        unread: &mut Vec<(Slot, Change)>,
    ) {
        let is_in_pool = rayon::current_thread_index().is_some();
        let count = if is_in_pool { self.shares(automaton).min(self.awake.len()) } else { 1 };
        if count > 1 {
            // It is mostly sorted already, which this sort makes use of.
            self.awake.sort();
        }
        if count != self.outcomes.len() {
            self.outcomes = vec![Outcome::default(); count];
        }
        let [zero, one] = &mut self.cells;
        let (cells, out) = if self.buffer == 0 { (zero, one) } else { (one, zero) };
        let (topology, buffer, planes) = (rule.topology.as_ref(), self.buffer, kernel.planes());
        let steps = Steps { kernel, topology, kind, buffer, cells, tiles: &self.tiles };
        let (stale, out) = (&mut self.stale[1..], &mut out[planes..]);
        let all = Share { slots: &self.awake, first: VOID + 1, stale, out };
        match &mut self.outcomes[..] {
            [only] => all.run(&steps, only),
            outcomes => all.run_in_parallel(&steps, automaton.row_weight(), outcomes),
        }
        self.awake.clear();
        for outcome in &self.outcomes {
            self.work.rows += outcome.work.rows;
            self.awake.extend_from_slice(&outcome.woken);
            unread.extend_from_slice(&outcome.unread);
        }
    }
}
