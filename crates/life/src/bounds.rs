//! Rectangles of any size.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::patch::REACH;

/// A rectangle of cells. x grows to the right and y downward.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: BigUint,
    /// The number of rows.
    pub height: BigUint,
}

impl Bounds {
    /// The rectangle with this top left cell and size.
    pub fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }

    /// The column just past the right edge, and the row just past the bottom.
    pub(crate) fn end(&self) -> (BigInt, BigInt) {
        (&self.x + BigInt::from(self.width.clone()), &self.y + BigInt::from(self.height.clone()))
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(&self, other: &Self) -> Self {
        let (x, y) = ((&self.x).min(&other.x).clone(), (&self.y).min(&other.y).clone());
        let (ours, theirs) = (self.end(), other.end());
        let (width, height) = (ours.0.max(theirs.0) - &x, ours.1.max(theirs.1) - &y);
        Self { x, y, width: width.into_parts().1, height: height.into_parts().1 }
    }

    /// Whether plain 64-bit arithmetic can handle every cell's coordinates.
    pub(crate) fn is_within_reach(&self) -> bool {
        let (right, bottom) = self.end();
        let near = |at: &BigInt| at.to_i64().is_some_and(|at| (-REACH..=REACH).contains(&at));
        [&self.x, &self.y, &right, &bottom].into_iter().all(near)
    }

    /// The top left cell, wrapped round at 64 bits.
    pub(crate) fn wrapped_corner(&self) -> (i64, i64) {
        let wrapped = |at: &BigInt| (at & BigInt::from(u64::MAX)).to_u64().unwrap_or(0) as i64;
        (wrapped(&self.x), wrapped(&self.y))
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}
