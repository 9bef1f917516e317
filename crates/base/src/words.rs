//! Text as a stream of words, whatever white space lies between them.
//!
//! Nearly every byte is visible ASCII, which one signed comparison recognises. So the end of a
//! long word is found a block at a time, and only the odd byte out is decoded as a character.

use std::io::{self, ErrorKind, Read};
use std::ops::RangeInclusive;

use crate::text::{TextError, decoded, quoted};

/// The most bytes in a word, which bounds the reader's memory.
pub const LONGEST_WORD: usize = 1 << 26;

const FIRST_READ: usize = 1 << 13;
const USUAL_READ: usize = 1 << 17;
const LONGEST_CHARACTER: usize = 4;

/// A run of characters between white space.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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

impl<'a> Words<'a> {
    /// The source needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(decoded(source)),
            buffer: vec![0; FIRST_READ],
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
        self.start += length;
        Ok(self.word(self.start - length, length))
    }

    /// The next word, left in place to be read.
    pub fn peek(&mut self) -> Result<Option<Word<'_>>, TextError> {
        let length = self.find_word()?;
        Ok(self.word(self.start, length))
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
    #[inline]
    pub fn integer(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, TextError> {
        self.require(what)?.integer(what, range)
    }

    #[inline]
    fn word(&self, start: usize, length: usize) -> Option<Word<'_>> {
        (length > 0).then(|| Word { bytes: &self.buffer[start..start + length], line: self.line })
    }

    /// Skips white space, and returns the length of the word that then starts the unread text.
    #[inline]
    fn find_word(&mut self) -> Result<usize, TextError> {
        let mut length = 0;
        loop {
            length += visible_prefix(&self.buffer[self.start + length..self.end]);
            let rest = &self.buffer[self.start + length..self.end];
            if rest.len() < LONGEST_CHARACTER && !self.exhausted {
                self.refill()?;
                continue;
            }
            match space_at(rest) {
                Some(width) if length == 0 => {
                    self.line += u64::from(ends_line(rest));
                    self.start += width;
                }
                None if !rest.is_empty() => length += 1,
                _ => break,
            }
        }
        if length > 0 {
            self.last_word_line = self.line;
        }
        Ok(length)
    }

    #[cold]
    fn refill(&mut self) -> Result<(), TextError> {
        let (unread, size) = (self.end - self.start, self.buffer.len());
        if unread >= LONGEST_WORD + LONGEST_CHARACTER {
            let cause = format!("more than {LONGEST_WORD} characters without a space or line end");
            return Err(TextError::at(self.line, cause));
        }
        if self.end == size {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, unread);
            let wanted = (4 * unread).clamp(USUAL_READ, LONGEST_WORD + LONGEST_CHARACTER);
            self.buffer.resize(size.max(wanted), 0);
        }
        let count = read_some(&mut self.source, &mut self.buffer[self.end..])?;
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

/// How many bytes at the start of `text` are ASCII above the space.
#[inline]
fn visible_prefix(text: &[u8]) -> usize {
    const BLOCK: usize = 64;
    let visible = |byte: &u8| byte.cast_signed() > b' '.cast_signed();
    if let Some(length) = text.iter().take(16).position(|byte| !visible(byte)) {
        return length;
    }
    // Without an early exit, the test of a block compiles to vector instructions.
    let is_clean = |block: &&[u8; BLOCK]| block.iter().fold(true, |all, byte| all & visible(byte));
    let clean = BLOCK * text.as_chunks().0.iter().take_while(is_clean).count();
    clean + text[clean..].iter().take_while(|byte| visible(byte)).count()
}

/// The width in bytes of the white space character that starts `text`. Web pages bring no-break
/// spaces, and joined files bring byte order marks.
#[inline]
fn space_at(text: &[u8]) -> Option<usize> {
    if matches!(text, [b' ' | b'\n' | b'\r', ..]) {
        return Some(1);
    }
    first_character(text).filter(|&it| it.is_whitespace() || it == '\u{feff}').map(char::len_utf8)
}

#[inline]
fn ends_line(text: &[u8]) -> bool {
    matches!(text, [b'\n' | b'\r', ..]) && !text.starts_with(b"\r\n")
}

fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(LONGEST_CHARACTER)].utf8_chunks().next()?.valid().chars().next()
}
