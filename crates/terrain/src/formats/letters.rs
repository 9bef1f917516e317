//! Maps as rows of letters, with any white space between the rows.

use std::io::{self, Read, Write};

use gridwright_base::Control;
use gridwright_base::text::TextError;
use gridwright_base::words::{Word, Words};
use gridwright_grid::bytes::{Lookup, pack};
use gridwright_grid::{BitGrid, Shape, Stacker};

use crate::{Class, Classes, Error, limits};

/// The letters that stand for land and for water.
#[derive(Debug, Clone, Copy)]
pub struct Alphabet {
    land: [u8; 3],
    water: [u8; 3],
    described: &'static str,
}

/// `S` and `V` exactly, as a judge's files have them.
pub const STRICT: Alphabet = Alphabet { land: *b"SSS", water: *b"VVV", described: "`S` or `V`" };

/// `S` and `V` in either case.
pub const JUDGE: Alphabet = Alphabet { land: *b"Sss", water: *b"Vvv", ..STRICT };

/// `S` or `#` for land and `V` or `.` for water, in either case.
pub const ANY: Alphabet = Alphabet {
    land: *b"Ss#",
    water: *b"Vv.",
    described: "`S` or `#` for land, or `V` or `.` for water",
};

/// Adds a row to a map, which must be as wide.
pub fn read_row(row: Word, alphabet: Alphabet, map: &mut Stacker) -> Result<(), TextError> {
    let (width, letters) = (map.shape().width, row.bytes.len());
    let packed = |words: &mut [u64]| {
        let stray = |index| row.stray(index, alphabet.described);
        pack(row.bytes, alphabet.land, alphabet.water, words).map_err(stray)
    };
    if letters == width {
        return packed(map.next_row());
    }
    // A stray character is the likelier cause of a wrong length.
    packed(&mut vec![0; Shape { width: letters, height: 1 }.across()])?;
    Err(row.error(format!("expected a row of {width} letters, found one of {letters}")))
}

/// Reads a map, with its land as the set cells.
pub fn read(text: impl Read, alphabet: Alphabet, control: &Control) -> Result<BitGrid, Error> {
    read_words(Words::new(text), alphabet, control)
}

pub(super) fn read_words(
    mut words: Words,
    alphabet: Alphabet,
    control: &Control,
) -> Result<BitGrid, Error> {
    let first = words.peek()?.ok_or_else(|| TextError::at(1, "the map is empty"))?;
    let (mut map, first_line) = (Stacker::new(first.bytes.len()), first.line);
    let (mut line, mut has_shared_line) = (0, false);
    while let Some(row) = words.read()? {
        let shape = Shape { height: map.shape().height + 1, ..map.shape() };
        limits::check_shape(shape).map_err(|cause| row.error(cause))?;
        read_row(row, alphabet, &mut map)?;
        has_shared_line |= std::mem::replace(&mut line, row.line) == row.line;
        if shape.width == 1 && has_shared_line && line != first_line {
            let cause = "white space separates rows, so it cannot stand between a row's letters";
            return Err(row.error(cause).into());
        }
        limits::ensure_room(map.bytes(), control)?;
        control.checkpoint()?;
    }
    Ok(map.finish())
}

/// Writes a map as lines of `S` and `V`.
pub fn write_land(land: &BitGrid, out: &mut dyn Write) -> io::Result<()> {
    write_lines(Lookup::new([land], b"VS"), land.shape(), out)
}

/// Writes classes as lines of their [letters](Class::letter), with `-` for no data.
pub fn write_classes(classes: &Classes, out: &mut dyn Write) -> io::Result<()> {
    write_lines(classes.as_bytes(|class| class.map_or(b'-', Class::letter)), classes.shape(), out)
}

pub(super) fn write_lines<const N: usize>(
    letters: Lookup<N>,
    shape: Shape,
    out: &mut dyn Write,
) -> io::Result<()> {
    const BUFFER: usize = 1 << 18;
    let line = shape.width + 1;
    let lines = (BUFFER / line).clamp(1, shape.height);
    let mut text = vec![b'\n'; lines * line];
    for top in (0..shape.height).step_by(lines) {
        let rows = top..shape.height.min(top + lines);
        let text = &mut text[..rows.len() * line];
        letters.spread(0..shape.width, rows, text, line);
        out.write_all(text)?;
    }
    Ok(())
}
