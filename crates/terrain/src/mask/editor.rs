//! The changes that make a mask.
//!
//! The steps come in an order in which none undoes another: passages and dams are drawn, closed seas
//! are connected, all other water is removed, and last the dead ends are filled.

use gridwright_base::Control;
use gridwright_grid::{BitGrid, Shape};
use gridwright_raster::Point;

use super::cells::{Cell, Walker};
use super::channel::{Ground, Relief};
use super::inlets;
use crate::area::significant;
use crate::components::{Components, Run};
use crate::seam::with_width;
use crate::{Class, Element, Error, Lake, Terrain, limits};

/// What to do to an ocean. Points are in the map's coordinates.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MaskOptions {
    /// Points in closed seas, from each of which the cheapest channel is dug to the ocean.
    pub connect: Vec<Point>,
    /// Lines of points that become water.
    pub passages: Vec<Vec<Point>>,
    /// Lines of points that become land, and that no channel crosses.
    pub dams: Vec<Vec<Point>>,
    /// Whether to fill the dead ends that are one cell wide.
    pub fill_inlets: bool,
}

/// What a [`Mask`](super::Mask) changed. The numbers are of cells.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Changes {
    /// Land that passages made water.
    pub opened: u64,
    /// Water that dams made land.
    pub dammed: u64,
    /// One for each point that was connected.
    pub channels: Vec<Channel>,
    /// How many separate bodies of water were removed.
    pub ponds: usize,
    /// All their cells.
    pub pond_cells: u64,
    /// The [largest](Lake::SHOWN) of them.
    pub largest_ponds: Vec<Lake>,
    /// Dead ends that were filled.
    pub filled: u64,
}

/// The land that was dug away to connect a point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Channel {
    /// That point.
    pub from: Point,
    /// There are none if it was in the ocean already.
    pub cells: u64,
    /// Where the channel meets the ocean.
    pub mouth: Option<Point>,
    /// How far its highest cell lay above the sea, if the map has heights.
    pub highest: Option<f64>,
}

/// A mask in the making, without any last column that repeats the first.
pub struct Editor<'a> {
    terrain: &'a Terrain,
    control: &'a Control,
    walker: Walker,
    wet: BitGrid,
    dams: BitGrid,
    /// What was asked for, and so is no dead end.
    kept: BitGrid,
    changes: Changes,
}

impl<'a> Editor<'a> {
    pub fn new(terrain: &'a Terrain, control: &'a Control) -> Result<Self, Error> {
        limits::ensure_grids(3, &terrain.classes.land, control)?;
        let shape = Shape { width: terrain.period, ..terrain.classes.shape() };
        let wet = with_width(
            &terrain.classes.acting_as(&[Class::Ocean, Class::Bay, Class::Lake]),
            shape.width,
        );
        let walker = Walker { shape, topology: terrain.rules.topology(Element::Water) };
        let [dams, kept] = [shape; 2].map(BitGrid::empty);
        Ok(Self { terrain, control, walker, wet, dams, kept, changes: Changes::default() })
    }

    fn cell(&self, point: Point) -> Result<Cell, Error> {
        let (place, shape) = (&self.terrain.georeference, self.terrain.classes.shape());
        let bounds = place.affine().bounds(0..shape.width, 0..shape.height);
        let (x, y) = place.cell_at(point, shape).ok_or(Error::EditOffMap { point, bounds })?;
        Ok((x % self.walker.shape.width, y))
    }

    fn lines(&self, lines: &[Vec<Point>]) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        for line in lines {
            let points =
                line.iter().map(|&point| self.cell(point)).collect::<Result<Vec<_>, _>>()?;
            cells.extend(self.walker.line(&points));
            self.control.checkpoint()?;
        }
        Ok(cells)
    }

    /// Where a dam crosses a passage, the dam holds.
    pub fn draw(&mut self, edits: &MaskOptions) -> Result<(), Error> {
        let (passages, dams) = (self.lines(&edits.passages)?, self.lines(&edits.dams)?);
        if passages.is_empty() && dams.is_empty() {
            return Ok(());
        }
        set(&mut self.kept, &passages);
        set(&mut self.dams, &dams);
        let wet = BitGrid::combine([&self.wet, &self.kept, &self.dams], |[wet, kept, dams]| {
            (wet | kept) & !dams
        });
        (self.changes.opened, self.changes.dammed) =
            (wet.without(&self.wet).count(), self.wet.without(&wet).count());
        self.wet = wet;
        Ok(())
    }

    /// The body of water that holds the most cells of a `sea`, and of equals the first.
    fn body_with_most_of(&self, sea: &BitGrid) -> Result<BitGrid, Error> {
        let bodies = Components::of(&self.wet, self.walker.topology, self.control)?;
        let add =
            |cells: &mut usize, run: Run| *cells += sea.count_in(run.columns(), run.y as usize);
        let shares = bodies.measure(add, |cells, more| *cells += more)?;
        let main = (0..shares.len())
            .rev()
            .filter(|&body| shares[body] > 0)
            .max_by_key(|&body| shares[body]);
        let main = main.ok_or(Error::NoSea)?;
        Ok(bodies.keep(|body| body == main)?)
    }

    /// Digs a channel from each point to the main ocean, and removes the water that is not joined to
    /// it by then.
    pub fn connect(&mut self, points: &[Point], relief: Option<&Relief>) -> Result<(), Error> {
        let mut ocean = self.body_with_most_of(&self.terrain.sea(self.control)?)?;
        for &from in points {
            let start = self.cell(from)?;
            if !self.wet.get(start.0, start.1) {
                return Err(Error::ConnectsLand(from));
            }
            let ground = Ground { walker: self.walker, wet: &self.wet, dams: &self.dams, relief };
            let dug = ground.channel(start, &ocean, self.control)?.ok_or(Error::DammedOff(from))?;
            let highest = dug
                .iter()
                .filter_map(|&cell| relief?.height(cell))
                .reduce(f64::max)
                .map(significant);
            let mouth =
                dug.first().map(|&(x, y)| self.terrain.georeference.affine().point_in(x, y));
            self.changes.channels.push(Channel { from, cells: dug.len() as u64, mouth, highest });
            set(&mut self.wet, &dug);
            set(&mut self.kept, &[start]);
        }
        if self.changes.channels.iter().any(|channel| channel.cells > 0) {
            ocean = self.body_with_most_of(&ocean)?;
        }
        let ponds = std::mem::replace(&mut self.wet, ocean).without(&self.wet);
        let bodies = Components::of(&ponds, self.walker.topology, self.control)?;
        (self.changes.ponds, self.changes.pond_cells) = (bodies.count(), ponds.count());
        self.changes.largest_ponds = self.terrain.largest_of(&bodies, None, Lake::SHOWN)?;
        Ok(())
    }

    /// Fills the inlets if that is asked for, and returns the wet cells at the map's whole width.
    pub fn finish(mut self, edits: &MaskOptions) -> Result<(BitGrid, Changes), Error> {
        if edits.fill_inlets {
            self.changes.filled =
                inlets::fill(&mut self.wet, &self.kept, self.walker, self.control)?;
        }
        Ok((with_width(&self.wet, self.terrain.classes.shape().width), self.changes))
    }
}

fn set(grid: &mut BitGrid, cells: &[Cell]) {
    for &(x, y) in cells {
        if !grid.get(x, y) {
            grid.flip(x, y);
        }
    }
}
