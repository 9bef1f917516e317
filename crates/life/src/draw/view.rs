//! A window on the plane, as a grid of dots.

use gridwright_picture::Size;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::Bounds;
use crate::quadtree::CENTRE_Y;

/// A grid of dots, each of which is a square of cells with a power of two as its side. Dots line
/// up with the tree's nodes, so a picture never has to look inside one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct View {
    /// The top left dot, counted from the tree's centre.
    pub(super) x: BigInt,
    pub(super) y: BigInt,
    pub(super) zoom_out: u16,
    pub(super) size: Size,
}

impl View {
    /// The closest view of `bounds` with at most this many dots, and none to spare. Each side has
    /// room for two dots at least.
    pub fn of(bounds: &Bounds, most: Size) -> Self {
        let (right, bottom) = bounds.end();
        let least = |cells: &BigUint, dots: usize| (cells / dots.max(2)).bits().saturating_sub(1);
        let mut zoom_out =
            least(&bounds.width, most.width).max(least(&bounds.height, most.height)) as u16;
        loop {
            let (x, y) = (&bounds.x >> zoom_out, (&bounds.y - CENTRE_Y) >> zoom_out);
            let dots = |first: &BigInt, last: BigInt, most: usize| {
                ((last >> zoom_out) - first + 1u8).to_usize().filter(|&dots| dots <= most.max(2))
            };
            let width = dots(&x, &right - 1, most.width);
            if let Some((width, height)) = width.zip(dots(&y, &bottom - 1 - CENTRE_Y, most.height))
            {
                return Self { x, y, zoom_out, size: Size::new(width, height) };
            }
            zoom_out += 1;
        }
    }

    /// In dots.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A dot's side is two to this power, in cells.
    pub fn zoom_out(&self) -> u16 {
        self.zoom_out
    }

    /// The cells that the view covers.
    pub fn bounds(&self) -> Bounds {
        Bounds {
            x: &self.x << self.zoom_out,
            y: (&self.y << self.zoom_out) + CENTRE_Y,
            width: BigUint::from(self.size.width) << self.zoom_out,
            height: BigUint::from(self.size.height) << self.zoom_out,
        }
    }

    /// Whether all of `bounds` is in sight.
    pub fn shows(&self, bounds: &Bounds) -> bool {
        let covered = self.bounds();
        covered.union(bounds) == covered
    }

    /// The column and row of the dot that holds the cell `(x, y)`, in sight or not.
    pub fn dot_of(&self, x: &BigInt, y: &BigInt) -> [BigInt; 2] {
        [(x >> self.zoom_out) - &self.x, ((y - CENTRE_Y) >> self.zoom_out) - &self.y]
    }

    /// The `[x, y]` of the middle dot's top left cell.
    pub fn centre(&self) -> [BigInt; 2] {
        let middle = |first: &BigInt, dots: usize| (first + dots / 2) << self.zoom_out;
        [middle(&self.x, self.size.width), middle(&self.y, self.size.height) + CENTRE_Y]
    }

    /// Moves the view until the cell `(x, y)` is in its middle dot.
    pub fn centre_on(&mut self, x: &BigInt, y: &BigInt) {
        let [column, row] = self.dot_of(x, y);
        self.pan(column - self.size.width / 2, row - self.size.height / 2);
    }

    /// Moves the view by whole dots.
    pub fn pan(&mut self, right: impl Into<BigInt>, down: impl Into<BigInt>) {
        self.x += right.into();
        self.y += down.into();
    }

    /// Changes the number of dots, about the same centre.
    pub fn resize(&mut self, size: Size) {
        let [x, y] = self.centre();
        self.size = size;
        self.centre_on(&x, &y);
    }

    /// Changes the size of a dot, about the same centre.
    pub fn set_zoom_out(&mut self, zoom_out: u16) {
        let [x, y] = self.centre();
        self.zoom_out = zoom_out;
        self.centre_on(&x, &y);
    }

    /// The dots that hold any cell of `bounds`, as columns and rows that may be empty.
    pub fn dots_of(&self, bounds: &Bounds) -> [std::ops::Range<usize>; 2] {
        let (right, bottom) = bounds.end();
        let [left, top] = self.dot_of(&bounds.x, &bounds.y);
        let [right, bottom] = self.dot_of(&(right - 1), &(bottom - 1));
        let within = |at: BigInt, dots: usize| at.min(dots.into()).to_usize().unwrap_or(0);
        let Size { width, height } = self.size;
        [
            within(left, width)..within(right + 1, width),
            within(top, height)..within(bottom + 1, height),
        ]
    }
}
