//! PBM, PGM and PPM pictures, plain or raw.

use std::io::{self, BufRead, ErrorKind, Read};

use gridwright_base::Control;
use gridwright_base::text::{TextError, quoted};
use gridwright_base::words::{Word, Words};
use gridwright_grid::Shape;

use super::from_big_endian;
use crate::scan::{Canvas, Encoding, Meaning, Pixels, Scan};
use crate::{Error, Map, Options};

pub fn read(bytes: &mut dyn BufRead, options: &Options, control: &Control) -> Result<Map, Error> {
    let mut header = Header { bytes, line: 1, ended_in_return: false };
    let kind = header.word()?[1] - b'1';
    let (is_plain, is_bitmap, channels) =
        (kind < 3, kind.is_multiple_of(3), if kind % 3 == 2 { 3 } else { 1 });
    let width = header.number("the width", i64::MAX)?;
    let shape = Shape { width, height: header.number("the height", i64::MAX)? };
    let white = if is_bitmap { 1 } else { header.number("the greatest value", u16::MAX.into())? };

    let meaning = match channels {
        3 => Meaning::Colors,
        _ if is_bitmap => Meaning::Palette(vec![[255; 3], [0; 3]]),
        _ => Meaning::Grey { white: white as f64 },
    };
    let bits = if white > 255 {
        16
    } else if is_bitmap && !is_plain {
        1
    } else {
        8
    };
    let pixels = Pixels { channels, meaning, ..Pixels::plain(Encoding::Unsigned, bits) };
    Scan::new(shape, pixels.clone(), options, control)?.in_order(|canvas| {
        let mut row = vec![0; pixels.row_bytes(width * channels)];
        let Header { bytes, line, ended_in_return } = header;
        if is_plain {
            // The header's line ends come first, so that messages count lines from the top.
            let words = Words::new(io::repeat(b'\n').take(line - 1).chain(bytes));
            return Plain { words, white, is_bitmap, bits }.paint(canvas, shape, row.len());
        }
        if ended_in_return && bytes.fill_buf()?.starts_with(b"\n") {
            bytes.consume(1);
        }
        (0..shape.height).try_for_each(|y| {
            bytes.read_exact(&mut row).map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof => cut_short(y, shape),
                _ => error.into(),
            })?;
            from_big_endian(&mut row, bits);
            canvas.paint_row(y, &row)
        })
    })
}

fn cut_short(y: usize, shape: Shape) -> Error {
    Error::invalid(format!("the file is truncated: it ends in row {} of {}", y + 1, shape.height))
}

/// Raw pixels follow the header's last white space, so it is read a byte at a time.
struct Header<'a> {
    bytes: &'a mut dyn BufRead,
    line: u64,
    ended_in_return: bool,
}

impl Header<'_> {
    fn word(&mut self) -> Result<Vec<u8>, TextError> {
        const LONGEST: usize = 40;
        let (mut word, mut in_comment) = (Vec::new(), false);
        for byte in self.bytes.bytes() {
            let byte = byte?;
            self.line += u64::from(byte == b'\n');
            self.ended_in_return = byte == b'\r';
            in_comment = byte == b'#' || in_comment && !b"\r\n".contains(&byte);
            match byte.is_ascii_whitespace() {
                _ if in_comment => {}
                false if word.len() < LONGEST => word.push(byte),
                _ if !word.is_empty() => return Ok(word),
                _ => {}
            }
        }
        Err(TextError::at(self.line, format!("the header is cut short at {}", quoted(word))))
    }

    fn number(&mut self, what: &str, most: i64) -> Result<usize, TextError> {
        let line = self.line;
        Ok(Word { bytes: &self.word()?, line }.integer(what, 1..=most)? as usize)
    }
}

/// Pixels written as numbers. A bitmap's need no space between them.
struct Plain<'a> {
    words: Words<'a>,
    white: usize,
    is_bitmap: bool,
    bits: usize,
}

impl Plain<'_> {
    fn paint(mut self, canvas: &mut Canvas, shape: Shape, row_bytes: usize) -> Result<(), Error> {
        let (mut waiting, mut y, mut comment_line) = (Vec::new(), 0, 0);
        while let Some(word) = self.words.read()? {
            if word.bytes[0] == b'#' || word.line == comment_line {
                comment_line = word.line;
                continue;
            }
            if self.is_bitmap {
                if let Some(stray) = word.bytes.iter().position(|byte| !b"01".contains(byte)) {
                    return Err(word.stray(stray, "0 or 1").into());
                }
                waiting.extend(word.bytes.iter().map(|digit| digit - b'0'));
            } else {
                let value = word.integer("a pixel's value", 0..=self.white as i64)? as u16;
                waiting.extend(&value.to_be_bytes()[2 - self.bits / 8..]);
            }
            if y * row_bytes + waiting.len() > shape.height * row_bytes {
                let Shape { width, height } = shape;
                return Err(word.error(format!("more than {width} × {height} pixels")).into());
            }
            if waiting.len() >= row_bytes {
                for whole in waiting.chunks_exact_mut(row_bytes) {
                    from_big_endian(whole, self.bits);
                    canvas.paint_row(y, whole)?;
                    y += 1;
                }
                waiting.drain(..waiting.len() / row_bytes * row_bytes);
            }
        }
        if y < shape.height { Err(cut_short(y, shape)) } else { Ok(()) }
    }
}
