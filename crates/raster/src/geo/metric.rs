//! The true size of a raster's cells.
//!
//! Where rows lie along parallels, a row's cells are all alike and a formula gives their size. Under
//! other projections the size changes slowly, so it is measured on a lattice and interpolated.

use std::array;
use std::ops::Range;

use gridwright_grid::Shape;

use super::{Ellipsoid, Georeference};

/// A cell's size on the ellipsoid, in kilometres. What the georeferencing does not tell is NaN.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CellSize {
    /// In square kilometres.
    pub area: f64,
    /// The length of its side towards the row before.
    pub top: f64,
    /// That of its side towards the next row.
    pub bottom: f64,
    /// That of each other side.
    pub side: f64,
}

/// The true size of each cell of a raster.
#[derive(Debug, Clone)]
pub struct Metric(Sizes);

#[derive(Debug, Clone)]
enum Sizes {
    Unknown,
    ByRow(Vec<CellSize>),
    Lattice(Box<Lattice>),
}

impl Metric {
    /// Measures a raster.
    pub fn of(place: &Georeference, shape: Shape) -> Self {
        let (Some(transform), Some(crs)) = (place.transform, &place.crs) else {
            return Self(Sizes::Unknown);
        };
        let Some(ellipsoid) = crs.ellipsoid() else { return Self(Sizes::Unknown) };
        let by_row = || by_row(place, ellipsoid, shape);
        let rows = (crs.is_cylindrical() && transform.is_upright()).then(by_row).flatten();
        Self(
            rows.map_or_else(|| Sizes::Lattice(Box::new(Lattice::new(place, shape))), Sizes::ByRow),
        )
    }

    /// The size of the cell in column `x` and row `y`.
    #[inline]
    pub fn cell(&self, x: usize, y: usize) -> CellSize {
        match &self.0 {
            Sizes::Unknown => CellSize::of([f64::NAN; 3]),
            Sizes::ByRow(sizes) => sizes[y],
            Sizes::Lattice(lattice) => lattice.at(x as f64, y),
        }
    }

    /// Cuts some columns of a row into stretches whose cells have nearly one size, and gives the mean.
    pub fn stretches(
        &self,
        xs: Range<usize>,
        y: usize,
    ) -> impl Iterator<Item = (Range<usize>, CellSize)> {
        let lattice = if let Sizes::Lattice(lattice) = &self.0 { Some(lattice) } else { None };
        let step = lattice.map_or(xs.len().max(1), |lattice| lattice.columns.step.ceil() as usize);
        xs.clone().step_by(step).map(move |start| {
            let end = xs.end.min(start + step);
            let middle = (start + end - 1) as f64 / 2.0;
            (start..end, lattice.map_or_else(|| self.cell(start, y), |it| it.at(middle, y)))
        })
    }

    /// The area of some columns of a row, in square kilometres.
    pub fn area(&self, xs: Range<usize>, y: usize) -> f64 {
        self.stretches(xs, y).map(|(xs, size)| size.area * xs.len() as f64).sum()
    }
}

impl CellSize {
    fn of([area, width, side]: [f64; 3]) -> Self {
        Self { area, top: width, bottom: width, side }
    }
}

fn by_row(place: &Georeference, ellipsoid: Ellipsoid, shape: Shape) -> Option<Vec<CellSize>> {
    let km = Ellipsoid { a: ellipsoid.a / 1000.0, b: ellipsoid.b / 1000.0 };
    let (column, row) = (shape.width as f64 / 2.0, shape.height as f64 / 2.0);
    let width = match place.in_degrees() {
        Some(degrees) => degrees.numbers()[0],
        None => {
            let turn = place.lon_lat(column + 0.25, row)?.x - place.lon_lat(column, row)?.x;
            4.0 * ((turn + 180.0).rem_euclid(360.0) - 180.0)
        }
    };
    let width = width.abs().to_radians();
    let latitude = |row: usize| Some(place.lon_lat(column, row as f64)?.y.to_radians());
    let mut top = latitude(0)?;
    let size = |row| {
        let bottom = latitude(row + 1)?;
        let top = std::mem::replace(&mut top, bottom);
        Some(CellSize {
            area: width * (km.zone(top) - km.zone(bottom)).abs(),
            top: width * km.parallel_radius(top),
            bottom: width * km.parallel_radius(bottom),
            side: (top - bottom).abs() * km.meridian_radius(top.midpoint(bottom)),
        })
    };
    (0..shape.height).map(size).collect()
}

#[derive(Debug, Clone)]
struct Lattice {
    place: Georeference,
    columns: Axis,
    rows: Axis,
    /// A cell's area, width and height at each node, or NaN off the globe.
    nodes: Vec<[f64; 3]>,
}

/// Evenly spaced nodes, from the first cell of a side to its last.
#[derive(Debug, Clone, Copy)]
struct Axis {
    steps: usize,
    /// In cells.
    step: f64,
}

impl Axis {
    fn new(cells: usize, cell_km: f64) -> Self {
        /// Interpolating over this distance is wrong by some millionths.
        const SPACING_KM: f64 = 25.0;
        let wanted = ((cells as f64 * cell_km / SPACING_KM) as usize).clamp(16, 192);
        let steps = wanted.min(cells - 1).max(1);
        Self { steps, step: (cells - 1).max(1) as f64 / steps as f64 }
    }

    /// The node before a cell, and how far the cell is towards the next.
    fn locate(self, cell: f64) -> (usize, f64) {
        let node = ((cell / self.step) as usize).min(self.steps - 1);
        (node, cell / self.step - node as f64)
    }
}

impl Lattice {
    fn new(place: &Georeference, shape: Shape) -> Self {
        let cell_km = cell_km(place);
        let (columns, rows) = (Axis::new(shape.width, cell_km), Axis::new(shape.height, cell_km));
        let node =
            |x: usize, y: usize| measure(place, x as f64 * columns.step, y as f64 * rows.step);
        let nodes = (0..=rows.steps).flat_map(|y| (0..=columns.steps).map(move |x| node(x, y)));
        let nodes = nodes.map(|size| size.unwrap_or([f64::NAN; 3])).collect();
        Self { place: place.clone(), columns, rows, nodes }
    }

    fn at(&self, x: f64, y: usize) -> CellSize {
        let blend = |a: [f64; 3], b: [f64; 3], share: f64| {
            array::from_fn(|index| a[index] + (b[index] - a[index]) * share)
        };
        let ((column, right), (row, down)) = (self.columns.locate(x), self.rows.locate(y as f64));
        let along = |row: usize| {
            let node = row * (self.columns.steps + 1) + column;
            blend(self.nodes[node], self.nodes[node + 1], right)
        };
        let size: [f64; 3] = blend(along(row), along(row + 1), down);
        // Near the rim of a world map some nodes are missing, and what lies past it has no size.
        let directly = || measure(&self.place, x, y as f64).unwrap_or_default();
        CellSize::of(if size[0].is_nan() { directly() } else { size })
    }
}

/// Roughly, a cell's side.
fn cell_km(place: &Georeference) -> f64 {
    let metres = place.crs.as_ref().and_then(|crs| crs.metres_per_unit()).unwrap_or(1.0);
    place.affine().signed_area().abs().sqrt() * metres / 1000.0
}

/// The area, width and height of a cell, from the scale at its middle.
fn measure(place: &Georeference, x: f64, y: f64) -> Option<[f64; 3]> {
    const REACH_KM: f64 = 0.5;
    let (column, row, crs) = (x + 0.5, y + 0.5, place.crs.as_ref()?);
    let (nudge, affine) = ((REACH_KM / cell_km(place)).min(16.0), place.affine());
    // Some projections put a point that is off the globe somewhere on it.
    let (back, _) = affine.find(crs.project(place.lon_lat(column, row)?)?);
    if !crs.is_cylindrical() && (back - column).abs() > 1.0 + 10.0 * nudge {
        return None;
    }
    let span = |right: f64, down: f64| {
        let (from, to) = (
            place.position(column - right, row - down)?,
            place.position(column + right, row + down)?,
        );
        Some((to - from) / (2000.0 * nudge))
    };
    let (across, down) = (span(nudge, 0.0)?, span(0.0, nudge)?);
    let (width, height) = (across.length(), down.length());
    let area = match crs.metres_per_unit().filter(|_| crs.is_equal_area()) {
        Some(metres) => affine.signed_area().abs() * (metres / 1000.0).powi(2),
        None => across.cross(down).length(),
    };
    Some([area, width, height]).filter(|_| area.is_finite())
}
