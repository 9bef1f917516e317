//! A feature's size, shore, box and label, from its runs.

use std::ops::Range;

use gridwright_grid::BitGrid;
use gridwright_raster::{CellSize, Metric};

use super::{Feature, Kind};
use crate::classify::Edges;
use crate::components::Run;
use crate::{Class, Element, Outside, Terrain, area};

pub struct RegionProperties<'a> {
    terrain: &'a Terrain,
    /// None of these holds a cell with no data.
    land: &'a BitGrid,
    water: BitGrid,
    lakes: BitGrid,
    metric: Metric,
}

impl<'a> RegionProperties<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        let Terrain { classes, .. } = terrain;
        let water = classes.cells_of(&[Class::Ocean, Class::Bay, Class::Lake]);
        let lakes = classes.cells_of(&[Class::Lake]);
        Self { terrain, land: &classes.land, water, lakes, metric: terrain.metric() }
    }

    /// The map's edges, for counting the cells of an element. Only water lies past the edge.
    fn edges(&self, element: Element) -> Edges {
        let outside = match (self.terrain.rules.outside, element) {
            (Outside::Ocean, Element::Land) => Outside::None,
            (outside, _) => outside,
        };
        Edges { period: self.terrain.period, outside }
    }

    /// All of a feature but its `id`, its `parent` and its `line`.
    pub fn measure(&self, kind: Kind, element: Element, runs: &[Run]) -> Feature {
        let (other, edges) = match element {
            Element::Land => (&self.water, self.edges(Element::Water)),
            Element::Water => (self.land, self.edges(Element::Land)),
        };
        let (mut area, mut shore_cells, mut shore) = (0.0, 0, 0.0);
        for run in runs {
            let y = run.y as usize;
            for (xs, CellSize { area: each, top, bottom, side }) in
                self.metric.stretches(run.columns(), y)
            {
                area += each * xs.len() as f64;
                let [above, below, beside] = edges.sides(xs, y, other);
                shore_cells += (above + below + beside) as u64;
                shore += top * above as f64 + bottom * below as f64 + side * beside as f64;
            }
        }
        let affine = self.terrain.georeference.affine();
        let cells = runs.iter().map(|run| run.cells()).sum();
        let (column, row) = label_run(runs, cells).middle();
        Feature {
            id: 0,
            kind,
            cells,
            area_km2: significant(area).filter(|&area| area > 0.0),
            shore_cells,
            shore_km: significant(shore),
            bounds: self.bounds(runs),
            label: affine.point_in(column, row),
            parent: None,
            line: None,
        }
    }

    pub fn has_only_lake_shores(&self, island: &Feature, runs: &[Run]) -> bool {
        let edges = self.edges(Element::Land);
        let sides = |run: &Run| edges.sides(run.columns(), run.y as usize, &self.lakes);
        runs.iter().flat_map(sides).sum::<usize>() as u64 == island.shore_cells
    }

    fn bounds(&self, runs: &[Run]) -> [f64; 4] {
        let (affine, width) = (self.terrain.georeference.affine(), self.terrain.period);
        let rows = runs[0].y as usize..runs[runs.len() - 1].y as usize + 1;
        let widen = |(west, east): (u32, u32), run: &Run| (west.min(run.start), east.max(run.end));
        let (west, east) = runs.iter().fold((u32::MAX, 0), widen);
        let columns = west as usize..east as usize;
        let mut bounds = affine.bounds(columns.clone(), rows.clone());
        if let Some(gap) = (self.terrain.rules.wraps() && columns == (0..width))
            .then(|| free_columns(runs))
            .flatten()
        {
            // The feature crosses the seam, so its box is what the gap leaves.
            let [west, _, east, _] = affine.bounds(gap, rows);
            (bounds[0], bounds[2]) = (east, west);
        }
        bounds
    }
}

/// The columns that no run touches, which a connected body leaves in one stretch.
fn free_columns(runs: &[Run]) -> Option<Range<usize>> {
    let mut spans = Vec::from_iter(runs.iter().map(|run| (run.start, run.end)));
    spans.sort_unstable();
    let mut reached = 0;
    let (start, _) = spans.into_iter().find(|&(start, end)| {
        let is_past_gap = start > reached;
        reached = if is_past_gap { reached } else { reached.max(end) };
        is_past_gap
    })?;
    Some(reached as usize..start as usize)
}

/// A long run near the middle row, whose own middle is well inside the feature.
fn label_run(runs: &[Run], cells: u64) -> Run {
    let middle =
        runs.iter().map(|run| f64::from(run.y) * run.cells() as f64).sum::<f64>() / cells as f64;
    let height = f64::from(runs[runs.len() - 1].y - runs[0].y + 1);
    let merit = |run: &Run| {
        (run.cells() as f64).sqrt() * (height - 2.0 * (f64::from(run.y) - middle).abs())
    };
    let merits = runs.iter().map(|run| (merit(run), *run));
    merits.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(runs[0], |(_, run)| run)
}

/// Seven digits of a measure, if it is known.
pub fn significant(measure: f64) -> Option<f64> {
    Some(area::significant(measure)).filter(|it| it.is_finite())
}
