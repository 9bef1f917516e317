//! Where a raster's cells lie on Earth, whatever its format.

mod affine;
mod crs;
mod ellipsoid;
mod frame;
mod metric;
mod vector;

use std::sync::Arc;

use gridwright_grid::Shape;

pub use self::affine::{Affine, Point};
pub(crate) use self::crs::GeoKeys;
pub use self::crs::{Crs, Datum};
pub use self::ellipsoid::Ellipsoid;
pub(crate) use self::frame::Variable;
pub use self::frame::{Frame, Irregular, Orientation};
pub use self::metric::{CellSize, Metric};
pub use self::vector::Vector;

/// How columns and rows become a map's coordinates, and what those mean.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Georeference {
    /// Without one, the coordinates are the columns and rows themselves.
    pub transform: Option<Affine>,
    /// What the coordinates mean, if the raster says.
    pub crs: Option<Crs>,
    /// What a value stands for. It does not move the cells.
    pub registration: Registration,
    /// The places of some cells, in a raster that has no transform. They are kept, and not used.
    pub control_points: Vec<ControlPoint>,
    /// The 92 rational polynomial coefficients of a camera, or none. They too are only kept.
    pub rpc: Vec<f64>,
    /// The dimensions and coordinates of a NetCDF variable, which are kept as well.
    pub frame: Option<Arc<Frame>>,
}

/// What a cell's value stands for: GDAL's `AREA_OR_POINT`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Registration {
    /// The whole cell.
    #[default]
    Area,
    /// Its middle.
    Point,
}

/// A ground control point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ControlPoint {
    /// From the raster's first corner.
    pub column: f64,
    /// Likewise.
    pub row: f64,
    /// Its coordinates.
    pub at: Point,
    /// Its height.
    pub z: f64,
}

impl Georeference {
    /// A transform, and nothing else.
    pub fn new(transform: Affine) -> Self {
        Self { transform: Some(transform), ..Self::default() }
    }

    /// The same, in this coordinate system.
    #[must_use]
    pub fn with_crs(self, crs: Crs) -> Self {
        Self { crs: Some(crs), ..self }
    }

    /// The transform, or else the identity.
    pub fn affine(&self) -> Affine {
        self.transform.unwrap_or(Affine::IDENTITY)
    }

    /// Whether each cell has a known place on a globe.
    pub fn is_placed(&self) -> bool {
        self.transform.is_some() && self.crs.as_ref().is_some_and(|crs| crs.ellipsoid().is_some())
    }

    /// Set if the cells lie on Earth, but on a curvilinear or an uneven grid.
    pub fn irregular(&self) -> Option<Irregular> {
        self.frame.as_ref()?.irregular
    }

    /// The transform to degrees from the system's own prime meridian, if the coordinates are
    /// longitudes and latitudes in any unit.
    pub fn in_degrees(&self) -> Option<Affine> {
        self.transform?.scaled(self.crs.as_ref()?.degrees_per_unit()?)
    }

    /// The [longitude and latitude](Crs::to_lon_lat) of a point given in columns and rows.
    pub fn lon_lat(&self, column: f64, row: f64) -> Option<Point> {
        self.crs.as_ref()?.to_lon_lat(self.transform?.place(column, row))
    }

    /// That point in space, in metres from the middle of the ellipsoid.
    pub fn position(&self, column: f64, row: f64) -> Option<Vector> {
        Some(self.crs.as_ref()?.ellipsoid()?.position(self.lon_lat(column, row)?))
    }

    /// The column and row that hold a point. A longitude may be a whole turn away.
    pub fn cell_at(&self, Point { x, y }: Point, shape: Shape) -> Option<(usize, usize)> {
        let unit = self.transform.and(self.crs.as_ref()).and_then(Crs::degrees_per_unit);
        let turn = unit.map_or(0.0, |degrees| 360.0 / degrees);
        [0.0, turn, -turn].iter().find_map(|turn| {
            let (column, row) = self.affine().find(Point { x: x + turn, y });
            let is_inside = |at, length| (0.0..length as f64).contains(&at);
            (is_inside(column, shape.width) && is_inside(row, shape.height))
                .then_some((column as usize, row as usize))
        })
    }

    /// Whether the coordinates could hardly be anything but degrees: little else is 360 wide and
    /// straddles the equator within 90 of it.
    pub fn looks_global(&self, shape: Shape) -> bool {
        let Some(transform) = self.transform else { return false };
        let [_, south, _, north] = transform.bounds(0..shape.width, 0..shape.height);
        // Where the samples lie on the poles, half a cell hangs over.
        let reach = 90.0 + (transform.numbers()[4].abs() / 2.0).clamp(0.0, 5.0) + 1.0;
        columns_in_360(transform, shape).is_some() && -reach < south && south < 0.0 && north < reach
    }

    /// How many columns go once round the Earth, if the raster does. That is its width, or one less
    /// where both edges lie on one meridian and the last column repeats the first.
    pub fn period(&self, shape: Shape) -> Option<usize> {
        if let Some(irregular) = self.irregular() {
            return irregular.circles_earth.then_some(shape.width);
        }
        if let Some(degrees) = self.in_degrees() {
            return columns_in_360(degrees, shape);
        }
        let cells_apart = |row: f64| {
            let at = |column: f64| self.position(column, row);
            let (west, east) = (at(0.5)?, at(shape.width as f64 - 0.5)?);
            Some(((east - west).length() / (at(1.5)? - west).length()).round() as usize)
        };
        match [0.1, 0.5, 0.9].map(|share| cells_apart(share * shape.height as f64)) {
            _ if shape.width <= 3 => None,
            [Some(1), Some(1), Some(1)] => Some(shape.width),
            [Some(0), Some(0), Some(0)] => Some(shape.width - 1),
            _ => None,
        }
    }
}

fn columns_in_360(degrees: Affine, Shape { width, .. }: Shape) -> Option<usize> {
    const ROUNDED_CELL_SIZES: f64 = 0.02;
    let step = Some(degrees.numbers()[0].abs()).filter(|_| degrees.is_upright())?;
    let (slack, excess) = ((step / 2.0).max(ROUNDED_CELL_SIZES), step * width as f64 - 360.0);
    let has_repeat = width > 1 && (excess - step).abs() < step / 2.0;
    (-slack..=step + slack).contains(&excess).then(|| width - usize::from(has_repeat))
}
