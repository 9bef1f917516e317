//! What makes a good closing line, for every kind of landform.

use std::f64::consts::SQRT_2;
use std::iter::successors;

use super::mesh::{Mesh, Side};
use super::shore::{Border, Shores};
use super::vector::Vector;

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

    /// The area over a power of the mouths. Below 2, a wedge gains merit up to its wide end.
    pub fn merit(self, power: Power) -> f64 {
        match power {
            Power::One => self.area / self.mouths,
            Power::OneAndAHalf => self.area / (self.mouths * self.mouths.sqrt()),
        }
    }

    /// Whether a mouth runs between headlands: the merit falls when either end moves outward, and
    /// by a tenth when both do.
    pub fn has_headlands(self, outward: &Outward, power: Power) -> bool {
        let after = |change: Self| {
            Self { area: self.area + change.area, mouths: self.mouths + change.mouths }.merit(power)
        };
        let merit = self.merit(power);
        after(outward.both) <= 0.9 * merit && outward.either.iter().all(|&it| after(it) <= merit)
    }
}

/// What an [`Enclosure`] gains when the ends of a mouth move outward along the shore. At a headland
/// that is much length and little area; inside a channel or across a corner it is the reverse.
#[derive(Debug, Clone, Copy)]
pub struct Outward {
    pub both: Enclosure,
    either: [Enclosure; 2],
}

#[derive(Debug, Clone, Copy)]
pub enum Power {
    One,
    OneAndAHalf,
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
    let ((start, _), (_, end)) = (shore(Mesh::next)?, shore(Mesh::previous)?);
    let (first, second) = (&shores.ring_of(start).corners, &shores.ring_of(end).corners);
    let onward = (start..first.end).chain(first.start..start);
    let backward = (end + 1..second.end).chain(second.start..=end).rev();
    let ([from, to], surface) = (mesh.points(mouth), shores.surface);
    let before = reach(shores, from, onward, MIN_MOVE.max(length / 2.0));
    let after = reach(shores, to, backward, MIN_MOVE.max(length / 2.0));
    let change = |before, after| Enclosure {
        area: surface.area([from, before, after]) + surface.area([from, after, to]),
        mouths: surface.distance(before, after) - length,
    };
    let (both, either) = (change(before, after), [change(before, to), change(from, after)]);
    // The steps of the cells make so much of a flare on a straight shore.
    Some(Outward { both: Enclosure { mouths: both.mouths - SQRT_2, ..both }, either })
}

/// The first of some corners that is `distance` from a point, or else the farthest.
fn reach(
    shores: &Shores,
    from: Vector,
    corners: impl Iterator<Item = usize>,
    distance: f64,
) -> Vector {
    let mut farthest = (0.0, from);
    for point in corners.map(|corner| shores.points[corner]) {
        let away = shores.surface.distance(from, point);
        if away >= distance {
            return point;
        } else if away > farthest.0 {
            farthest = (away, point);
        }
    }
    farthest.1
}
