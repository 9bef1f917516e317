//! The strict check of an input.
//!
//! The solver's reader checks the statement's bounds and forgives any layout. But a valid case has
//! just one spelling, so writing it out again and comparing bytes checks all the rest.

use std::cell::RefCell;
use std::io::{self, Read};

use gridwright_base::text::{TextError, quoted};
use gridwright_base::words::Words;

use crate::case::{Case, ensure_text};
use crate::error::Error;
use crate::problem::{Problem, with_case};

/// Over three times the largest valid case.
const MAX_CASE_BYTES: usize = 1 << 24;

impl Problem {
    /// Checks an input against the statement's format and bounds, and counts its cases.
    pub fn validate(self, input: impl Read) -> Result<usize, Error> {
        let mut cases = 0;
        with_case!(self, C => read_strictly(input, |_: C| cases += 1))?;
        Ok(cases)
    }
}

/// Hands over each case of a valid input.
fn read_strictly<C: Case>(input: impl Read, mut take: impl FnMut(C)) -> Result<(), TextError> {
    let unchecked = RefCell::default();
    let mut words = Words::new(Recorder { input, bytes: &unchecked });
    let mut layout = Layout { unchecked: &unchecked, start: 0, line: 1 };
    ensure_text(&mut words)?;
    while let Some(case) = C::read(&mut words)? {
        layout.expect(&case.to_string())?;
        take(case);
    }
    if let Some(closing) = C::CLOSING {
        layout.expect(&format!("{closing}\n"))?;
    }
    layout.expect_end()
}

/// Keeps the bytes that pass through it.
struct Recorder<'a, R> {
    input: R,
    bytes: &'a RefCell<Vec<u8>>,
}

impl<R: Read> Read for Recorder<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.borrow_mut();
        if bytes.len() > MAX_CASE_BYTES {
            return Err(io::Error::other("a case is far longer than the statement allows"));
        }
        let count = self.input.read(buffer)?;
        bytes.extend(&buffer[..count]);
        Ok(count)
    }
}

struct Layout<'a> {
    unchecked: &'a RefCell<Vec<u8>>,
    start: usize,
    line: u64,
}

impl Layout<'_> {
    fn expect(&mut self, text: &str) -> Result<(), TextError> {
        let mut bytes = self.unchecked.borrow_mut();
        for line in text.split_inclusive('\n') {
            let found = &bytes[self.start..];
            if !found.starts_with(line.as_bytes()) {
                return Err(TextError::at(self.line, difference(line, found)));
            }
            (self.start, self.line) = (self.start + line.len(), self.line + 1);
        }
        // Dropping the checked bytes after every small case would take quadratic time.
        if self.start > bytes.len() / 2 {
            bytes.drain(..std::mem::take(&mut self.start));
        }
        Ok(())
    }

    fn expect_end(&self) -> Result<(), TextError> {
        match &self.unchecked.borrow()[self.start..] {
            [] => Ok(()),
            found => Err(TextError::at(self.line, difference("", found))),
        }
    }
}

/// Names the first difference between a line and what stands in its place.
fn difference(line: &str, found: &[u8]) -> String {
    let same = line.bytes().zip(found).take_while(|(expected, found)| expected == *found).count();
    let expected = match &line[same..] {
        "" => "the end of the input".into(),
        "\n" => "a line end (LF)".into(),
        rest if rest.starts_with(' ') => "one space".into(),
        rest => quoted(rest.trim_end()),
    };
    let found = match &found[same..] {
        [] => "the end of the input".into(),
        [b'\n', ..] if same == 0 => "a blank line".into(),
        [b'\n', ..] => "a line end".into(),
        [b'\r', ..] => "a carriage return, as in a Windows line end".into(),
        [b' ', ..] => "a space".into(),
        [b'\t', ..] => "a tab".into(),
        [0xef, 0xbb, 0xbf, ..] => "a byte order mark".into(),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "UTF-16 text".into(),
        rest => quoted(rest.split(|&byte| byte == b'\n').next().unwrap_or(rest)),
    };
    format!("expected {expected} in column {}, found {found}", same + 1)
}
