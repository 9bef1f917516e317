//! Cells as one long string of bits, the lowest first, which is read and written in fields.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

/// The longest field. It lies within eight bytes wherever it starts.
pub const MAX_FIELD: usize = 56;

/// The words that a string of `bits` needs, with room to reach past its end.
pub fn words_for(bits: usize) -> usize {
    bits / 64 + 2
}

/// The field that starts at bit `at`, with whatever follows it in the higher bits.
#[inline(always)]
pub fn read(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(*bytes[at / 8..at / 8 + 8].first_chunk().expect("there are eight"))
        >> (at % 8)
}

/// Appends fields to a string.
pub struct Writer<'a> {
    bytes: &'a mut [u8],
    at: usize,
    /// The bits of the last byte so far.
    pending: u64,
}

impl<'a> Writer<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, at: 0, pending: 0 }
    }

    /// `field` has no bit set past its `length`.
    #[inline(always)]
    pub fn write(&mut self, field: u64, length: usize) {
        let word = self.pending | field << (self.at % 8);
        self.bytes[self.at / 8..self.at / 8 + 8].copy_from_slice(&word.to_le_bytes());
        self.pending = word >> ((self.at % 8 + length) & !7);
        self.at += length;
    }
}

/// Fills `cells` with 0 or 1 for each bit.
#[inline(always)]
pub fn spread<S: Simd>(simd: S, words: &[u64], cells: &mut [u8]) {
    let (blocks, rest) = cells.as_chunks_mut();
    for (block, &word) in blocks.iter_mut().zip(words) {
        spread_word(simd, word).store_array(block);
    }
    rest.copy_from_slice(&spread_word(simd, words[blocks.len()]).as_slice()[..rest.len()]);
}

#[inline(always)]
fn spread_word<S: Simd>(simd: S, word: u64) -> u8x64<S> {
    mask8x64::from_bitmask(simd, word).select(u8x64::splat(simd, 1), u8x64::splat(simd, 0))
}
