//! A pattern that repeats as a whole: where its cycle starts, and what is in it.

use gridwright_base::Control;

use super::{Analysis, Cycle, Fate, Statistics};
use crate::ash::naming::{self, Orientation, Spelling};
use crate::ash::{Cell, MAX_KEPT_CELLS, Rectangle};
use crate::error::Result;
use crate::patch::Patches;
use crate::{Pattern, Universe};

/// The longest side that an apgcode is made for.
const MAX_SPELLED_SIDE: i32 = 10_000;
/// And the longest that the phases are listed for.
const MAX_SIDE: u32 = 1 << 29;

/// How a pattern repeats.
#[derive(Debug, Clone, Copy)]
pub struct Motion {
    pub period: u64,
    pub displacement: (i64, i64),
}

impl Motion {
    /// Whether the pattern is in such a cycle, cell for cell.
    pub fn holds_for(self, pattern: &Pattern, control: &Control) -> Result<bool> {
        let after = later(pattern, self.period, control)?;
        Ok(match self.displacement {
            (0, 0) => after == *pattern,
            // A triangle that has moved by an odd number of cells is upside down.
            (x, y) if pattern.rule.is_triangular() && (x ^ y) & 1 == 1 => false,
            (x, y) => after == pattern.shift(x, y, control)?,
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

/// The analysis of a pattern that comes to repeat by `motion`, though not before `earliest`.
pub fn describe(
    pattern: &Pattern,
    earliest: u64,
    motion: Motion,
    known_apgcode: Option<String>,
    control: &Control,
) -> Result<Analysis> {
    let Motion { period, displacement } = motion;
    let (after, start) =
        first_generation(pattern, earliest, |now| motion.holds_for(now, control), control)?;
    let (rule, mut apgcode, mut statistics) = (pattern.rule(), known_apgcode, None);
    if rule.is_life_like()
        && let Some(phases) = phases(&start, period, control)?
    {
        let orientations = Orientation::all_of(&rule.table);
        if apgcode.is_none() && !rule.is_bounded() {
            apgcode = spell(&start, &phases[..period as usize], motion, &orientations, control)?;
        }
        if !rule.table.holds(0) {
            statistics = Some(Statistics::of(rule, &phases, &orientations, control)?);
        }
    }
    let fate = Fate::Repeats(Cycle { after, period, displacement, apgcode });
    Ok(Analysis { statistics, ..fate.into() })
}

/// The cells of a period and of the generation after it, unless they are too many.
fn phases(start: &Pattern, period: u64, control: &Control) -> Result<Option<Vec<Vec<Cell>>>> {
    let is_small = |side: &num_bigint::BigUint| *side <= MAX_SIDE.into();
    let Some(bounds) = start.bounds().filter(|it| is_small(&it.width) && is_small(&it.height))
    else {
        return Ok(None);
    };
    // On a bounded grid, cells can jump to its far side.
    let grid = start.extent();
    if start.population() * period > MAX_KEPT_CELLS.into()
        || !is_small((&grid.width).max(&grid.height))
    {
        return Ok(None);
    }
    let (mut phases, origin) = (Vec::new(), bounds.wrapped_corner());
    let (mut universe, control) = (Universe::new(start.clone()), control.without_progress());
    universe.advance_in_steps(&period.into(), &1u8.into(), &control, |now| {
        let mut cells = Vec::new();
        now.cells.each(origin, |x, y| cells.push(Cell::new(x as i32, y as i32)));
        phases.push(cells);
        control.checkpoint().map_err(crate::Error::from)
    })?;
    Ok(Some(phases))
}

fn spell(
    start: &Pattern,
    phases: &[Vec<Cell>],
    motion: Motion,
    orientations: &[Orientation],
    control: &Control,
) -> Result<Option<String>> {
    let is_large = |phase: &Vec<Cell>| {
        let Cell { x, y } = Rectangle::around(phase).size();
        x.max(y) > MAX_SPELLED_SIDE
    };
    if phases.iter().any(is_large) {
        return Ok(None);
    }
    // A flashing rule's phases on a live background are not named.
    let flashes = start.rule.background_lives(true) != start.rule.background_lives(false);
    let named = phases.iter().skip(usize::from(flashes && start.background_lives()));
    let named = named.step_by(1 + usize::from(flashes)).map(Vec::as_slice);
    let prefix =
        naming::prefix(motion.period, motion.displacement != (0, 0), phases[0].len() as u64);
    Ok(Spelling::best(named, orientations, control)?.map(|best| format!("x{prefix}_{}", best.code)))
}
