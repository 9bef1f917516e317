//! Telling a pattern from the ships that fly away from it.
//!
//! The analysis knows the track of each object of the ash. Followed back in time, a ship's track
//! covers it from the generation in which it got free; before that it lies among other cells.

use gridwright_base::{Control, Stop};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::ash::{Cell, Rectangle, Track};
use crate::error::Result;
use crate::patch::Patches;
use crate::{Analysis, Bounds, Error, Pattern};

/// A still picture of more cells is not worth an analysis.
const MAX_POPULATION: u32 = 1 << 18;
/// Nor is one that is less than this many times as wide as the middle half of its cells.
const MIN_SPREAD: u64 = 5;

#[derive(Debug, Clone)]
pub struct Escape {
    /// The first generation's bounding box, from whose corner all else is measured.
    start: Bounds,
    lifespan: u64,
    /// What holds the objects that stay.
    ash: Rectangle,
    ships: Vec<Track>,
}

impl Escape {
    /// `None` unless some cells of the ash fly away, and more stay.
    pub fn of(pattern: &Pattern, analysis: &Analysis) -> Option<Self> {
        let (resting, ships): (Vec<_>, Vec<_>) =
            analysis.objects.iter().partition(|(track, _)| track.velocity() == [0.0; 2]);
        let cells =
            |objects: &[&(Track, u32)]| objects.iter().map(|it| u64::from(it.1)).sum::<u64>();
        if ships.is_empty() || cells(&ships) > cells(&resting) {
            return None;
        }
        let corners =
            resting.iter().map(|(track, _)| track.at(0)).flat_map(|it| [it.first, it.last]);
        Some(Self {
            start: pattern.bounds()?,
            lifespan: analysis.ash.as_ref()?.lifespan,
            ash: Rectangle::around(&Vec::from_iter(corners)),
            ships: ships.into_iter().map(|&(track, _)| track).collect(),
        })
    }

    /// What holds all but the ships on their way out, of the `cells` after some `generations`.
    pub fn rest(&self, cells: &impl Patches, generations: &BigUint) -> Option<Bounds> {
        let Some(now) = generations.to_u64().filter(|&now| now <= self.lifespan) else {
            return Some(self.placed(self.ash));
        };
        let middle = |it: Rectangle| {
            [[it.first.x, it.last.x], [it.first.y, it.last.y]]
                .map(|[a, b]| f64::from(a.midpoint(b)))
        };
        let is_leaving = |ship: &&Track| {
            let (at, from, velocity) = (middle(ship.at(now)), middle(self.ash), ship.velocity());
            (at[0] - from[0]) * velocity[0] + (at[1] - from[1]) * velocity[1] > 0.0
        };
        let leaving = Vec::from_iter(self.ships.iter().filter(is_leaving).map(|ship| ship.at(now)));
        let mut rest = Rectangle::EMPTY;
        cells.each(self.start.wrapped_corner(), |x, y| {
            let cell = Cell::new(x as i32, y as i32);
            let holds = |it: &Rectangle| it.including(cell) == *it;
            if !holds(&rest) && !leaving.iter().any(holds) {
                rest = rest.including(cell);
            }
        });
        (rest != Rectangle::EMPTY).then(|| self.placed(rest))
    }

    fn placed(&self, Rectangle { first, last }: Rectangle) -> Bounds {
        Bounds {
            x: &self.start.x + first.x,
            y: &self.start.y + first.y,
            width: (last.x.abs_diff(first.x) + 1).into(),
            height: (last.y.abs_diff(first.y) + 1).into(),
        }
    }
}

impl Pattern {
    /// What holds all but the ships on their way out, if leaving those out gains much.
    pub(super) fn bounds_at_rest(&self, control: &Control) -> Result<Option<Bounds>> {
        let has_ash = self.rule.is_life_like() && !self.rule.is_bounded();
        let Some(all) =
            self.bounds().filter(|_| has_ash && self.population() <= MAX_POPULATION.into())
        else {
            return Ok(None);
        };
        let length = |it: &Bounds| (&it.width).max(&it.height).clone();
        control.ensure_memory(self.cells.size().population * 2 * size_of::<[i64; 2]>() as u64)?;
        let mut cells = Vec::new();
        self.cells.each(all.wrapped_corner(), |x, y| cells.push([x, y]));
        let [width, height] = [0, 1].map(|axis| {
            let count = cells.len();
            let [low, high] = [count / 4, 3 * count / 4]
                .map(|rank| cells.select_nth_unstable_by_key(rank, |it| it[axis]).1[axis]);
            high.abs_diff(low)
        });
        if length(&all) < BigUint::from(width.max(height).max(8)) * MIN_SPREAD {
            return Ok(None);
        }
        let escape = analysis_of(self, None, control)?.and_then(|it| Escape::of(self, &it));
        let rest = escape.and_then(|escape| escape.rest(&*self.cells, &BigUint::ZERO));
        Ok(rest.filter(|rest| length(rest) * 2u8 <= length(&all)))
    }
}

/// The analysis, unless it needs more memory than there is. A picture can do without.
pub fn analysis_of(
    pattern: &Pattern,
    generations: Option<u64>,
    control: &Control,
) -> Result<Option<Analysis>> {
    match pattern.analyse(generations, control) {
        Err(Error::Stopped(Stop::OutOfMemory { .. }) | Error::Thrashing) => Ok(None),
        other => other.map(Some),
    }
}
