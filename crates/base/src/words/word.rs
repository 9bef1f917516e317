//! One word, and the faults that can be found with it.

use std::ops::RangeInclusive;

use super::scan::first_character;
use crate::text::{TextError, quoted};

/// A run of characters between white space.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Word<'a> {
    /// Never empty.
    pub bytes: &'a [u8],
    /// Counted from 1. LF, CRLF and a lone CR each end a line.
    pub line: u64,
}

impl Word<'_> {
    /// A fault on this word's line.
    pub fn error(&self, cause: impl Into<String>) -> TextError {
        TextError::at(self.line, cause)
    }

    /// The fault of a word that is not `what`.
    #[cold]
    pub fn unexpected(&self, what: &str) -> TextError {
        self.error(format!("expected {what}, found {}", quoted(self.bytes)))
    }

    /// The fault of a row whose character at byte `index` is not `what`.
    #[cold]
    pub fn stray(&self, index: usize, what: &str) -> TextError {
        let rest = &self.bytes[index..];
        let found = quoted(&rest[..first_character(rest).map_or(1, char::len_utf8)]);
        self.error(format!("expected {what}, found {found} in column {}", index + 1))
    }

    /// The word as a whole number in `range`. Messages call it `what`.
    #[inline]
    pub fn integer(&self, what: &str, range: RangeInclusive<i64>) -> Result<i64, TextError> {
        let value = atoi_simd::parse::<i64, true, true>(self.bytes).ok();
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            self.unexpected(&format!("{what} (from {} to {})", range.start(), range.end()))
        })
    }
}
