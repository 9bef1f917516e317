//! Whether two things that move in straight lines can ever touch.

use super::cell::{Cell, Rectangle};

/// Cells that are farther apart than 2 share no neighbour. The rest is for rounding.
const REACH: f64 = 2.01;

/// A rectangle that moves at a steady velocity, and always holds some cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Track([Span; 2]);

/// One axis of a track, at generation 0.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Span {
    low: f64,
    high: f64,
    speed: f64,
}

impl Track {
    /// A track that holds nothing yet.
    pub fn new(displacement: Cell, period: u64) -> Self {
        Self([displacement.x, displacement.y].map(|distance| Span {
            low: f64::INFINITY,
            high: f64::NEG_INFINITY,
            speed: f64::from(distance) / period as f64,
        }))
    }

    pub fn at_rest(cells: Rectangle) -> Self {
        Self::new(Cell::ORIGIN, 1).including(cells, 0)
    }

    /// Widened to hold `cells` at `generation`.
    pub fn including(mut self, Rectangle { first, last }: Rectangle, generation: u64) -> Self {
        for (span, (low, high)) in self.0.iter_mut().zip([(first.x, last.x), (first.y, last.y)]) {
            let travelled = span.speed * generation as f64;
            span.low = span.low.min(f64::from(low) - travelled);
            span.high = span.high.max(f64::from(high) - travelled);
        }
        self
    }

    /// The same motion, started at another place and generation.
    pub fn started(mut self, place: Cell, generation: u64) -> Self {
        for (span, at) in self.0.iter_mut().zip([place.x, place.y]) {
            let offset = f64::from(at) - span.speed * generation as f64;
            (span.low, span.high) = (span.low + offset, span.high + offset);
        }
        self
    }

    /// In cells to a generation, to the right and down.
    pub fn velocity(&self) -> [f64; 2] {
        self.0.map(|span| span.speed)
    }

    /// The cells that it touches at `generation`.
    pub fn at(&self, generation: u64) -> Rectangle {
        let [x, y] = self.0.map(|Span { low, high, speed }| {
            let travelled = speed * generation as f64;
            [(low + travelled).floor() as i32, (high + travelled).ceil() as i32]
        });
        Rectangle { first: Cell::new(x[0], y[0]), last: Cell::new(x[1], y[1]) }
    }

    pub fn is_parallel_to(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.0[axis].speed == other.0[axis].speed)
    }

    /// Whether the two come within reach of each other, at `generation` or later.
    pub fn meets(&self, other: &Self, generation: u64) -> bool {
        let (mut from, mut until) = (generation as f64, f64::INFINITY);
        for (ours, theirs) in self.0.iter().zip(&other.0) {
            // They are within reach while `speed * t` lies between these.
            let (least, most) = (theirs.low - ours.high - REACH, theirs.high - ours.low + REACH);
            let speed = ours.speed - theirs.speed;
            if speed != 0.0 {
                let (a, b) = (least / speed, most / speed);
                (from, until) = (from.max(a.min(b)), until.min(a.max(b)));
            } else if least > 0.0 || most < 0.0 {
                return false;
            }
        }
        from <= until
    }
}
