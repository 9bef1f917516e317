//! The seven pieces and their distinct rotations.

use std::str::FromStr;
use std::sync::LazyLock;
use std::{array, fmt};

use gridwright_base::text::quoted;

/// A tetromino, by the letter that it looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the letters are the pictures")]
pub enum Piece {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

/// The upper and the lower row of each piece before it is turned.
#[rustfmt::skip]
const UNTURNED: [[&[u8; 4]; 7]; 2] = [
    [b"....", b"#...", b"..#.", b"##..", b".##.", b".#..", b"##.."],
    [b"####", b"###.", b"###.", b"##..", b"##..", b"###.", b".##."],
];

impl Piece {
    /// In the order of the contest's numbers, 1 to 7.
    pub const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    /// The piece's different shapes, least turned first.
    pub fn rotations(self) -> &'static [Rotation] {
        static ROTATIONS: LazyLock<[Vec<Rotation>; 7]> =
            LazyLock::new(|| Piece::ALL.map(Piece::turn_full_circle));
        &ROTATIONS[self as usize]
    }

    fn turn_full_circle(self) -> Vec<Rotation> {
        let everywhere = (0..4).flat_map(|x| [(x, 0), (x, 1)]);
        let mut blocks = everywhere.filter(|&(x, y)| UNTURNED[1 - y][self as usize][x] == b'#');
        let cells = array::from_fn(|_| blocks.next().expect("a piece has four blocks"));
        let first = Rotation::new(self, 0, cells);
        let next = |last: &Rotation| Some(last.turned()).filter(|next| next.cells != first.cells);
        std::iter::successors(Some(first), next).collect()
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// Text that names no piece.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected a piece (one of I J L O S T Z, or 1 to 7), found {}", quoted(.0))]
pub struct UnknownPiece(String);

impl FromStr for Piece {
    type Err = UnknownPiece;

    /// Reads a letter in either case, or the contest's number.
    fn from_str(text: &str) -> Result<Self, UnknownPiece> {
        let is_named = |piece: &Self| {
            text.eq_ignore_ascii_case(&piece.to_string()) || text.parse() == Ok(*piece as u8 + 1)
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(|| UnknownPiece(text.into()))
    }
}

/// A piece, turned.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rotation {
    piece: Piece,
    degrees: u16,
    cells: [(usize, usize); 4],
    blocks_by_column: [u8; 4],
}

impl Rotation {
    fn new(piece: Piece, degrees: u16, mut cells: [(usize, usize); 4]) -> Self {
        cells.sort_unstable();
        let blocks_by_column =
            array::from_fn(|x| cells.iter().filter(|it| it.0 == x).count() as u8);
        Self { piece, degrees, cells, blocks_by_column }
    }

    fn turned(&self) -> Self {
        Self::new(self.piece, self.degrees + 90, self.cells.map(|(x, y)| (y, self.width() - 1 - x)))
    }

    /// The piece that was turned.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// How far it was turned clockwise. At 0 a piece lies flat, and J, L and T point up.
    pub fn degrees(&self) -> u16 {
        self.degrees
    }

    /// Each block's column and row, counted from the left and from the bottom.
    pub fn cells(&self) -> [(usize, usize); 4] {
        self.cells
    }

    /// How many columns it covers.
    pub fn width(&self) -> usize {
        self.cells[3].0 + 1
    }

    /// How many blocks it has in its column `x`.
    pub fn blocks_in(&self, x: usize) -> usize {
        self.blocks_by_column.get(x).map_or(0, |&blocks| blocks.into())
    }
}
