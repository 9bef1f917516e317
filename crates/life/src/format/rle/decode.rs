//! The runs of an RLE file.
//!
//! In a soup, no branch on the next byte can be predicted. So digits and short runs all take the
//! same few instructions, steered by masks from a table, and gather in one word of cells.

use fearless_simd::dispatch;
use gridwright_base::text::quoted;
use gridwright_grid::simd;

use crate::error::Result;
use crate::format::builder::PatternBuilder;
use crate::format::lines::Lines;
use crate::leaf::LEAF_SIZE;
use crate::patch::{REACH, low_bits};
use crate::quadtree::{CENTRE_Y, QuadtreeBuilder};

/// A live run this long waits until the end of the file, when the cost of them all is known.
const LONG_RUN: u64 = 256;

/// What a byte does. The masks are 0 or -1.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct ByteClass {
    /// A digit's value. For a byte that is neither digit nor cell, more than a word holds.
    digit: u8,
    is_cell: i8,
    is_live: i8,
}

const RARE: ByteClass = ByteClass { digit: u8::MAX, is_cell: 0, is_live: 0 };

/// The word of cells being filled, and the count being read.
#[derive(Clone, Copy, Default)]
struct PendingWord {
    bits: u64,
    filled: u64,
    count: u64,
}

pub struct Decoder {
    classes: [ByteClass; 256],
    origin: (i64, i64),
    /// Where `word` starts, from the origin.
    x: u64,
    y: u64,
    word: PendingWord,
    /// Each is `(x, y, length)`.
    long_runs: Vec<(u64, u64, u64)>,
}

impl Decoder {
    pub fn new(origin: (i64, i64), first_line: &[u8], builder: &PatternBuilder) -> Self {
        let mut classes = [RARE; 256];
        let mut cell = |letter: u8, lives: bool| {
            classes[usize::from(letter)] =
                ByteClass { digit: 0, is_cell: -1, is_live: -i8::from(lives) };
        };
        b"bo".iter().for_each(|&letter| cell(letter, letter == b'o'));
        // `B` is state 2 in Golly's letters, unless the whole file is in capitals.
        let runs = first_line.split(|&byte| byte == b'!').next().unwrap_or_default();
        if builder.metadata.had_history || runs.iter().any(|byte| b"bo.A".contains(byte)) {
            for (state, letter) in (0..).zip(*b".ABCDEF") {
                builder.lives(state).into_iter().for_each(|lives| cell(letter, lives));
            }
        } else {
            b"BXY".iter().for_each(|&letter| cell(letter, letter != b'B'));
        }
        if !builder.metadata.had_history {
            b"xyzO".iter().for_each(|&letter| cell(letter, true));
        }
        for digit in 1..=9 {
            classes[usize::from(b'0' + digit)].digit = digit;
        }
        Self { classes, origin, x: 0, y: 0, word: PendingWord::default(), long_runs: Vec::new() }
    }

    /// The rows that have been started.
    pub fn rows(&self) -> u64 {
        self.y + u64::from(self.x + self.word.filled > 0)
    }

    /// Reads a line, and says whether it ends the pattern.
    pub fn decode(&mut self, lines: &Lines, builder: &mut PatternBuilder) -> Result<bool> {
        let mut rest = lines.line();
        dispatch!(simd::level(), _ => loop {
            rest = &rest[self.fill_word(rest)..];
            let Some((&byte, tail)) = rest.split_first() else { return Ok(false) };
            if byte == b'!' {
                if !tail.is_empty() {
                    builder.metadata.add(tail.trim_ascii());
                }
                return Ok(true);
            }
            self.take(byte, tail, lines, builder)?;
            rest = tail;
        })
    }

    /// Takes bytes while they fit the word, and returns how many.
    #[inline(always)]
    fn fill_word(&mut self, bytes: &[u8]) -> usize {
        let PendingWord { mut bits, mut filled, mut count } = self.word;
        let mut taken = 0;
        for &byte in bytes {
            let ByteClass { digit, is_cell, is_live } = self.classes[usize::from(byte)];
            let end = filled + (count.max(1) & is_cell as u64);
            let next_count = (10 * count + u64::from(digit)) & !is_cell as u64;
            if end | next_count >= 64 {
                break;
            }
            bits |= ((1 << end) - (1 << filled)) & is_live as u64;
            (filled, count, taken) = (end, next_count, taken + 1);
        }
        self.word = PendingWord { bits, filled, count };
        taken
    }

    /// Takes any byte.
    #[inline(always)]
    fn take(
        &mut self,
        byte: u8,
        tail: &[u8],
        lines: &Lines,
        builder: &mut PatternBuilder,
    ) -> Result<()> {
        let (class, run) = (self.classes[usize::from(byte)], self.word.count.max(1));
        match byte {
            b'0' if self.word.count == 0 => {
                return Err(lines.fault("a run's count cannot start with 0"));
            }
            b'0'..=b'9' => self.word.count = 10 * self.word.count + u64::from(byte - b'0'),
            b' ' | b'\t' => {}
            b'$' => {
                self.flush(lines, builder)?;
                (self.x, self.y) = (0, self.y + run);
            }
            _ if class.is_cell != 0 => {
                self.flush(lines, builder)?;
                match run {
                    _ if class.is_live == 0 => self.x += run,
                    ..64 => (self.word.bits, self.word.filled) = (low_bits(run as u32), run),
                    64..LONG_RUN => self
                        .paint_run((self.x, self.y, run), lines, builder)
                        .map(|()| self.x += run)?,
                    _ => {
                        self.long_runs.push((self.x, self.y, run));
                        self.x += run;
                        builder
                            .control
                            .ensure_memory(2 * size_of_val(&self.long_runs[..]) as u64)?;
                    }
                }
            }
            b'A'..=b'X' => {
                let cause = builder.lives(u32::from(byte - b'A') + 1).err();
                return Err(lines
                    .fault(cause.unwrap_or_else(|| "the runs mix `B` and `O` with `A`".into())));
            }
            _ => {
                let found = quoted([&[byte], tail].concat());
                return Err(
                    lines.fault(format!("expected a count, `b`, `o`, `$` or `!`, found {found}"))
                );
            }
        }
        if self.word.count.max(self.x).max(self.y) > REACH as u64 / 2 {
            return Err(
                lines.fault("a run count overflows: a pattern in RLE spans at most 2^60 cells")
            );
        }
        Ok(())
    }

    #[inline(always)]
    fn flush(&mut self, lines: &Lines, builder: &mut PatternBuilder) -> Result<()> {
        let PendingWord { bits, filled, .. } = std::mem::take(&mut self.word);
        let (x, y) = (self.origin.0 + self.x as i64, self.origin.1 + self.y as i64);
        self.x += filled;
        if bits == 0 { Ok(()) } else { builder.paint(x, y, bits, lines) }
    }

    fn paint_run(
        &self,
        (x, y, length): (u64, u64, u64),
        lines: &Lines,
        builder: &mut PatternBuilder,
    ) -> Result<()> {
        (0..length).step_by(64).try_for_each(|done| {
            let bits = low_bits((length - done).min(64) as u32);
            builder.paint(self.origin.0 + (x + done) as i64, self.origin.1 + y as i64, bits, lines)
        })
    }

    pub fn finish(mut self, lines: &Lines, builder: &mut PatternBuilder) -> Result<()> {
        if self.word.count != 0 {
            return Err(lines.fault("the pattern is cut short: it ends with a count"));
        }
        self.flush(lines, builder)?;
        // Each row of leaves needs at least as many as its fullest row of cells.
        let (side, top) = (LEAF_SIZE as i64, self.origin.1 - CENTRE_Y);
        let leaf_row = |run: &(u64, u64, u64)| (top + run.1 as i64).div_euclid(side);
        let leaves = self.long_runs.chunk_by(|a, b| leaf_row(a) == leaf_row(b)).map(|runs| {
            let rows = runs.chunk_by(|a, b| a.1 == b.1);
            rows.map(|row| row.iter().map(|run| run.2).sum::<u64>() / side as u64)
                .max()
                .unwrap_or(0)
        });
        builder
            .control
            .ensure_memory(QuadtreeBuilder::bytes_for(leaves.fold(0, u64::saturating_add)))?;
        self.long_runs.iter().try_for_each(|&run| {
            builder.control.checkpoint()?;
            self.paint_run(run, lines, builder)
        })
    }
}
