//! The loop that drives the engines in short turns, between which it can stop or switch.

mod hash;

use std::ops::RangeInclusive;

use gridwright_base::{Control, Stop};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::cells::Cells;
use super::selector::{Choice, Sample, Selector, StreamSelector, Stretch, WARM_UP};
use super::{Engine, Universe};
use crate::Error;
use crate::automaton::Automaton;
use crate::error::Result;
use crate::generations::GENERATION_BITS;
use crate::hashlife::Streams;
use crate::quadtree::Quadtree;
use crate::rule::Family;
use crate::tiles::Turn;
use crate::work::{Cost, Work};

/// The progress gauge's units.
const GAUGE: f64 = 1e6;
/// Steps of a tile in the first turn, and in the longest.
const EFFORT: RangeInclusive<u64> = 1 << 7..=1 << 16;
/// A run with this many times its cost still ahead is hopeless.
const HOPELESS: f64 = 50.0;
/// A run counts as having cost at least this, which is about a second.
const MIN_COST: Cost = 1e9;

/// What a universe has learned from running its pattern.
#[derive(Clone, Default)]
pub struct History {
    pub cost: Cost,
    generations: f64,
    selector: Selector,
    flights: StreamSelector,
    streams: Streams,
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
            let leaves = cells.occupied().size().leaves as f64;
            let distinct_nodes =
                || cells.planes().iter().map(Quadtree::distinct_nodes).fold(0, u64::max) as f64;
            match universe.rule.family {
                Family::File(_) => universe.history.selector.start_hashed(leaves),
                _ => universe.history.selector.start(leaves, distinct_nodes),
            }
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
        let Universe { cells, rule, generation, history, spare_store, .. } = &mut *self.universe;
        let tiles = cells.as_tiles(rule.cell_kind(), spare_store, self.control)?;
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
