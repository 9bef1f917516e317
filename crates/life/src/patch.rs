//! The form in which cells travel between engines and files.

use std::convert::Infallible;
use std::ops::BitOrAssign;

use gridwright_base::{Control, Stop};
use gridwright_grid::set_bits;

/// Patches may start this far from the origin. Cells cannot outrun an `i64` from there in any
/// lifetime.
pub const REACH: i64 = 1 << 61;

/// A rectangle at most 64 cells wide: a word for each row, with the leftmost cell in bit 0.
#[derive(Debug, Clone, Copy)]
pub struct Patch<'a> {
    pub x: i64,
    pub y: i64,
    pub rows: &'a [u64],
}

/// What a patch has in one square of a grid.
pub struct Part<'a> {
    rows: &'a [u64],
    /// The part's first column in the patch, and its columns from there on.
    first: u32,
    columns: u64,
    /// Where it lies in the square.
    left: u32,
    top: usize,
}

impl<'a> Patch<'a> {
    /// Cuts the patch along a grid of squares. Visits each square that gets live cells, by its
    /// column and row.
    #[inline]
    pub fn cut<const SIZE: usize, E>(
        self,
        mut visit: impl FnMut((i64, i64), Part<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = SIZE as i64;
        let (mut y, mut rest) = (self.y, self.rows);
        while !rest.is_empty() {
            let top = y.rem_euclid(size) as usize;
            let rows;
            (rows, rest) = rest.split_at(rest.len().min(SIZE - top));
            let mut live = rows.iter().fold(0, |live, row| live | row);
            while live != 0 {
                let first = live.trailing_zeros();
                let x = self.x + i64::from(first);
                let left = x.rem_euclid(size) as u32;
                let columns = low_bits(SIZE as u32 - left);
                let square = (x.div_euclid(size), y.div_euclid(size));
                visit(square, Part { rows, first, columns, left, top })?;
                live &= !(columns << first);
            }
            y += rows.len() as i64;
        }
        Ok(())
    }
}

impl Part<'_> {
    #[inline]
    pub fn paint<W: BitOrAssign>(&self, square: &mut [W], narrow: impl Fn(u64) -> W) {
        for (out, row) in square[self.top..].iter_mut().zip(self.rows) {
            *out |= narrow((row >> self.first & self.columns) << self.left);
        }
    }
}

/// Live cells that can be read as patches, none of them empty.
pub trait Patches {
    /// Visits each patch, in any order.
    fn patches<E>(&self, visit: impl FnMut(Patch) -> Result<(), E>) -> Result<(), E>;

    /// Visits patches that share their rows, left to right, from the top down.
    fn patch_rows<E>(&self, visit: impl FnMut(&[Patch]) -> Result<(), E>) -> Result<(), E>;

    /// Visits the words that have live cells in reading order, each with the place of its bit 0
    /// as seen from `origin`. Coordinates wrap round at 64 bits.
    fn words<E>(
        &self,
        origin: (i64, i64),
        mut visit: impl FnMut(i64, i64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.patch_rows(|patches| {
            for row in 0..patches[0].rows.len() {
                let y = patches[0].y.wrapping_sub(origin.1).wrapping_add(row as i64);
                for patch in patches.iter().filter(|patch| patch.rows[row] != 0) {
                    visit(patch.x.wrapping_sub(origin.0), y, patch.rows[row])?;
                }
            }
            Ok(())
        })
    }

    /// Visits each live cell in reading order, as seen from `origin`.
    fn each(&self, origin: (i64, i64), mut visit: impl FnMut(i64, i64)) {
        let Ok(()) = self.words::<Infallible>(origin, |x, y, bits| {
            set_bits(bits).for_each(|bit| visit(x.wrapping_add(bit as i64), y));
            Ok(())
        });
    }

    /// The live cells in reading order, of which there are `population`.
    fn list(&self, population: u64, control: &Control) -> Result<Vec<(i64, i64)>, Stop> {
        control.ensure_memory(population.saturating_mul(size_of::<(i64, i64)>() as u64))?;
        let mut cells = Vec::with_capacity(population as usize);
        self.words((0, 0), |x, y, bits| {
            cells.extend(set_bits(bits).map(|bit| (x + bit as i64, y)));
            if control.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
        })?;
        Ok(cells)
    }
}

#[inline]
pub fn is_within_reach(x: i64, y: i64) -> bool {
    (-REACH..REACH).contains(&x) && (-REACH..REACH).contains(&y)
}

/// A word whose lowest `count` bits are set.
pub const fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

/// Mixes two words through their 128-bit product.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7344);
    product as u64 ^ (product >> 64) as u64
}
