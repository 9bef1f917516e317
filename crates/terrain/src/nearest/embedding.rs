//! Where a map's cells lie in space.
//!
//! The nearest cell along the ground is also the nearest in a straight line, on a plane and on a
//! sphere alike. So one search serves every map, and only its last step bends the chord to an arc.

use std::array;
use std::ops::Range;

use fearless_simd::{f32x16, f64x8, prelude::*};
use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, Shape, TILE_SIZE, Tile};
use gridwright_raster::Vector;

/// The cells in a register.
pub const LANES: usize = 16;

/// A register of positions: one for each axis.
pub type Vectors<S> = [f32x16<S>; 3];

/// The side of the largest block, in cells.
pub const BLOCK: usize = 4 * TILE_SIZE;

/// A part of a map.
#[derive(Debug, Clone)]
pub struct Block {
    pub xs: Range<usize>,
    pub ys: Range<usize>,
}

impl Block {
    pub fn whole(Shape { width, height }: Shape) -> Self {
        Self { xs: 0..width, ys: 0..height }
    }

    /// A map in rows of the largest blocks.
    pub fn rows(Shape { width, height }: Shape) -> impl Iterator<Item = Self> {
        (0..height).step_by(BLOCK).map(move |y| Self { xs: 0..width, ys: y..height.min(y + BLOCK) })
    }

    /// Its parts that lie in each of the map's squares with this `size`.
    pub fn cut(&self, size: usize) -> impl Iterator<Item = Self> + use<> {
        let parts = move |cells: Range<usize>| {
            let squares = cells.start / size..cells.end.div_ceil(size);
            squares.map(move |at| cells.start.max(at * size)..cells.end.min((at + 1) * size))
        };
        let Self { xs, ys } = self.clone();
        parts(ys).flat_map(move |ys| parts(xs.clone()).map(move |xs| Self { xs, ys: ys.clone() }))
    }
}

/// A block's cells lie within `slack` of the parallelogram `centre ± across ± down`.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    pub centre: Vector,
    pub across: Vector,
    pub down: Vector,
    pub slack: f64,
}

impl Bounds {
    /// That of a ball round the centre that holds it all.
    pub fn radius(&self) -> f64 {
        (self.across - self.down).length().max((self.across + self.down).length()) + self.slack
    }

    /// Whether the block that these are of is longer along its rows than across them.
    pub fn is_wide(&self, block: &Block) -> bool {
        let lengths = [self.across, self.down].map(|it| it.dot(it));
        if lengths == [0.0; 2] {
            block.xs.len() >= block.ys.len()
        } else {
            lengths[0] >= lengths[1]
        }
    }
}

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

/// Positions of the form `column · scale + offset`, where the last two belong to the row.
#[derive(Debug, Clone)]
struct Product {
    columns: [Vec<f64>; 2],
    rows: Vec<Row>,
    /// The most that a row and a column bend, as second derivatives.
    curvature: [f64; 2],
}

#[derive(Debug, Clone, Copy)]
struct Row {
    scale: f64,
    offset: Vector,
}

impl Product {
    fn new(
        shape: Shape,
        column: impl Fn(usize) -> [f64; 2],
        row: impl Fn(usize) -> Row,
        curvature: [f64; 2],
    ) -> Self {
        let columns = (0..shape.width.next_multiple_of(LANES)).map(|x| column(x).into());
        let (columns, rows) = (columns.unzip().into(), (0..=shape.height).map(row).collect());
        Self { columns, rows, curvature }
    }

    #[inline(always)]
    fn position(&self, x: usize, y: usize) -> Vector {
        let Row { scale, offset: Vector([a, b, c]) } = self.rows[y];
        Vector([self.columns[0][x] * scale + a, self.columns[1][x] * scale + b, c])
    }

    #[inline(always)]
    fn bounds(&self, Block { xs, ys }: &Block) -> Bounds {
        let [a, b] = [xs.start, xs.end - 1].map(|x| self.position(x, ys.start));
        let [c, d] = [xs.start, xs.end - 1].map(|x| self.position(x, ys.end - 1));
        let blend = |right: f64, lower: f64| (d + c * right + (b + a * right) * lower) / 4.0;
        let sag = |size: usize, curvature| ((size - 1) as f64).powi(2) * curvature / 8.0;
        let twist = blend(-1.0, -1.0).length();
        let slack = twist + sag(xs.len(), self.curvature[0]) + sag(ys.len(), self.curvature[1]);
        Bounds { centre: blend(1.0, 1.0), across: blend(-1.0, 1.0), down: blend(1.0, -1.0), slack }
    }
}

/// Positions that are known at every `step`th column and row.
#[derive(Debug, Clone)]
struct Lattice {
    step: usize,
    across: usize,
    nodes: Vec<Vector>,
    ground: Option<BitGrid>,
}

impl Lattice {
    /// The point `at` cells along a line, given those at its nodes.
    #[inline(always)]
    fn interpolate(&self, at: usize, node: impl Fn(usize) -> Vector) -> Vector {
        let (before, past) = (at >> self.step.trailing_zeros(), at & (self.step - 1));
        if past == 0 {
            return node(before);
        }
        let (a, b, share) = (node(before), node(before + 1), past as f64 / self.step as f64);
        a + (b - a) * share
    }

    fn position(&self, x: usize, y: usize) -> Vector {
        self.interpolate(x, |column| {
            self.interpolate(y, |row| self.nodes[row * self.across + column])
        })
    }

    fn find_ground(&self, shape: Shape, control: &Control) -> Result<BitGrid, Stop> {
        BitGrid::try_from_strips(shape, |strip| {
            let mut words = vec![0; shape.rows_of(strip).len() * shape.across()];
            for (words, y) in words.chunks_mut(shape.across()).zip(shape.rows_of(strip)) {
                control.checkpoint()?;
                for x in (0..shape.width).filter(|&x| !self.position(x, y).0[0].is_nan()) {
                    words[x / TILE_SIZE] |= 1 << (x % TILE_SIZE);
                }
            }
            Ok(Tile::cut(&words, shape.across()).collect())
        })
    }

    fn positions(&self, x: usize, y: usize, origin: Vector) -> [[f32; LANES]; 3] {
        let (first, mut nodes) = (x / self.step, [Vector::default(); LANES + 1]);
        for column in first..self.across.min((x + LANES - 1).div_ceil(self.step) + 1) {
            let node = self.interpolate(y, |row| self.nodes[row * self.across + column]);
            nodes[column - first] = node - origin;
        }
        let points: [Vector; LANES] =
            array::from_fn(|lane| self.interpolate(x + lane, |column| nodes[column - first]));
        array::from_fn(|axis| points.map(|Vector(point)| point[axis] as f32))
    }

    fn bounds(&self, Block { xs, ys }: &Block) -> Bounds {
        // The extremes are at the nodes, or where the lines between them leave the block.
        let stops = |range: &Range<usize>| {
            let inner = (range.start.next_multiple_of(self.step)..range.end).step_by(self.step);
            inner.chain([range.start, range.end - 1])
        };
        let (mut least, mut most) = ([f64::NAN; 3], [f64::NAN; 3]);
        for Vector(point) in stops(ys).flat_map(|y| stops(xs).map(move |x| self.position(x, y))) {
            least = array::from_fn(|axis| least[axis].min(point[axis]));
            most = array::from_fn(|axis| most[axis].max(point[axis]));
        }
        let (centre, none) = ((Vector(least) + Vector(most)) / 2.0, Vector::default());
        Bounds { centre, across: none, down: none, slack: (Vector(most) - centre).length() }
    }
}
