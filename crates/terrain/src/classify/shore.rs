//! Where land meets water.

use fearless_simd::dispatch;
use gridwright_grid::simd::level;
use gridwright_grid::{Beyond, BitGrid, Neighbours, SIDE, Tile};

use crate::Outside;

/// A map's land, and what lies past its edge.
#[derive(Clone, Copy)]
pub struct Shore<'a> {
    pub land: &'a BitGrid,
    beyond: Beyond,
    pub wrap: bool,
}

impl<'a> Shore<'a> {
    pub fn new(land: &'a BitGrid, outside: Outside) -> Self {
        let beyond = if outside == Outside::Ocean { Beyond::Clear } else { Beyond::Same };
        Self { land, beyond, wrap: outside == Outside::Wrap }
    }

    /// Whether a tile is plainly open water or inland.
    #[inline(always)]
    pub fn is_far_from(self, column: usize, band: usize) -> bool {
        self.land.sheet().is_flat(column, band, self.beyond, self.wrap)
    }

    /// For each side, the cells of a tile that have the other element there.
    #[inline(always)]
    pub fn sides(self, column: usize, band: usize) -> Neighbours {
        let land = self.land.band(band)[column].rows();
        let mut sides = self.land.sheet().neighbours(column, band, self.beyond, self.wrap);
        for side in &mut sides {
            side.iter_mut().zip(land).for_each(|(neighbour, land)| *neighbour ^= land);
        }
        sides
    }

    /// The land that is beside water, together with `others`.
    pub fn coasts_and(self, others: &BitGrid) -> BitGrid {
        BitGrid::from_bands(self.land.shape(), |band| {
            let mut tiles = Vec::with_capacity(others.shape().across());
            for (column, other) in others.band(band).iter().enumerate() {
                tiles.push(if self.is_far_from(column, band) {
                    other.clone()
                } else {
                    dispatch!(level(), _ => self.coast_and(other, column, band))
                });
            }
            tiles
        })
    }

    #[inline(always)]
    fn coast_and(self, other: &Tile, column: usize, band: usize) -> Tile {
        let land = self.land.band(band)[column].rows();
        let [north, south, west, east] = &self.sides(column, band);
        let mut rows = *other.rows();
        for y in 0..SIDE {
            rows[y] |= land[y] & (north[y] | south[y] | west[y] | east[y]);
        }
        Tile::new(&rows)
    }
}
