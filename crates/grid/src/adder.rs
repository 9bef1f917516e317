//! Bit-sliced counting: one gate adds the same digit of hundreds of cells at once.
//!
//! ```text
//! a      0 1 1 1
//! b      0 0 1 1
//! c      0 0 0 1
//! ones   0 1 0 1
//! twos   0 0 1 1
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A word or a vector, seen as independent bits.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T> Bits for T where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>
{
}

/// A count from 0 to 3 in every bit position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sum<B> {
    /// The low digit.
    pub ones: B,
    /// The high digit.
    pub twos: B,
}

/// Counts two bits in every position.
#[inline(always)]
pub fn add2<B: Bits>(a: B, b: B) -> Sum<B> {
    Sum { ones: a ^ b, twos: a & b }
}

/// Counts three bits in every position.
///
/// ```
/// use gridwright_grid::adder::{Sum, add3};
///
/// assert_eq!(add3(0b0111, 0b0011, 0b0001), Sum { ones: 0b0101, twos: 0b0011 });
/// ```
#[inline(always)]
pub fn add3<B: Bits>(a: B, b: B, c: B) -> Sum<B> {
    let pair = add2(a, b);
    Sum { ones: pair.ones ^ c, twos: pair.twos | (pair.ones & c) }
}
