//! Which piece each number means. The statement's figure is lost, so the order can be changed.

use std::fmt;
use std::str::FromStr;

use gridwright_tetris::Piece;

use crate::error::Error;

/// The pieces that the numbers 1 to 7 stand for. It parses from and prints as their letters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PieceOrder([Piece; 7]);

impl PieceOrder {
    pub(crate) fn piece(self, number: usize) -> Piece {
        self.0[number - 1]
    }
}

impl Default for PieceOrder {
    fn default() -> Self {
        Self(Piece::ALL)
    }
}

impl fmt::Display for PieceOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|piece| piece.fmt(f))
    }
}

impl FromStr for PieceOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let letters = text.chars().filter(|&letter| letter != ',' && letter != ' ');
        let pieces: Option<Vec<Piece>> = letters.map(|it| it.to_string().parse().ok()).collect();
        let order = pieces.and_then(|pieces| pieces.try_into().ok()).map(Self);
        order.filter(|order| Piece::ALL.iter().all(|piece| order.0.contains(piece))).ok_or_else(
            || Error::Request(format!("expected each of the letters {} once", Self::default())),
        )
    }
}
