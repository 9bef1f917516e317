//! Text as a stream of words, whatever white space lies between them.

mod scan;
mod word;

use std::fmt;
use std::io::{self, ErrorKind, Read};
use std::ops::RangeInclusive;

use self::scan::{
    LONGEST_CHARACTER, ends_line, is_usual_space, short_integer, space_at, visible_prefix,
};
pub use self::word::Word;
use crate::text::{TextError, decoded};

/// The most bytes in a word, which bounds the reader's memory.
pub const LONGEST_WORD: usize = 1 << 26;

const FIRST_READ: usize = 1 << 12;
const FULL_READ: usize = 1 << 16;

/// Reads words from UTF-8 or, by its byte order mark, UTF-16.
///
/// ```
/// use gridwright_base::words::Words;
///
/// let mut words = Words::new("2\r\n\r\n..#  .##".as_bytes());
/// assert_eq!(words.integer("the row count", 1..=50)?, 2);
/// assert_eq!(words.require("a row")?.bytes, b"..#");
/// assert_eq!(words.read()?.map(|word| word.line), Some(3));
/// let fault = words.require("a row").unwrap_err();
/// assert_eq!(fault.to_string(), "line 3: expected a row, found the end of the input");
/// # Ok::<(), gridwright_base::text::TextError>(())
/// ```
pub struct Words<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The unread text is `buffer[start..end]`.
    start: usize,
    end: usize,
    exhausted: bool,
    line: u64,
    last_word_line: u64,
}

impl fmt::Debug for Words<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Words").field("line", &self.line).finish_non_exhaustive()
    }
}

impl<'a> Words<'a> {
    /// The source needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(decoded(source)),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            exhausted: false,
            line: 1,
            last_word_line: 1,
        }
    }

    /// The line of the last word that was read or peeked at.
    pub fn last_line(&self) -> u64 {
        self.last_word_line
    }

    /// The next word, or `None` at the end of the input.
    #[inline]
    pub fn read(&mut self) -> Result<Option<Word<'_>>, TextError> {
        let length = self.find_word()?;
        Ok((length > 0).then(|| self.take(length)))
    }

    /// The next word, left in place to be read.
    pub fn peek(&mut self) -> Result<Option<Word<'_>>, TextError> {
        let length = self.find_word()?;
        Ok((length > 0).then(|| Word { bytes: &self.unread()[..length], line: self.line }))
    }

    /// The next word, which must be there. Messages call it `what`.
    #[inline]
    pub fn require(&mut self, what: &str) -> Result<Word<'_>, TextError> {
        let line = self.last_word_line;
        self.read()?.ok_or_else(|| {
            TextError::at(line, format!("expected {what}, found the end of the input"))
        })
    }

    /// The next word, which must be a whole number in `range`. Messages call it `what`.
    #[inline(always)]
    pub fn integer(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, TextError> {
        self.skip_usual_spaces();
        if let Some((value, length)) = short_integer(self.unread())
            && range.contains(&value)
        {
            self.take(length);
            return Ok(value);
        }
        self.any_integer(what, range)
    }

    #[inline(never)]
    fn any_integer(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, TextError> {
        self.require(what)?.integer(what, range)
    }

    /// As [`require`](Self::require), for a caller that looks at every byte anyway. `inspect` sees
    /// what seems to be a word of `length` bytes. By accepting them it vouches that they hold no
    /// white space, which saves the search. Returns the word, and whether it was accepted so.
    #[inline]
    pub fn require_inspected(
        &mut self,
        what: &str,
        length: usize,
        inspect: impl FnOnce(&[u8]) -> bool,
    ) -> Result<(Word<'_>, bool), TextError> {
        self.skip_usual_spaces();
        while self.unread().len() <= length && length <= LONGEST_WORD && !self.exhausted {
            self.refill(length + LONGEST_CHARACTER)?;
            self.skip_usual_spaces();
        }
        match self.unread().get(..=length).and_then(<[u8]>::split_last) {
            Some((&after, bytes @ [b'!'..=b'~', ..]))
                if length <= LONGEST_WORD && is_usual_space(after) && inspect(bytes) =>
            {
                Ok((self.take(length), true))
            }
            _ => Ok((self.require(what)?, false)),
        }
    }

    #[inline]
    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    fn take(&mut self, length: usize) -> Word<'_> {
        (self.start, self.last_word_line) = (self.start + length, self.line);
        Word { bytes: &self.buffer[self.start - length..self.start], line: self.line }
    }

    /// Leaves the buffer's last byte, which could be the first half of a CRLF.
    #[inline]
    fn skip_usual_spaces(&mut self) {
        while let &[first, second, ..] = self.unread()
            && is_usual_space(first)
        {
            self.line += u64::from(ends_line(first, Some(second)));
            self.start += 1;
        }
    }

    /// Skips white space, and returns the length of the word that then starts the unread text.
    #[inline]
    fn find_word(&mut self) -> Result<usize, TextError> {
        self.skip_usual_spaces();
        let mut length = 0;
        loop {
            length += visible_prefix(&self.unread()[length..]);
            let rest = &self.unread()[length..];
            if rest.len() < LONGEST_CHARACTER && !self.exhausted {
                self.refill(length + LONGEST_CHARACTER + length.min(FULL_READ))?;
                continue;
            }
            match space_at(rest) {
                Some(width) if length == 0 => {
                    self.line += u64::from(ends_line(rest[0], rest.get(1).copied()));
                    self.start += width;
                }
                // A binary file has long runs of zeros, which need no decoding either.
                None if !rest.is_empty() => {
                    length += rest.iter().take_while(|&&it| it == 0).count().max(1)
                }
                _ => break,
            }
        }
        if length > LONGEST_WORD {
            return Err(self.too_long());
        }
        if length > 0 {
            self.last_word_line = self.line;
        }
        Ok(length)
    }

    #[cold]
    fn too_long(&self) -> TextError {
        let cause = format!("more than {LONGEST_WORD} characters without a space or line end");
        TextError::at(self.line, cause)
    }

    /// Reads towards `wanted` unread bytes, and little more, since the rest must be moved later.
    #[cold]
    fn refill(&mut self, wanted: usize) -> Result<(), TextError> {
        let unread = self.unread().len();
        if unread >= LONGEST_WORD + LONGEST_CHARACTER {
            return Err(self.too_long());
        }
        let is_short = self.end < FIRST_READ && self.buffer.len() <= FIRST_READ;
        let usual = if is_short { FIRST_READ } else { FULL_READ };
        // The buffer grows with the text that has come, and not on a header's say-so.
        let earned = self.buffer.len().max(2 * unread);
        let end = wanted.min(earned).clamp(usual, LONGEST_WORD + LONGEST_CHARACTER);
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
        }
        self.buffer.reserve_exact(end.saturating_sub(self.buffer.len()));
        self.buffer.resize(end.max(self.buffer.len()), 0);
        (self.start, self.end) = (0, unread);
        let count = read_some(&mut self.source, &mut self.buffer[unread..end])?;
        self.end += count;
        self.exhausted = count == 0;
        Ok(())
    }
}

fn read_some(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}
