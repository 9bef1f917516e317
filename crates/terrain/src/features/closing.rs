//! The columns that a feature has if a straight line closes it.

use gridwright_raster::Point;

use super::all_scales::{Landform, Place};
use super::measure::significant;
use crate::Terrain;

/// The line that closes a bay or a peninsula, or the narrowest crossing of a strait.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ClosingLine {
    /// Corners of cells on the shore, in the map's coordinates.
    pub ends: [Point; 2],
    /// From end to end.
    pub width: Length,
    /// From the line to the farthest point behind it. A strait has none.
    pub depth: Option<Length>,
    /// Whether a bay is as large as the half disc on its mouths, as article 10 of the Convention
    /// on the Law of the Sea asks. Other kinds have no answer.
    pub half_disc: Option<bool>,
}

/// The length of a straight line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Length {
    /// With each column and each row as 1.
    pub cells: f64,
    /// On the ellipsoid, where the georeferencing tells.
    pub km: Option<f64>,
}

impl ClosingLine {
    pub(super) fn of(landform: &Landform, terrain: &Terrain) -> Self {
        let affine = terrain.georeference.affine();
        Self {
            ends: landform.line.map(|end| affine.place(end.x, end.y).map(|it| affine.tidy(it))),
            width: Length::of(landform.line, terrain),
            depth: landform.depth.map(|line| Length::of(line, terrain)),
            half_disc: landform.half_disc,
        }
    }
}

impl Length {
    fn of([from, to]: [Place; 2], terrain: &Terrain) -> Self {
        let (columns, period) = ((to.x - from.x).abs(), terrain.period as f64);
        let columns = if terrain.rules.wraps() { columns.min(period - columns) } else { columns };
        let km = || {
            let georeference = &terrain.georeference;
            let ellipsoid = georeference.crs.as_ref()?.ellipsoid()?;
            let [from, to] = [from, to].map(|end| georeference.position(end.x, end.y));
            let chord = (to? - from?).length();
            // The arc adds so little to the chord that the mean radius does for it.
            let diameter = 2.0 * (2.0 * ellipsoid.a + ellipsoid.b) / 3.0;
            significant(diameter * (chord / diameter).min(1.0).asin() / 1000.0)
        };
        Self { cells: significant(columns.hypot(to.y - from.y)).unwrap_or(0.0), km: km() }
    }
}
