//! Distances to a straight line in space.

use gridwright_raster::Vector;

/// The straight line from the origin to a point.
#[derive(Debug, Clone, Copy)]
pub struct Segment {
    end: Vector,
    /// The inverse of the square of its length.
    inverse: f64,
}

impl Segment {
    #[inline]
    pub fn to(end: Vector) -> Self {
        Self { end, inverse: end.dot(end).max(f64::MIN_POSITIVE).recip() }
    }

    /// How far along it the nearest point to another lies, from 0 to 1.
    #[inline]
    pub fn share_at(self, point: Vector) -> f64 {
        (point.dot(self.end) * self.inverse).clamp(0.0, 1.0)
    }

    /// The square of its distance to a point.
    #[inline]
    pub fn square_to(self, point: Vector) -> f64 {
        let off = point - self.end * self.share_at(point);
        off.dot(off)
    }
}
