//! The loop that drives the engines in short turns, between which it can stop or switch.

use std::ops::RangeInclusive;

use std::time::Instant;

use gridwright_base::{Control, Stop};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::Engine;
use super::pace::Step;
use crate::error::Result;
use crate::generations::GENERATION_BITS;
use crate::kernel::Kernel;
use crate::tiles::Turn;
use crate::tree::{Outcome, Stepper, Stride, Tree};
use crate::{Error, Pattern};

/// The progress gauge's units.
const GAUGE: f64 = 1e6;
/// Steps of a tile in the first turn, and in the longest.
const EFFORT: [usize; 2] = [1 << 10, 1 << 16];
/// The logarithm of the hash engine's first stride.
const FIRST_EXPONENT: RangeInclusive<u64> = 6..=12;
/// A step that fills the memory this often is too long for it.
const COLLECTIONS_IN_A_STEP: u32 = 8;
/// After this many collections, a run with [`HOPELESS`] times as long still to go is given up.
const COLLECTIONS_OF_GRACE: u32 = 200;
const HOPELESS: f64 = 50.0;

pub struct Run<'a> {
    pub pattern: &'a mut Pattern,
    control: &'a Control,
    kernel: Kernel,
    /// Becomes a fixed engine if the other runs out of memory.
    engine: Engine,
    /// Why hashing failed, which says more than the tiles failing after it.
    hash_error: Option<Error>,

    /// Generations left in this call of `advance`.
    left: BigUint,
    /// Generations done in the whole run, and its length.
    done: f64,
    total: f64,
    started: Instant,
    effort: usize,
    collections: u32,
}

impl<'a> Run<'a> {
    pub fn new(
        pattern: &'a mut Pattern,
        generations: &BigUint,
        control: &'a Control,
    ) -> Result<Self> {
        if (&pattern.generation + generations).bits() > GENERATION_BITS {
            return Err(Error::Unsupported(format!("generations end before 2^{GENERATION_BITS}")));
        }
        control.begin(GAUGE as u64);
        Ok(Self {
            kernel: pattern.kernel.get_or_insert_with(|| Kernel::new(&pattern.rule)).clone(),
            engine: if pattern.rule.is_bounded() { Engine::Tiles } else { pattern.engine },
            pattern,
            control,
            hash_error: None,

            left: BigUint::ZERO,
            done: 0.0,
            total: rough(generations),
            started: Instant::now(),
            effort: EFFORT[0],
            collections: 0,
        })
    }

    pub fn advance(&mut self, generations: BigUint) -> Result<()> {
        self.left = generations;
        while !self.left.is_zero() {
            self.control.checkpoint()?;
            let Pattern { pace, cells, .. } = &mut *self.pattern;
            let hash = match self.engine {
                Engine::Auto => pace.wants_hash(cells, rough(&self.left)),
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
        !self.is_hopeless(self.pattern.pace.seconds_on_tiles(rough(&self.left)))
    }

    fn is_hopeless(&self, seconds_to_go: f64) -> bool {
        seconds_to_go > HOPELESS * self.started.elapsed().as_secs_f64().max(1.0)
    }

    fn tile_turn(&mut self) -> Result<()> {
        let Pattern { cells, rule, generation, pace, .. } = &mut *self.pattern;
        let tiles = cells.as_tiles(self.control)?;
        let (most, started) = (self.left.to_u64().unwrap_or(1 << 63), Instant::now());
        let turn = Turn {
            rule,
            kernel: &self.kernel,
            generations: most,
            odd: generation.bit(0),
            effort: self.effort,
        };
        let (done, outcome) = tiles.advance(turn, self.control);
        pace.tiles_took(started.elapsed().as_secs_f64(), done as f64);
        self.effort = EFFORT[1].min(self.effort + self.effort / 2);
        self.count(done.into());
        Ok(outcome?)
    }

    fn hash_turn(&mut self) -> Result<()> {
        let Pattern { cells, pace, generation, .. } = &mut *self.pattern;
        let tree = cells.as_tree(self.control)?;
        let is_a_try = pace.has_run_tiles();
        let longest = pace.exponent().unwrap_or_else(|| first_exponent(tree, &self.left, is_a_try));
        let odd = self.kernel.alternates() && generation.bit(0);
        let (stride, generations) = next_stride(&self.left, longest, odd);
        let (left, length, exponent) =
            (rough(&self.left), rough(&generations), generations.bits() - 1);

        let (auto, started) = (self.engine == Engine::Auto, Instant::now());
        let step = || Step { generations: length, left, seconds: started.elapsed().as_secs_f64() };
        let mut gives_up = |tree: &Tree, collections| {
            self.control.checkpoint().is_err()
                || collections > COLLECTIONS_IN_A_STEP && exponent > *FIRST_EXPONENT.start()
                || auto && pace.hash_is_hopeless(tree, step())
        };
        let Outcome { finished, collections } =
            Stepper::new(tree, &self.kernel, stride, self.control, &mut gives_up).run()?;
        if !finished {
            pace.hash_abandoned(step());
        } else if auto {
            pace.hash_finished(tree, step());
        }
        // Doubling keeps half of the work safe if the run is stopped.
        *pace.exponent() = Some(match collections {
            0 | 1 => longest.max(exponent + u64::from(finished)),
            _ if finished => longest,
            _ => exponent.saturating_sub(2).max(*FIRST_EXPONENT.start()),
        });
        if finished {
            self.count(generations);
        }

        self.collections += collections;
        let still_to_go = started.elapsed().as_secs_f64() * rough(&self.left) / length;

        if collections > 0
            && self.collections > COLLECTIONS_OF_GRACE
            && self.is_hopeless(still_to_go)
        {
            return Err(Error::Thrashing);
        }
        Ok(())
    }

    fn count(&mut self, generations: BigUint) {
        let gauge = |done: f64| (done / self.total * GAUGE) as u64;
        let done = self.done + rough(&generations);
        // A cancellation is noticed before the next turn, if there is one.
        let _ = self.control.advance(gauge(done) - gauge(self.done));
        self.done = done;
        self.left -= &generations;
        self.pattern.generation += generations;
    }
}

fn rough(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
}

/// Each step costs a walk through the whole tree, so the first is as long as can be risked: a
/// small part of the run, and no more than a second's work if nothing repeats.
fn first_exponent(tree: &Tree, left: &BigUint, is_a_try: bool) -> u64 {
    if is_a_try {
        // Short steps show soon whether it is any use.
        return left.bits().saturating_sub(8).clamp(4, *FIRST_EXPONENT.start() + 2);
    }
    let affordable = 24u64.saturating_sub(tree.distinct_leaves().ilog2().into());
    let exponent = affordable.min(left.bits().saturating_sub(5));
    exponent.clamp(*FIRST_EXPONENT.start(), *FIRST_EXPONENT.end())
}

/// The lowest bits of the count go first, while a growing pattern is still small.
fn next_stride(left: &BigUint, longest: u64, odd: bool) -> (Stride, BigUint) {
    match (left.iter_u32_digits().next().unwrap_or(0) % 16) as u16 {
        0 => {
            let exponent = left.trailing_zeros().unwrap_or(0).min(longest);
            (Stride::power(exponent as u16, odd), BigUint::one() << exponent)
        }
        few => (Stride::short(few, odd), few.into()),
    }
}
