//! PBM, PGM and PPM pictures, plain or raw.

use std::io::{self, BufRead, Cursor, ErrorKind, Read};

use gridwright_base::Control;
use gridwright_base::text::{TextError, quoted};
use gridwright_base::words::{Word, Words};
use gridwright_grid::Shape;

use super::{from_big_endian, read_whole};
use crate::decoder::{Decoder, PixelSink};
use crate::pixels::Pixels;
use crate::sample::Encoding;
use crate::{Error, Photometric, Raster, check_shape};

pub fn open<'a>(bytes: Box<dyn BufRead + 'a>, control: &Control) -> Result<Raster<'a>, Error> {
    let mut header = Header { bytes, line: 1, last: 0, has_crlf: false };
    let kind = header.word()?[1] - b'1';
    let (is_plain, is_bitmap, channels) =
        (kind < 3, kind.is_multiple_of(3), if kind % 3 == 2 { 3 } else { 1 });
    let width = header.number("the width", i64::MAX)?;
    let shape = Shape { width, height: header.number("the height", i64::MAX)? };
    let white = if is_bitmap { 1 } else { header.number("the greatest value", u16::MAX.into())? };

    check_shape(shape)?;

    let photometric = match channels {
        3 => Photometric::Rgb { white: white as u16 },
        _ if is_bitmap => Photometric::Palette(vec![[255; 3], [0; 3]]),
        _ => Photometric::Grey { white: white as u16 },
    };
    let bits = if white > 255 {
        16
    } else if is_bitmap && !is_plain {
        1
    } else {
        8
    };
    let pixels = Pixels { channels, photometric, ..Pixels::plain(Encoding::Unsigned, bits) };
    let row_bytes = pixels.row_bytes(width * channels);
    let decoder = if is_plain {
        // The header's line ends come first, so that messages count lines from the top.
        let words = Words::new(io::repeat(b'\n').take(header.line - 1).chain(header.bytes));
        let plain = Plain { words, white, is_bitmap, bits };
        Decoder::sequential(move |sink| plain.read(sink, shape, row_bytes))
    } else {
        let mut bytes = header.into_raw(row_bytes * shape.height, control)?;
        Decoder::sequential(move |sink| {
            let mut row = vec![0; row_bytes];
            (0..shape.height).try_for_each(|y| {
                bytes.read_exact(&mut row).map_err(|error| match error.kind() {
                    ErrorKind::UnexpectedEof => cut_short(y, shape),
                    _ => error.into(),
                })?;
                from_big_endian(&mut row, bits);
                sink.put_row(y, &row)
            })
        })
    };
    Raster::new(shape, pixels, decoder)
}

fn cut_short(y: usize, shape: Shape) -> Error {
    let cause = format!("it ends in row {} of {}", y + 1, shape.height);
    Error::Truncated { format: "picture", cause }
}

/// Raw pixels follow the header's last white space, so it is read a byte at a time.
struct Header<'a> {
    bytes: Box<dyn BufRead + 'a>,
    line: u64,
    last: u8,
    has_crlf: bool,
}

impl<'a> Header<'a> {
    /// The `length` bytes of raw pixels. A line feed after a last carriage return is either the
    /// header's or the first pixel.
    fn into_raw(
        mut self,
        length: usize,
        control: &Control,
    ) -> Result<Box<dyn BufRead + 'a>, Error> {
        if self.last == b'\r' && self.bytes.fill_buf()?.starts_with(b"\n") {
            if !self.has_crlf {
                let rest = read_whole(self.bytes, control)?;
                let is_pixel = rest.len() == length;
                self.bytes = Box::new(Cursor::new(rest));
                if is_pixel {
                    return Ok(self.bytes);
                }
            }
            self.bytes.consume(1);
        }
        Ok(self.bytes)
    }

    fn word(&mut self) -> Result<Vec<u8>, TextError> {
        const LONGEST: usize = 40;
        let (mut word, mut in_comment) = (Vec::new(), false);
        for byte in self.bytes.by_ref().bytes() {
            let byte = byte?;
            self.line += u64::from(byte == b'\n');
            self.has_crlf |= [std::mem::replace(&mut self.last, byte), byte] == *b"\r\n";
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
    fn read(
        mut self,
        sink: &mut dyn PixelSink,
        shape: Shape,
        row_bytes: usize,
    ) -> Result<(), Error> {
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
                    sink.put_row(y, whole)?;
                    y += 1;
                }
                waiting.drain(..waiting.len() / row_bytes * row_bytes);
            }
        }
        if y < shape.height { Err(cut_short(y, shape)) } else { Ok(()) }
    }
}
