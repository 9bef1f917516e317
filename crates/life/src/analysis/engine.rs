//! What is left of a growing pattern without its free objects, and whether anything can disturb it.

use super::stretch::{self, Piece};
use crate::ash::{Cell, Object, Rectangle, Track};

/// How far an engine may reach beyond its cells of one generation.
const MARGIN: Cell = Cell::new(8, 8);

/// A shape and its place.
pub type Cluster = (Vec<Cell>, Cell);

/// It may be several, each with its own velocity.
pub struct Engine {
    /// Each with the number of its cluster.
    pieces: Vec<(usize, Piece)>,
    /// Of the largest cluster's fastest piece.
    pub shift: Cell,
    pub stretches: bool,
}

impl Engine {
    /// The engine whose clusters are `now` and `next` in the first two of three `states` a period
    /// apart, if it repeats. Both are in order.
    pub fn of(now: &[Cluster], next: &[Cluster], states: &[Vec<Cell>; 3]) -> Option<Self> {
        let placed = |(shape, at): &Cluster| Vec::from_iter(shape.iter().map(|&cell| cell + *at));
        let (mut pieces, mut largest, mut stretches) = (Vec::new(), None, false);
        for (number, [now, next]) in paired(now, next)?.into_iter().enumerate() {
            let (cells, shift) = (placed(now), next.1 - now.1);
            let own = if now.0 == next.0 {
                let goes_on = is_within(cells.iter().map(|&it| it + shift.times(2)), &states[2]);
                goes_on.then(|| vec![Piece { shift, bounds: Rectangle::around(&cells) }])?
            } else {
                stretches = true;
                stretch::pieces(&cells, &placed(next), states)?
            };
            let fastest = own.iter().map(|it| it.shift).max_by_key(|it| it.x.abs() + it.y.abs());
            largest = largest.max(Some((cells.len(), fastest?)));
            pieces.extend(own.into_iter().map(|piece| (number, piece)));
        }
        Some(Self { pieces, shift: largest?.1, stretches })
    }

    /// Whether no collision is to come but those that are part of every period.
    pub fn has_clear_way(&self, free: &[Object], states: &[Vec<Cell>; 3], period: u64) -> bool {
        let track = |&(_, Piece { shift, bounds: Rectangle { first, last } }): &(usize, Piece)| {
            let reach = Rectangle { first: first - MARGIN, last: last + MARGIN };
            Track::new(shift, period).including(reach, 0)
        };
        let tracks = Vec::from_iter(self.pieces.iter().map(track));
        let mut shifts = Vec::from_iter(self.pieces.iter().map(|(_, piece)| piece.shift));
        shifts.sort_unstable();
        shifts.dedup();
        let collide = |a: &Track, b: &Track| !a.is_parallel_to(b) && a.meets(b, 0);
        let keeps_pace = |ship: &Track| tracks.iter().any(|track| track.is_parallel_to(ship));
        let ships = free.iter().filter(|object| object.moves()).map(Object::track);
        let escorts = Vec::from_iter(ships.filter(keeps_pace));

        // A wick's end lasts only until something comes up to it.
        let numbered = || self.pieces.iter().map(|(number, _)| number).zip(&tracks);
        let is_met = |(own, track)| {
            numbered().any(|(other, it)| other != own && collide(track, it))
                || escorts.iter().any(|ship| collide(track, ship))
        };
        if self.stretches && numbered().any(is_met) {
            return false;
        }

        !free.iter().any(|object| {
            let track = object.track();
            let meets = |other: &Track| collide(&track, other);
            let shifted = |at, shift| object.cells_at(at).map(move |cell| cell + shift);
            // What is part of the steady flow has another in its place a period later, and has
            // had another before it.
            let mut flows = shifts.iter().filter(|&&shift| object.moves() || shift != Cell::ORIGIN);
            let is_followed = flows.any(|&shift| is_within(shifted(0, shift), &states[1]));
            let is_led =
                shifts.iter().any(|&shift| is_within(shifted(period, shift.times(-1)), &states[0]));
            !(is_led && is_followed) && tracks.iter().any(meets)
                || !is_led && escorts.iter().any(meets)
                || !is_led && object.moves() && free.iter().any(|other| meets(&other.track()))
        })
    }
}

/// Each cluster with what it has become: one of its shape, or else the nearest of the rest.
fn paired<'a>(now: &'a [Cluster], next: &'a [Cluster]) -> Option<Vec<[&'a Cluster; 2]>> {
    const MAX_STRETCHING: usize = 16;
    let (mut pairs, mut left, mut others) = (Vec::new(), Vec::new(), Vec::new());
    let mut later = next.iter().peekable();
    for one in now {
        others.extend(std::iter::from_fn(|| later.next_if(|other| other.0 < one.0)));
        match later.next_if(|other| other.0 == one.0) {
            Some(same) => pairs.push([one, same]),
            None => left.push(one),
        }
    }
    others.extend(later);
    if left.len() != others.len() || left.len() > MAX_STRETCHING {
        return None;
    }
    for one in left {
        let distance = |way: Cell| way.x.unsigned_abs() + way.y.unsigned_abs();
        let nearest = (0..others.len()).min_by_key(|&at| distance(others[at].1 - one.1))?;
        pairs.push([one, others.swap_remove(nearest)]);
    }
    Some(pairs)
}

pub fn is_within(mut cells: impl Iterator<Item = Cell>, all: &[Cell]) -> bool {
    cells.all(|cell| all.binary_search(&cell).is_ok())
}
