//! Straits and isthmuses: the narrows that have more than one mouth.
//!
//! Whether the open parts at two mouths meet again elsewhere does not matter: the Strait of Dover
//! is a strait, though ships can go round Scotland. Walk around a narrow part, and each mouth ends
//! once, where the open side gives way to a wall. Those ends can be counted corner by corner.
//! Small islands belong to the sea here, and lakes to the land, so neither splits a mouth.

use gridwright_base::Control;
use gridwright_grid::{BitGrid, Shape};

use crate::classify::Shore;
use crate::components::{Components, Topology, runs};
use crate::openings::Openings;
use crate::{Class, Element, Error, Outside, Rules, Terrain, limits};

impl Terrain {
    /// The bay cells that lie in straits, if there was a radius.
    pub fn straits(&self, control: &Control) -> Result<Option<BitGrid>, Error> {
        let Some(openings) = &self.classes.openings else { return Ok(None) };
        limits::ensure_grids(3, &self.classes.land, control)?;
        let bays = self.classes.acting_as(&[Class::Bay]);
        let bodies = Components::of(&bays, self.rules.topology(Element::Water), control)?;
        let runs = bodies.grouped()?;
        let firsts = Vec::from_iter((0..bodies.count()).map(|body| runs.of(body)[0].first()));
        let passages = are_passages(&firsts, Element::Water, openings, &self.rules, control)?;
        let straits = bodies.keep(|body| passages[body])?;
        Ok(Some(self.classes.nodata().map(|nodata| straits.without(nodata)).unwrap_or(straits)))
    }
}

/// Whether each of some narrow cells of an element lies in a passage.
pub fn are_passages(
    cells: &[(usize, usize)],
    element: Element,
    openings: &Openings,
    rules: &Rules,
    control: &Control,
) -> Result<Vec<bool>, Error> {
    limits::ensure_grids(4, &openings.mainland, control)?;
    let (open, outside) = openings.open(element, rules);
    let closed = open.inverse();
    let narrow = match element {
        Element::Water => closed.without(&openings.mainland),
        Element::Land => openings.mainland.without(open),
    };
    let narrow = openings.void.as_ref().map(|void| narrow.without(void)).unwrap_or(narrow);
    let (shape, topology) = (narrow.shape(), rules.topology(element));
    let beside_open = Shore::new(&closed, outside).coasts_and(&BitGrid::empty(shape));
    let mouths = BitGrid::combine([&beside_open, &narrow], |[beside, narrow]| beside & narrow);
    let parts = Parts {
        closed: &closed,
        narrow: &narrow,
        topology,
        is_open_outside: outside == Outside::Ocean,
    };
    let ends: Vec<Vec<_>> = shape.share(0..shape.strips(), |strip| {
        let cells = runs(&mouths, strip)
            .into_iter()
            .flat_map(|run| run.columns().map(move |x| (x, run.y as usize)));
        cells.flat_map(|cell| std::iter::repeat_n(cell, parts.mouth_ends(cell))).collect()
    });

    let bodies = Components::of(&narrow, topology, control)?;
    let mut mouths = vec![0_u8; bodies.count()];
    for body in bodies.locate(&ends.concat()).into_iter().flatten() {
        mouths[body] = mouths[body].saturating_add(1);
    }
    Ok(bodies.locate(cells).into_iter().map(|body| body.is_some_and(|it| mouths[it] > 1)).collect())
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Open,
    Narrow,
    Wall,
}

struct Parts<'a> {
    closed: &'a BitGrid,
    narrow: &'a BitGrid,
    topology: Topology,
    is_open_outside: bool,
}

impl Parts<'_> {
    fn at(&self, x: isize, y: isize) -> Part {
        let Shape { width, height } = self.narrow.shape();
        let x = if self.topology.wrap { x.rem_euclid(width as isize) } else { x };
        match (x.cast_unsigned(), y.cast_unsigned()) {
            (x, y) if x >= width || y >= height => {
                if self.is_open_outside {
                    Part::Open
                } else {
                    Part::Wall
                }
            }
            (x, y) if self.narrow.get(x, y) => Part::Narrow,
            (x, y) if self.closed.get(x, y) => Part::Wall,
            _ => Part::Open,
        }
    }

    /// How many sides of a narrow cell face the open, with a wall next on the walk.
    fn mouth_ends(&self, (x, y): (usize, usize)) -> usize {
        let (x, y) = (x as isize, y as isize);
        let ends = |&(out_x, out_y): &(isize, isize)| {
            let (ahead_x, ahead_y) = (x - out_y, y + out_x);
            let next = match (self.at(ahead_x, ahead_y), self.at(ahead_x + out_x, ahead_y + out_y))
            {
                (_, Part::Narrow) if self.topology.diagonal => Part::Open,
                (Part::Narrow, corner) => corner,
                (ahead, _) => ahead,
            };
            self.at(x + out_x, y + out_y) == Part::Open && next == Part::Wall
        };
        [(0, -1), (1, 0), (0, 1), (-1, 0)].iter().filter(|side| ends(side)).count()
    }
}
