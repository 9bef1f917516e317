//! A lower bound on the length of an apgcode, at a fraction of the cost of spelling it.
//!
//! It needs only which columns of each strip are empty. Within a word, their runs are counted by
//! their first and fourth bits.

use super::cell::{Cell, Rectangle};
use crate::format::apgcode::{STRIP, gap_length};

/// Cells with more words than this to each are quicker to spell.
const MAX_WORDS_PER_CELL: usize = 32;

/// The bound for `cells`, which just fill `frame`, and for their mirror image from left to right.
pub fn least_lengths(
    cells: impl ExactSizeIterator<Item = Cell>,
    frame: Rectangle,
    columns: &mut Vec<u64>,
) -> [usize; 2] {
    let (width, height) = (frame.size().x as usize, frame.size().y as usize);
    let (words, strips) = (width.div_ceil(64), height.div_ceil(STRIP as usize));
    if words.saturating_mul(strips) > MAX_WORDS_PER_CELL * cells.len() {
        return [0; 2];
    }
    columns.clear();
    columns.resize(words * strips, 0);
    for Cell { x, y } in cells.map(|cell| cell - frame.first) {
        columns[(y as u32 / STRIP as u32) as usize * words + x as usize / 64] |= 1 << (x & 63);
    }

    let (mut inner, mut leading, mut trailing) = (strips - 1, 0, 0);
    for strip in columns.chunks(words) {
        let mut end = 0;
        for (at, &word) in strip.iter().enumerate().filter(|(_, word)| **word != 0) {
            let gap = gap_length(64 * at + word.trailing_zeros() as usize - end);
            *if end == 0 { &mut leading } else { &mut inner } += gap;
            end = 64 * (at + 1) - word.leading_zeros() as usize;
            let empty = !word & u64::MAX >> word.leading_zeros();
            let starts = empty & word << 1;
            let long = starts & empty >> 1 & empty >> 2 & empty >> 3;
            inner += ((word | starts).count_ones() + long.count_ones()) as usize;
        }
        trailing += if end == 0 { 0 } else { gap_length(width - end) };
    }
    [inner + leading, inner + trailing]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::apgcode::encode;

    #[test]
    fn the_bound_is_the_length_but_for_long_gaps_within_a_word() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..2000 {
            let (width, count) = (random.i32(1..200), random.usize(8..200));
            let mut cells = Vec::from_iter(
                (0..count).map(|_| Cell::new(random.i32(0..width), random.i32(0..23))),
            );
            cells.sort_unstable();
            cells.dedup();
            let bounds =
                least_lengths(cells.iter().copied(), Rectangle::around(&cells), &mut Vec::new());
            for (bound, sign) in bounds.into_iter().zip([1, -1]) {
                let length =
                    encode(cells.iter().map(|cell| Cell::new(sign * cell.x, cell.y).into())).len();
                assert!(bound == length || bound < length && width > 40, "{cells:?}");
            }
        }
    }
}
