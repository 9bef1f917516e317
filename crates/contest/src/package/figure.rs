//! The Tetris statement's figure, drawn from the pieces that the solver plays.

use std::io;

use gridwright_picture::Picture;
use gridwright_picture::color::{BLUE, Color, INK};
use gridwright_tetris::Piece;

const WHITE: Color = [255; 3];
const CELL: usize = 50;
const GROUT: usize = 4;
/// Cells from one piece to the next.
const PITCH: usize = 5;
/// Pixels to each dot of a digit.
const DOT: usize = 8;

const DIGITS: [&[u8; 27]; 5] = [
    b".#. ### ### #.# ### ### ###",
    b"##. ..# ..# #.# #.. #.. ..#",
    b".#. ### .## ### ### ### .#.",
    b".#. #.. ..# ..# ..# #.# .#.",
    b"### ### ### ..# ### ### .#.",
];

/// A PNG of the seven pieces, each over its number.
pub fn pieces() -> io::Result<Vec<u8>> {
    let pixel = |x: usize, y: usize| {
        let index = x / (PITCH * CELL);
        let piece = Piece::ALL[index].rotations()[0];
        // From the left of a thing `width` pixels wide that is centred in the piece's slot.
        let centred = |width: usize| (x % (PITCH * CELL)).checked_sub((PITCH * CELL - width) / 2);
        if let Some(y) = y.checked_sub(5 * CELL / 2) {
            let dot = centred(3 * DOT).map(|x| x / DOT).filter(|&x| x < 3);
            return 2 * u8::from(dot.is_some_and(|x| DIGITS[y / DOT][4 * index + x] == b'#'));
        }
        u8::from(centred(piece.width() * CELL).is_some_and(|x| {
            let is_block = y < 2 * CELL && piece.cells().contains(&(x / CELL, 1 - y / CELL));
            is_block && (x % CELL).min(y % CELL) >= GROUT
        }))
    };
    let mut png = Vec::new();
    let picture = Picture::from_fn(7 * PITCH * CELL, 5 * CELL / 2 + 5 * DOT, pixel);
    picture.write_png(&mut png, &[WHITE, BLUE, INK])?;
    Ok(png)
}
