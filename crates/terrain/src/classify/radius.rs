//! Bays and peninsulas at a scale: what no disc can reach without leaving its element.
//!
//! A disc fits wherever its centre is farther than the radius from the other element, and the
//! discs that fit cover what is open. Both steps are the one operation of [`Reach::dilate`].

use std::collections::HashMap;

use gridwright_base::Control;
use gridwright_grid::BitGrid;
use gridwright_raster::CellSize;

use super::reach::Reach;
use super::{Edges, Shore};
use crate::components::{Components, Run};
use crate::openings::Openings;
use crate::{Element, Error, Outside, Rules, limits};

/// The bodies of land in `solid` that hold any of the `centres`.
fn holding_any(
    solid: &BitGrid,
    centres: &BitGrid,
    rules: &Rules,
    control: &Control,
) -> Result<BitGrid, Error> {
    let bodies = Components::of(solid, rules.topology(Element::Land), control)?;
    let add = |holds: &mut bool, run: Run| {
        *holds = *holds || centres.count_in(run.columns(), run.y as usize) > 0;
    };
    let holds = bodies.measure(add, |holds, part| *holds |= part)?;
    Ok(bodies.keep(|body| holds[body])?)
}

impl Openings {
    pub fn new(
        Shore { land, void, .. }: Shore,
        lakes: &BitGrid,
        disc: &Reach,
        rules: &Rules,
        control: &Control,
    ) -> Result<Self, Error> {
        limits::ensure_grids(5, land, control)?;
        // Ocean past the edge is a margin of tiles: one to bound the land, and enough for the
        // centres of the discs that reach in from there.
        let margin = if rules.outside == Outside::Ocean { disc.margin() } else { 0 };
        let solid = BitGrid::combine([land, lakes], |[land, lakes]| land | lakes);
        // Like the edge under `none`, a void holds no centre and stops no disc.
        let clear = |cells: BitGrid| void.map(|void| cells.without(void)).unwrap_or(cells);
        let centres = {
            let near_ocean = disc.dilate(&solid.with_margin(margin.min(1)).inverse(), control)?;
            clear(near_ocean.with_margin(-margin.min(1)).inverse())
        };
        // Each grid is dropped as soon as it can be, since together they are the job's peak.
        let mainland = holding_any(&clear(solid), &centres, rules, control)?;
        let open_land = clear(disc.dilate(&centres, control)?);
        drop(centres);

        // Where no disc fits on land, the radius may dwarf the map.
        let sea = if mainland.count() == 0 {
            mainland.inverse()
        } else {
            limits::ensure_grids(4, &mainland, control)?;
            let mut centres = disc.dilate(&mainland.with_margin(margin), control)?.inverse();
            if let Some(void) = void {
                centres = centres.without(&void.with_margin(margin));
            }
            disc.dilate(&centres, control)?.with_margin(-margin)
        };
        Ok(Self { land: open_land, sea: clear(sea), mainland, void: void.cloned() })
    }

    /// The bays and the peninsulas together, without the slivers that line every coast.
    pub fn top_hat(
        &self,
        land: &BitGrid,
        lakes: &BitGrid,
        disc: &Reach,
        rules: &Rules,
        control: &Control,
    ) -> Result<BitGrid, Error> {
        let bays = {
            let grids = [land, lakes, &self.sea];
            let unreached = BitGrid::combine(grids, |[land, lakes, open]| !(land | lakes | open));
            self.without_slivers(&unreached, Element::Water, disc, rules, control)?
        };
        let unreached =
            BitGrid::combine([land, &self.mainland, &self.land], |[land, main, open]| {
                land & main & !open
            });
        let peninsulas = self.without_slivers(&unreached, Element::Land, disc, rules, control)?;
        Ok(BitGrid::combine([&bays, &peninsulas], |[bays, peninsulas]| bays | peninsulas))
    }

    /// A part is no sliver if it is large, or if it is a fjord: long, and deep behind its mouths.
    fn without_slivers(
        &self,
        parts: &BitGrid,
        element: Element,
        disc: &Reach,
        rules: &Rules,
        control: &Control,
    ) -> Result<BitGrid, Error> {
        let (radius, shape) = (disc.radius(), parts.shape());
        let bodies = Components::of(parts, rules.topology(element), control)?;
        // The area, and the length of the cells laid end to end.
        let add = |(area, length): &mut (f64, f64), run: Run| {
            let (cell, cells) = (disc.cell(run), run.cells() as f64);
            (*area, *length) =
                (*area + cells * cell.area, *length + cells * cell.side.max(cell.top));
        };
        let sizes = bodies.measure(add, |size, part| *size = (size.0 + part.0, size.1 + part.1))?;
        let mut is_kept =
            Vec::from_iter(sizes.iter().map(|(area, _)| 2.0 * area >= radius * radius));
        let is_doubtful = |body: usize| !is_kept[body] && sizes[body].1 >= radius;

        let (open, outside) = self.open(element, rules);
        let edges = Edges { period: shape.width, outside };
        let mut doubtful = HashMap::<u32, Vec<Run>>::new();
        let doubtful_runs = |strip| {
            let has_any = bodies.in_strip(strip).iter().any(|&body| is_doubtful(body as usize));
            let mut runs = if has_any { bodies.runs(strip) } else { Vec::new() };
            runs.retain(|&(_, body)| is_doubtful(body as usize));
            runs
        };
        bodies.by_strips(doubtful_runs, |_, runs| {
            runs.into_iter().for_each(|(run, body)| doubtful.entry(body).or_default().push(run));
        })?;
        for (body, mut runs) in doubtful {
            control.checkpoint()?;
            let mouth = |&run: &Run| {
                let [above, below, beside] = edges.sides(run.columns(), run.y as usize, open);
                let CellSize { top, bottom, side, .. } = disc.cell(run);
                top * above as f64 + bottom * below as f64 + side * beside as f64
            };
            let (mouths, cell) =
                (runs.iter().map(mouth).sum::<f64>(), disc.cell(runs[runs.len() / 2]));
            is_kept[body as usize] = 2.0 * sizes[body as usize].0 >= radius * mouths
                && squared_diagonal(&mut runs, cell) >= radius * radius;
        }
        Ok(bodies.keep(|body| is_kept[body])?)
    }
}

/// Of the box round a body's runs, which come in reading order. It may lie across the seam.
fn squared_diagonal(runs: &mut [Run], cell: CellSize) -> f64 {
    let rows = runs[runs.len() - 1].y - runs[0].y + 1;
    runs.sort_unstable_by_key(|run| run.start);
    let (mut columns, mut reached) = (0, 0);
    for run in runs {
        columns += run.end.saturating_sub(reached.max(run.start));
        reached = reached.max(run.end);
    }
    (f64::from(rows) * cell.side).powi(2) + (f64::from(columns) * cell.top).powi(2)
}
