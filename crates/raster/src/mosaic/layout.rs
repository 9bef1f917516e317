//! Where each tile lies in the whole.

use std::ops::Range;

use gridwright_grid::Shape;

use crate::{Affine, Mismatch, Point};

/// How far from the first tile's grid a corner may be, in cells. Sizes are often rounded.
const TOLERANCE: f64 = 0.05;

/// The columns and rows of a tile.
#[derive(Debug, Clone)]
pub struct Window {
    pub xs: Range<usize>,
    pub ys: Range<usize>,
}

/// A tile by itself.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub transform: Affine,
    pub shape: Shape,
}

pub struct Layout {
    /// The first cell's corner, in columns and rows of the first tile.
    pub origin: [f64; 2],
    pub shape: Shape,
    pub windows: Vec<Window>,
}

impl Layout {
    /// Lays tiles on the grid of the first, or says which one does not fit. `turn` is 360° in the
    /// unit of `x`, if that is a longitude.
    pub fn of(tiles: &[Extent], turn: Option<f64>) -> Result<Self, (usize, Mismatch)> {
        let seam = turn.map(|turn| (widest_gap(tiles, turn), turn));
        let corners = tiles.iter().enumerate().map(|(index, tile)| {
            let moved =
                seam.map_or(0.0, |(west, turn)| if tile.span().0 < west { turn } else { 0.0 });
            let find = |column: usize, row: usize| {
                let Point { x, y } = tile.transform.place(column as f64, row as f64);
                tiles[0].transform.find(Point { x: x + moved, y })
            };
            let ((x, y), Shape { width, height }) = (find(0, 0), tile.shape);
            let strays = |(column, row)| {
                let (far_x, far_y) = find(column, row);
                (far_x - x - column as f64).hypot(far_y - y - row as f64) > TOLERANCE
            };
            if [(width, 0), (0, height)].into_iter().any(strays) {
                Err((index, Mismatch::CellSize))
            } else if (x - x.round()).hypot(y - y.round()) > TOLERANCE {
                Err((index, Mismatch::Alignment))
            } else {
                Ok([x.round(), y.round()])
            }
        });
        let corners = corners.collect::<Result<Vec<_>, _>>()?;
        let origin =
            [0, 1].map(|axis| corners.iter().map(|it| it[axis]).fold(f64::INFINITY, f64::min));
        let window = |(corner, tile): (&[f64; 2], &Extent)| {
            let [x, y] = [0, 1].map(|axis| (corner[axis] - origin[axis]) as u32 as usize);
            Window { xs: x..x + tile.shape.width, ys: y..y + tile.shape.height }
        };
        let windows = Vec::from_iter(corners.iter().zip(tiles).map(window));
        let (width, height) =
            windows.iter().fold((0, 0), |(x, y), it| (it.xs.end.max(x), it.ys.end.max(y)));
        Ok(Self { origin, shape: Shape { width, height }, windows })
    }
}

impl Extent {
    /// The least `x` and the greatest.
    fn span(&self) -> (f64, f64) {
        let [west, _, east, _] = self.transform.bounds(0..self.shape.width, 0..self.shape.height);
        (west, east)
    }
}

/// The longitude at which the widest stretch without tiles ends. The map starts there, so that
/// tiles on both sides of 180° lie side by side, and not a world apart.
fn widest_gap(tiles: &[Extent], turn: f64) -> f64 {
    let mut spans = Vec::from_iter(tiles.iter().map(Extent::span));
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut reached = spans.iter().map(|it| it.1).fold(f64::NEG_INFINITY, f64::max) - turn;
    let (mut start, mut widest) = (spans[0].0, (spans[0].0 - reached).max(0.0));
    for (west, east) in spans {
        if west - reached > widest + 1e-6 {
            (start, widest) = (west, west - reached);
        }
        reached = reached.max(east);
    }
    start
}
