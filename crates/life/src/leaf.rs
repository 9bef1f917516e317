//! The smallest square of a quadtree, and all that depends on how it packs its cells.

use std::array;

use crate::Symmetry;
use crate::patch::mix;

/// The logarithm of a square's side.
pub type Level = u16;
pub const LEAF_LEVEL: Level = 5;
pub const LEAF_SIZE: usize = 1 << LEAF_LEVEL;

/// 32×32 cells: a word for each row, with the leftmost cell in bit 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Leaf {
    pub rows: [u32; LEAF_SIZE],
}

impl Leaf {
    pub const EMPTY: Self = Self { rows: [0; _] };

    #[inline(always)]
    pub fn from_fn(row: impl FnMut(usize) -> u32) -> Self {
        Self { rows: array::from_fn(row) }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.occupied_columns() == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        bytemuck::cast::<_, [u64; 16]>(self.rows).iter().map(|rows| rows.count_ones()).sum()
    }

    /// A bit for each column that has a live cell.
    #[inline(always)]
    pub fn occupied_columns(&self) -> u32 {
        self.rows.iter().fold(0, |columns, row| columns | row)
    }

    /// A bit for each row that has a live cell.
    pub fn occupied_rows(&self) -> u32 {
        self.rows.iter().rfold(0, |rows, &row| 2 * rows + u32::from(row != 0))
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let pairs: [[u64; 2]; LEAF_SIZE / 4] = bytemuck::cast(self.rows);
        let sum =
            pairs.iter().fold(0, |sum: u64, &[a, b]| sum.rotate_left(23).wrapping_add(mix(a, b)));
        mix(sum, 0)
    }

    /// Turned or mirrored about its own centre.
    pub fn transformed(mut self, symmetry: Symmetry) -> Self {
        if symmetry.swaps_axes() {
            // The north-east and south-west quarters trade places, then those of each quarter, ….
            let mut west_halves = u32::MAX;
            for half in [16, 8, 4, 2, 1] {
                west_halves ^= west_halves << half;
                for square in self.rows.chunks_exact_mut(2 * half) {
                    let (north, south) = square.split_at_mut(half);
                    for (north, south) in north.iter_mut().zip(south) {
                        let differing = (*north >> half ^ *south) & west_halves;
                        (*north, *south) = (*north ^ differing << half, *south ^ differing);
                    }
                }
            }
        }
        let [negates_x, negates_y] = symmetry.negates();
        if negates_y {
            self.rows.reverse();
        }
        if negates_x { Self { rows: self.rows.map(u32::reverse_bits) } } else { self }
    }

    /// The rows of a [`Patch`](crate::patch::Patch).
    #[inline]
    pub fn words(&self) -> [u64; LEAF_SIZE] {
        self.rows.map(u64::from)
    }

    /// Writes the 64 rows of the square that four leaves make.
    #[inline(always)]
    pub fn join([nw, ne, sw, se]: [&Self; 4], rows: &mut [u64]) {
        for (top, west, east) in [(0, nw, ne), (LEAF_SIZE, sw, se)] {
            for row in 0..LEAF_SIZE {
                rows[top + row] =
                    u64::from(west.rows[row]) | u64::from(east.rows[row]) << LEAF_SIZE;
            }
        }
    }

    /// The leaf whose corner is `x` columns and `y` rows into the square that four leaves make.
    #[inline(always)]
    pub fn window([nw, ne, sw, se]: [&Self; 4], x: u32, y: usize) -> Self {
        let row = |west: &Self, east: &Self, row: usize| {
            west.rows[row] >> x | east.rows[row].unbounded_shl(LEAF_SIZE as u32 - x)
        };
        let mut leaf = Self::EMPTY;
        let (upper, lower) = leaf.rows.split_at_mut(LEAF_SIZE - y);
        (y..LEAF_SIZE).zip(upper).for_each(|(at, out)| *out = row(nw, ne, at));
        (0..LEAF_SIZE).zip(lower).for_each(|(at, out)| *out = row(sw, se, at));
        leaf
    }
}

/// The top left cell of a quadrant of the square of `level` that starts at `(x, y)` in a leaf.
#[inline]
pub fn quadrant_corner(index: usize, level: Level, (x, y): (usize, usize)) -> (usize, usize) {
    let half = 1 << (level - 1);
    (x + index % 2 * half, y + index / 2 * half)
}
