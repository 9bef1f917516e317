//! Long steps of patterns that are mostly streams of ships, such as self-constructors.
//!
//! A recipe of gliders never repeats, and where two pass each other every pairing of their parts
//! is a new node. Yet all that they do is fly. So the ships are lifted out of the tree and
//! moved by addition, and the tree, now small, takes short steps.
//!
//! To advance `2^k` generations, the ships that nothing can reach in that time are set
//! aside. The others, with the tree, advance twice by half as much. At the shortest step the
//! ships that are left are put back, and after it the tree is searched again.
//!
//! ```text
//!             in the tree   2^8     2^9            2^10
//! circuitry  [##  > > > >] > > >  > > > > > >  > > > > > > > > > > > >
//!            [ ## < < < <] < < <  < < < < < <  < < < < < < < < < < < <
//! ```
//!
//! So a ship is looked at a few times for each doubling of its distance. The result is exact for
//! any pattern: whatever is not surely a free ship stays in the tree.

mod lift;
mod ship;
mod survey;
mod toggle;
mod traffic;

use std::ops::{Range, RangeInclusive};

use gridwright_base::Stop;

use super::HashLife;
use super::job::Effort;
use super::step::{Failure, Outcome, Stepper};
use super::step_size::StepSize;
use crate::automaton::Automaton;
use crate::leaf::Level;
use crate::memory::reserve;
use crate::work::{Cost, Work};
use lift::{Barren, Lifter};
use ship::{Catalogue, Ship};
use traffic::Leg;

/// Ships have 64-bit coordinates, which a root and a flight of this logarithm cannot outgrow.
const MAX_LEVEL: Level = 56;
/// Fewer ships make no stream.
const MIN_SHIPS: u64 = 100;
/// The logarithm of the tree's step, which a short run may undercut.
const EXPONENTS: RangeInclusive<u16> = 7..=MAX_LEVEL;
/// The tree's steps between two looks at their length.
const STEPS_IN_A_ROUND: u32 = 32;
/// The work of evolving, for each unit that goes on taking short steps at all. Below this range
/// the steps are too short, and above it they leave too many ships in the tree.
const BALANCE: Range<f64> = 2.0..8.0;
/// The generations in a flight's first leg. Each of the others is as long as all before it.
const FIRST_LEG: u64 = 1 << 12;
/// A flight lands after this many.
const COLLECTIONS: u32 = 4;

/// What has been learned of a pattern's streams.
#[derive(Clone)]
pub struct Streams {
    catalogue: Catalogue,
    /// The logarithm of the tree's step.
    exponent: u16,
}

impl Default for Streams {
    fn default() -> Self {
        Self { catalogue: Catalogue::default(), exponent: EXPONENTS.start() + 1 }
    }
}

impl Streams {
    /// The most generations in a flight.
    pub const MAX_FLIGHT: u64 = 1 << MAX_LEVEL;
}

impl HashLife {
    /// Whether ships can be looked for under this rule, in a pattern of this size.
    pub fn can_fly(&self, automaton: &Automaton) -> bool {
        matches!(automaton, Automaton::TwoStates(kernel) if !kernel.alternates())
            && self.level <= MAX_LEVEL
    }
}

impl Stepper<'_> {
    /// Advances a pattern that can fly by up to `generations`, a multiple of 16. It lands early
    /// once it has cost more than `budget`.
    pub fn fly(
        self,
        generations: u64,
        budget: Cost,
        streams: &mut Streams,
    ) -> Result<Outcome, Stop> {
        self.conduct(|stepper| {
            stepper.store.fallback = Some((stepper.store.root, stepper.store.level));
            let (barren, round) = Default::default();
            let outcome = Flight { stepper, streams, barren, round }.run(generations, budget);
            if let (Some(whole), Err(_)) = (stepper.store.fallback.take(), &outcome) {
                (stepper.store.root, stepper.store.level) = whole;
            }
            outcome
        })
    }

    fn find_ships(
        &mut self,
        streams: &mut Streams,
        barren: &mut Barren,
    ) -> Result<Vec<Ship>, Stop> {
        let (store, job, catalogue) = (&mut *self.store, &self.job, &mut streams.catalogue);
        Lifter { store, job, catalogue, barren, ships: Vec::new() }.find(streams.exponent)
    }
}

struct Flight<'a, 'b> {
    stepper: &'a mut Stepper<'b>,
    streams: &'a mut Streams,
    barren: Barren,
    round: Round,
}

/// The tree's steps since their length was last looked at.
#[derive(Default)]
struct Round {
    steps: u32,
    /// The flight's cost at the start, and what has gone on evolving since.
    start: Cost,
    evolving: Cost,
}

impl Flight<'_, '_> {
    fn run(mut self, generations: u64, budget: Cost) -> Result<(), Failure> {
        let mut ships = self.lift()?;
        let max_ships = 2 * ships.len() + MIN_SHIPS as usize;
        self.round.start = self.cost();
        loop {
            let Effort { flown, collections, .. } = self.stepper.job.effort();
            // A gun may have turned the pattern into one that repeats.
            let has_changed = ships.len() > max_ships;
            let is_enough = self.cost() > budget || collections >= COLLECTIONS || has_changed;
            if flown == generations || flown > 0 && is_enough {
                return self.toggle(&ships);
            }
            let exponent = (generations - flown).min(flown.max(FIRST_LEG)).ilog2() as u16;
            ships = self.advance(ships, exponent)?;
        }
    }

    /// Advances the tree and `ships` by `2^exponent` generations.
    fn advance(&mut self, mut ships: Vec<Ship>, exponent: u16) -> Result<Vec<Ship>, Failure> {
        let (store, control) = (&mut *self.stepper.store, self.stepper.job.control);
        let leg = Leg { exponent, is_shortest: exponent <= self.streams.exponent };
        let mut held = traffic::fly_free(store, &self.streams.catalogue, &mut ships, leg, control)?;
        if leg.is_shortest {
            self.toggle(&held)?;
            self.step(exponent)?;
            held = self.lift()?;
        } else {
            held = self.advance(held, exponent - 1)?;
            held = self.advance(held, exponent - 1)?;
        }
        reserve(&mut ships, held.len(), control)?;
        ships.append(&mut held);
        Ok(ships)
    }

    fn step(&mut self, exponent: u16) -> Result<(), Failure> {
        self.stepper.report()?;
        let before = self.stepper.job.effort();
        self.stepper.step(StepSize::power(exponent, false))?;
        self.stepper.job.count_flown(1 << exponent);
        let after = self.stepper.job.effort();
        if after.collections > before.collections {
            self.barren = Barren::default();
        }
        let evolving = |work: Work| Work { recentrings: 0, ..work }.cost(self.row_weight());
        self.round.evolving += evolving(after.work) - evolving(before.work);
        self.round.steps += 1;
        if self.round.steps == STEPS_IN_A_ROUND {
            self.rebalance();
        }
        Ok(())
    }

    fn rebalance(&mut self) {
        let (now, Round { start, evolving, .. }) = (self.cost(), &self.round);
        let balance = evolving / (now - start - evolving);
        let change = i16::from(balance < BALANCE.start) - i16::from(balance > BALANCE.end);
        let exponent = self.streams.exponent.saturating_add_signed(change);
        if change != 0 && EXPONENTS.contains(&exponent) {
            (self.streams.exponent, self.barren) = (exponent, Barren::default());
        }
        self.round = Round { start: now, ..Round::default() };
    }

    fn lift(&mut self) -> Result<Vec<Ship>, Failure> {
        let ships = self.with_room(|Self { stepper, streams, barren, .. }| {
            stepper.find_ships(streams, barren)
        })?;
        self.toggle(&ships)?;
        Ok(ships)
    }

    fn toggle(&mut self, ships: &[Ship]) -> Result<(), Failure> {
        self.with_room(|Self { stepper, streams, .. }| {
            stepper.store.toggle(ships, &streams.catalogue, stepper.job.control)
        })
    }

    /// Tries again after a collection, if memory runs out.
    fn with_room<T>(&mut self, task: impl Fn(&mut Self) -> Result<T, Stop>) -> Result<T, Failure> {
        match task(self) {
            Err(Stop::OutOfMemory { .. }) => {
                self.barren = Barren::default();
                self.stepper.collect(&[])?;
                Ok(task(self)?)
            }
            outcome => Ok(outcome?),
        }
    }

    fn cost(&self) -> Cost {
        let mut work = self.stepper.job.effort().work;
        work += self.stepper.store.work;
        work.cost(self.row_weight())
    }

    fn row_weight(&self) -> f64 {
        self.stepper.job.automaton.row_weight()
    }
}

#[cfg(test)]
mod tests;
