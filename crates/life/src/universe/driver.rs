//! The loop that drives the engines in short turns, between which it can stop or switch.

use std::ops::RangeInclusive;

use gridwright_base::{Control, Stop};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::cells::Cells;
use super::selector::{Choice, Sample, Selector, Stretch, WARM_UP};
use super::{Engine, Universe};
use crate::Error;
use crate::automaton::Automaton;
use crate::error::Result;
use crate::generations::GENERATION_BITS;
use crate::hashlife::{HashLife, Outcome, StepSize, Stepper};
use crate::quadtree::Quadtree;
use crate::rule::Family;
use crate::tiles::Turn;
use crate::work::{Cost, Work};

/// The progress gauge's units.
const GAUGE: f64 = 1e6;
/// Steps of a tile in the first turn, and in the longest.
const EFFORT: RangeInclusive<u64> = 1 << 7..=1 << 16;
/// The logarithm of the hash engine's first step size.
const FIRST_EXPONENT: RangeInclusive<u64> = 6..=12;
/// A step that fills the memory this often is too long for it.
const COLLECTIONS_IN_A_STEP: u32 = 8;
/// Even the shortest step is given up after this many, since it may be getting nowhere.
const COLLECTIONS_IN_ANY_STEP: u32 = 32;
/// After this many collections, a run with [`HOPELESS`] times its cost still ahead is given up.
const COLLECTIONS_OF_GRACE: u32 = 200;
const HOPELESS: f64 = 50.0;
/// A run counts as having cost at least this, which is about a second.
const MIN_COST: Cost = 1e9;

/// What a universe has learned from running its pattern.
#[derive(Clone, Default)]
pub struct History {
    pub cost: Cost,
    generations: f64,
    selector: Selector,
    /// The logarithm of the longest step that the hash engine has earned.
    exponent: Option<u64>,
}

pub struct Driver<'a> {
    pub universe: &'a mut Universe,
    control: &'a Control,
    kernel: Automaton,
    /// Becomes a fixed engine if the other runs out of memory.
    engine: Engine,
    /// Why hashing failed, which says more than the tiles failing after it.
    hash_error: Option<Error>,
    /// Generations left in this call of `advance`, and in the whole run.
    left: BigUint,
    left_in_run: BigUint,
    length_of_run: f64,
    /// A caller that has come back for this many generations is expected to want as many again.
    expected_after_run: f64,
    effort: u64,
    collections: u32,
}

impl<'a> Driver<'a> {
    pub fn new(
        universe: &'a mut Universe,
        generations: &BigUint,
        control: &'a Control,
    ) -> Result<Self> {
        if (&universe.generation + generations).bits() > GENERATION_BITS {
            return Err(Error::Unsupported(format!("generations end before 2^{GENERATION_BITS}")));
        }
        control.begin(GAUGE as u64);
        let engine = if universe.rule.can_be_hashed() { universe.engine } else { Engine::Tiles };
        if let Cells::Loaded(cells) = &universe.cells
            && engine == Engine::Auto
            && !generations.is_zero()
        {
            let tree = cells.occupied();
            let distinct_nodes =
                || cells.planes().iter().map(Quadtree::distinct_nodes).fold(0, u64::max) as f64;
            // A rule file's leaves are 64 times as many, and tiles pay for each.
            let parts = if matches!(universe.rule.family, Family::File(_)) { 64.0 } else { 1.0 };
            universe.history.selector.start(parts * tree.size().leaves as f64, distinct_nodes);
        }
        Ok(Self {
            kernel: universe.kernel.get_or_insert_with(|| Automaton::new(&universe.rule)).clone(),
            engine,
            expected_after_run: universe.history.generations,
            universe,
            control,
            hash_error: None,
            left: BigUint::ZERO,
            left_in_run: generations.clone(),
            length_of_run: rough(generations),
            effort: *EFFORT.start(),
            collections: 0,
        })
    }

    /// Runs the next `generations` of the run.
    pub fn advance(&mut self, generations: BigUint) -> Result<()> {
        self.left = generations;
        while !self.left.is_zero() {
            self.control.checkpoint()?;
            let hash = match self.engine {
                Engine::Auto => self.universe.history.selector.choice() == Choice::Hash,
                fixed => fixed == Engine::Hash,
            };
            match if hash { self.hash_turn() } else { self.tile_turn() } {
                Ok(()) => {}
                Err(error @ Error::Stopped(Stop::Cancelled)) => return Err(error),
                Err(error) if self.engine == Engine::Auto && (!hash || self.tiles_have_hope()) => {
                    self.engine = if hash { Engine::Tiles } else { Engine::Hash };
                    self.hash_error = hash.then_some(error);
                }
                Err(error) => return Err(self.hash_error.take().unwrap_or(error)),
            }
        }
        Ok(())
    }

    fn tiles_have_hope(&self) -> bool {
        !self.is_hopeless(self.universe.history.selector.cost_on_tiles(rough(&self.left_in_run)))
    }

    fn is_hopeless(&self, cost_ahead: Cost) -> bool {
        cost_ahead > HOPELESS * self.universe.history.cost.max(MIN_COST)
    }

    /// The generations that the choice of engine is for.
    fn horizon(&self) -> f64 {
        rough(&self.left_in_run) + self.expected_after_run
    }

    fn tile_turn(&mut self) -> Result<()> {
        let horizon = self.horizon();
        let Universe { cells, rule, generation, history, .. } = &mut *self.universe;
        let tiles = cells.as_tiles(rule.cell_kind(), self.control)?;
        let turn = Turn {
            rule,
            kernel: &self.kernel,
            generations: &self.left,
            odd: generation.bit(0),
            horizon,
            // Turns are short only so that the selector hears of them.
            effort: if horizon < WARM_UP { *EFFORT.end() } else { self.effort },
        };
        let (mut report, outcome) = tiles.advance(turn, self.control);
        if report.generations == self.left && self.left != self.left_in_run {
            // The caller is about to look at every tile.
            report.cost += Work { scans: tiles.len() as u64, ..Work::default() }.cost(1.0);
        }
        let generations = rough(&report.generations);
        (history.cost, history.exponent) = (history.cost + report.cost, None);
        if self.engine == Engine::Auto {
            let turn = Stretch { generations, cost: report.cost, left: horizon - generations };
            let sample =
                || Sample { population: tiles.population() as f64, awake: tiles.awake() as f64 };
            history.selector.tiles_ran(turn, tiles.len() as f64, sample);
        }
        self.effort = (self.effort + self.effort / 2).min(*EFFORT.end());
        self.count(report.generations);
        Ok(outcome?)
    }

    fn hash_turn(&mut self) -> Result<()> {
        let (horizon, auto) = (self.horizon(), self.engine == Engine::Auto);
        let Universe { cells, rule, spare_store, history, generation, .. } = &mut *self.universe;
        let store = cells.as_hash(rule, spare_store, self.control)?;
        let selector = &mut history.selector;
        if auto && history.exponent.is_none() {
            selector.hash_holds(store.size().leaves as f64);
        }
        let longest =
            history.exponent.unwrap_or_else(|| first_exponent(store, &self.left_in_run, selector));
        let odd = self.kernel.alternates() && generation.bit(0);
        let (step_size, generations) = next_step(&self.left, longest, odd, rule.family);
        let (length, exponent) = (rough(&generations), generations.bits() - 1);

        let step = |store: &HashLife| {
            let cost = store.work().cost(self.kernel.row_weight());
            Stretch { generations: length, cost, left: horizon - length }
        };
        let mut gives_up = |store: &HashLife, collections| {
            self.control.is_cancelled()
                || collections > COLLECTIONS_IN_ANY_STEP
                || collections > COLLECTIONS_IN_A_STEP && exponent > *FIRST_EXPONENT.start()
                || auto && selector.is_hopeless(step(store))
        };
        let Outcome { finished, collections } =
            Stepper::new(store, &self.kernel, step_size, self.control, &mut gives_up).run()?;
        let step = step(store);
        store.reset_work();
        history.cost += step.cost;
        if auto && !finished {
            selector.hash_abandoned(step);
        } else if auto && step.left > 0.0 {
            selector.hash_holds(store.size().leaves as f64);
            selector.hash_finished(step);
        }
        // Doubling keeps half of the work safe if the run is stopped.
        history.exponent = Some(match collections {
            0 | 1 => longest.max(exponent + u64::from(finished)),
            _ if finished => longest,
            _ => exponent.saturating_sub(2).max(*FIRST_EXPONENT.start()),
        });
        if finished {
            self.count(generations);
        }

        self.collections += collections;
        let cost_ahead = step.cost * rough(&self.left_in_run) / length;
        if !finished && collections > COLLECTIONS_IN_ANY_STEP
            || collections > 0
                && self.collections > COLLECTIONS_OF_GRACE
                && self.is_hopeless(cost_ahead)
        {
            return Err(Error::Thrashing);
        }
        Ok(())
    }

    fn count(&mut self, generations: BigUint) {
        let gauge = |left: &BigUint| (rough(left) / self.length_of_run * GAUGE) as u64;
        let before = gauge(&self.left_in_run);
        self.left_in_run -= &generations;
        // A cancellation is noticed before the next turn, if there is one.
        let _ = self.control.advance(before - gauge(&self.left_in_run));
        self.left -= &generations;
        self.universe.history.generations += rough(&generations);
        self.universe.generation += generations;
    }
}

/// Capped, so that its product with a cost stays finite.
fn rough(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e250)
}

/// Each step costs a walk through the whole tree, so the first is as long as can be risked: a
/// small part of the run, and no more than a second's work if nothing repeats.
fn first_exponent(store: &HashLife, left: &BigUint, selector: &Selector) -> u64 {
    if selector.has_run_tiles() {
        // Short steps show soon whether the trial is any use.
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
