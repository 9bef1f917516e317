//! A pattern file as numbered lines, whatever its compression, encoding, line ends and markup.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;
use gridwright_base::Control;
use gridwright_base::text::{TextError, decoded, quoted};

use super::markup::{self, FENCE};
use crate::Error;
use crate::error::Result;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const MAX_LINE: usize = 1 << 28;

pub struct Lines<'a> {
    text: BufReader<Box<dyn Read + 'a>>,
    control: &'a Control,
    line: Vec<u8>,
    number: u64,
    /// The last line ended in CR, so an LF now is part of that end.
    after_return: bool,
    again: bool,
    /// What else the last line of the text came to.
    pieces: VecDeque<Vec<u8>>,
    is_fenced: bool,
    /// Whether the buffer may have markup, and whether any did that the line came from. Asking for
    /// each short line would slow a large file down.
    buffer_has_markup: bool,
    line_has_markup: bool,
}

impl<'a> Lines<'a> {
    pub fn new(mut bytes: impl Read + 'a, control: &'a Control) -> io::Result<Self> {
        let mut start = Vec::new();
        bytes.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
        let (gzipped, bytes) = (start == GZIP_MAGIC, io::Cursor::new(start).chain(bytes));
        let text: Box<dyn Read> = if gzipped {
            Box::new(decoded(Gunzip(Some(GzDecoder::new(BufReader::with_capacity(
                1 << 15,
                bytes,
            ))))))
        } else {
            Box::new(decoded(bytes))
        };
        let text = BufReader::with_capacity(1 << 16, text);
        let (line, number, after_return, again, pieces, is_fenced) = Default::default();
        Ok(Self {
            text,
            control,
            line,
            number,
            after_return,
            again,
            pieces,
            is_fenced,
            buffer_has_markup: false,
            line_has_markup: false,
        })
    }

    /// Moves to the next line, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.again) {
            return Ok(true);
        }
        if self.pieces.is_empty() {
            if !self.read_line()? {
                return Ok(false);
            } else if !self.line_has_markup || !markup::may_have_markup(&self.line) {
                return Ok(true);
            }
            self.control.ensure_memory(3 * self.line.len() as u64)?;
            self.pieces = markup::tidy(&self.line, self.is_fenced).into();
        }
        self.line = self.pieces.pop_front().unwrap_or_default();
        self.is_fenced ^= self.line == FENCE;
        Ok(true)
    }

    fn read_line(&mut self) -> Result<bool> {
        self.control.checkpoint()?;
        self.line.clear();
        self.line_has_markup = false;
        loop {
            let is_refilled = self.text.buffer().is_empty();
            let buffer = self.text.fill_buf().map_err(|error| damaged(error, self.number + 1))?;
            if is_refilled {
                self.buffer_has_markup = markup::may_have_markup(buffer);
            }
            self.line_has_markup |= self.buffer_has_markup;
            if std::mem::take(&mut self.after_return) && buffer.first() == Some(&b'\n') {
                self.text.consume(1);
                continue;
            }
            if buffer.is_empty() {
                self.number += u64::from(!self.line.is_empty());
                return Ok(!self.line.is_empty());
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.unwrap_or(buffer.len());
            self.line.extend_from_slice(&buffer[..taken]);
            self.after_return = buffer.get(taken) == Some(&b'\r');
            self.text.consume(taken + usize::from(end.is_some()));
            if end.is_some() {
                self.number += 1;
                return Ok(true);
            } else if self.line.len() > MAX_LINE {
                return Err(TextError::at(self.number + 1, "a line is at most 256 MiB").into());
            }
            self.control.ensure_memory(self.line.len() as u64)?;
        }
    }

    /// Has the next [`advance`](Self::advance) stay on this line.
    pub fn put_back(&mut self) {
        self.again = true;
    }

    /// Has the next [`advance`](Self::advance) give this [`line`](Self::line) from `start` on.
    pub fn resume_at(&mut self, start: usize) {
        (self.line, self.again) = (self.line()[start..].into(), true);
    }

    /// Whether the line lies between tags or fences that mark code.
    pub fn is_fenced(&self) -> bool {
        self.is_fenced
    }

    /// The line without the white space around it.
    pub fn line(&self) -> &[u8] {
        self.untrimmed().trim_ascii()
    }

    pub fn untrimmed(&self) -> &[u8] {
        // DOS ended its text files with Ctrl-Z.
        self.line.strip_suffix(b"\x1a").unwrap_or(&self.line)
    }

    pub fn number(&self) -> u64 {
        self.number.max(1)
    }

    pub fn fault(&self, cause: impl Into<String>) -> Error {
        TextError::at(self.number(), cause).into()
    }

    /// A fault that repeats the line.
    pub fn expected(&self, what: &str) -> Error {
        self.fault(format!("expected {what}, found {}", quoted(self.line())))
    }
}

/// Every member of a gzip file. Like `gzip`, it passes over any padding after the last.
struct Gunzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_next = member.get_mut().fill_buf()?.first() == GZIP_MAGIC.first();
            self.0 =
                self.0.take().filter(|_| has_next).map(|last| GzDecoder::new(last.into_inner()));
        }
        Ok(0)
    }
}

fn damaged(error: io::Error, line: u64) -> TextError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => TextError::at(line, "the compressed file is cut short"),
        _ => error.into(),
    }
}
