//! The hash engine's turns: plain steps that double in length, or flights of the pattern's streams.

use std::ops::RangeInclusive;

use gridwright_base::Stop;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::{Driver, rough};
use crate::Error;
use crate::error::Result;
use crate::hashlife::{Effort, HashLife, Outcome, StepSize, Stepper, Streams};
use crate::rule::Family;
use crate::universe::selector::{Selector, Stretch};
use crate::universe::{Engine, Universe};
use crate::work::Cost;

/// The logarithm of the hash engine's first step size.
const FIRST_EXPONENT: RangeInclusive<u64> = 6..=12;
/// A step that fills the memory this often is too long for it.
const COLLECTIONS_IN_A_STEP: u32 = 8;
/// Even the shortest step is given up after this many, since it may be getting nowhere.
const COLLECTIONS_IN_ANY_STEP: u32 = 32;
/// After this many collections, a run with a hopeless cost still ahead is given up.
const COLLECTIONS_OF_GRACE: u32 = 200;

impl Driver<'_> {
    pub(super) fn hash_turn(&mut self) -> Result<()> {
        let Universe { cells, rule, spare_store, history, .. } = &mut *self.universe;
        let store = cells.as_hash(rule, spare_store, self.control)?;
        let selector = &mut history.selector;
        if self.engine == Engine::Auto && history.exponent.is_none() {
            selector.hash_holds(store.size().leaves as f64);
        }
        let longest = *history
            .exponent
            .get_or_insert_with(|| first_exponent(store, &self.left_in_run, selector));
        if self.left.trailing_zeros() < Some(4) || !store.can_fly(&self.kernel) {
            return self.plain_step(longest);
        }
        let left = rough(&self.left);
        if let Some(leaves) = history.flights.wants_survey(left, || store.size().leaves as f64) {
            let stepper = Stepper::new(store, &self.kernel, &|_| false, self.control);
            let (has_streams, work) = stepper.survey(&mut history.streams);
            let cost = work.cost(self.kernel.row_weight());
            history.cost += cost;
            history.flights.surveyed(has_streams, leaves, cost);
        }
        match history.flights.flight_budget(left) {
            Some(budget) => self.fly(budget),
            None => self.plain_step(longest),
        }
    }

    fn fly(&mut self, budget: Cost) -> Result<()> {
        let most = self.left.to_u64().unwrap_or(u64::MAX).min(Streams::MAX_FLIGHT);
        let run = |stepper: Stepper, streams: &mut Streams| stepper.fly(most, budget, streams);
        let outcome = self.run_hashed(|effort| effort.flown.into(), COLLECTIONS_IN_ANY_STEP, run);
        let flights = &mut self.universe.history.flights;
        match outcome {
            Ok((Outcome { effort, .. }, cost)) if effort.collections <= COLLECTIONS_IN_ANY_STEP => {
                flights.flew(cost);
            }
            Ok(_) | Err(Stop::OutOfMemory { .. }) => flights.ground(),
            Err(stop) => return Err(stop.into()),
        }
        Ok(())
    }

    /// Has `run` take the tree on by `generations`, and tells the selector what that cost.
    fn run_hashed(
        &mut self,
        generations: impl Fn(Effort) -> BigUint + Sync,
        max_collections: u32,
        run: impl FnOnce(Stepper, &mut Streams) -> Result<Outcome, Stop>,
    ) -> Result<(Outcome, Cost), Stop> {
        let (horizon, auto) = (self.horizon(), self.engine == Engine::Auto);
        let Universe { cells, rule, spare_store, history, .. } = &mut *self.universe;
        let (store, selector) =
            (cells.as_hash(rule, spare_store, self.control)?, &mut history.selector);
        let step = |effort: Effort| {
            let cost = effort.work.cost(self.kernel.row_weight());
            let length = rough(&generations(effort)).max(1.0);
            Stretch { generations: length, cost, left: horizon - length }
        };
        let gives_up = |effort: Effort| {
            self.control.is_cancelled()
                || effort.collections > max_collections
                || auto && selector.is_hopeless(step(effort))
        };
        let outcome =
            run(Stepper::new(store, &self.kernel, &gives_up, self.control), &mut history.streams)?;
        let step = step(outcome.effort);
        history.cost += step.cost;
        if auto && !outcome.finished {
            selector.hash_abandoned(step);
        } else if auto && step.left > 0.0 {
            selector.hash_holds(store.size().leaves as f64);
            selector.hash_finished(step);
        }
        if outcome.finished {
            self.count(generations(outcome.effort));
        }
        Ok((outcome, step.cost))
    }

    /// One step of at most `2^longest` generations.
    fn plain_step(&mut self, longest: u64) -> Result<()> {
        let odd = self.kernel.alternates() && self.universe.generation.bit(0);
        let (step_size, generations) =
            next_step(&self.left, longest, odd, self.universe.rule.family);
        let (length, exponent) = (rough(&generations), generations.bits() - 1);
        let can_be_shorter = exponent > *FIRST_EXPONENT.start();
        let max_collections =
            if can_be_shorter { COLLECTIONS_IN_A_STEP } else { COLLECTIONS_IN_ANY_STEP };
        let (Outcome { finished, effort: Effort { collections, .. } }, cost) = self.run_hashed(
            |_| generations.clone(),
            max_collections,
            |stepper, _| stepper.run(step_size),
        )?;
        let history = &mut self.universe.history;
        history.flights.stepped(length, cost);
        // Doubling keeps half of the work safe if the run is stopped.
        history.exponent = Some(match collections {
            0 | 1 => longest.max(exponent + u64::from(finished)),
            _ if finished => longest,
            _ => exponent.saturating_sub(2).max(*FIRST_EXPONENT.start()),
        });

        self.collections += collections;
        let cost_ahead = cost * rough(&self.left_in_run) / length;
        if !finished && collections > COLLECTIONS_IN_ANY_STEP
            || collections > 0
                && self.collections > COLLECTIONS_OF_GRACE
                && self.is_hopeless(cost_ahead)
        {
            return Err(Error::Thrashing);
        }
        Ok(())
    }
}

/// Each step costs a walk through the whole tree, so the first is as long as can be risked: a
/// small part of the run, and no more than a second's work if nothing repeats.
fn first_exponent(store: &HashLife, left: &BigUint, selector: &Selector) -> u64 {
    if selector.wants_short_steps() {
        return left.bits().saturating_sub(8).clamp(4, *FIRST_EXPONENT.start() + 2);
    }
    let affordable = 24u64.saturating_sub(store.distinct_leaves().ilog2().into());
    let exponent = affordable.min(left.bits().saturating_sub(5));
    exponent.clamp(*FIRST_EXPONENT.start(), *FIRST_EXPONENT.end())
}

/// The lowest bits of the count go first, while a growing pattern is still small.
fn next_step(left: &BigUint, longest: u64, odd: bool, family: Family) -> (StepSize, BigUint) {
    match (left.iter_u32_digits().next().unwrap_or(0) % 16) as u16 {
        // A rule file's small leaves take only powers of two.
        few if few == 0 || matches!(family, Family::File(_)) => {
            let exponent = left.trailing_zeros().unwrap_or(0).min(longest);
            (StepSize::power(exponent as u16, odd), BigUint::one() << exponent)
        }
        few => (StepSize::short(few, odd), few.into()),
    }
}
