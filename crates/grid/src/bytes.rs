//! Rows of bytes to bits and back.
//!
//! One vector comparison turns 64 letters into a word. The other way, the bits of a few grids
//! form a small number for each cell, and one shuffle looks all 64 numbers up in a table.

use std::ops::Range;

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x16, u8x64};

use crate::simd::level;
use crate::{BitGrid, TILE_SIZE, Tile};

/// Packs a row into `words`: a set bit for each of the letters `ones`, a clear one for each of
/// `zeros`. Any other byte is an error, which holds its position.
///
/// ```
/// use gridwright_grid::bytes::pack;
///
/// let mut words = [0];
/// assert_eq!(pack(b"#.##", *b"#", *b".", &mut words), Ok(()));
/// assert_eq!(words, [0b1101]);
/// assert_eq!(pack(b"#.?#", *b"#", *b".", &mut words), Err(2));
/// ```
pub fn pack<const N: usize>(
    row: &[u8],
    ones: [u8; N],
    zeros: [u8; N],
    words: &mut [u64],
) -> Result<(), usize> {
    assert_eq!(words.len(), row.len().div_ceil(TILE_SIZE));
    dispatch!(level(), simd => pack_with(simd, row, ones, zeros, words))
}

#[inline(always)]
fn pack_with<S: Simd, const N: usize>(
    simd: S,
    row: &[u8],
    ones: [u8; N],
    zeros: [u8; N],
    words: &mut [u64],
) -> Result<(), usize> {
    let (blocks, rest) = row.as_chunks();
    let mut last = [zeros[0]; TILE_SIZE];
    last[..rest.len()].copy_from_slice(rest);
    for (index, word) in words.iter_mut().enumerate() {
        let block = u8x64::load_array_ref(simd, blocks.get(index).unwrap_or(&last));
        *word = find(block, ones);
        let strays = !(*word | find(block, zeros));
        if strays != 0 {
            return Err(index * TILE_SIZE + strays.trailing_zeros() as usize);
        }
    }
    Ok(())
}

#[inline(always)]
fn find<S: Simd, const N: usize>(block: u8x64<S>, letters: [u8; N]) -> u64 {
    let mut found = block.simd_eq(letters[0]);
    for &letter in &letters[1..] {
        found |= block.simd_eq(letter);
    }
    found.to_bitmask()
}

/// Packs into `words` a bit for each of `cells`, set where it passes `test`.
///
/// ```
/// let mut words = [0];
/// gridwright_grid::bytes::sieve(&[2.5, -1.0, 0.5], |height| height > 0.0, &mut words);
/// assert_eq!(words, [0b101]);
/// ```
#[inline]
pub fn sieve<T: Copy>(cells: &[T], test: impl Fn(T) -> bool, words: &mut [u64]) {
    dispatch!(level(), simd => sieve_with(simd, cells, test, words));
}

#[inline(always)]
fn sieve_with<S: Simd, T: Copy>(simd: S, cells: &[T], test: impl Fn(T) -> bool, words: &mut [u64]) {
    let (blocks, rest) = cells.as_chunks::<TILE_SIZE>();
    for (word, block) in words.iter_mut().zip(blocks) {
        *word = sieve_block(simd, block, &test);
    }
    if !rest.is_empty() {
        words[blocks.len()] = sieve_block(simd, rest, &test);
    }
}

#[inline(always)]
fn sieve_block<S: Simd, T: Copy>(simd: S, cells: &[T], test: &impl Fn(T) -> bool) -> u64 {
    let mut passes = [0; TILE_SIZE];
    for (passes, &cell) in passes.iter_mut().zip(cells) {
        *passes = if test(cell) { u8::MAX } else { 0 };
    }
    u8x64::load_array(simd, passes).simd_eq(u8::MAX).to_bitmask()
}

/// Up to four grids of one shape, read as a byte for each cell: grid `i` is binary digit `i` of
/// an index into a table.
#[derive(Debug, Clone, Copy)]
pub struct Lookup<'a, const N: usize> {
    digits: [&'a BitGrid; N],
    table: [u8; 16],
}

impl<'a, const N: usize> Lookup<'a, N> {
    /// The table has an entry for each index.
    pub fn new(digits: [&'a BitGrid; N], entries: &[u8]) -> Self {
        let mut table = [0; 16];
        table[..1 << N].copy_from_slice(entries);
        Self { digits, table }
    }

    /// The byte of one cell.
    pub fn get(&self, x: usize, y: usize) -> u8 {
        let digits = self.digits.iter().rev().map(|grid| usize::from(grid.get(x, y)));
        self.table[digits.fold(0, |index, digit| 2 * index + digit)]
    }

    /// The byte that all cells of a tile plainly share, if there is one.
    #[inline(always)]
    pub fn uniform(&self, column: usize, strip: usize) -> Option<u8> {
        let mut digits = self.digits.iter().rev().map(|grid| grid.strip(strip)[column].uniform());
        Some(self.table[digits.try_fold(0, |index, digit| Some(2 * index + usize::from(digit?)))?])
    }

    /// Writes the cells of a window to `bytes`, with `stride` bytes from one row to the next.
    /// The window's first column is a multiple of 64.
    pub fn spread(&self, xs: Range<usize>, ys: Range<usize>, bytes: &mut [u8], stride: usize) {
        assert!(xs.start.is_multiple_of(TILE_SIZE));
        dispatch!(level(), simd => self.spread_with(simd, xs, ys, bytes, stride));
    }

    #[inline(always)]
    fn spread_with<S: Simd>(
        &self,
        simd: S,
        xs: Range<usize>,
        ys: Range<usize>,
        bytes: &mut [u8],
        stride: usize,
    ) {
        let table = u8x64::block_splat(u8x16::load_array(simd, self.table));
        let mut tiles: Vec<(Option<u8>, [&Tile; N])> = Vec::new();
        for (y, row) in ys.zip(bytes.chunks_mut(stride)) {
            if tiles.is_empty() || y % TILE_SIZE == 0 {
                let strip = y / TILE_SIZE;
                let tile =
                    |at| (self.uniform(at, strip), self.digits.map(|it| &it.strip(strip)[at]));
                tiles = (xs.start / TILE_SIZE..xs.end.div_ceil(TILE_SIZE)).map(tile).collect();
            }
            let (blocks, rest) = row[..xs.len()].as_chunks_mut();
            for (block, tile) in blocks.iter_mut().zip(&tiles) {
                look_up(table, tile, y % TILE_SIZE).store_array(block);
            }
            if let Some(tile) = tiles.get(blocks.len()) {
                rest.copy_from_slice(&look_up(table, tile, y % TILE_SIZE).as_slice()[..rest.len()]);
            }
        }
    }
}

#[inline(always)]
fn look_up<S: Simd, const N: usize>(
    table: u8x64<S>,
    (uniform, digits): &(Option<u8>, [&Tile; N]),
    y: usize,
) -> u8x64<S> {
    let simd = table.simd;
    if let Some(byte) = *uniform {
        return u8x64::splat(simd, byte);
    }
    let mut index = u8x64::splat(simd, 0);
    for (place, tile) in digits.iter().enumerate() {
        let is_set = mask8x64::from_bitmask(simd, tile.rows()[y]);
        index |= is_set.select(u8x64::splat(simd, 1 << place), u8x64::splat(simd, 0));
    }
    table.swizzle_dyn_within_blocks(index)
}
