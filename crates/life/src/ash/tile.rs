//! A tile is 24×24 cells in the middle of a 32×32 square. With the halo filled in from its eight
//! neighbours, it can take four generations without leaving the registers.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x4};
use gridwright_grid::set_bits;

use super::cell::Cell;
use crate::kernel::square::{Square, SquareRows};

pub const TILE_SIZE: i32 = 24;
pub const HALO: i32 = 4;

/// The cells of a square that are the tile's own.
pub const CORE: SquareRows = frame(HALO as usize);

/// The ways to a tile's neighbours, in reading order, so that opposites add up to 7.
pub const DIRECTIONS: [Cell; 8] = [
    Cell::new(-1, -1),
    Cell::new(0, -1),
    Cell::new(1, -1),
    Cell::new(-1, 0),
    Cell::new(1, 0),
    Cell::new(-1, 1),
    Cell::new(0, 1),
    Cell::new(1, 1),
];

/// All cells but a margin.
const fn frame(margin: usize) -> SquareRows {
    let (mut rows, mut y) = ([0; 32], margin);
    while y < 32 - margin {
        rows[y] = u32::MAX << (2 * margin) >> margin;
        y += 1;
    }
    SquareRows(rows)
}

/// The column and row of the tile that holds `cell`, and the cell's place in that tile's square.
pub fn locate(cell: Cell) -> (Cell, Cell) {
    let position = Cell::new(cell.x.div_euclid(TILE_SIZE), cell.y.div_euclid(TILE_SIZE));
    (position, cell - square_corner(position))
}

/// The top left cell of the square around the tile in this column and row.
#[inline(always)]
pub fn square_corner(position: Cell) -> Cell {
    position.times(TILE_SIZE) - Cell::new(HALO, HALO)
}

/// Appends the live cells of a square with this top left cell, in reading order.
#[inline(always)]
pub fn push_cells<S: Simd>(square: Square<S>, corner: Cell, cells: &mut Vec<Cell>) {
    let SquareRows(rows) = square.rows();
    for y in set_bits(square.occupied_rows().into()) {
        for x in set_bits(rows[y % 32].into()) {
            cells.push(corner + Cell::new(x as i32, y as i32));
        }
    }
}

/// A tile with its halo.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, tiles: &[SquareRows], own: usize, around: &[u32; 8]) -> Square<S> {
    const SHIFT: u32 = TILE_SIZE as u32;
    let at = |way: usize| &tiles[around[way] as usize];
    let [nw, n, ne, w, e, sw, s, se] = [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)];
    let [top, bottom] = (Square::load(simd, w).left(SHIFT)
        | Square::load(simd, &tiles[own])
        | Square::load(simd, e).right(SHIFT))
    .0;
    let above = halo_rows(simd, [nw, n, ne], TILE_SIZE as usize);
    let below = halo_rows(simd, [sw, s, se], HALO as usize);
    let none = u32x4::splat(simd, 0);
    Square([
        top | above.combine(none).combine(none.combine(none)),
        bottom | none.combine(none).combine(none.combine(below)),
    ])
}

#[inline(always)]
fn halo_rows<S: Simd>(simd: S, [west, middle, east]: [&SquareRows; 3], first: usize) -> u32x4<S> {
    u32x4::from_slice(simd, &west.0[first..first + 4]) >> TILE_SIZE as u32
        | u32x4::from_slice(simd, &middle.0[first..first + 4])
        | u32x4::from_slice(simd, &east.0[first..first + 4]) << TILE_SIZE as u32
}

/// Where a tile has changed: in its top and bottom half, a bit for each byte and so a hex digit
/// for each row. The first and last byte of a row hold just the cells that a neighbour sees.
#[derive(Debug, Clone, Copy, Default)]
pub struct Change([u64; 2]);

impl Change {
    #[inline(always)]
    pub fn of<S: Simd>(difference: Square<S>) -> Self {
        let [top, bottom] = difference.0;
        let (top, bottom): (u8x64<S>, u8x64<S>) = (top.bitcast(), bottom.bitcast());
        Self([top.simd_ne(0).to_bitmask(), bottom.simd_ne(0).to_bitmask()])
    }

    /// Adds the change of one cell of a square.
    pub fn add(&mut self, Cell { x, y }: Cell) {
        self.0[y as usize / 16] |= 1 << (4 * (y % 16) + x / 8);
    }

    #[inline(always)]
    pub fn is_any(self) -> bool {
        self.0[0] | self.0[1] != 0
    }

    /// Whether each of the neighbours in [`DIRECTIONS`] sees it.
    #[inline(always)]
    pub fn reaches(self) -> [bool; 8] {
        const WEST: u64 = 0x1111_1111_1111_1111;
        const EAST: u64 = WEST << 3;
        let [top, bottom] = self.0;
        let (north, any, south) = (top as u32 as u64, top | bottom, bottom >> 32);
        let [nw, n, ne] = [north & WEST != 0, north != 0, north & EAST != 0];
        let [sw, s, se] = [south & WEST != 0, south != 0, south & EAST != 0];
        [nw, n, ne, any & WEST != 0, any & EAST != 0, sw, s, se]
    }
}
