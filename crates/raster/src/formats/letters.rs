//! Two-valued rasters as rows of letters, with any white space between the rows.

use std::io::{self, Write};

use gridwright_base::Control;
use gridwright_base::text::TextError;
use gridwright_base::words::{Word, Words};
use gridwright_grid::bytes::pack;
use gridwright_grid::{BitGrid, Shape, Stacker};

use crate::decoder::Decoder;
use crate::pixels::Pixels;
use crate::sample::Encoding;
use crate::{Category, Cells, Error, Raster, Sample, SampleType, check_shape};

/// The letters that stand for 1 and for 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Alphabet {
    /// Those of a set cell. A letter may be repeated.
    pub ones: [u8; 3],
    /// Those of a clear cell.
    pub zeros: [u8; 3],
    /// What a message says is expected.
    pub described: &'static str,
}

/// `S` or `#` for 1 and `V` or `.` for 0, in either case.
pub const ANY: Alphabet = Alphabet {
    ones: *b"Ss#",
    zeros: *b"Vv.",
    described: "`S` or `#` for land, or `V` or `.` for water",
};

const DIGITS: Alphabet = Alphabet { ones: *b"111", zeros: *b"000", described: "`0` or `1`" };

pub(crate) fn open(mut words: Words, control: &Control) -> Result<Raster<'static>, Error> {
    let is_numeric = |word: Word| {
        b"01\"".contains(&word.bytes[0])
            || word.bytes.iter().any(is_separator)
                && ![ANY.ones, ANY.zeros].as_flattened().contains(&word.bytes[0])
    };
    let has_digits = words.peek()?.is_some_and(is_numeric);
    let bits = if has_digits { read_digits(words, control) } else { read(words, ANY, control) }?;
    let pixels = Pixels::plain(Encoding::Unsigned, 8);
    let mut raster = Raster::new(bits.shape(), pixels, Decoder::Bits(bits))?;
    if !has_digits {
        raster.bands[0].categories = vec![Category::new(0, "water"), Category::new(1, "land")];
    }
    Ok(raster)
}

/// Adds a row to a grid, which must be as wide.
pub fn read_row(row: Word, alphabet: Alphabet, grid: &mut Stacker) -> Result<(), TextError> {
    let (width, letters) = (grid.shape().width, row.bytes.len());
    let packed = |words: &mut [u64]| {
        let stray = |index| row.stray(index, alphabet.described);
        pack(row.bytes, alphabet.ones, alphabet.zeros, words).map_err(stray)
    };
    if letters == width {
        return packed(grid.next_row());
    }
    // A stray character is the likelier cause of a wrong length.
    packed(&mut vec![0; Shape { width: letters, height: 1 }.across()])?;
    Err(row.error(format!("expected a row of {width} letters, found one of {letters}")))
}

/// Reads a grid in which each word is a row.
pub fn read(mut words: Words, alphabet: Alphabet, control: &Control) -> Result<BitGrid, Error> {
    let first = words.peek()?.ok_or_else(|| TextError::at(1, "the map is empty"))?;
    let (mut grid, first_line) = (Stacker::new(first.bytes.len()), first.line);
    let (mut line, mut has_shared_line) = (0, false);
    while let Some(row) = words.read()? {
        push_row(row, alphabet, &mut grid, control)?;
        has_shared_line |= std::mem::replace(&mut line, row.line) == row.line;
        if row.bytes.len() == 1 && has_shared_line && line != first_line {
            let cause = "white space separates rows, so it cannot stand between a row's letters";
            return Err(row.error(cause).into());
        }
    }
    Ok(grid.finish())
}

/// Digits may also come as a table of numbers, with spaces, commas or semicolons between them. Then
/// each line is a row.
fn read_digits(mut words: Words, control: &Control) -> Result<BitGrid, Error> {
    if words.peek()?.is_some_and(|word| matches!(word.bytes, [b'0' | b'1', b'0'..=b'9', ..])) {
        return read(words, DIGITS, control);
    }
    let (mut grid, mut digits) = (None, Vec::new());
    while let Some(word) = words.read()? {
        let line = word.line;
        for cell in word.bytes.split(is_separator).filter(|cell| !cell.is_empty()) {
            match fast_float2::parse(unquoted(cell)) {
                Ok(0.0) => digits.push(b'0'),
                Ok(1.0_f64) => digits.push(b'1'),
                _ => return Err(Word { bytes: cell, line }.unexpected(DIGITS.described).into()),
            }
        }
        control.checkpoint()?;
        if !digits.is_empty() && words.peek()?.is_none_or(|next| next.line != line) {
            let grid = grid.get_or_insert_with(|| Stacker::new(digits.len()));
            push_row(Word { bytes: &digits, line }, DIGITS, grid, control)?;
            digits.clear();
        }
    }
    Ok(grid.ok_or_else(|| TextError::at(1, "the map is empty"))?.finish())
}

fn is_separator(byte: &u8) -> bool {
    b",;".contains(byte)
}

fn unquoted(cell: &[u8]) -> &[u8] {
    if let [b'"', inside @ .., b'"'] = cell { inside } else { cell }
}

fn push_row(
    row: Word,
    alphabet: Alphabet,
    grid: &mut Stacker,
    control: &Control,
) -> Result<(), Error> {
    let shape = Shape { height: grid.shape().height + 1, ..grid.shape() };
    check_shape(shape).map_err(|error| row.error(error.to_string()))?;
    read_row(row, alphabet, grid)?;
    Ok(control.checkpoint()?)
}

/// Writes cells that are bytes, with a line for each row.
pub fn write<C: Cells>(shape: Shape, letters: &C, out: &mut dyn Write) -> io::Result<()> {
    const BUFFER: usize = 1 << 18;
    if C::Sample::TYPE != SampleType::U8 {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "only bytes can be letters"));
    }
    let line = shape.width + 1;
    let lines = (BUFFER / line).clamp(1, shape.height);
    let mut text = vec![b'\n'; lines * line];
    for top in (0..shape.height).step_by(lines) {
        let rows = top..shape.height.min(top + lines);
        let text = &mut text[..rows.len() * line];
        letters.fill(0..shape.width, rows, bytemuck::cast_slice_mut(text), line);
        out.write_all(text)?;
    }
    Ok(())
}
