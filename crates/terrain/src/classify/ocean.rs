//! Which bodies of water are ocean.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridwright_base::{Control, Stop};
use gridwright_grid::BitGrid;

use super::Context;
use crate::components::{Components, Poles, Run};
use crate::earth::Outline;
use crate::{Element, Error, NoData, Ocean, Outside, Rules, limits};

/// A map's water, told apart.
pub struct Waters {
    pub lakes: BitGrid,
    /// How many separate bodies are ocean.
    pub oceans: usize,
    /// How many are lakes only because they lie far inland.
    pub inland: usize,
}

impl Waters {
    pub fn of(
        water: &BitGrid,
        rules: &Rules,
        context: &Context,
        control: &Control,
    ) -> Result<Self, Error> {
        limits::ensure_grids(1, water, control)?;
        let bodies = Components::of(water, rules.topology(Element::Water), control)?;
        // Whatever touches the ocean past the edge is ocean, wherever the map lies.
        let is_island = rules.ocean == Ocean::Auto && rules.outside == Outside::Ocean;
        let rule = if is_island && context.nodata_as(NoData::None).is_none() {
            Ocean::Edge
        } else {
            rules.ocean
        };
        let mut is_ocean = match rule {
            Ocean::Auto => by_default(&bodies, rules, context)?,
            Ocean::Edge => bodies.on_edge(),
            Ocean::Largest => largest(&bodies)?,
            Ocean::Points | Ocean::None => vec![false; bodies.count()],
        };
        let mut inland = match context.outline.filter(|_| rule == Ocean::Auto && !is_island) {
            Some(outline) => far_inland(&bodies, &is_ocean, outline)?,
            None => Vec::new(),
        };
        inland.iter().for_each(|&body| is_ocean[body] = false);
        for (&(column, row), body) in rules.ocean_at.iter().zip(bodies.locate(&rules.ocean_at)) {
            is_ocean[body.ok_or(Error::NotWater { column, row })?] = true;
        }
        inland.retain(|&body| !is_ocean[body]);

        // A body of nothing but no data is not one to report.
        let has_data = context.nodata_as(NoData::Water).map(|nodata| {
            let add = |has: &mut bool, run: Run| {
                *has = *has || nodata.count_in(run.columns(), run.y as usize) < run.columns().len();
            };
            bodies.measure(add, |has, part| *has |= part)
        });
        let has_data = has_data.transpose()?;
        let counts = |&body: &usize| has_data.as_ref().is_none_or(|has| has[body]);
        Ok(Self {
            oceans: (0..bodies.count()).filter(|&body| is_ocean[body]).filter(counts).count(),
            inland: inland.into_iter().filter(counts).count(),
            lakes: bodies.keep(|body| !is_ocean[body])?,
        })
    }
}

fn by_default(bodies: &Components, rules: &Rules, context: &Context) -> Result<Vec<bool>, Stop> {
    let wraps = rules.wraps();
    let poles = context.poles.unwrap_or(Poles { first_row: wraps, last_row: wraps });
    let mut is_ocean = bodies.on_open_edge(poles);
    // A margin of no data may keep all water from the edge.
    if wraps || context.nodata_as(NoData::None).is_some() && !is_ocean.contains(&true) {
        is_ocean.iter_mut().zip(largest(bodies)?).for_each(|(is, is_largest)| *is |= is_largest);
    }
    Ok(is_ocean)
}

fn largest(bodies: &Components) -> Result<Vec<bool>, Stop> {
    let sizes = bodies.sizes()?;
    let largest = sizes.iter().max();
    Ok(sizes.iter().map(|size| Some(size) == largest).collect())
}

/// The `candidates` that lie wholly far from the sea.
fn far_inland(
    bodies: &Components,
    candidates: &[bool],
    outline: Outline,
) -> Result<Vec<usize>, Stop> {
    if !outline.edge_is_inland().any(|is_inland| is_inland) {
        return Ok(Vec::new());
    }
    let is_inland = Vec::from_iter(candidates.iter().map(|&it| AtomicBool::new(it)));
    let visit = |strip| {
        let is_open = |&body: &u32| is_inland[body as usize].load(Relaxed);
        if bodies.in_strip(strip).iter().any(is_open) {
            for (run, body) in bodies.runs(strip) {
                if is_open(&body) && !outline.is_inland(run) {
                    is_inland[body as usize].store(false, Relaxed);
                }
            }
        }
    };
    bodies.by_strips(visit, |_, ()| ())?;
    Ok((0..candidates.len()).filter(|&body| is_inland[body].load(Relaxed)).collect())
}
