//! Conway's rule on a block that stays in eight of AVX-512's registers.
//!
//! Each lane holds a strip of eight rows, one in each vector. So the rows above and below a vector
//! are the vectors before and after it, and a row's sum serves three rows without being moved.
//!
//! ```text
//! vector 0    rows 0  8 16 … 56
//! vector 1    rows 1  9 17 … 57
//! …
//! vector 7    rows 7 15 23 … 63
//! ```

use fearless_simd::prelude::*;
use gridwright_grid::adder::Sum;

use super::signals::{column_sum, conway_from_sums};
use super::{RowWindow, load, store};

/// The rows in a strip, and the strips in a block.
const STRIP: usize = 8;

/// Whether a block fits the registers, and stays there long enough to pay for transposing it.
#[inline(always)]
pub fn suit<S: Simd>(generations: usize) -> bool {
    S::u64s::LEN == STRIP && generations >= 3
}

/// Advances all the rows of a block.
#[inline(always)]
pub fn advance<S: Simd>(simd: S, rows: &mut [u64], generations: usize) {
    let mut vectors = [S::u64s::splat(simd, 0); STRIP];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = load(simd, &rows[index * STRIP..]);
    }
    vectors = transposed::<S>(vectors);
    for _ in 0..generations {
        vectors = step::<S>(vectors);
    }
    let vectors = transposed::<S>(vectors);
    for (index, &vector) in vectors.iter().enumerate() {
        store(simd, vector, &mut rows[index * STRIP..]);
    }
}

/// The rows slide up, so the next generation can start before this one has ended.
#[inline(always)]
fn step<S: Simd>(mut rows: [S::u64s; STRIP]) -> [S::u64s; STRIP] {
    let mut own = on_its_side::<S>(rows[1]);
    let mut sums = [column_sum(&on_its_side::<S>(rows[0])), column_sum(&own)];
    // The first two rows of the next strip, of which the second is needed only as a sum.
    let (first, Sum { ones, twos }) = (rows[0].rotate_elements_left::<1>(), sums[1]);
    let second =
        Sum { ones: ones.rotate_elements_left::<1>(), twos: twos.rotate_elements_left::<1>() };
    for row in 0..STRIP {
        let below = on_its_side::<S>(if row + 2 < STRIP { rows[row + 2] } else { first });
        let sum = if row + 1 < STRIP { column_sum(&below) } else { second };
        rows[row] = conway_from_sums(&own, [sums[0], sums[1], sum]);
        (own, sums) = (below, [sums[1], sum]);
    }
    rows
}

/// A window whose columns run along the rows. Conway's rule does not mind.
#[inline(always)]
fn on_its_side<S: Simd>(rows: S::u64s) -> RowWindow<S> {
    RowWindow([rows << 1, rows, rows >> 1])
}

/// Three perfect shuffles make lanes of vectors, and vectors of lanes.
#[inline(always)]
fn transposed<S: Simd>(mut vectors: [S::u64s; STRIP]) -> [S::u64s; STRIP] {
    for _ in 0..STRIP.ilog2() {
        let before = vectors;
        for index in 0..STRIP / 2 {
            (vectors[2 * index], vectors[2 * index + 1]) =
                before[index].interleave(before[index + STRIP / 2]);
        }
    }
    vectors
}
