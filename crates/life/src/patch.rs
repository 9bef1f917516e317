//! The form in which cells travel between engines and files.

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

impl Patch<'_> {
    /// Cuts the patch along a grid of squares. Visits each square that gets live cells, by its
    /// column and row.
    #[inline]
    pub fn cut<const SIDE: usize, E>(
        self,
        mut visit: impl FnMut((i64, i64), Part) -> Result<(), E>,
    ) -> Result<(), E> {
        let side = SIDE as i64;
        let (mut y, mut rest) = (self.y, self.rows);
        while !rest.is_empty() {
            let top = y.rem_euclid(side) as usize;
            let rows;
            (rows, rest) = rest.split_at(rest.len().min(SIDE - top));
            let mut live = rows.iter().fold(0, |live, row| live | row);
            while live != 0 {
                let first = live.trailing_zeros();
                let x = self.x + i64::from(first);
                let left = x.rem_euclid(side) as u32;
                let columns = low_bits(SIDE as u32 - left);
                let square = (x.div_euclid(side), y.div_euclid(side));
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
    pub fn paint(&self, square: &mut [u64]) {
        for (out, row) in square[self.top..].iter_mut().zip(self.rows) {
            *out |= (row >> self.first & self.columns) << self.left;
        }
    }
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
