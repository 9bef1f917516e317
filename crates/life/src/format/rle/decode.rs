//! The runs of an RLE file.
//!
//! No branch on the next byte can be predicted. So digits and runs that fit a word all take the
//! same few instructions, steered by masks from a table, and gather in one word of cells. A soup
//! goes faster still, as [`ShortRuns`].

use fearless_simd::dispatch;
use gridwright_base::text::quoted;
use gridwright_grid::{set_bits, simd};

use super::short_runs::ShortRuns;
use super::states;
use crate::error::Result;
use crate::format::builder::PatternBuilder;
use crate::format::lines::Lines;
use crate::format::rule_reader::RuleReader;
use crate::leaf::LEAF_SIZE;
use crate::memory::reserve;
use crate::patch::{REACH, low_bits};
use crate::quadtree::{CENTRE_Y, QuadtreeBuilder};
use crate::rule::MAX_PLANES;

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
    /// What follows the word. While it has cells, no count or prefix is being read.
    soup: ShortRuns,
    /// The word's other planes, and a bit for each that has cells.
    higher: [u64; MAX_PLANES],
    higher_used: u8,
    /// A state's prefix that ended the last line.
    prefix: Option<u8>,
    long_runs: Vec<Run>,
}

/// Cells in one state, from the origin.
#[derive(Clone, Copy)]
struct Run {
    x: u64,
    y: u64,
    length: u64,
    state: u8,
}

impl Decoder {
    pub fn new(origin: (i64, i64), first_line: &[u8], builder: &mut PatternBuilder) -> Self {
        let mut classes = [RARE; 256];
        let mut cell = |letter: u8, lives: bool| {
            classes[usize::from(letter)] =
                ByteClass { digit: 0, is_cell: -1, is_live: -i8::from(lives) };
        };
        b"bo".iter().for_each(|&letter| cell(letter, letter == b'o'));
        let has_two_states = builder.rule.states() == 2;
        if has_two_states && is_in_capitals(first_line, &builder.rule) {
            builder.rule.assume_two_states();
            b"BOXY".iter().for_each(|&letter| cell(letter, letter != b'B'));
        } else {
            b".A".iter().for_each(|&letter| cell(letter, letter == b'A'));
            if has_two_states && !builder.rule.may_be_redefined() {
                cell(b'O', true);
            }
        }
        for digit in 1..=9 {
            classes[usize::from(b'0' + digit)].digit = digit;
        }
        let (x, y, word, soup, higher, higher_used, prefix, long_runs) = Default::default();
        Self { classes, origin, x, y, word, soup, higher, higher_used, prefix, long_runs }
    }

    /// The rows that have been started.
    pub fn rows(&self) -> u64 {
        self.y + u64::from(self.x + self.word.filled + self.soup.cells() > 0)
    }

    /// Reads a line, and says whether it ends the pattern.
    pub fn decode(&mut self, lines: &Lines, builder: &mut PatternBuilder) -> Result<bool> {
        let line = lines.line();
        let mut rest = line;
        if let (Some(prefix), Some((&letter, tail))) = (self.prefix.take(), rest.split_first()) {
            self.take(prefix, &[letter], lines, builder)?;
            rest = tail;
        }
        dispatch!(simd::level(), simd => loop {
            if (self.word.count, self.higher_used) == (0, 0) {
                rest = &rest[self.soup.read(simd, line, line.len() - rest.len())..];
                if rest.is_empty() {
                    return Ok(false);
                } else if self.soup.cells() > 0 {
                    self.take_soup(lines, builder)?;
                    continue;
                }
            }
            rest = &rest[self.fill_word(rest)..];
            let Some((&byte, tail)) = rest.split_first() else { return Ok(false) };
            if byte == b'!' {
                return Ok(true);
            }
            rest = &tail[self.take(byte, tail, lines, builder)?..];
        })
    }

    /// Paints the word, and the soup that follows it.
    fn take_soup(&mut self, lines: &Lines, builder: &mut PatternBuilder) -> Result<()> {
        self.flush(lines, builder)?;
        let (x, y) = (self.origin.0 + self.x as i64, self.origin.1 + self.y as i64);
        self.x += self.soup.cells();
        builder.paint_row(x, y, self.soup.take())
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

    /// Takes any byte, and returns how many of the `tail` belong to it.
    #[inline(always)]
    fn take(
        &mut self,
        byte: u8,
        tail: &[u8],
        lines: &Lines,
        builder: &mut PatternBuilder,
    ) -> Result<usize> {
        let (class, run) = (self.classes[usize::from(byte)], self.word.count.max(1));
        let mut taken = 0;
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
                self.take_run(run, u8::from(class.is_live != 0), lines, builder)?
            }
            // Old files mark some live cells so.
            b'x'..=b'z'
                if builder.rule.states() == 2
                    && !tail.first().is_some_and(u8::is_ascii_uppercase) =>
            {
                self.take_run(run, 1, lines, builder)?
            }
            b'p'..=b'y' if tail.is_empty() && builder.rule.states() > 2 => self.prefix = Some(byte),
            _ => {
                let Some((state, length)) =
                    states::parse(&[byte, tail.first().copied().unwrap_or(0)])
                else {
                    let letters = if builder.rule.states() > 2 {
                        "a state's letter, `.`"
                    } else {
                        "`b`, `o`"
                    };
                    let found = quoted([&[byte], tail].concat());
                    return Err(lines
                        .fault(format!("expected a count, {letters}, `$` or `!`, found {found}")));
                };
                if state == 1 {
                    return Err(lines.fault("the runs mix `B` and `O` with `A`"));
                }
                let state = builder
                    .rule
                    .allow(state, lines.number())
                    .map_err(|cause| lines.fault(cause))?;
                self.take_run(run, state, lines, builder)?;
                taken = length - 1;
            }
        }
        if self.word.count.max(self.x).max(self.y) > REACH as u64 / 2 {
            return Err(
                lines.fault("a run count overflows: a pattern in RLE spans at most 2^60 cells")
            );
        }
        Ok(taken)
    }

    #[inline(always)]
    fn take_run(
        &mut self,
        length: u64,
        state: u8,
        lines: &Lines,
        builder: &mut PatternBuilder,
    ) -> Result<()> {
        if self.word.filled + length >= 64 {
            self.flush(lines, builder)?;
        }
        self.word.count = 0;
        let run = Run { x: self.x, y: self.y, length, state };
        match length {
            ..64 => {
                let bits = low_bits(length as u32) << self.word.filled;
                let bits_of = |plane: usize| bits & u64::from(state >> plane & 1).wrapping_neg();
                self.word.bits |= bits_of(0);
                (1..MAX_PLANES).for_each(|plane| self.higher[plane] |= bits_of(plane));
                self.higher_used |= state & !1;
                self.word.filled += length;
                return Ok(());
            }
            _ if state == 0 => {}
            64..LONG_RUN => self.paint_run(run, lines, builder)?,
            _ => {
                reserve(&mut self.long_runs, 1, builder.control)?;
                self.long_runs.push(run);
            }
        }
        self.x += length;
        Ok(())
    }

    #[inline(always)]
    fn flush(&mut self, lines: &Lines, builder: &mut PatternBuilder) -> Result<()> {
        let PendingWord { bits, filled, .. } = std::mem::take(&mut self.word);
        let (x, y) = (self.origin.0 + self.x as i64, self.origin.1 + self.y as i64);
        self.x += filled;
        for plane in set_bits(std::mem::take(&mut self.higher_used).into()) {
            builder.paint_plane(plane, x, y, std::mem::take(&mut self.higher[plane]), lines)?;
        }
        if bits == 0 { Ok(()) } else { builder.paint(x, y, bits, lines) }
    }

    fn paint_run(
        &self,
        Run { x, y, length, state }: Run,
        lines: &Lines,
        builder: &mut PatternBuilder,
    ) -> Result<()> {
        (0..length).step_by(64).try_for_each(|done| {
            let bits = low_bits((length - done).min(64) as u32);
            builder.paint_state(
                self.origin.0 + (x + done) as i64,
                self.origin.1 + y as i64,
                bits,
                state,
                lines,
            )
        })
    }

    pub fn finish(mut self, lines: &Lines, builder: &mut PatternBuilder) -> Result<()> {
        if self.word.count != 0 {
            return Err(lines.fault("the pattern is cut short: it ends with a count"));
        } else if self.prefix.is_some() {
            return Err(lines.fault("the pattern is cut short: it ends within a state"));
        }
        self.take_soup(lines, builder)?;
        // Each row of leaves needs at least as many as its fullest row of cells.
        let (size, top) = (LEAF_SIZE as i64, self.origin.1 - CENTRE_Y);
        let leaf_row = |run: &Run| (top + run.y as i64).div_euclid(size);
        let leaves = self.long_runs.chunk_by(|a, b| leaf_row(a) == leaf_row(b)).map(|runs| {
            let rows = runs.chunk_by(|a, b| a.y == b.y);
            rows.map(|row| row.iter().map(|run| run.length).sum::<u64>() / size as u64)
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

/// Whether `B` and `O` stand for `b` and `o`, and not for the states 2 and 15.
fn is_in_capitals(line: &[u8], rule: &RuleReader) -> bool {
    let runs = line.split(|&byte| byte == b'!').next().unwrap_or_default();
    let mut letters = runs.iter().filter(|&&byte| byte.is_ascii_alphabetic() || byte == b'.');
    letters.all(|letter| b"BOXY".contains(letter))
        && (runs.contains(&b'O') || !rule.may_be_redefined())
}
