//! Runs of `b` and `o` with counts of one digit, read 64 bytes at a time.
//!
//! A letter stands for one cell and a count for the others of its run, so every byte has at most
//! eight cells and needs to know nothing of those before it. Neighbouring lanes are then joined
//! three times over.
//!
//! ```text
//! bytes   3   o   b   2   o   4   b   o
//! cells   oo  o   .   o   o   ... .   o
//!         ooo     .o      o...    .o
//!         ooo.o           o....o
//! ```

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64, u16x32, u32x16, u64x8};

use crate::patch::low_bits;

/// The bytes that are read at once.
const CHUNK: usize = 64;
/// A chunk with more bytes of other kinds is no soup, and not worth starting on.
const MAX_OTHERS: u32 = 4;
/// The words that can wait to be painted, and the most that a chunk touches.
const WORDS: usize = 64;
const WORDS_OF_A_CHUNK: usize = 6;

/// Cells that have been read. They wait over several lines, since a branch on whether a line has
/// filled a word could not be predicted.
pub struct ShortRuns {
    words: [u64; WORDS],
    cells: usize,
}

impl Default for ShortRuns {
    fn default() -> Self {
        Self { words: [0; _], cells: 0 }
    }
}

impl ShortRuns {
    pub fn cells(&self) -> u64 {
        self.cells as u64
    }

    /// Hands the cells over, and starts afresh.
    pub fn take(&mut self) -> &[u64] {
        &self.words[..std::mem::take(&mut self.cells).div_ceil(64)]
    }

    /// Reads `line` from `start` on while it is soup and there is room. Returns the bytes read.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, line: &[u8], start: usize) -> usize {
        let Some(last_chunk) = line.len().checked_sub(CHUNK) else { return 0 };
        let mut at = start;
        while at < line.len() && self.cells / 64 + WORDS_OF_A_CHUNK <= WORDS {
            let from = at.min(last_chunk);
            match self.read_chunk(simd, &line[from..][..CHUNK], at - from) {
                0 => break,
                bytes => at += bytes,
            }
        }
        at - start
    }

    /// Reads the runs that follow the `skipped` bytes of `chunk`, and returns their bytes.
    #[inline(always)]
    fn read_chunk<S: Simd>(&mut self, simd: S, chunk: &[u8], skipped: usize) -> usize {
        let chunk = u8x64::from_slice(simd, chunk);
        let (live, is_count) = (chunk.simd_eq(b'o').to_bitmask(), (chunk - b'1').simd_lt(9));
        let letters = live | chunk.simd_eq(b'b').to_bitmask();
        let counts = is_count.to_bitmask() & letters >> 1;
        let bytes = ((letters | counts) >> skipped).trailing_ones() as usize;
        if bytes == 0 || (letters | counts).count_zeros() > MAX_OTHERS {
            return 0;
        }

        let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
        let is_taken = mask8x64::from_bitmask(simd, low_bits(bytes as u32) << skipped);
        let lengths = is_taken.select(is_count.select(chunk - b'1', one), zero);
        let ones = [0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0];
        let ones =
            u8x64::block_splat(u8x16::simd_from(simd, ones)).swizzle_dyn_within_blocks(lengths);
        let cells = mask8x64::from_bitmask(simd, live | counts & live >> 1).select(ones, zero);

        macro_rules! join {
            ($cells:expr, $lengths:expr, $wider:ty, $half:literal) => {{
                let (cells, lengths): ($wider, $wider) = ($cells.bitcast(), $lengths.bitcast());
                let first = lengths & ((1 << $half) - 1);
                (cells & ((1 << $half) - 1) | cells >> $half << first, first + (lengths >> $half))
            }};
        }
        let (cells, lengths) = join!(cells, lengths, u16x32<S>, 8);
        let (cells, lengths) = join!(cells, lengths, u32x16<S>, 16);
        let (cells, lengths) = join!(cells, lengths, u64x8<S>, 32);
        self.append(&cells.as_slice()[skipped / 8..], &lengths.as_slice()[skipped / 8..]);
        bytes
    }

    /// Adds groups of `cells`, whose `lengths` are less than a word's.
    #[inline(always)]
    fn append(&mut self, cells: &[u64], lengths: &[u64]) {
        let mut filled = self.cells;
        let mut word = self.words[filled / 64 % WORDS] & low_bits(filled as u32 % 64);
        for (&cells, &length) in cells.iter().zip(lengths) {
            let (shift, end) = (filled % 64, filled + length as usize);
            word |= cells << shift;
            self.words[filled / 64 % WORDS] = word;
            word = select_unpredictable(end / 64 == filled / 64, word, cells >> 1 >> (63 - shift));
            filled = end;
        }
        (self.words[filled / 64 % WORDS], self.cells) = (word, filled);
    }
}
