//! A window on the plane, as a grid of dots.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::Bounds;
use crate::quadtree::CENTRE_Y;

/// A grid of dots, each of which is a square of cells with a power of two as its side. Dots line
/// up with the tree's nodes, so a picture never has to look inside one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct View {
    /// The top left dot, counted from the tree's centre.
    pub(super) x: BigInt,
    pub(super) y: BigInt,
    pub(super) zoom_out: u16,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl View {
    /// The closest view of `bounds` with at most this many dots, and none to spare. Each side has
    /// room for two dots at least.
    pub fn of(bounds: &Bounds, (max_width, max_height): (usize, usize)) -> Self {
        let (right, bottom) = bounds.end();
        let least = |cells: &BigUint, dots: usize| (cells / dots.max(2)).bits().saturating_sub(1);
        let mut zoom_out =
            least(&bounds.width, max_width).max(least(&bounds.height, max_height)) as u16;
        loop {
            let (x, y) = (&bounds.x >> zoom_out, (&bounds.y - CENTRE_Y) >> zoom_out);
            let dots = |first: &BigInt, last: BigInt, most: usize| {
                ((last >> zoom_out) - first + 1u8).to_usize().filter(|&dots| dots <= most.max(2))
            };
            let width = dots(&x, &right - 1, max_width);
            if let Some((width, height)) = width.zip(dots(&y, &bottom - 1 - CENTRE_Y, max_height)) {
                return Self { x, y, zoom_out, width, height };
            }
            zoom_out += 1;
        }
    }

    /// Width and height in dots.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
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
            width: BigUint::from(self.width) << self.zoom_out,
            height: BigUint::from(self.height) << self.zoom_out,
        }
    }

    /// Moves the view by whole dots.
    pub fn pan(&mut self, right: isize, down: isize) {
        self.x += right;
        self.y += down;
    }

    /// Changes the number of dots, about the same centre.
    pub fn resize(&mut self, (width, height): (usize, usize)) {
        let shift = |old: usize, new: usize| (old / 2) as isize - (new / 2) as isize;
        self.pan(shift(self.width, width), shift(self.height, height));
        (self.width, self.height) = (width, height);
    }

    /// Changes the size of a dot, about the same centre.
    pub fn set_zoom_out(&mut self, zoom_out: u16) {
        let size = self.size();
        self.resize((0, 0));
        self.x = (&self.x << self.zoom_out) >> zoom_out;
        self.y = (&self.y << self.zoom_out) >> zoom_out;
        self.zoom_out = zoom_out;
        self.resize(size);
    }
}
