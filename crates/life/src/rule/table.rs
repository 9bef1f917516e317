//! A rule as a truth table: one bit for each of the 512 ways to fill a 3×3 square.
//!
//! A square's index is the sum of its live cells' weights, as in Golly's `MAP` rules:
//!
//! ```text
//! 256 128  64
//!  32  16   8
//!   4   2   1
//! ```

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::Symmetry;

/// A 3×3 square of cells. In octal, each digit is a row.
pub type Square = u16;

pub const CENTRE: Square = 0o020;
pub const MOORE: Square = 0o757;
pub const HEXAGONAL: Square = 0o653;
pub const VON_NEUMANN: Square = 0o252;
pub const FULL: Square = 0o777;

impl Symmetry {
    pub(crate) fn of_square(self, square: Square) -> Square {
        let live = (0..9).filter(|bit| square >> bit & 1 == 1);
        let moved = live.map(|bit| self.of_point((bit % 3 - 1, bit / 3 - 1)));
        moved.map(|(x, y)| 1 << (3 * y + x + 4)).sum()
    }
}

/// A set of squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

impl Table {
    pub const NONE: Self = Self([0; 8]);
    pub const CONWAY: Self = {
        let (mut words, mut square) = ([0; 8], 0);
        while square <= FULL {
            let around = (square & MOORE).count_ones();
            let lives = around == 3 || (around == 2 && square & CENTRE != 0);
            words[square as usize / 64] |= (lives as u64) << (square % 64);
            square += 1;
        }
        Self(words)
    };

    pub fn from_fn(mut holds: impl FnMut(Square) -> bool) -> Self {
        let mut word = |high| (0..64).map(|low| u64::from(holds(64 * high + low)) << low).sum();
        Self(array::from_fn(|high| word(high as Square)))
    }

    pub fn holds(&self, square: Square) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether `self` and `other` say the same about every square of `among`.
    pub fn agrees(&self, other: &Self, among: &Self) -> bool {
        (0..8).all(|word| (self.0[word] ^ other.0[word]) & among.0[word] == 0)
    }

    pub fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        (0..=FULL).all(|square| self.holds(square) == self.holds(symmetry.of_square(square)))
    }

    /// Whether turning or mirroring a square never matters.
    pub fn is_isotropic(&self) -> bool {
        // One mirror and the transpose make all eight.
        self.has_symmetry(Symmetry::FlipX) && self.has_symmetry(Symmetry::Transpose)
    }

    /// Whether only the centre and the number of live cells among `neighbours` matter.
    pub fn is_totalistic(&self, neighbours: Square) -> bool {
        let mut seen = [[None; 9]; 2];
        (0..=FULL).all(|square| {
            let count = (square & neighbours).count_ones() as usize;
            let first = &mut seen[usize::from(square & CENTRE != 0)][count];
            *first.get_or_insert(self.holds(square)) == self.holds(square)
        })
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Table {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Table {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}
