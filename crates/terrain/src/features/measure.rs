//! A feature's size, shore, box and label, from its runs.

use std::ops::Range;

use gridwright_grid::{BitGrid, Shape};

use super::{Feature, Kind};
use crate::bodies::Run;
use crate::geo::{CellSize, Metric};
use crate::{Element, Outside, Terrain};

pub struct Ruler<'a> {
    pub terrain: &'a Terrain,
    /// None of these holds a cell with no data.
    pub land: &'a BitGrid,
    pub water: BitGrid,
    pub lakes: &'a BitGrid,
    pub metric: Metric,
}

impl Ruler<'_> {
    /// All of a feature but its `id` and its `parent`.
    pub fn measure(&self, kind: Kind, element: Element, runs: &[Run]) -> Feature {
        let (other, is_past_edge) = match element {
            Element::Land => (&self.water, self.terrain.rules.outside == Outside::Ocean),
            Element::Water => (self.land, false),
        };
        let (mut area, mut shore_cells, mut shore) = (0.0, 0, 0.0);
        for run in runs {
            let y = run.y as usize;
            for (xs, CellSize { area: each, top, bottom, side }) in
                self.metric.stretches(run.columns(), y)
            {
                area += each * xs.len() as f64;
                let [above, below, beside] = self.sides(xs, y, other, is_past_edge);
                shore_cells += (above + below + beside) as u64;
                shore += top * above as f64 + bottom * below as f64 + side * beside as f64;
            }
        }
        let affine = self.terrain.georeference.affine();
        let cells = runs.iter().map(|run| run.cells()).sum();
        Feature {
            id: 0,
            kind,
            cells,
            area_km2: significant(area),
            shore_cells,
            shore_km: significant(shore),
            bounds: self.bounds(runs),
            label: affine.point_in(label_run(runs, cells).middle()),
            parent: None,
        }
    }

    pub fn has_only_lake_shores(&self, island: &Feature, runs: &[Run]) -> bool {
        let sides = |run: &Run| self.sides(run.columns(), run.y as usize, self.lakes, false);
        runs.iter().flat_map(sides).sum::<usize>() as u64 == island.shore_cells
    }

    /// How many cells of `other` lie above some columns of a row, below them, and at their ends.
    fn sides(&self, xs: Range<usize>, y: usize, other: &BitGrid, is_past_edge: bool) -> [usize; 3] {
        let Shape { width, height } = other.shape();
        let along = |y: usize| match y < height {
            true => other.count_in(xs.clone(), y),
            false => usize::from(is_past_edge) * xs.len(),
        };
        let at = |x: usize, around| match x < width {
            true => other.get(x, y),
            false if self.terrain.rules.wraps() => other.get(around, y),
            false => is_past_edge,
        };
        let ends =
            usize::from(at(xs.start.wrapping_sub(1), width - 1)) + usize::from(at(xs.end, 0));
        [along(y.wrapping_sub(1)), along(y + 1), ends]
    }

    fn bounds(&self, runs: &[Run]) -> [f64; 4] {
        let (affine, width) = (self.terrain.georeference.affine(), self.land.shape().width);
        let rows = runs[0].y as usize..runs[runs.len() - 1].y as usize + 1;
        let widen = |(west, east): (u32, u32), run: &Run| (west.min(run.start), east.max(run.end));
        let (west, east) = runs.iter().fold((u32::MAX, 0), widen);
        let columns = west as usize..east as usize;
        let mut bounds = affine.bounds(columns.clone(), rows.clone());
        if let Some(gap) = (columns == (0..width)).then(|| free_columns(runs)).flatten() {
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
fn significant(measure: f64) -> Option<f64> {
    let scale = 10_f64.powi((6.0 - measure.log10().floor()).clamp(0.0, 22.0) as i32);
    Some((measure * scale).round() / scale).filter(|it| it.is_finite())
}
