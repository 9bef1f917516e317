//! A pattern that repeats as a whole: where its cycle starts, and what is in it.

use gridwright_base::Control;

use super::{Analysis, Cycle, Fate, Statistics};
use crate::ash::naming::{self, Orientation, Spelling};
use crate::ash::{Cell, MAX_KEPT_CELLS, Phases, Rectangle, toggled};
use crate::error::Result;
use crate::patch::Patches;
use crate::{Pattern, Universe};

/// The greatest width or height that an apgcode is made for.
const MAX_SPELLED_EXTENT: i32 = 10_000;
/// And the greatest that cells are listed for, in 32 bits.
pub const MAX_EXTENT: u32 = 1 << 29;

/// How a pattern repeats.
#[derive(Debug, Clone, Copy)]
pub struct Motion {
    pub period: u64,
    pub displacement: (i64, i64),
}

impl Motion {
    /// How the pattern repeats within `limit` generations, if it does so after a few times the
    /// `period` of its population, as one that comes back turned or mirrored does.
    pub fn find(
        pattern: &Pattern,
        period: u64,
        limit: u64,
        control: &Control,
    ) -> Result<Option<Self>> {
        let (mut after, corner) =
            (pattern.clone(), |it: &Pattern| it.bounds().map(|it| it.wrapped_corner()));
        for total in (1..=4).map(|times| times * period).take_while(|&total| total <= limit) {
            after = later(&after, period, control)?;
            let Some((from, to)) = corner(pattern).zip(corner(&after)) else { break };
            let displacement = (to.0.wrapping_sub(from.0), to.1.wrapping_sub(from.1));
            let motion = Self { period: total, displacement };
            if motion.leads(pattern, &after, control)? {
                return Ok(Some(motion));
            }
        }
        Ok(None)
    }

    /// The first generation of the cycle, not before `earliest`, and the pattern then.
    pub fn start(
        self,
        pattern: &Pattern,
        earliest: u64,
        control: &Control,
    ) -> Result<(u64, Pattern)> {
        first_generation(pattern, earliest, |now| self.holds_for(now, control), control)
    }

    /// Whether the pattern is in such a cycle, cell for cell.
    pub fn holds_for(self, pattern: &Pattern, control: &Control) -> Result<bool> {
        self.leads(pattern, &later(pattern, self.period, control)?, control)
    }

    fn leads(self, pattern: &Pattern, after: &Pattern, control: &Control) -> Result<bool> {
        Ok(match self.displacement {
            (0, 0) => after == pattern,
            // A triangle that has moved by an odd number of cells is upside down.
            (x, y) if pattern.rule.is_triangular() && (x ^ y) & 1 == 1 => false,
            (x, y) => *after == pattern.shift(x, y, control)?,
        })
    }
}

pub fn later(pattern: &Pattern, generations: u64, control: &Control) -> Result<Pattern> {
    let mut pattern = pattern.clone();
    if generations > 0 {
        pattern.advance_with(&generations.into(), &control.without_progress())?;
    }
    Ok(pattern)
}

/// The first generation, not before `earliest`, from which on `holds` is true, and the pattern then.
pub fn first_generation(
    pattern: &Pattern,
    earliest: u64,
    holds: impl Fn(&Pattern) -> Result<bool>,
    control: &Control,
) -> Result<(u64, Pattern)> {
    let (mut generation, mut before) = (earliest, later(pattern, earliest, control)?);
    if holds(&before)? {
        return Ok((generation, before));
    }
    // Steps double until one goes too far, and then halve.
    let (mut step, mut has_overshot) = (1, false);
    loop {
        let next = later(&before, step, control)?;
        if !holds(&next)? {
            (generation, before) = (generation + step, next);
            step = if has_overshot { step.div_ceil(2) } else { 2 * step };
        } else if step > 1 {
            (step, has_overshot) = (step / 2, true);
        } else {
            return Ok((generation + 1, next));
        }
    }
}

/// The analysis of a pattern that has repeated by `motion` since generation `after`, when it was
/// `start`. Its `phases` may begin at any generation, unless the rule flashes.
pub fn describe(
    after: u64,
    start: &Pattern,
    motion: Motion,
    phases: Option<&Phases>,
    mut apgcode: Option<String>,
    control: &Control,
) -> Result<Analysis> {
    let (Motion { period, displacement }, rule, mut statistics) = (motion, start.rule(), None);
    if let Some(phases) = phases {
        let orientations = Orientation::all_of(&rule.table);
        let shift = Cell::new(displacement.0 as i32, displacement.1 as i32);
        if apgcode.is_none() && !rule.is_bounded() {
            let prefix = naming::prefix(period, shift, phases.first.len() as u64);
            let best = spell(start, phases, &orientations, control)?;
            apgcode = best.map(|best| format!("x{prefix}_{}", best.code));
        }
        if !rule.table.holds(0) {
            statistics = Some(Statistics::of(rule, phases, shift, &orientations, control)?);
        }
    }
    let fate = Fate::Repeats(Cycle { after, period, displacement, apgcode });
    Ok(Analysis { statistics, ..fate.into() })
}

/// The phases by the main engine, unless they have more than two states or too many cells.
pub fn phases(start: &Pattern, period: u64, control: &Control) -> Result<Option<Phases>> {
    let is_small = |length: &num_bigint::BigUint| *length <= MAX_EXTENT.into();
    let Some(bounds) = start.bounds().filter(|it| is_small(&it.width) && is_small(&it.height))
    else {
        return Ok(None);
    };
    // On a bounded grid, cells can jump to its far side.
    let grid = start.extent();
    if !start.rule.is_life_like()
        || start.population() * period > MAX_KEPT_CELLS.into()
        || !is_small((&grid.width).max(&grid.height))
    {
        return Ok(None);
    }
    let (mut lists, mut last, origin) = (Vec::new(), Vec::new(), bounds.wrapped_corner());
    let (mut universe, control) = (Universe::new(start.clone()), control.without_progress());
    universe.advance_in_steps(&period.into(), &1u8.into(), &control, |now| {
        let mut cells = Vec::new();
        now.cells.each(origin, |x, y| cells.push(Cell::new(x as i32, y as i32)));
        lists.push(toggled(&last, &cells));
        last = cells;
        control.checkpoint().map_err(crate::Error::from)
    })?;
    Ok(Some(Phases { first: lists.remove(0), changes: lists }))
}

fn spell(
    start: &Pattern,
    phases: &Phases,
    orientations: &[Orientation],
    control: &Control,
) -> Result<Option<Spelling>> {
    let mut is_too_large = false;
    let small = phases.iter().take_while(|phase| {
        let Cell { x, y } = Rectangle::around(phase).size();
        is_too_large = x.max(y) > MAX_SPELLED_EXTENT;
        !is_too_large
    });
    // A flashing rule's phases on a live background are not named.
    let flashes = start.rule.background_lives(true) != start.rule.background_lives(false);
    let named = small.skip(usize::from(flashes && start.background_lives()));
    let named = named.step_by(1 + usize::from(flashes));
    let best = Spelling::best(named, orientations, usize::MAX, control)?;
    Ok(best.filter(|_| !is_too_large))
}
