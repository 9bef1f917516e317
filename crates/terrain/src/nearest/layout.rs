//! The two ways to know every cell's position: by its column and its row, or from a lattice.

use std::array;
use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, Shape, TILE_SIZE, Tile};
use gridwright_raster::Vector;

use super::block::{Block, Bounds};

/// The cells in a register.
pub const LANES: usize = 16;

/// Positions of the form `column · scale + offset`, where the last two belong to the row.
#[derive(Debug, Clone)]
pub struct Product {
    pub columns: [Vec<f64>; 2],
    pub rows: Vec<Row>,
    /// The most that a row and a column bend, as second derivatives.
    curvature: [f64; 2],
}

#[derive(Debug, Clone, Copy)]
pub struct Row {
    pub scale: f64,
    pub offset: Vector,
}

impl Product {
    pub fn new(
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
    pub fn position(&self, x: usize, y: usize) -> Vector {
        let Row { scale, offset: Vector([a, b, c]) } = self.rows[y];
        Vector([self.columns[0][x] * scale + a, self.columns[1][x] * scale + b, c])
    }

    #[inline(always)]
    pub fn bounds(&self, Block { xs, ys }: &Block) -> Bounds {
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
pub struct Lattice {
    pub step: usize,
    pub across: usize,
    pub nodes: Vec<Vector>,
    pub ground: Option<BitGrid>,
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

    pub fn position(&self, x: usize, y: usize) -> Vector {
        self.interpolate(x, |column| {
            self.interpolate(y, |row| self.nodes[row * self.across + column])
        })
    }

    pub fn find_ground(&self, shape: Shape, control: &Control) -> Result<BitGrid, Stop> {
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

    pub fn positions(&self, x: usize, y: usize, origin: Vector) -> [[f32; LANES]; 3] {
        let (first, mut nodes) = (x / self.step, [Vector::default(); LANES + 1]);
        for column in first..self.across.min((x + LANES - 1).div_ceil(self.step) + 1) {
            let node = self.interpolate(y, |row| self.nodes[row * self.across + column]);
            nodes[column - first] = node - origin;
        }
        let points: [Vector; LANES] =
            array::from_fn(|lane| self.interpolate(x + lane, |column| nodes[column - first]));
        array::from_fn(|axis| points.map(|Vector(point)| point[axis] as f32))
    }

    pub fn bounds(&self, Block { xs, ys }: &Block) -> Bounds {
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
