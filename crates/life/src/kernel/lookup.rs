//! Any rule by byte shuffles, in a time that does not depend on how tangled it is.
//!
//! A row is spread out to a byte for each cell, which holds the cell and the two beside it. Two
//! such rows make an index of six bits. A table of 64 bytes turns that into the eight results that
//! a third row may give, and the third row picks its bit. A pair of rows serves the row above it
//! and the row below.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m512i, _mm512_multishift_epi64_epi8};
use std::array;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32, u64x8};

use crate::Symmetry;
use crate::rule::table::{Square, Table};

/// For each pair of rows, a bit for each third row.
#[derive(Debug)]
#[repr(align(64))]
pub struct Lookup {
    third_above: [u8; 64],
    third_below: [u8; 64],
}

impl Lookup {
    pub fn new(table: &Table) -> Self {
        // A square has its leftmost cell in the highest bit, and a row in the lowest.
        let lives = |rows: [Square; 3]| {
            table.holds(Symmetry::FlipX.of_square(rows[0] << 6 | rows[1] << 3 | rows[2]))
        };
        let results = |square: fn(Square, Square, Square) -> [Square; 3]| {
            array::from_fn(|pair| {
                let (upper, lower) = (pair as Square % 8, pair as Square / 8);
                (0..8).map(|third| u8::from(lives(square(upper, lower, third))) << third).sum()
            })
        };
        Self {
            third_above: results(|upper, lower, third| [third, upper, lower]),
            third_below: results(|upper, lower, third| [upper, lower, third]),
        }
    }

    /// Replaces each of `rows`, and maybe one more, by what becomes of the row below it.
    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, words: &mut [u64], rows: Range<usize>) {
        let third_above = u8x64::from_slice(simd, &self.third_above);
        let third_below = u8x64::from_slice(simd, &self.third_below);
        let pairs = &mut words[rows.start..].as_chunks_mut().0[..=rows.len().div_ceil(2)];
        let (mut above, mut upper) = (spread(simd, pairs[0][0]), spread(simd, pairs[0][1]));
        for at in 1..pairs.len() {
            let [lower, below] = pairs[at];
            let (lower, below) = (spread(simd, lower), spread(simd, below));
            let pair = upper | (lower.bitcast::<u16x32<S>>() << 3).bitcast::<u8x64<S>>();
            pairs[at - 1] = [
                pick(third_above.swizzle_dyn(pair), above),
                pick(third_below.swizzle_dyn(pair), below),
            ];
            (above, upper) = (lower, below);
        }
    }
}

/// The row that has, from each byte of `results`, the bit that `third` names.
#[inline(always)]
fn pick<S: Simd>(results: u8x64<S>, third: u8x64<S>) -> u64 {
    let bits = u64x8::splat(third.simd, 0x8040_2010_0804_0201).bitcast::<u8x64<S>>();
    (results & bits.swizzle_dyn_within_blocks(third)).simd_ne(0).to_bitmask()
}

/// Byte `x` gets cells `x - 1..=x + 1` of a row that wraps round.
#[inline(always)]
fn spread<S: Simd>(simd: S, row: u64) -> u8x64<S> {
    /// Where the bits of each byte start.
    const STARTS: [u8; 64] = per_lane!(|x| (x + 63) % 64);
    /// Each pair of bytes gets two bytes of the row, and a factor that takes four cells to the top.
    const SOURCES: [u8; 64] = per_lane!(|x| (STARTS[x / 2 * 2] as usize / 8 + x % 2) % 8);
    const FACTORS: [u16; 32] = per_lane!(|pair| 1 << (12 - STARTS[2 * pair] % 8));

    let row = u64x8::splat(simd, row).bitcast::<u8x64<S>>();
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        let bytes = multishift(avx512, u8x64::from_slice(simd, &STARTS).into(), row.into());
        return u8x64::simd_from(simd, bytes) & 7;
    }
    let pairs = row.swizzle_dyn_within_blocks(SOURCES).bitcast::<u16x32<S>>();
    let fours = (pairs * u16x32::from_slice(simd, &FACTORS)) >> 12;
    (fours | fours << 7).bitcast::<u8x64<S>>() & 7
}

/// An array that is worked out while compiling.
macro_rules! per_lane {
    (|$lane:ident| $value:expr) => {{
        let (mut lanes, mut $lane) = ([0; _], 0);
        while $lane < lanes.len() {
            lanes[$lane] = ($value) as _;
            $lane += 1;
        }
        lanes
    }};
}
use per_lane;

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn multishift(_avx512: Avx512, starts: __m512i, words: __m512i) -> __m512i {
        _mm512_multishift_epi64_epi8(starts, words)
    }
);
