//! A pattern file as numbered lines, whatever its compression, encoding and line ends.

use std::io::{self, BufRead, BufReader, Read};

use gridwright_base::Control;
use gridwright_base::text::{TextError, decoded, quoted};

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
}

impl<'a> Lines<'a> {
    pub fn new(mut bytes: impl Read + 'a, control: &'a Control) -> io::Result<Self> {
        let mut start = Vec::new();
        bytes.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
        let (gzipped, bytes) = (start == GZIP_MAGIC, io::Cursor::new(start).chain(bytes));
        let text: Box<dyn Read> = if gzipped {
            Box::new(decoded(flate2::read::MultiGzDecoder::new(bytes)))
        } else {
            Box::new(decoded(bytes))
        };
        let text = BufReader::with_capacity(1 << 16, text);
        Ok(Self { text, control, line: Vec::new(), number: 0, after_return: false, again: false })
    }

    /// Moves to the next line, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.again) {
            return Ok(true);
        }
        self.control.checkpoint()?;
        self.line.clear();
        loop {
            let buffer = self.text.fill_buf().map_err(|error| damaged(error, self.number + 1))?;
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

fn damaged(error: io::Error, line: u64) -> TextError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => TextError::at(line, "the compressed file is cut short"),
        _ => error.into(),
    }
}
