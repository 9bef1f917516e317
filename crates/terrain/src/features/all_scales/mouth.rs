//! What makes a good closing line, for every kind of landform.

use std::f64::consts::SQRT_2;
use std::iter::successors;

use gridwright_raster::Vector;

use super::delaunay::{next, previous};
use super::mesh::{Mesh, Side};
use super::shore::{Border, Shores};

/// An area, and the total length of the lines that close it.
#[derive(Debug, Clone, Copy)]
pub struct Enclosure {
    pub area: f64,
    pub mouths: f64,
}

impl Enclosure {
    /// The area in squares on the mouths, which is the same at any size. A half disc has π/8.
    pub fn fullness(self) -> f64 {
        self.area / self.mouths.powi(2)
    }

    pub fn merit(self, merit: Merit) -> f64 {
        match merit {
            Merit::OfLand => self.area / self.mouths,
            Merit::OfWater => self.area / (self.mouths * self.mouths.sqrt()),
        }
    }

    /// Whether a mouth runs between headlands: the merit falls when either end moves outward, and
    /// falls well when both do.
    pub fn has_headlands(self, outward: &Outward, merit: Merit) -> bool {
        let after = |change: Self| {
            Self { area: self.area + change.area, mouths: self.mouths + change.mouths }.merit(merit)
        };
        let (before, left) = (self.merit(merit), if merit == Merit::OfLand { 0.85 } else { 0.9 });
        after(outward.both) <= left * before && outward.either.iter().all(|&it| after(it) <= before)
    }
}

/// What an [`Enclosure`] gains when the ends of a mouth move outward along the shore. At a headland
/// that is much length and little area; inside a channel or across a corner it is the reverse.
#[derive(Debug, Clone, Copy)]
pub struct Outward {
    pub both: Enclosure,
    either: [Enclosure; 2],
}

/// The area over a power of the mouths. Below 2, a wedge gains merit up to its wide end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Merit {
    /// The power is 1.
    OfLand,
    /// The power is 1.5, which favours narrow mouths more.
    OfWater,
}

/// Moves the ends by half of the line's length. There is no answer at the edge of the map.
pub fn moved_outward(mesh: &Mesh, mouth: usize) -> Option<Outward> {
    /// A shorter move sees only the steps of the cells.
    const MIN_MOVE: f64 = 3.5;
    let (shores, outside, length) = (mesh.shores, mesh.twin(mouth)?, mesh.lengths[mouth]);
    // The first shore that is met on turning round one end of the line.
    let shore = |turn: fn(usize) -> usize| {
        let fan = successors(Some(turn(outside)), |&side| Some(turn(mesh.twin(side)?)));
        match mesh.sides[fan.take(mesh.sides.len()).last()?] {
            Side::Arc { start, end } if shores.borders[start as usize] == Border::Shore => {
                Some((start as usize, end as usize))
            }
            _ => None,
        }
    };
    let ((start, _), (_, end)) = (shore(next)?, shore(previous)?);
    let ([from, to], surface) = (mesh.points(mouth), shores.surface);
    let distance = MIN_MOVE.max(length / 2.0);
    let before = reach(shores, start, Direction::Onward, distance);
    let after = reach(shores, end, Direction::Backward, distance);
    let change = |before, after| Enclosure {
        area: surface.area([from, before, after]) + surface.area([from, after, to]),
        mouths: surface.distance(before, after) - length,
    };
    let (both, either) = (change(before, after), [change(before, to), change(from, after)]);
    // The steps of the cells make so much of a flare on a straight shore.
    Some(Outward { both: Enclosure { mouths: both.mouths - SQRT_2, ..both }, either })
}

#[derive(Clone, Copy)]
enum Direction {
    Onward,
    Backward,
}

/// The first corner along a ring that is `distance` from `start`, or else about the farthest.
fn reach(shores: &Shores, start: usize, direction: Direction, distance: f64) -> Vector {
    let (ring, from) = (&shores.ring_of(start).corners, shores.points[start]);
    let (sides, longest_side) = (ring.len() - 1, shores.surface.longest_side());
    let (mut farthest, mut steps, mut away) = ((0.0, from), 0, 0.0);
    while away < distance {
        // So many sides cannot lead that far, and are passed over.
        steps += (((distance - away) / longest_side) as usize).clamp(1, sides.div_ceil(16));
        if steps >= sides {
            break;
        }
        let at = start - ring.start
            + match direction {
                Direction::Onward => steps,
                Direction::Backward => sides - steps,
            };
        let point = shores.points[ring.start + if at < sides { at } else { at - sides }];
        away = shores.surface.distance(from, point);
        if away > farthest.0 {
            farthest = (away, point);
        }
    }
    farthest.1
}
