//! Points and displacements in space.

use std::array;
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

    /// How far from the origin to `end` the nearest point to this one lies, from 0 to 1.
    #[inline]
    pub fn share_along(self, end: Self) -> f64 {
        (self.dot(end) / end.dot(end).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// The shortest way to this point from the segment between the origin and `end`.
    #[inline]
    pub fn off_segment(self, end: Self) -> Self {
        self - end * self.share_along(end)
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|axis| self.0[axis] - other.0[axis]))
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|it| it * factor))
    }
}
