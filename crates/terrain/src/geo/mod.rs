//! Where a map's cells lie on Earth.

mod affine;
mod crs;
mod metric;
mod sheets;
mod sidecar;
mod tags;

use gridwright_grid::Shape;
use tiff_reader::Tag;

pub use self::affine::Affine;
use self::crs::{Crs, Globe};
pub use self::metric::{CellSize, Metric};
pub use self::sheets::Sheet;
use crate::Error;

/// How columns and rows become a map's coordinates, and what those mean. By default they are the
/// columns and rows themselves.
#[derive(Debug, Clone, Default)]
pub struct Georeference {
    transform: Option<Affine>,
    crs: Crs,
    /// A GeoTIFF's own tags for the transform and for the coordinate system, to be written as
    /// they came.
    placing_tags: Vec<Tag>,
    crs_tags: Vec<Tag>,
}

impl Georeference {
    /// From the affine transform `[a, b, c, d, e, f]`, in rasterio's order: the corner of a cell
    /// is at `x = a·column + b·row + c`, `y = d·column + e·row + f`. The coordinate system comes
    /// from [`Options::crs`](crate::Options::crs).
    pub fn new(transform: [f64; 6]) -> Result<Self, Error> {
        Ok(Self { transform: Some(Affine::new(transform)?), ..Self::default() })
    }

    pub(crate) fn affine(&self) -> Affine {
        self.transform.unwrap_or(Affine::IDENTITY)
    }

    /// The column and row that hold a point. A longitude may be a whole turn away.
    pub(crate) fn cell_at(&self, (x, y): (f64, f64), shape: Shape) -> Option<(usize, usize)> {
        let turns: &[f64] = if self.is_in_degrees() { &[0.0, 360.0, -360.0] } else { &[0.0] };
        turns.iter().find_map(|turn| {
            let (column, row) = self.affine().find(x + turn, y);
            let is_inside = |at, side| (0.0..side as f64).contains(&at);
            (is_inside(column, shape.width) && is_inside(row, shape.height))
                .then_some((column as usize, row as usize))
        })
    }

    fn is_in_degrees(&self) -> bool {
        self.transform.is_some() && matches!(self.crs, Crs::Degrees { .. })
    }

    /// Gives a coordinate system to a map that has none, and says which.
    pub(crate) fn settle_crs(
        &mut self,
        epsg: Option<u16>,
        shape: Shape,
    ) -> Result<Option<String>, Error> {
        let is_unknown = self.crs == Crs::Unknown;
        let Some(code) = epsg else {
            // Little else is 360 wide and straddles the equator within 90 of it.
            let [_, south, _, north] = self.affine().bounds(0..shape.width, 0..shape.height);
            let is_global =
                is_unknown && self.spans_360(shape) && -91.0 < south && south < 0.0 && north < 91.0;
            if is_global {
                self.crs = Crs::WGS_84;
            }
            return Ok(is_global.then(|| "longitude and latitude, by the map's extent".into()));
        };
        let Some(crs) = Crs::from_epsg(code) else {
            return Err(Error::invalid(format!("--crs: EPSG:{code} is not a known code")));
        };
        if self.transform.is_none() {
            return Err(Error::invalid("--crs needs a map that has coordinates"));
        }
        if is_unknown {
            self.crs_tags = tags::of_epsg(code, crs, &self.crs_tags);
        }
        self.crs = crs;
        Ok(Some(format!("EPSG:{code}")))
    }

    /// Whether the columns cover 360 units of `x`, or one column more, as where the samples lie
    /// on the meridians of both edges.
    fn spans_360(&self, shape: Shape) -> bool {
        const ROUNDED_CELL_SIZES: f64 = 0.02;
        let Some([a, 0.0, _, 0.0, ..]) = self.transform.map(Affine::numbers) else { return false };
        let slack = (a.abs() / 2.0).max(ROUNDED_CELL_SIZES);
        (360.0 - slack..=360.0 + a.abs() + slack).contains(&(a.abs() * shape.width as f64))
    }

    /// Whether the east edge is the west edge.
    pub(crate) fn circles_earth(&self, shape: Shape) -> bool {
        if self.is_in_degrees() {
            return self.spans_360(shape);
        }
        let Some(globe) = self.transform.and_then(|_| Globe::of(self.crs)) else { return false };
        let meets = |row: f64| {
            let at = |column: f64| globe.position(self.affine().place(column, row));
            let (west, east) = (at(0.5)?, at(shape.width as f64 - 0.5)?);
            Some(crs::distance(west, east) < 1.5 * crs::distance(west, at(1.5)?))
        };
        shape.width > 3
            && [0.1, 0.5, 0.9].iter().all(|it| meets(it * shape.height as f64) == Some(true))
    }
}
