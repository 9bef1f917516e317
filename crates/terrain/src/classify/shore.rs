//! Where land meets water.

use std::ops::Range;

use fearless_simd::dispatch;
use gridwright_grid::simd::level;
use gridwright_grid::{Beyond, BitGrid, Neighbours, TILE_SIZE, Tile, Wrap};

use crate::Outside;

/// A map's land, and what lies past its edge.
#[derive(Clone, Copy)]
pub struct Shore<'a> {
    pub land: &'a BitGrid,
    /// Cells that are set in the land, and are neither land nor water.
    pub void: Option<&'a BitGrid>,
    beyond: Beyond,
    pub wrap: Wrap,
}

impl<'a> Shore<'a> {
    pub fn new(land: &'a BitGrid, outside: Outside) -> Self {
        let beyond = if outside == Outside::Ocean { Beyond::Clear } else { Beyond::Same };
        Self { land, void: None, beyond, wrap: outside.wrap() }
    }

    /// The same, where no side of a `void` cell is a shore.
    pub fn without(self, void: Option<&'a BitGrid>) -> Self {
        Self { void, ..self }
    }

    /// Whether a tile is plainly open water or inland.
    #[inline(always)]
    pub fn is_far_from(self, column: usize, strip: usize) -> bool {
        self.land.as_slice().is_flat(column, strip, self.beyond, self.wrap)
    }

    /// For each side, the cells of a tile that have the other element there.
    #[inline(always)]
    pub fn sides(self, column: usize, strip: usize) -> Neighbours {
        let land = self.land.strip(strip)[column].rows();
        let mut sides = self.land.as_slice().neighbours(column, strip, self.beyond, self.wrap);
        for side in &mut sides {
            side.iter_mut().zip(land).for_each(|(neighbour, land)| *neighbour ^= land);
        }
        if let Some(void) = self.void {
            let (own, beside) = (
                void.strip(strip)[column].rows(),
                void.as_slice().neighbours(column, strip, Beyond::Clear, self.wrap),
            );
            for (side, beside) in sides.iter_mut().zip(&beside) {
                (0..TILE_SIZE).for_each(|y| side[y] &= !(own[y] | beside[y]));
            }
        }
        sides
    }

    /// The land that is beside water, together with `others`.
    pub fn coasts_and(self, others: &BitGrid) -> BitGrid {
        BitGrid::from_strips(self.land.shape(), |strip| {
            let mut tiles = Vec::with_capacity(others.shape().across());
            for (column, other) in others.strip(strip).iter().enumerate() {
                tiles.push(if self.is_far_from(column, strip) {
                    other.clone()
                } else {
                    dispatch!(level(), _ => self.coast_and(other, column, strip))
                });
            }
            tiles
        })
    }

    #[inline(always)]
    fn coast_and(self, other: &Tile, column: usize, strip: usize) -> Tile {
        let land = self.land.strip(strip)[column].rows();
        let [north, south, west, east] = &self.sides(column, strip);
        let mut rows = *other.rows();
        for y in 0..TILE_SIZE {
            rows[y] |= land[y] & (north[y] | south[y] | west[y] | east[y]);
        }
        Tile::new(&rows)
    }
}

/// What a run at the map's edge has beside it.
#[derive(Clone, Copy)]
pub struct Edges {
    /// The column that is the first again, if the map wraps.
    pub period: usize,
    /// Under [`Outside::Ocean`], every cell past the edge is set.
    pub outside: Outside,
}

impl Edges {
    /// How many cells of `other` lie above some columns of a row, below them, and at their ends.
    pub fn sides(self, xs: Range<usize>, y: usize, other: &BitGrid) -> [usize; 3] {
        let is_set_outside = self.outside == Outside::Ocean;
        let along = |y: usize| match y < other.shape().height {
            true => other.count_in(xs.clone(), y),
            false => usize::from(is_set_outside) * xs.len(),
        };
        let at = |x: usize, around| match x < self.period {
            true => other.get(x, y),
            false if self.outside == Outside::Wrap => other.get(around, y),
            false => is_set_outside,
        };
        let ends =
            usize::from(at(xs.start.wrapping_sub(1), self.period - 1)) + usize::from(at(xs.end, 0));
        [along(y.wrapping_sub(1)), along(y + 1), ends]
    }
}
