//! Bounded grids, as in `B3/S23:T30,20`.
//!
//! Each closed surface is a plane papered with moved, mirrored or turned copies of the grid. So
//! an engine for the plane can run on it, given the copies' cells that lie just past the edges.

use std::fmt;
use std::ops::Range;

use num_bigint::BigInt;

use crate::{Bounds, Rule};

/// The largest side, as in Golly.
const MAX_LENGTH: i64 = 2_000_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Surface {
    Plane,
    Torus,
    Klein,
    Cross,
    Sphere,
}

/// One direction of a grid, and how the two edges that run along it are joined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Axis {
    /// 0 for infinite.
    size: i64,
    twisted: bool,
    shift: i64,
}

/// A grid's size, and what lies past its edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Topology {
    surface: Surface,
    x: Axis,
    y: Axis,
}

impl Axis {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let (size, twisted) = size.strip_suffix('*').map_or((size, false), |size| (size, true));
        let size = size.parse().ok().filter(|size| (0..=MAX_LENGTH).contains(size));
        let size = size.ok_or("a grid's side is a number from 0 to 2,000,000,000")?;
        let shift = if shift.is_empty() { Ok(0) } else { shift.parse::<i64>() };
        let shift = shift.map_err(|_| "a grid's shift is a whole number")?;
        Ok(Self { size, twisted, shift: shift.checked_rem(size).unwrap_or(shift) })
    }

    fn cells(self) -> Range<i64> {
        let first = -(self.size / 2);
        if self.size == 0 { i64::MIN / 2..i64::MAX / 2 } else { first..first + self.size }
    }

    /// The directions in which a cell at `at` reappears within `depth` of the opposite edge.
    fn crossings(self, at: i64, depth: i64) -> impl Iterator<Item = i64> {
        let near = [(1, at < depth), (-1, at >= self.size - depth)];
        near.into_iter().filter(move |&(_, near)| near && self.size > 0).map(|(sign, _)| sign)
    }

    /// Where a cell at `at` along the joined edges lands when it crosses them.
    fn carry(self, at: i64, sign: i64) -> i64 {
        let at = if self.twisted { self.size - 1 - at } else { at };
        let shift = if self.twisted { self.shift } else { sign * self.shift };
        if shift == 0 { at } else { (at - shift).rem_euclid(self.size) }
    }
}

impl Topology {
    /// Reads what follows the colon. `None` is the unbounded plane.
    pub fn parse(text: &str) -> Result<Option<Self>, &'static str> {
        let text: String = text.split_whitespace().collect();
        let surface = match text.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
            Some(b'P') => Surface::Plane,
            Some(b'T') => Surface::Torus,
            Some(b'K') => Surface::Klein,
            Some(b'C') => Surface::Cross,
            Some(b'S') => Surface::Sphere,
            _ => return Err("a grid starts with P, T, K, C or S"),
        };
        let (x, y) = text[1..].split_once(',').map_or((&text[1..], None), |(x, y)| (x, Some(y)));
        let mut x = Axis::parse(x)?;
        let mut y = y.map_or(Ok(Axis { twisted: false, shift: 0, ..x }), Axis::parse)?;
        let (infinite, shifted) = (x.size == 0 || y.size == 0, x.shift != 0 || y.shift != 0);
        if (x.twisted || y.twisted) && (surface != Surface::Klein || x.twisted == y.twisted) {
            return Err("only a Klein bottle takes a `*`, and only one");
        }
        if shifted && (infinite || (x.shift != 0 && y.shift != 0)) {
            return Err("a grid can shift one pair of edges, if it is finite");
        }
        match surface {
            Surface::Torus => {}
            Surface::Plane | Surface::Cross | Surface::Sphere if shifted => {
                return Err("only a torus or a Klein bottle can have a shift");
            }
            Surface::Plane => {}
            _ if infinite => return Err("only a plane or a torus can have an infinite side"),
            Surface::Sphere if x.size != y.size => return Err("a sphere's sides are equal"),
            Surface::Sphere => {}
            Surface::Cross => (x.twisted, y.twisted) = (true, true),
            Surface::Klein => {
                y.twisted = !x.twisted;
                for axis in [&mut x, &mut y] {
                    if axis.shift != 0 && !axis.twisted {
                        return Err("a Klein bottle can shift only its twisted edges");
                    }
                    // Golly takes every shift as 1, and none on an odd side.
                    axis.shift = i64::from(axis.shift != 0 && axis.size % 2 == 0);
                }
            }
        }
        Ok((x.size > 0 || y.size > 0).then_some(Self { surface, x, y }))
    }

    /// Width and height, with 0 for infinite.
    pub fn size(&self) -> (i64, i64) {
        (self.x.size, self.y.size)
    }

    pub fn columns(&self) -> Range<i64> {
        self.x.cells()
    }

    pub fn rows(&self) -> Range<i64> {
        self.y.cells()
    }

    pub fn contains(&self, bounds: &Bounds) -> bool {
        let inside = |first: &BigInt, end: BigInt, grid: Range<i64>| {
            *first >= grid.start.into() && end <= grid.end.into()
        };
        let (right, bottom) = bounds.end();
        inside(&bounds.x, right, self.columns()) && inside(&bounds.y, bottom, self.rows())
    }

    /// Whether the cells past the edges are dead for ever, and copies of nothing.
    pub fn is_walled(&self) -> bool {
        self.surface == Surface::Plane
    }

    /// Whether some copies of the grid are mirrored or turned.
    pub fn turns_copies(&self) -> bool {
        !matches!(self.surface, Surface::Plane | Surface::Torus)
    }

    /// Visits the copies of a cell that lie up to `depth` past the edges. No side may be shorter
    /// than `depth`.
    pub fn copies(&self, (x, y): (i64, i64), depth: i64, mut visit: impl FnMut(i64, i64)) {
        let (left, top) = (-(self.x.size / 2), -(self.y.size / 2));
        let (x, y) = (x - left, y - top);
        let mut visit = |x, y| visit(x + left, y + top);
        match self.surface {
            Surface::Plane => {}
            Surface::Sphere => copies_on_sphere(self.x.size, (x, y), depth, visit),
            _ if self.y.shift == 0 => copies_across([self.x, self.y], (x, y), depth, visit),
            _ => copies_across([self.y, self.x], (y, x), depth, |y, x| visit(x, y)),
        }
    }
}

impl Rule {
    /// The cells of the rule's bounded grid, if it has one. An endless side reaches 2^62 each way.
    pub fn grid(&self) -> Option<Bounds> {
        let (columns, rows) = self.topology.map(|it| (it.columns(), it.rows()))?;
        let count = |cells: &Range<i64>| cells.end.abs_diff(cells.start);
        Some(Bounds::new(columns.start, rows.start, count(&columns), count(&rows)))
    }
}

/// Crosses the edges along `a`, which may be shifted, and then those along `b`. Crossing both
/// fills the corners.
fn copies_across(
    [a, b]: [Axis; 2],
    (u, v): (i64, i64),
    depth: i64,
    mut visit: impl FnMut(i64, i64),
) {
    let crossed = b.crossings(v, depth).map(|sign| (a.carry(u, sign), v + sign * b.size));
    for (index, (u, v)) in std::iter::once((u, v)).chain(crossed).enumerate() {
        if index > 0 {
            visit(u, v);
        }
        a.crossings(u, depth).for_each(|sign| visit(u + sign * a.size, b.carry(v, sign)));
    }
}

/// Quarter turns about the top left and bottom right corners, and half turns about all four.
fn copies_on_sphere(length: i64, (x, y): (i64, i64), depth: i64, mut visit: impl FnMut(i64, i64)) {
    let mirrors = [-1, 2 * length - 1];
    let quarter_turns = mirrors.into_iter().flat_map(|m| [(y, m - x), (m - y, x)]);
    let half_turns = mirrors.into_iter().flat_map(|mx| mirrors.map(|my| (mx - x, my - y)));
    let near = -depth..length + depth;
    for (x, y) in quarter_turns.chain(half_turns) {
        if near.contains(&x) && near.contains(&y) {
            visit(x, y);
        }
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = |axis: Axis| {
            let twist = if axis.twisted && self.surface == Surface::Klein { "*" } else { "" };
            let shift = if axis.shift == 0 { String::new() } else { format!("{:+}", axis.shift) };
            format!("{}{twist}{shift}", axis.size)
        };
        let letter = match self.surface {
            Surface::Plane => 'P',
            Surface::Torus => 'T',
            Surface::Klein => 'K',
            Surface::Cross => 'C',
            Surface::Sphere => return write!(f, "S{}", self.x.size),
        };
        write!(f, "{letter}{},{}", length(self.x), length(self.y))
    }
}
