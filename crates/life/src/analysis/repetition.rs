//! The analysis of any pattern, under B0 and on bounded grids too: does the whole of it repeat?
//!
//! Looking at a generation costs far more than running it. So the search is by baby steps and
//! giant steps: it looks at n generations in a row and then at every nth, and any period up to n²
//! brings one of the latter back to one of the former.

use std::convert::Infallible;

use gridwright_base::Control;
use gridwright_grid::set_bits;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::cycle::{self, Motion};
use super::{Analysis, Fate};
use crate::automaton::Automaton;
use crate::error::Result;
use crate::patch::mix;
use crate::{Pattern, Universe};

/// By default: the most generations to run, the most live cells summed over them, and the most
/// summed over those that are looked at.
const DEFAULT_GENERATIONS: u64 = 1_000_000;
const DEFAULT_CELLS_RUN: u64 = 1 << 32;
const DEFAULT_CELLS_SEEN: u64 = 1 << 25;
/// The most live cells that a look takes.
const MAX_CELLS: u64 = 1 << 32;

/// What equal shapes have in common, wherever they lie.
type ShapeKey = (u64, u64, bool);

enum Outcome {
    Dies,
    Repeats(Motion),
    Spent,
}

struct Search<'a> {
    universe: Universe,
    generation: u64,
    /// The cells that may still be run, and looked at.
    budget: [u64; 2],
    /// The generation and the top left corner of each baby step, by its shape.
    seen: FxHashMap<ShapeKey, (u64, (i64, i64))>,
    control: &'a Control,
}

pub fn analyse(pattern: &Pattern, generations: Option<u64>, control: &Control) -> Result<Analysis> {
    let limit = generations.unwrap_or(DEFAULT_GENERATIONS);
    // The other families cost more for each cell.
    let weight = || Automaton::new(&pattern.rule).row_weight().max(16.0) as u64;
    let run = DEFAULT_CELLS_RUN / if pattern.rule.is_life_like() { 1 } else { 2 * weight() };
    let budget = generations.map_or([run, DEFAULT_CELLS_SEEN], |_| [u64::MAX; 2]);
    let universe = Universe::new(pattern.clone());
    let mut search =
        Search { universe, generation: 0, budget, seen: FxHashMap::default(), control };
    control.begin(limit.saturating_mul(2));

    // A round that starts at some generation finds every cycle that has come round by then.
    let mut within = 0;
    let analysis = loop {
        let start = search.generation;
        match search.round(start.min(limit).max(16))? {
            Some(Outcome::Dies) => {
                let is_empty = |now: &Pattern| Ok(now.bounds().is_none());
                let (after, _) = cycle::first_generation(pattern, 0, is_empty, control)?;
                break Fate::Dies { after }.into();
            }
            Some(Outcome::Repeats(motion)) => {
                let (after, start) = motion.start(pattern, 0, control)?;
                let phases = cycle::phases(&start, motion.period, control)?;
                break cycle::describe(after, &start, motion, phases.as_ref(), None, control)?;
            }
            Some(Outcome::Spent) => return Ok(Fate::Unknown { within }.into()),
            None if start >= limit => return Ok(Fate::Unknown { within: limit }.into()),
            None => within = start,
        }
    };
    let period = analysis.fate.cycle().map_or(0, |cycle| cycle.period);
    let is_late = generations.is_some() && analysis.fate.after().unwrap_or(0) + period > limit;
    Ok(if is_late { Fate::Unknown { within: limit }.into() } else { analysis })
}

impl Search<'_> {
    /// Looks for a period of up to `longest`.
    fn round(&mut self, longest: u64) -> Result<Option<Outcome>> {
        let stride = longest.isqrt() + 1;
        self.seen.clear();
        for step in 0..2 * stride {
            let population = self.universe.population().to_u64().unwrap_or(u64::MAX);
            let is_baby = step < stride;
            let length = if step + 1 < stride { 1 } else { stride };
            let [run, seen] = self.budget;
            match (run.checked_sub(population.saturating_mul(length)), seen.checked_sub(population))
            {
                (Some(run), Some(seen)) if population <= MAX_CELLS => self.budget = [run, seen],
                _ => return Ok(Some(Outcome::Spent)),
            }
            let Some(bounds) = self.universe.bounds() else { return Ok(Some(Outcome::Dies)) };
            // On a bounded grid or among walls, the same shape in another place has another future.
            let is_fixed = self.universe.rule().is_bounded() || self.universe.rule().has_marks();
            let corner = if is_fixed { (0, 0) } else { bounds.wrapped_corner() };
            let shape = (self.fingerprint(corner), population, self.universe.background_lives());
            if let Some(&(then, (x, y))) = self.seen.get(&shape) {
                let displacement = (corner.0.wrapping_sub(x), corner.1.wrapping_sub(y));
                let motion = Motion { period: self.generation - then, displacement };
                if let Some(motion) = self.confirm(motion)? {
                    return Ok(Some(Outcome::Repeats(motion)));
                }
            }
            if is_baby {
                self.seen.insert(shape, (self.generation, corner));
            }
            self.universe.advance(&length.into(), &self.control.without_progress())?;
            self.generation += length;
            self.control.advance(length)?;
        }
        Ok(None)
    }

    /// A 64-bit hash of the cells as seen from `origin`, however the words happen to hold them.
    fn fingerprint(&self, origin: (i64, i64)) -> u64 {
        let mut sum = 0u64;
        let Ok(()) = self.universe.cells.planes::<Infallible>(|plane, patch| {
            let left = patch.x.wrapping_sub(origin.0) as u64;
            for (row, &bits) in patch.rows.iter().enumerate().filter(|(_, bits)| **bits != 0) {
                let y = mix(
                    patch.y.wrapping_sub(origin.1).wrapping_add(row as i64) as u64,
                    plane as u64,
                );
                set_bits(bits).for_each(|x| {
                    sum = sum.wrapping_add(mix(mix(left.wrapping_add(x as u64), y), 0))
                });
            }
            Ok(())
        });
        sum
    }

    /// The shortest motion that `motion` is a multiple of, if the cells bear it out.
    fn confirm(&self, mut motion: Motion) -> Result<Option<Motion>> {
        let now = self.universe.to_pattern(self.control)?;
        if !motion.holds_for(&now, self.control)? {
            return Ok(None);
        }
        // Only the last baby steps may have been in the cycle, so that it was missed at first.
        for factor in super::prime_factors(motion.period) {
            let (Motion { period, displacement: (x, y) }, by) = (motion, factor as i64);
            let part = Motion { period: period / factor, displacement: (x / by, y / by) };
            if x % by == 0 && y % by == 0 && part.holds_for(&now, self.control)? {
                motion = part;
            }
        }
        Ok(Some(motion))
    }
}
