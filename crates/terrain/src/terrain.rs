//! A classified map in its place.

use std::cmp::Reverse;

use gridwright_base::Control;

use crate::bodies::{Bodies, Run};
use crate::{Choice, Class, Classes, Element, Error, Georeference, Rules};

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
    longest: Run,
}

impl Extent {
    fn absorb(&mut self, other: Self) {
        self.cells += other.cells;
        if other.longest.cells() > self.longest.cells() {
            self.longest = other.longest;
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
        let add = |extent: &mut Extent, run: Run| {
            extent.absorb(Extent { cells: run.cells(), longest: run })
        };
        let bodies = Bodies::of(&lakes, self.rules.topology(Element::Water), control)?;
        let mut extents = bodies.measure(add, Extent::absorb)?;
        let rank = |it: &Extent| (Reverse(it.cells), it.longest);
        if most < extents.len() {
            extents.select_nth_unstable_by_key(most, rank);
            extents.truncate(most);
        }
        extents.sort_by_key(rank);
        let affine = self.georeference.affine();
        let lake = |it: Extent| Lake { cells: it.cells, at: affine.point_in(it.longest.middle()) };
        Ok(extents.into_iter().map(lake).collect())
    }
}
