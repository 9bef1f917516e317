//! A classified map: three bits for each cell.
//!
//! ```text
//!             ocean  bay  lake  no data  mountain  coast  peninsula
//! land          0     0    0       0        1        1        1
//! marked        0     0    1       1        0        1      either
//! narrow        0     1    0       1        0        0        1
//! ```

use std::ops::Index;

use gridwright_grid::bytes::Lookup;
use gridwright_grid::{BitGrid, Shape};

/// What a cell is. The numbers are those of the output files, where 0 is no data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Open sea.
    Ocean = 1,
    /// Sea that land hems in.
    Bay,
    /// Water that is cut off from the sea.
    Lake,
    /// Land with no water beside it.
    Mountain,
    /// Land beside water.
    Coast,
    /// Land that water hems in.
    Peninsula,
}

use Class::{Bay, Coast, Lake, Mountain, Ocean, Peninsula};

impl Class {
    /// In the order of their numbers.
    pub const ALL: [Self; 6] = [Ocean, Bay, Lake, Mountain, Coast, Peninsula];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["ocean", "bay", "lake", "mountain", "coast", "peninsula"][self as usize - 1]
    }

    /// The contest problem's letter.
    pub fn letter(self) -> u8 {
        b"OJEKRP"[self as usize - 1]
    }
}

/// How many cells each class has. Index it by [`Class`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counts([u64; 6]);

impl Index<Class> for Counts {
    type Output = u64;

    fn index(&self, class: Class) -> &u64 {
        &self.0[class as usize - 1]
    }
}

/// The class of every cell of a map.
#[derive(Debug, Clone)]
pub struct Classes {
    pub(crate) land: BitGrid,
    /// Lakes and coasts.
    pub(crate) marked: BitGrid,
    /// Bays and peninsulas.
    pub(crate) narrow: BitGrid,
}

/// The class of each value of the digits land, marked and narrow.
const BY_DIGITS: [Option<Class>; 8] = [
    Some(Ocean),
    Some(Bay),
    Some(Lake),
    None,
    Some(Mountain),
    Some(Peninsula),
    Some(Coast),
    Some(Peninsula),
];

impl Classes {
    /// The map's size.
    pub fn shape(&self) -> Shape {
        self.land.shape()
    }

    /// The class of the cell in column `x` and row `y`, or `None` for no data.
    pub fn get(&self, x: usize, y: usize) -> Option<Class> {
        let digits = Lookup::new(self.digits(), &[0, 1, 2, 3, 4, 5, 6, 7]);
        BY_DIGITS[usize::from(digits.get(x, y))]
    }

    /// How many cells each class has.
    pub fn counts(&self) -> Counts {
        let mut counts = [0; 6];
        for (class, cells) in BY_DIGITS.into_iter().zip(BitGrid::tally(self.digits())) {
            class.inspect(|&class| counts[class as usize - 1] += cells);
        }
        Counts(counts)
    }

    /// The map as bytes, with `byte` of each cell's class.
    pub(crate) fn as_bytes(&self, byte: impl Fn(Option<Class>) -> u8) -> Lookup<'_, 3> {
        Lookup::new(self.digits(), &BY_DIGITS.map(byte))
    }

    fn digits(&self) -> [&BitGrid; 3] {
        [&self.narrow, &self.marked, &self.land]
    }
}
