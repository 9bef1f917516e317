//! The eight ways to turn or mirror a figure.

use std::ops::Neg;

/// A turn or a mirror that leaves cell (0, 0) in its place. y grows downward.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symmetry {
    // From the lowest, a variant's bits say: negate x, negate y, and swap them first.
    /// No change.
    #[default]
    Identity,
    /// Left and right change places: (−x, y).
    FlipX,
    /// Top and bottom change places: (x, −y).
    FlipY,
    /// A half turn: (−x, −y).
    Rotate180,
    /// Rows become columns: (y, x).
    Transpose,
    /// A quarter turn clockwise: (−y, x).
    Rotate90,
    /// A quarter turn anticlockwise: (y, −x).
    Rotate270,
    /// The mirror in the other diagonal: (−y, −x).
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        use Symmetry::*;
        [Identity, FlipX, FlipY, Rotate180, Transpose, Rotate90, Rotate270, AntiTranspose]
            .into_iter()
    }

    /// The clockwise turn by a multiple of 90 degrees.
    pub fn rotation(degrees: i64) -> Option<Self> {
        let turns = [Self::Identity, Self::Rotate90, Self::Rotate180, Self::Rotate270];
        (degrees % 90 == 0).then(|| turns[(degrees / 90).rem_euclid(4) as usize])
    }

    pub(crate) fn swaps_axes(self) -> bool {
        self as u8 & 4 != 0
    }

    /// Whether x and y change sign, after any swap.
    pub(crate) fn negates(self) -> [bool; 2] {
        [1, 2].map(|bit| self as u8 & bit != 0)
    }

    pub(crate) fn of_point<T: Neg<Output = T>>(self, (x, y): (T, T)) -> (T, T) {
        let (x, y) = if self.swaps_axes() { (y, x) } else { (x, y) };
        let [negates_x, negates_y] = self.negates();
        (if negates_x { -x } else { x }, if negates_y { -y } else { y })
    }
}
