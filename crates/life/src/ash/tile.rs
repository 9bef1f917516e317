//! A tile is 24×24 cells in the middle of a 32×32 square. With the halo filled in from its eight
//! neighbours, it can take four generations without leaving the registers.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u8x64, u32x4, u32x16};
use gridwright_grid::set_bits;

use super::cell::Cell;
use crate::kernel::square::{Square, SquareRows};

pub const TILE_SIZE: i32 = 24;
pub const HALO: i32 = 4;
/// The generations that a pass over the tiles takes.
pub const PASS: u64 = HALO as u64;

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

/// An empty tile that stands for every neighbour that does not exist.
pub const ABSENT: u32 = 0;
/// Where [`Place::around`] has the tile itself.
pub const OWN: usize = DIRECTIONS.len();

/// Where a tile is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Place {
    /// Its neighbours in [`DIRECTIONS`], then itself, and then nothing, to fill a vector.
    pub around: [u32; 16],
    /// Its column and row.
    pub position: Cell,
}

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
pub fn gather<S: Simd>(simd: S, tiles: &[SquareRows], place: &Place) -> Square<S> {
    const SHIFT: u32 = TILE_SIZE as u32;
    let at = |way: usize| &tiles[place.around[way] as usize];
    let [nw, n, ne, w, e, sw, s, se] = [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)];
    let [top, bottom] = (Square::load(simd, w).left(SHIFT)
        | Square::load(simd, at(OWN))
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

    /// Adds the change of some cells of a row.
    #[inline(always)]
    pub fn add(&mut self, y: usize, cells: u32) {
        let byte = |at: u32| u64::from(cells >> (8 * at) & 0xff != 0) << at;
        self.0[y / 16 % 2] |= (byte(0) | byte(1) | byte(2) | byte(3)) << (4 * (y % 16));
    }

    #[inline(always)]
    pub fn is_any(self) -> bool {
        self.0[0] | self.0[1] != 0
    }

    /// Which of the tiles in [`Place::around`] see it.
    #[inline(always)]
    pub fn seen_by<S: Simd>(self, simd: S) -> mask32x16<S> {
        // The rows fold into two digits each for the northern four, the southern four, and all.
        const NORTH: u32 = 0xff << 16;
        const SOUTH: u32 = 0xff;
        const ALL: u32 = 0xff << 8;
        const WEST: u32 = 0x11_1111;
        const EAST: u32 = WEST << 3;
        const SEEN: [u32; 16] = [
            NORTH & WEST,
            NORTH,
            NORTH & EAST,
            ALL & WEST,
            ALL & EAST,
            SOUTH & WEST,
            SOUTH,
            SOUTH & EAST,
            ALL,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
        ];
        let [top, bottom] = self.0;
        let ends = top as u32 | (bottom >> 32) as u32;
        let all = (top | bottom) as u32 | ((top | bottom) >> 32) as u32;
        let all = all | all >> 16;
        let folded = (ends | ends >> 8) & (NORTH | SOUTH) | (all | all << 8) & ALL;
        (u32x16::from_slice(simd, &SEEN) & folded).simd_ne(0)
    }
}
