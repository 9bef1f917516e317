//! Where a map's cells lie in space.
//!
//! The nearest cell along the ground is also the nearest in a straight line, on a plane and on a
//! sphere alike. So one search serves every map, and only its last step bends the chord to an arc.

use fearless_simd::{f32x16, f64x8, prelude::*};
use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, Shape};
use gridwright_raster::Vector;

use super::block::{Block, Bounds};
use super::layout::{LANES, Lattice, Product, Row};

/// A register of positions: one for each axis.
pub type Vectors<S> = [f32x16<S>; 3];

/// The centres of a map's cells.
#[derive(Debug, Clone)]
pub struct Embedding {
    layout: Layout,
    /// The length of one unit of the positions.
    pub unit: f64,
    /// Whether the ground is a sphere of radius 1, and not a plane.
    pub is_round: bool,
    /// From a cell to its copies on a plane that repeats.
    pub period: Option<Vector>,
}

#[derive(Debug, Clone)]
enum Layout {
    Product(Product),
    Lattice(Lattice),
}

impl Embedding {
    /// A plane with these steps from one column to the next, and from one row to the next.
    pub fn plane(shape: Shape, across: [f64; 2], down: [f64; 2]) -> Self {
        // In cell widths, square cells have whole coordinates, which are exact.
        let unit = across[0].hypot(across[1]);
        let column = |x: usize| across.map(|it| it / unit * x as f64);
        let offset = |y: usize| Vector([down[0], down[1], 0.0]) / unit * y as f64;
        let product =
            Product::new(shape, column, |y| Row { scale: 1.0, offset: offset(y) }, [0.0; 2]);
        Self { layout: Layout::Product(product), unit, is_round: false, period: None }
    }

    /// A sphere with evenly spaced longitudes for the columns and latitudes for the rows, in
    /// degrees.
    pub fn sphere(
        shape: Shape,
        radius: f64,
        longitude: impl Fn(usize) -> f64,
        latitude: impl Fn(usize) -> f64,
    ) -> Self {
        let column = |x| longitude(x).to_radians().sin_cos().into();
        let row = |y| {
            let (sin, cos) = latitude(y).to_radians().sin_cos();
            Row { scale: cos, offset: Vector([0.0, 0.0, sin]) }
        };
        let steps = [longitude(1) - longitude(0), latitude(1) - latitude(0)];
        let product = Product::new(shape, column, row, steps.map(|it| it.to_radians().powi(2)));
        Self { layout: Layout::Product(product), unit: radius, is_round: true, period: None }
    }

    /// Any map of a globe of about this radius. The `position` of every `step`th column and row
    /// is asked, and the rest are interpolated. The step is a power of two.
    pub fn globe(
        shape: Shape,
        radius: f64,
        step: usize,
        position: impl Fn(usize, usize) -> Option<Vector> + Sync,
        control: &Control,
    ) -> Result<Self, Stop> {
        let [across, down] = [shape.width, shape.height].map(|size| (size - 1).div_ceil(step) + 1);
        control.ensure_memory((across * down * size_of::<Vector>()) as u64)?;
        let mut nodes = vec![Vector::default(); across * down];
        control.begin(down as u64);
        let placed: Result<(), Stop> =
            shape.share(nodes.chunks_mut(across).enumerate(), |(y, row)| {
                for (x, node) in row.iter_mut().enumerate() {
                    *node = position(x * step, y * step).unwrap_or(Vector([f64::NAN; 3])) / radius;
                }
                control.advance(1)
            });
        placed?;
        let mut lattice = Lattice { step, across, nodes, ground: None };
        if lattice.nodes.iter().any(|node| node.0[0].is_nan()) {
            lattice.ground = Some(lattice.find_ground(shape, control)?);
        }
        let layout = Layout::Lattice(lattice);
        Ok(Self { layout, unit: radius, is_round: true, period: None })
    }

    /// The same surface with its east edge, after `width` columns, joined to its west edge.
    pub fn wrapped(self, width: usize) -> Self {
        let period = || (self.position(1, 0) - self.position(0, 0)) * width as f64;
        Self { period: (!self.is_round).then(period), ..self }
    }

    /// Whether every cell is on the ground, and rows meet columns at right angles.
    pub fn is_regular(&self) -> bool {
        let Layout::Product(_) = &self.layout else { return false };
        let Bounds { across, down, .. } = self.bounds(&Block { xs: 0..2, ys: 0..2 });
        self.is_round || across.dot(down).abs() < 1e-9
    }

    /// The cells that lie on the ground, if some do not, as in the corners of a map of the world.
    pub fn ground(&self) -> Option<&BitGrid> {
        let Layout::Lattice(lattice) = &self.layout else { return None };
        lattice.ground.as_ref()
    }

    /// A cell's centre, which is NaN where a projection has no ground.
    #[inline(always)]
    pub fn position(&self, x: usize, y: usize) -> Vector {
        match &self.layout {
            Layout::Product(product) => product.position(x, y),
            Layout::Lattice(lattice) => lattice.position(x, y),
        }
    }

    /// A register of cells from column `x` on, as seen from `origin`.
    #[inline(always)]
    pub fn positions<S: Simd>(&self, simd: S, x: usize, y: usize, origin: Vector) -> Vectors<S> {
        match &self.layout {
            Layout::Product(Product { columns, rows, .. }) => {
                let (scale, Vector(offset)) = (rows[y].scale, rows[y].offset - origin);
                let mut positions = [f32x16::splat(simd, offset[2] as f32); 3];
                for axis in 0..2 {
                    let (west, east) = columns[axis][x..][..LANES].split_at(LANES / 2);
                    let west = f64x8::from_slice(simd, west) * scale + offset[axis];
                    let east = f64x8::from_slice(simd, east) * scale + offset[axis];
                    positions[axis] = west.narrow(east);
                }
                positions
            }
            Layout::Lattice(lattice) => {
                let [xs, ys, zs] = lattice.positions(x, y, origin);
                [xs.simd_into(simd), ys.simd_into(simd), zs.simd_into(simd)]
            }
        }
    }

    #[inline(always)]
    pub fn bounds(&self, block: &Block) -> Bounds {
        match &self.layout {
            Layout::Product(product) => product.bounds(block),
            Layout::Lattice(lattice) => lattice.bounds(block),
        }
    }

    /// The straight line, in units, between points that are this far apart along the ground.
    pub fn chord(&self, distance: f64) -> f64 {
        let arc = distance / self.unit;
        if self.is_round { 2.0 * (arc.min(std::f64::consts::PI) / 2.0).sin() } else { arc }
    }

    /// The inverse of [`chord`](Self::chord).
    pub fn distance(&self, chord: f64) -> f32 {
        let arc = if self.is_round { 2.0 * (chord / 2.0).min(1.0).asin() } else { chord };
        arc as f32 * self.unit as f32
    }
}
