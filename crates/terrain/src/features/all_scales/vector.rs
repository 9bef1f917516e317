//! Points and displacements in space.

use std::ops::{Add, Mul, Sub};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Vector(pub [f64; 3]);

impl Vector {
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        let (Self([a, b, c]), Self([x, y, z])) = (self, other);
        a * x + b * y + c * z
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        let (Self([a, b, c]), Self([x, y, z])) = (self, other);
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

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

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (Self([a, b, c]), Self([x, y, z])) = (self, other);
        Self([a + x, b + y, c + z])
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let (Self([a, b, c]), Self([x, y, z])) = (self, other);
        Self([a - x, b - y, c - z])
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        let Self([x, y, z]) = self;
        Self([x * factor, y * factor, z * factor])
    }
}
