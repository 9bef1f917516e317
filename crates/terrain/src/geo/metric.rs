//! The true size of a map's cells.
//!
//! In longitude and latitude a row's cells are all alike, and a formula gives their size. Under a
//! projection the size changes slowly, so it is measured on a lattice and interpolated.

use std::array;
use std::ops::Range;

use gridwright_grid::Shape;

use super::crs::{Crs, Globe, distance};
use super::{Affine, Georeference};

/// In kilometres. What the georeferencing does not tell is NaN.
#[derive(Debug, Clone, Copy)]
pub struct CellSize {
    pub area: f64,
    /// The lengths of the side towards the row before, of that towards the next, and of the others.
    pub top: f64,
    pub bottom: f64,
    pub side: f64,
}

const UNKNOWN: CellSize =
    CellSize { area: f64::NAN, top: f64::NAN, bottom: f64::NAN, side: f64::NAN };

pub enum Metric {
    Everywhere(CellSize),
    ByRow(Vec<CellSize>),
    Lattice(Lattice),
}

impl Metric {
    pub fn of(georeference: &Georeference, shape: Shape) -> Self {
        let Some(affine) = georeference.transform else { return Self::Everywhere(UNKNOWN) };
        let is_upright = matches!(affine.numbers(), [_, 0.0, _, 0.0, ..]);
        match (georeference.crs, Globe::of(georeference.crs)) {
            (Crs::Degrees { radii, .. }, _) if is_upright => Self::ByRow(
                (0..shape.height).map(|row| in_degrees(affine, row as f64, radii)).collect(),
            ),
            (Crs::EqualArea(metres), _) => {
                let area = affine.signed_area().abs() * (metres / 1000.0).powi(2);
                Self::Everywhere(CellSize { area, ..UNKNOWN })
            }
            (_, Some(globe)) => Self::Lattice(Lattice::new(&globe, affine, shape)),
            (_, None) => Self::Everywhere(UNKNOWN),
        }
    }

    /// Cuts some columns of a row into stretches whose cells have nearly one size.
    pub fn stretches(
        &self,
        xs: Range<usize>,
        y: usize,
    ) -> impl Iterator<Item = (Range<usize>, CellSize)> {
        let step = if let Self::Lattice(lattice) = self { lattice.steps.0 } else { xs.len() };
        xs.clone().step_by(step).map(move |start| {
            let end = xs.end.min(start + step);
            let size = match self {
                Self::Everywhere(size) => *size,
                Self::ByRow(sizes) => sizes[y],
                Self::Lattice(lattice) => lattice.at(start.midpoint(end - 1), y),
            };
            (start..end, size)
        })
    }
}

fn in_degrees(affine: Affine, row: f64, (a, b): (f64, f64)) -> CellSize {
    let (a, b) = (a / 1000.0, b / 1000.0);
    let (width, squashing) = (affine.numbers()[0].abs().to_radians(), 1.0 - (b / a).powi(2));
    let latitude = |row| affine.place(0.0, row).1.clamp(-90.0, 90.0).to_radians();
    let (top, bottom) = (latitude(row), latitude(row + 1.0));
    let shrink = |latitude: f64| 1.0 - squashing * latitude.sin().powi(2);
    let parallel = |latitude: f64| width * a * latitude.cos() / shrink(latitude).sqrt();
    // The area between the equator and a parallel, for each radian of longitude.
    let zone = |latitude: f64| {
        let (sin, eccentricity) = (latitude.sin(), squashing.max(1e-18).sqrt());
        b * b / 2.0 * (sin / shrink(latitude) + (eccentricity * sin).atanh() / eccentricity)
    };
    CellSize {
        area: width * (zone(top) - zone(bottom)).abs(),
        top: parallel(top),
        bottom: parallel(bottom),
        side: (top - bottom).abs() * b * b / a / shrink(top.midpoint(bottom)).powf(1.5),
    }
}

pub struct Lattice {
    /// The columns and the rows from one node to the next.
    steps: (usize, usize),
    across: usize,
    /// A cell's area, width and height at each node.
    nodes: Vec<[f64; 3]>,
}

impl Lattice {
    fn new(globe: &Globe, affine: Affine, shape: Shape) -> Self {
        const MOST_STEPS: usize = 128;
        // A point is measured a short way to each side, which even at the map's edge is on Earth.
        const NUDGE: f64 = 0.125;
        let steps = (shape.width.div_ceil(MOST_STEPS), shape.height.div_ceil(MOST_STEPS));
        let (across, down) = (shape.width / steps.0 + 2, shape.height / steps.1 + 2);
        let measure = |node: usize| {
            let column = (node % across * steps.0).min(shape.width - 1) as f64 + 0.5;
            let row = (node / across * steps.1).min(shape.height - 1) as f64 + 0.5;
            let at = |right, down| globe.position(affine.place(column + right, row + down));
            let (middle, right, below) = (at(0.0, 0.0)?, at(NUDGE, 0.0)?, at(0.0, NUDGE)?);
            let [width, height, diagonal] = [(middle, right), (middle, below), (right, below)]
                .map(|(from, to)| distance(from, to) / NUDGE / 1000.0);
            let overlap = (width * width + height * height - diagonal * diagonal) / 2.0;
            Some([((width * height).powi(2) - overlap * overlap).sqrt(), width, height])
        };
        let nodes = (0..across * down).map(|node| measure(node).unwrap_or([f64::NAN; 3]));
        Self { steps, across, nodes: nodes.collect() }
    }

    fn at(&self, x: usize, y: usize) -> CellSize {
        let blend = |a: [f64; 3], b: [f64; 3], at: usize, step: usize| {
            array::from_fn(|index| {
                a[index] + (b[index] - a[index]) * (at % step) as f64 / step as f64
            })
        };
        let first = y / self.steps.1 * self.across + x / self.steps.0;
        let along = |node: usize| blend(self.nodes[node], self.nodes[node + 1], x, self.steps.0);
        let [area, width, side] = blend(along(first), along(first + self.across), y, self.steps.1);
        CellSize { area, top: width, bottom: width, side }
    }
}
