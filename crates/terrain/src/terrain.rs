//! A classified map in its place.

use std::cmp::Reverse;
use std::ops::Range;

use gridwright_base::Control;

use crate::bodies::Bodies;
use crate::{Choice, Class, Classes, Error, Georeference, Rules};

/// The classes of a [`Map`](crate::Map), with its place and the choices that led to them.
#[derive(Debug, Clone)]
pub struct Terrain {
    pub(crate) classes: Classes,
    pub(crate) rules: Rules,
    pub(crate) georeference: Georeference,
    pub(crate) choices: Vec<Choice>,
}

/// A lake's size, and a point in it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lake {
    /// How many cells it has.
    pub cells: u64,
    /// In the map's coordinates, as [`Options::ocean_at`](crate::Options::ocean_at) takes them.
    pub at: (f64, f64),
}

#[derive(Clone, Default)]
struct Extent {
    cells: u64,
    /// The row and the columns of the longest run.
    widest: (u32, Range<u32>),
}

impl Extent {
    fn absorb(&mut self, other: Self) {
        self.cells += other.cells;
        if other.widest.1.len() > self.widest.1.len() {
            self.widest = other.widest;
        }
    }
}

impl Terrain {
    /// The class of every cell.
    pub fn classes(&self) -> &Classes {
        &self.classes
    }

    /// Each choice that was made, by an option or by default.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The `most` lakes with the most cells, largest first. A sea whose strait is narrower than a
    /// cell is among them.
    pub fn largest_lakes(&self, most: usize, control: &Control) -> Result<Vec<Lake>, Error> {
        let lakes = self.classes.cells_of(&[Class::Lake]);
        let add = |extent: &mut Extent, y, xs: Range<usize>| {
            let widest = (y as u32, xs.start as u32..xs.end as u32);
            extent.absorb(Extent { cells: xs.len() as u64, widest });
        };
        let bodies = Bodies::of(&lakes, self.rules.of_water(), control)?;
        let mut extents = bodies.measure(add, Extent::absorb)?;
        let rank = |it: &Extent| (Reverse(it.cells), it.widest.0, it.widest.1.start);
        if most < extents.len() {
            extents.select_nth_unstable_by_key(most, rank);
            extents.truncate(most);
        }
        extents.sort_by_key(rank);
        let lake = |Extent { cells, widest: (y, xs) }| {
            let x = xs.start.midpoint(xs.end - 1);
            Lake { cells, at: self.georeference.point_in(x as usize, y as usize) }
        };
        Ok(extents.into_iter().map(lake).collect())
    }
}
