//! Maps and classes as rows of letters, as the contest problem has them.

use std::io::{self, Read, Write};

use gridwright_base::Control;
use gridwright_base::words::Words;
use gridwright_grid::BitGrid;
use gridwright_grid::bytes::Lookup;
use gridwright_raster::letters;
pub use gridwright_raster::letters::{ANY, Alphabet, read_row};

use crate::{Class, Classes, Error};

/// `S` for land and `V` for water exactly, as a judge's files have them.
pub const STRICT: Alphabet = Alphabet { ones: *b"SSS", zeros: *b"VVV", described: "`S` or `V`" };

/// `S` and `V` in either case.
pub const JUDGE: Alphabet = Alphabet { ones: *b"Sss", zeros: *b"Vvv", ..STRICT };

/// Reads a map, with its land as the set cells.
pub fn read(text: impl Read, alphabet: Alphabet, control: &Control) -> Result<BitGrid, Error> {
    Ok(letters::read(Words::new(text), alphabet, control)?)
}

/// Writes a map as lines of `S` and `V`.
pub fn write_land(land: &BitGrid, out: &mut dyn Write) -> io::Result<()> {
    letters::write(land.shape(), &Lookup::new([land], b"VS"), out)
}

/// Writes classes as lines of their [letters](Class::letter), with `-` for no data.
pub fn write_classes(classes: &Classes, out: &mut dyn Write) -> io::Result<()> {
    letters::write(classes.shape(), &classes.as_bytes(|it| it.map_or(b'-', Class::letter)), out)
}
