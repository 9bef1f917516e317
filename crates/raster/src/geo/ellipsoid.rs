//! The shape of the Earth, or of whatever else is mapped.

use super::{Point, Vector};

/// An ellipsoid of revolution.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ellipsoid {
    /// The equatorial radius, in metres.
    pub a: f64,
    /// The polar radius, in metres.
    pub b: f64,
}

impl Ellipsoid {
    /// That of WGS 84.
    pub const WGS_84: Self = Self::flattened(6_378_137.0, 298.257_223_563);

    /// From the equatorial radius and the inverse flattening, where 0 stands for a sphere.
    pub const fn flattened(a: f64, inverse_flattening: f64) -> Self {
        Self { a, b: if inverse_flattening == 0.0 { a } else { a - a / inverse_flattening } }
    }

    /// The inverse flattening, or 0 for a sphere.
    pub fn inverse_flattening(self) -> f64 {
        if self.a == self.b { 0.0 } else { self.a / (self.a - self.b) }
    }

    /// Whether it has about the size of the Earth.
    pub fn is_earth(self) -> bool {
        (self.a / Self::WGS_84.a - 1.0).abs() < 0.005
    }

    /// A longitude and latitude in space, in metres from the middle.
    pub fn position(self, Point { x, y }: Point) -> Vector {
        let (Self { a, b }, (sin, cos)) = (self, y.to_radians().sin_cos());
        let scale = (a * cos).hypot(b * sin);
        let (from_axis, (east, front)) = (a * a * cos / scale, x.to_radians().sin_cos());
        Vector([from_axis * front, from_axis * east, b * b * sin / scale])
    }

    /// The square of the eccentricity.
    fn squashing(self) -> f64 {
        1.0 - (self.b / self.a).powi(2)
    }

    fn shrink(self, latitude: f64) -> f64 {
        1.0 - self.squashing() * latitude.sin().powi(2)
    }

    /// The radius of the parallel at a latitude in radians.
    pub(super) fn parallel_radius(self, latitude: f64) -> f64 {
        self.a * latitude.cos() / self.shrink(latitude).sqrt()
    }

    /// The radius of the meridian's curve there.
    pub(super) fn meridian_radius(self, latitude: f64) -> f64 {
        self.b * self.b / self.a / self.shrink(latitude).powf(1.5)
    }

    /// The area between the equator and that parallel, for each radian of longitude.
    pub(super) fn zone(self, latitude: f64) -> f64 {
        let (sin, eccentricity) = (latitude.sin(), self.squashing().max(1e-18).sqrt());
        let stretched = (eccentricity * sin).atanh() / eccentricity;
        self.b * self.b / 2.0 * (sin / self.shrink(latitude) + stretched)
    }
}
