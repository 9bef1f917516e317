//! The loop that drives the engines in short turns, between which it can stop or switch.

use std::time::{Duration, Instant};

use gridwright_base::{Control, Stop};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::Engine;
use super::pace::FIRST_EXPONENT;
use crate::error::Result;
use crate::generations::GENERATION_BITS;
use crate::kernel::Kernel;
use crate::tree::{Stepper, Stride};
use crate::{Error, Pattern};

/// The progress gauge's units.
const GAUGE: f64 = 1e6;
/// Steps of a tile in the first turn, and in the longest.
const EFFORT: [usize; 2] = [1 << 10, 1 << 16];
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
            let hash = match self.engine {
                Engine::Auto => {
                    self.pattern.pace.wants_hash(&self.pattern.cells, rough(&self.left))
                }
                fixed => fixed == Engine::Hash,
            };
            match if hash { self.hash_turn() } else { self.tile_turn() } {
                Err(Error::Stopped(Stop::Cancelled)) => return Err(Stop::Cancelled.into()),
                Err(_) if self.engine == Engine::Auto => {
                    self.engine = if hash { Engine::Tiles } else { Engine::Hash };
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn tile_turn(&mut self) -> Result<()> {
        let Pattern { cells, rule, generation, pace, .. } = &mut *self.pattern;
        let tiles = cells.as_tiles(self.control)?;
        let (most, started) = (self.left.to_u64().unwrap_or(1 << 63), Instant::now());
        let (done, outcome) =
            tiles.advance((rule, &self.kernel), most, generation.bit(0), self.effort, self.control);
        pace.tiles_took(started.elapsed(), done);
        self.effort = EFFORT[1].min(self.effort + self.effort / 2);
        self.count(done.into());
        Ok(outcome?)
    }

    fn hash_turn(&mut self) -> Result<()> {
        let (stride, generations) = self.next_stride();
        let (left, length, started) = (rough(&self.left), rough(&generations), Instant::now());
        let Pattern { cells, pace, .. } = &mut *self.pattern;
        let mut stepper = Stepper::new(cells.as_tree(self.control)?, &self.kernel, stride);
        let exponent = generations.bits() - 1;
        let shortest = exponent <= FIRST_EXPONENT;
        let finished = loop {
            if stepper.slice(self.control)? {
                break true;
            }
            self.control.checkpoint()?;
            let too_long = stepper.collections > COLLECTIONS_IN_A_STEP && !shortest;
            let auto = self.engine == Engine::Auto;
            if too_long
                || auto && pace.hash_is_losing(stepper.tree(), started.elapsed(), length, left)
            {
                break false;
            }
        };
        let collections = stepper.collections;
        self.collections += collections;
        pace.hash_took(started.elapsed(), if finished { length } else { 0.0 });
        if self.engine == Engine::Auto {
            pace.hash_is_losing(stepper.tree(), Duration::ZERO, 0.0, left);
        }
        // Doubling keeps half of the work safe if the run is stopped.
        pace.exponent = match collections {
            0 | 1 => pace.exponent.max(exponent + 1),
            _ if finished => pace.exponent,
            _ => exponent.saturating_sub(2),
        };
        if finished {
            self.count(generations);
        }
        let still_to_go = started.elapsed().as_secs_f64() * rough(&self.left) / length;
        let hopeless = still_to_go > HOPELESS * self.started.elapsed().as_secs_f64();
        if collections > 0 && self.collections > COLLECTIONS_OF_GRACE && hopeless {
            return Err(Error::Thrashing);
        }
        Ok(())
    }

    /// The lowest bits of the count go first, while a growing pattern is still small.
    fn next_stride(&self) -> (Stride, BigUint) {
        let odd = self.kernel.alternates() && self.pattern.generation.bit(0);
        match (self.left.iter_u32_digits().next().unwrap_or(0) % 16) as u16 {
            0 => {
                let longest = self.pattern.pace.exponent.max(FIRST_EXPONENT);
                let exponent = self.left.trailing_zeros().unwrap_or(0).min(longest);
                (Stride::power(exponent as u16, odd), BigUint::one() << exponent)
            }
            few => (Stride::short(few, odd), few.into()),
        }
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
