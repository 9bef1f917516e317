//! A classified map in its place.

use std::cmp::Reverse;

use gridwright_base::Control;
use gridwright_grid::{BitGrid, TILE_SIZE, Tile};
use gridwright_raster::{Georeference, Metric, Point};

use crate::components::{Components, Run};
use crate::{Choice, Class, Classes, Element, Error, Rules, limits};

/// The classes of a [`Map`](crate::Map), with its place and the choices that led to them.
#[derive(Debug, Clone, PartialEq)]
pub struct Terrain {
    pub(crate) classes: Classes,
    pub(crate) rules: Rules,
    pub(crate) georeference: Georeference,
    /// The width, less any last column that repeats the first.
    pub(crate) period: usize,
    pub(crate) choices: Vec<Choice>,
}

/// A lake's size, and a point in it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lake {
    /// How many cells it has.
    pub cells: u64,
    /// In the map's coordinates, as [`ocean_at`](crate::ClassifyOptions::ocean_at) takes them.
    pub at: Point,
}

impl Lake {
    /// How many of the largest a summary shows.
    pub const SHOWN: usize = 5;
}

#[derive(Clone, Default)]
struct Extent {
    cells: u64,
    longest: Run,
}

impl Extent {
    fn add(&mut self, run: Run) {
        self.absorb(Self { cells: run.cells(), longest: run });
    }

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

    /// Where the map lies.
    pub fn georeference(&self) -> &Georeference {
        &self.georeference
    }

    /// The true size of each cell.
    pub fn metric(&self) -> Metric {
        Metric::of(&self.georeference, self.classes.shape())
    }

    /// The cells that no size includes, if there are any: no data, and a last column that repeats
    /// the first.
    pub fn uncounted(&self) -> Option<BitGrid> {
        let (shape, nodata) = (self.classes.shape(), self.classes.nodata());
        if self.period == shape.width {
            return nodata.cloned();
        }
        Some(BitGrid::from_strips(shape, |strip| {
            let mut tiles =
                nodata.map_or(vec![Tile::Empty; shape.across()], |it| it.strip(strip).into());
            let (last, inside) =
                (self.period / TILE_SIZE, shape.inside(self.period / TILE_SIZE, strip));
            let row = |y: usize| tiles[last].rows()[y] | inside[y] & 1 << (self.period % TILE_SIZE);
            tiles[last] = Tile::new(&std::array::from_fn(row));
            tiles
        }))
    }

    /// Each choice that was made, by an option or by default.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The `most` lakes with the most cells, largest first. A sea whose strait is narrower than a
    /// cell is among them.
    pub fn largest_lakes(&self, most: usize, control: &Control) -> Result<Vec<Lake>, Error> {
        limits::ensure_grids(1, &self.classes.land, control)?;
        let lakes = self.classes.acting_as(&[Class::Lake]);
        let bodies = Components::of(&lakes, self.rules.topology(Element::Water), control)?;
        self.largest_of(&bodies, self.uncounted().as_ref(), most)
    }

    /// The ocean with its bays, and the no data that acts as part of it.
    pub(crate) fn sea(&self, control: &Control) -> Result<BitGrid, Error> {
        limits::ensure_grids(1, &self.classes.land, control)?;
        Ok(self.classes.acting_as(&[Class::Ocean, Class::Bay]))
    }

    /// The `most` largest of some bodies of water.
    pub(crate) fn largest_of(
        &self,
        bodies: &Components,
        uncounted: Option<&BitGrid>,
        most: usize,
    ) -> Result<Vec<Lake>, Error> {
        let add = |extent: &mut Extent, run: Run| match uncounted {
            None => extent.add(run),
            Some(uncounted) => run.without(uncounted, &mut |part| extent.add(part)),
        };
        let mut extents = bodies.measure(add, Extent::absorb)?;
        extents.retain(|extent| extent.cells > 0);
        let rank = |it: &Extent| (Reverse(it.cells), it.longest);
        if most < extents.len() {
            extents.select_nth_unstable_by_key(most, rank);
            extents.truncate(most);
        }
        extents.sort_by_key(rank);
        let affine = self.georeference.affine();
        let lake = |Extent { cells, longest }| {
            let (column, row) = longest.middle();
            Lake { cells, at: affine.point_in(column, row) }
        };
        Ok(extents.into_iter().map(lake).collect())
    }
}
