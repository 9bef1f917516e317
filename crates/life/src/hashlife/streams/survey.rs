//! Whether a pattern is worth flying.
//!
//! A stream alone costs the tree no more than its length, and a loop of them that repeats costs
//! next to nothing. It is where streams pass each other that every square is new in every step.

use std::mem;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::lift::Barren;
use super::ship::{Catalogue, Ship};
use super::{MIN_SHIPS, Streams};
use crate::hashlife::step::Stepper;
use crate::leaf::Level;
use crate::work::{Cost, Work};

/// A pattern is mostly ships if it has one for this many leaves.
const LEAVES_PER_SHIP: u64 = 3;
/// With this many leaves to a distinct node the streams repeat.
const FOLDED: u64 = 4;
/// The squares in which passing streams are looked for. Larger ones take too few steps to matter.
const LEVELS: RangeInclusive<Level> = 6..=16;
/// What such a square and those that overlap it cost, in as many generations as it is wide.
const COST_OF_A_MIXED_SQUARE: Cost = 2000.0;
/// About what a generation of a flight costs.
const WORTH_FLYING: Cost = 1000.0;

impl Stepper<'_> {
    /// Whether a pattern that can fly is mostly streams that pass each other and do not repeat, and
    /// the work of finding out.
    pub fn survey(mut self, streams: &mut Streams) -> (bool, Work) {
        let leaves = self.store.size().leaves;
        let has_streams = leaves >= MIN_SHIPS
            && self.store.has_distinct_nodes(leaves / FOLDED)
            && self.find_ships(streams, &mut Barren::default()).is_ok_and(|ships| {
                self.store.work.scans += 2 * ships.len() as u64;
                ships.len() as u64 >= MIN_SHIPS.max(leaves / LEAVES_PER_SHIP)
                    && self.job.control.ensure_memory(4 * size_of_val(&ships[..]) as u64).is_ok()
                    && cost_of_passing(&ships, &streams.catalogue) > WORTH_FLYING
            });
        (has_streams, mem::take(&mut self.store.work))
    }
}

/// What the squares that hold ships of different velocities would cost in each generation.
fn cost_of_passing(ships: &[Ship], catalogue: &Catalogue) -> Cost {
    // A mixed square has no velocity.
    let square = |ship: &Ship| {
        let place = (ship.x >> (LEVELS.start() - 1), ship.y >> (LEVELS.start() - 1));
        (place, Some(catalogue.track(ship).velocity))
    };
    let (mut squares, mut cost) = (Vec::from_iter(ships.iter().map(square)), 0.0);
    for level in LEVELS {
        let mut parents = FxHashMap::default();
        for ((x, y), velocity) in squares {
            let shared = parents.entry((x >> 1, y >> 1)).or_insert(velocity);
            *shared = velocity.filter(|_| *shared == velocity);
        }
        squares = Vec::from_iter(parents);
        let mixed = squares.iter().filter(|(_, velocity)| velocity.is_none()).count();
        cost += COST_OF_A_MIXED_SQUARE * mixed as f64 / f64::from(1 << level);
    }
    cost
}
