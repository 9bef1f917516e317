//! The block count of each column, which is all that gravity leaves of a board.
//!
//! Rows are added to byte-wide counters, so that a vector holds as many counters as letters. Every
//! 255 rows the bytes spill into wider ones, which a board of the usual height never needs.

use std::ops::Range;

use fearless_simd::dispatch;
use gridwright_base::text::TextError;
use gridwright_base::words::{Word, Words};
use gridwright_grid::simd::level;

/// The most rows that may be added, so that a count fits 32 bits.
pub const MAX_ROWS: usize = 1_000_000_000;

/// A board that is counted as it streams by, in memory proportional to its width.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Columns {
    rows: usize,
    recent: Vec<u8>,
    /// Empty until the first spill.
    earlier: Vec<u32>,
}

impl Columns {
    /// A board of no rows. Panics if it has no columns either.
    pub fn new(width: usize) -> Self {
        assert!(width > 0, "a board has a column");
        Self { rows: 0, recent: vec![0; width], earlier: Vec::new() }
    }

    /// How many columns there are.
    pub fn width(&self) -> usize {
        self.recent.len()
    }

    /// How many rows were added.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many blocks column `x` holds.
    pub fn count(&self, x: usize) -> usize {
        usize::from(self.recent[x]) + self.earlier.get(x).map_or(0, |&count| count as usize)
    }

    /// Reads and counts a row of `.` and `#`. After an error the counts mean nothing.
    pub fn read_row<'a>(&mut self, words: &'a mut Words) -> Result<Word<'a>, TextError> {
        let (what, width) = ("another row of the board", self.width());
        let (row, is_counted) =
            words.require_inspected(what, width, |row| self.add_letters(row))?;
        if !is_counted {
            self.add_row(row)?;
        }
        Ok(row)
    }

    pub(crate) fn add_row(&mut self, row: Word) -> Result<(), TextError> {
        if row.bytes.len() == self.width() && self.add_letters(row.bytes) {
            return Ok(());
        }
        Err(match row.bytes.iter().position(|letter| !b".#".contains(letter)) {
            Some(index) => row.stray(index, "`.` or `#`"),
            None => {
                let (width, found) = (self.width(), row.bytes.len());
                row.error(format!("expected a row of {width} cells, found one of {found}"))
            }
        })
    }

    /// Returns whether every letter was `.` or `#`.
    fn add_letters(&mut self, letters: &[u8]) -> bool {
        if self.rows > 0 && self.rows.is_multiple_of(u8::MAX.into()) {
            self.earlier.resize(self.recent.len(), 0);
            for (earlier, recent) in self.earlier.iter_mut().zip(&mut self.recent) {
                *earlier += u32::from(std::mem::take(recent));
            }
        }
        self.rows += 1;
        dispatch!(level(), _ => count_blocks(&mut self.recent, letters))
    }

    /// The smallest count among `columns`, or `usize::MAX` if there are none.
    pub(crate) fn least(&self, columns: Range<usize>) -> usize {
        if self.earlier.is_empty() && !columns.is_empty() {
            return self.recent[columns].iter().copied().fold(u8::MAX, u8::min).into();
        }
        columns.map(|x| self.count(x)).fold(usize::MAX, usize::min)
    }

    /// The leftmost of the columns with the fewest blocks.
    pub(crate) fn lowest(&self) -> usize {
        // A minimum compiles to vector instructions, and the position of one does not.
        const STRETCH: usize = 1024;
        let stretch = |start| start..self.width().min(start + STRETCH);
        let stretches = (0..self.width()).step_by(STRETCH).map(stretch);
        let lowest = stretches.min_by_key(|columns| self.least(columns.clone()));
        lowest.into_iter().flatten().min_by_key(|&x| self.count(x)).unwrap_or(0)
    }
}

/// Has no branch, so that it compiles to the dispatched level's vector instructions.
#[inline(always)]
fn count_blocks(counts: &mut [u8], letters: &[u8]) -> bool {
    let mut strays = 0;
    for (count, &letter) in counts.iter_mut().zip(letters) {
        let is_block = letter == b'#';
        *count = count.wrapping_add(is_block.into());
        strays |= if is_block { 0 } else { letter ^ b'.' };
    }
    strays == 0
}
