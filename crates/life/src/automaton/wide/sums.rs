//! From cells to lanes, their running sums, and the tests of the [stencil](super::stencil)'s total.

use std::ops::Range;

use bytemuck::Pod;
use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::simd;
use num_traits::AsPrimitive;

use super::{Region, Scratch, Test, WideKernel};
use crate::rule::larger::Offset;

/// The vectors that take each tap together.
const AT_ONCE: usize = 4;
const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// Leaves in the scratch which cells of the `inner` words pass each of the `tests`.
pub fn test(
    kernel: &WideKernel,
    tests: &[Test; 2],
    region: &Region,
    inner: Range<usize>,
    scratch: &mut Scratch,
) {
    let job = Job { kernel, tests, region, inner };
    dispatch!(simd::level(), simd => job.run_on_lanes(simd, scratch));
}

struct Job<'a> {
    kernel: &'a WideKernel,
    tests: &'a [Test; 2],
    region: &'a Region,
    inner: Range<usize>,
}

impl Job<'_> {
    #[inline(always)]
    fn run_on_lanes<S: Simd>(&self, simd: S, scratch: &mut Scratch) {
        match self.kernel.lane_bits() {
            8 => self.run::<S, S::u8s>(simd, scratch),
            16 => self.run::<S, S::u16s>(simd, scratch),
            _ => self.run::<S, S::u32s>(simd, scratch),
        }
    }

    /// How far along the one long row an offset leads.
    fn distance(&self, (x, y): Offset) -> isize {
        y as isize * 64 * self.region.words as isize + x as isize
    }

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element: Pod>>(&self, simd: S, scratch: &mut Scratch)
    where
        i64: AsPrimitive<V::Element>,
    {
        // Taps reach a few rows further than the neighbourhood does, at both ends.
        let rim = 64 * (4 * self.region.words + self.kernel.reach().div_ceil(64) + 2 * AT_ONCE);
        let cells = 64 * self.region.words * self.region.rows;
        let needed = (2 * rim + cells) * size_of::<V::Element>() / size_of::<u32>() + 16;
        if scratch.lanes.len() < needed {
            scratch.lanes.resize(needed, 0);
        }
        let misaligned = scratch.lanes.as_ptr().align_offset(64).min(16);
        let lanes: &mut [V::Element] = bytemuck::cast_slice_mut(&mut scratch.lanes[misaligned..]);
        lanes[..rim].fill(0i64.as_());

        self.spread::<S, V>(simd, &scratch.weighted, &mut lanes[rim..rim + cells]);
        for &direction in self.kernel.stencil.directions.iter().filter(|direction| direction.1 > 0)
        {
            let back = self.distance(direction) as usize;
            add_up::<S, V>(simd, &mut lanes[rim - back..rim + cells], back);
        }

        scratch.passed.clear();
        scratch.passed.resize(self.inner.len() + AT_ONCE, [0; 2]);
        let first = (rim + 64 * self.inner.start) as isize;
        for (parity, taps) in self.kernel.stencil.taps.iter().enumerate() {
            let taps = Vec::from_iter(
                taps.iter().map(|&(at, weight)| ((first + self.distance(at)) as usize, weight)),
            );
            for at in (0..64 * self.inner.len()).step_by(AT_ONCE * V::LEN) {
                let totals = totals::<S, V>(simd, &lanes[at..], &taps);
                for (which, test) in self.tests.iter().enumerate() {
                    for sums in &test.sums {
                        let least = V::splat(simd, sums.start().as_());
                        let spread = V::splat(simd, (sums.end() - sums.start()).as_());
                        for (index, &total) in totals.iter().enumerate() {
                            let at = at + index * V::LEN;
                            let passed = (total - least).simd_le(spread).to_bitmask() << (at % 64);
                            scratch.passed[at / 64][which] |=
                                passed & self.cells_of(parity, at / 64);
                        }
                    }
                }
            }
        }
    }

    /// The cells of an inner word that a list of taps is for.
    #[inline(always)]
    fn cells_of(&self, parity: usize, word: usize) -> u64 {
        if self.kernel.stencil.taps.len() == 1 {
            return u64::MAX;
        }
        let row = (self.inner.start + word) / self.region.words;
        EVEN_BITS << ((row + parity + usize::from(self.region.starts_odd)) % 2)
    }

    /// Gives each lane its cell's weight, added up across as often as the stencil asks.
    #[inline(always)]
    fn spread<S: Simd, V: SimdInt<S>>(&self, simd: S, weighted: &[u64], lanes: &mut [V::Element])
    where
        i64: AsPrimitive<V::Element>,
        V::Element: 'static,
    {
        let (zero, words) = (V::splat(simd, 0i64.as_()), lanes.len() / 64);
        let across =
            self.kernel.stencil.directions.iter().filter(|direction| direction.1 == 0).count();
        let mut carries = [zero; 2];
        for (index, out) in lanes.chunks_exact_mut(V::LEN).enumerate() {
            let (at, mut vector) = (index * V::LEN, zero);
            for (which, (weight, _)) in self.kernel.weights.iter().enumerate() {
                let cells =
                    V::Mask::from_bitmask(simd, weighted[which * words + at / 64] >> (at % 64));
                vector = cells.select(V::splat(simd, i64::from(*weight).as_()), vector);
            }
            for (pass, carry) in carries.iter_mut().enumerate() {
                if pass < across {
                    let sums = running_sums(vector, zero);
                    vector = sums + *carry;
                    *carry += V::splat(simd, sums.as_slice()[V::LEN - 1]);
                }
            }
            vector.store_slice(out);
        }
    }
}

/// Each lane plus all before it.
#[inline(always)]
fn running_sums<S: Simd, V: SimdInt<S>>(mut sums: V, zero: V) -> V {
    macro_rules! doubling {
        ($($lanes:literal),*) => {$(
            if $lanes < V::LEN {
                sums += sums.shift_elements_right::<$lanes>(zero.as_slice()[0]);
            }
        )*};
    }
    doubling!(1, 2, 4, 8, 16, 32);
    sums
}

/// Adds to each lane the one `back` before it, which is at least a vector away, from there on.
#[inline(always)]
fn add_up<S: Simd, V: SimdInt<S>>(simd: S, lanes: &mut [V::Element], back: usize) {
    let mut at = 0;
    while let Some(span) = lanes.get_mut(at..at + back + V::LEN) {
        let (earlier, own) = span.split_at_mut(back);
        (V::from_slice(simd, own) + V::from_slice(simd, &earlier[..V::LEN])).store_slice(own);
        at += V::LEN;
    }
}

#[inline(always)]
fn totals<S: Simd, V: SimdInt<S>>(
    simd: S,
    lanes: &[V::Element],
    taps: &[(usize, i32)],
) -> [V; AT_ONCE]
where
    i64: AsPrimitive<V::Element>,
    V::Element: 'static,
{
    let mut totals = [V::splat(simd, 0i64.as_()); AT_ONCE];
    for &(at, weight) in taps {
        let vectors = lanes[at..at + AT_ONCE * V::LEN].chunks_exact(V::LEN);
        for (total, lanes) in totals.iter_mut().zip(vectors) {
            let read = V::from_slice(simd, lanes);
            match weight {
                1 => *total += read,
                -1 => *total -= read,
                _ => *total += read * V::splat(simd, i64::from(weight).as_()),
            }
        }
    }
    totals
}
