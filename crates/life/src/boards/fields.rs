//! A strip's row of cells, from a byte for each to a bit for each and back.
//!
//! Both ways take a vector of `LANES` cells wherever the row starts, 32 or 64, and so reach into the
//! rows after it.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, mask8x64, u8x32, u8x64};

/// A bit for each of the first cells.
#[inline(always)]
pub fn read<S: Simd, const LANES: usize>(simd: S, cells: &[u8]) -> u64 {
    match cells.first_chunk::<LANES>() {
        Some(row) if LANES == 32 => u8x32::from_slice(simd, row).simd_ne(0).to_bitmask(),
        Some(row) => u8x64::from_slice(simd, row).simd_ne(0).to_bitmask(),
        None => read_last(cells),
    }
}

#[cold]
#[inline(never)]
fn read_last(cells: &[u8]) -> u64 {
    cells.iter().rfold(0, |bits, &cell| 2 * bits + u64::from(cell != 0))
}

/// Writes 0 or 1 to each of the first cells.
#[inline(always)]
pub fn write<S: Simd, const LANES: usize>(simd: S, bits: u64, cells: &mut [u8]) {
    match cells.first_chunk_mut::<LANES>() {
        Some(row) if LANES == 32 => mask8x32::from_bitmask(simd, bits)
            .select(u8x32::splat(simd, 1), u8x32::splat(simd, 0))
            .store_slice(row),
        Some(row) => mask8x64::from_bitmask(simd, bits)
            .select(u8x64::splat(simd, 1), u8x64::splat(simd, 0))
            .store_slice(row),
        None => write_last(bits, cells),
    }
}

#[cold]
#[inline(never)]
fn write_last(bits: u64, cells: &mut [u8]) {
    (0..).zip(cells).for_each(|(x, cell)| *cell = (bits >> x & 1) as u8);
}
