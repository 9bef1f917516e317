//! The analysis of a pattern on the plane, by the engine that settles soups.

use gridwright_base::Control;
use num_integer::Integer;

use super::cycle::{self, MAX_EXTENT, Motion};
use super::growth::GrowthFinder;
use super::{Analysis, Ash, Fate, commonest_first, count};
use crate::ash::growth::{PATHOLOGICAL, irregular_name};
use crate::ash::{Cell, MAX_KEPT_CELLS, Object, PASS, Settled, Watch};
use crate::error::Result;
use crate::kernel::Kernel;
use crate::patch::Patches;
use crate::{Bounds, Pattern};

/// What the engine takes. Its coordinates have 32 bits.
const MAX_POPULATION: u32 = 10_000_000;
const MAX_GENERATIONS: u64 = 1 << 29;
/// A whole that takes longer to repeat is told as its objects.
const MAX_PERIOD: u64 = 1 << 24;

/// By default a run ends at this generation, or once its tile steps or its population pass the
/// first number and the second for each cell that it started with.
const DEFAULT_GENERATIONS: u64 = 1_000_000;
const DEFAULT_WORK: [u64; 2] = [1 << 25, 16];
const DEFAULT_POPULATION: [u64; 2] = [50_000, 8];

/// The cells as seen from their top left corner, if the engine can run them.
pub fn cells_of(pattern: &Pattern, control: &Control) -> Result<Option<Vec<Cell>>> {
    let bounds = pattern.bounds().unwrap_or(Bounds::new(0, 0, 0, 0));
    let population = u32::try_from(pattern.population()).unwrap_or(u32::MAX);
    if pattern.rule.is_bounded()
        || !pattern.rule.is_life_like()
        || pattern.rule.table.holds(0)
        || population > MAX_POPULATION
        || *(&bounds.width).max(&bounds.height) > MAX_EXTENT.into()
    {
        return Ok(None);
    }
    control.ensure_memory(u64::from(population) * size_of::<Cell>() as u64)?;
    let mut cells = Vec::with_capacity(population as usize);
    pattern.cells.each(bounds.wrapped_corner(), |x, y| cells.push(Cell::new(x as i32, y as i32)));
    Ok(Some(cells))
}

pub fn analyse(
    pattern: &Pattern,
    cells: &[Cell],
    generations: Option<u64>,
    control: &Control,
) -> Result<Analysis> {
    let limit = generations.unwrap_or(DEFAULT_GENERATIONS).min(MAX_GENERATIONS);
    let [max_work, max_population] = [DEFAULT_WORK, DEFAULT_POPULATION]
        .map(|[base, each]| generations.map_or(base + each * cells.len() as u64, |_| u64::MAX));
    // A circuit takes longer over each tile.
    let max_work = (max_work as f64 / Kernel::new(&pattern.rule).row_weight()) as u64;
    let mut watch = Watch::new(cells, pattern.rule, control)?;
    let mut growth = GrowthFinder::default();
    control.begin(generations.map_or(max_work, |_| limit));

    let (mut settled, mut tried, mut motion) = (None, 0, None);
    while settled.is_none() && watch.generation() <= limit {
        let progress = |watch: &Watch| generations.map_or(watch.work(), |_| watch.generation());
        let before = progress(&watch);
        watch.step(limit + 1, control)?;
        control.advance(progress(&watch) - before)?;
        let population = watch.populations().last().copied().unwrap_or(0);
        let is_spent = watch.work() > max_work || u64::from(population) > max_population;
        if watch.is_time_to_look() || is_spent {
            // Most oscillators and ships come in their cycle, and then one period shows it.
            if let Some(period) = watch.period_from_start().filter(|&period| period > 2 * tried) {
                tried = period;
                motion = Motion::find(pattern, period, limit.min(MAX_PERIOD), control)?;
            }
            settled = match motion {
                Some(Motion { period, displacement: (0, 0) }) => {
                    Some(watch.settle_oscillator(period, control)?)
                }
                Some(_) => Some(watch.settle_ship(control)?),
                None => watch.look(control)?,
            };
            if settled.is_none()
                && let Some(growth) = growth.look(&mut watch, control)?
            {
                return Ok(Fate::Grows(growth).into());
            }
        }
        if settled.is_none() && is_spent {
            return Ok(unknown(&watch, watch.generation() - 1));
        }
    }
    if settled.is_none() && generations.is_some() {
        settled = last_look(&mut watch, limit, control)?;
    }
    let analysis = settled
        .map(|ash| describe(pattern, &mut watch, &ash, motion.is_some(), limit, control))
        .transpose()?;
    Ok(analysis.flatten().unwrap_or_else(|| unknown(&watch, limit)))
}

fn unknown(watch: &Watch, within: u64) -> Analysis {
    const FEWEST_GENERATIONS: u64 = 1000;
    // Each quarter of the run must have ended well above the one before, as few methuselahs do.
    let populations = watch.populations();
    let most = |quarter: &[u32]| quarter.iter().max().map_or(0, |&most| u64::from(most));
    let peaks = Vec::from_iter(populations.chunks(populations.len().div_ceil(4).max(1)).map(most));
    let grows = within >= FEWEST_GENERATIONS && peaks.windows(2).all(|it| 10 * it[1] > 11 * it[0]);
    let trend = grows.then(|| irregular_name(populations, 0)).filter(|&name| name != PATHOLOGICAL);
    Analysis { trend, ..Fate::Unknown { within }.into() }
}

/// Finds what has gone through its cycle just once by generation `limit`, which the population
/// cannot have shown yet.
fn last_look(watch: &mut Watch, limit: u64, control: &Control) -> Result<Option<Settled>> {
    const BEYOND: usize = 16;
    let goal = watch.generation() + BEYOND as u64;
    while watch.generation() < goal {
        watch.step(goal, control)?;
    }
    let mut earlier = watch.populations().windows(BEYOND).rev();
    let latest = earlier.next();
    let Some(lag) = earlier.position(|counts| Some(counts) == latest) else { return Ok(None) };
    let mut duration = (lag as u64 + 1).lcm(&PASS);
    loop {
        let settled = watch.settle(duration, control)?;
        if settled.is_some() || duration >= PASS * limit {
            return Ok(settled);
        }
        duration = (4 * duration).min(PASS * limit);
    }
}

/// What a pattern that has settled does, if that is clear by generation `limit`.
fn describe(
    pattern: &Pattern,
    watch: &mut Watch,
    settled: &Settled,
    starts_in_cycle: bool,
    limit: u64,
    control: &Control,
) -> Result<Option<Analysis>> {
    let &Settled { ref objects, lifespan, population } = settled;
    let ids = objects.iter().flat_map(|object| &object.kind.names);
    let census = commonest_first(count(ids.map(|&id| watch.catalogue.name(id))));
    let mut analysis = match common_motion(objects) {
        _ if objects.is_empty() => Fate::Dies { after: lifespan }.into(),
        None => Fate::Settles { after: lifespan }.into(),
        Some(motion) => {
            let name = match &census[..] {
                [(name, 1)] if name.starts_with('x') => Some(name.clone()),
                _ => None,
            };
            let (after, start) = match starts_in_cycle {
                true => (0, pattern.clone()),
                false => motion.start(pattern, lifespan, control)?,
            };
            let whole;
            let phases = match &objects[..] {
                [only] => &only.kind.orbit.phases,
                _ => {
                    let is_small = u64::from(population) * motion.period <= MAX_KEPT_CELLS as u64;
                    let cells = if is_small { cells_of(&start, control)? } else { None };
                    let phases = cells.map(|cells| watch.catalogue.phases(&cells, control));
                    whole = phases.transpose()?.flatten();
                    &whole
                }
            };
            cycle::describe(after, &start, motion, phases.as_ref(), name, control)?
        }
    };
    // A cycle shows when it has come round. With objects of many periods that can take ages.
    let longest = objects.iter().map(|object| object.kind.orbit.period()).max();
    let shown = analysis.fate.cycle().map_or(lifespan, |cycle| cycle.after + longest.unwrap_or(0));
    analysis.ash = Some(Ash { lifespan, population: population.into(), census });
    analysis.objects =
        objects.iter().map(|it| (it.track(), it.kind.orbit.populations[0])).collect();
    Ok((shown <= limit).then_some(analysis))
}

/// How all objects repeat together, if they have one velocity.
fn common_motion(objects: &[Object]) -> Option<Motion> {
    let (first, mut period) = (objects.first()?, 1);
    for object in objects {
        period = object.kind.orbit.period().lcm(&period);
        if period > MAX_PERIOD || !object.track().is_parallel_to(&first.track()) {
            return None;
        }
    }
    let orbit = &first.kind.orbit;
    Some(Motion {
        period,
        displacement: orbit.displacement.times((period / orbit.period()) as i32).into(),
    })
}
