//! A tile is 24×24 cells in the middle of a 32×32 square. With the halo filled in from its eight
//! neighbours, it can take four generations without leaving the registers.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u8x64, u32x4, u32x16};
use gridwright_grid::set_bits;

use super::cell::{Cell, Rectangle};
use crate::kernel::square::{Interleaved, Square, SquareRows};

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
/// Where [`Place::around`] has the tile itself, and its column and row.
const OWN: usize = DIRECTIONS.len();
const COLUMN: usize = OWN + 1;
const ROW: usize = OWN + 2;
/// The lanes of a place that hold tiles.
pub const TILE_LANES: u64 = (1 << COLUMN) - 1;

/// Where a tile is.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub struct Place {
    /// Its neighbours in [`DIRECTIONS`], then itself and its position, which fill one vector.
    pub around: [u32; 16],
}

impl Place {
    /// With no neighbours yet.
    pub fn new(tile: u32, Cell { x, y }: Cell) -> Self {
        let mut around = [ABSENT; 16];
        around[OWN..=ROW].copy_from_slice(&[tile, x as u32, y as u32]);
        Self { around }
    }

    /// Its column and row.
    #[inline(always)]
    pub fn position(&self) -> Cell {
        Cell::new(self.around[COLUMN] as i32, self.around[ROW] as i32)
    }

    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::from_slice(simd, &self.around)
    }
}

/// The places that have all their neighbours and lie within a hull, as a range for each lane.
#[derive(Clone, Copy)]
pub struct PlaceRange<S: Simd> {
    least: u32x16<S>,
    span: u32x16<S>,
}

impl<S: Simd> PlaceRange<S> {
    #[inline(always)]
    pub fn new(simd: S, Rectangle { first, last }: Rectangle) -> Self {
        let least = Self::bound(simd, ABSENT + 1, first);
        Self { least, span: Self::bound(simd, u32::MAX, last) - least }
    }

    #[inline(always)]
    fn bound(simd: S, tile: u32, Cell { x, y }: Cell) -> u32x16<S> {
        let lanes = u32x16::from_fn(simd, |lane| lane as u32);
        let rest = lanes
            .simd_eq(ROW as u32)
            .select(u32x16::splat(simd, y as u32), u32x16::splat(simd, tile));
        lanes.simd_eq(COLUMN as u32).select(u32x16::splat(simd, x as u32), rest)
    }

    #[inline(always)]
    pub fn excludes(self, place: u32x16<S>) -> mask32x16<S> {
        (place - self.least).simd_gt(self.span)
    }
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
    // No index is past the last. Saying so spares nine branches, which no load could be moved over.
    let last = tiles.len().checked_sub(1).expect("there is the absent tile");
    let at = |way: usize| &tiles[last.min(place.around[way] as usize)];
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

/// Where a tile has changed: a hex digit for each two rows of its square, and in it a bit for each
/// byte. The first and last byte of a row hold just the cells that a neighbour sees.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Change(u64);

impl Change {
    /// It may also have bits for the halo's rows, which nobody sees.
    #[inline(always)]
    pub fn between<S: Simd>(before: Interleaved<S>, after: Interleaved<S>) -> Self {
        let Square([even, odd]) = before.0 ^ after.0;
        let bytes: u8x64<S> = ((even | odd) & CORE.0[HALO as usize]).bitcast();
        let bits = bytes.simd_ne(0).to_bitmask();
        // The compiler would take a mask from several vectors back into one, a byte at a time.
        Self(if S::u8s::LEN < 64 { black_box(bits) } else { bits })
    }

    /// Adds the change of some cells of a row.
    #[inline(always)]
    pub fn add(&mut self, y: i32, cells: u32) {
        let byte = |at: u32| u64::from(cells >> (8 * at) & 0xff != 0) << at;
        self.0 |= (byte(0) | byte(1) | byte(2) | byte(3)) << (4 * (y / 2));
    }

    pub fn is_any(self) -> bool {
        self.0 & SEEN[OWN] != 0
    }

    /// The lanes of a [`Place`] whose tiles see it, and with any change those of the position.
    #[inline(always)]
    pub fn seen_by<S: Simd>(self, simd: S) -> mask32x16<S> {
        let top = u32x16::from_fn(simd, |lane| SEEN[lane] as u32);
        let bottom = u32x16::from_fn(simd, |lane| (SEEN[lane] >> 32) as u32);
        (top & self.0 as u32 | bottom & (self.0 >> 32) as u32).simd_ne(0)
    }
}

/// The bits of a [`Change`] that matter to each lane of a [`Place`].
const SEEN: [u64; 16] = {
    const NORTH: u64 = 0xff << 8;
    const SOUTH: u64 = 0xff << 48;
    const ALL: u64 = 0x00ff_ffff_ffff_ff00;
    const WEST: u64 = ALL & 0x1111_1111_1111_1111;
    const EAST: u64 = WEST << 3;
    let ([nw, ne], [sw, se]) = ([NORTH & WEST, NORTH & EAST], [SOUTH & WEST, SOUTH & EAST]);
    [nw, NORTH, ne, WEST, EAST, sw, SOUTH, se, ALL, ALL, ALL, 0, 0, 0, 0, 0]
};
