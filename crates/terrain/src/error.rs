//! Why a map could not be read, classified or written.

use std::io;

use gridwright_base::Stop;
use gridwright_base::text::TextError;
use gridwright_raster::Point;

use crate::value::list;
use crate::{LandRule, MAX_RADIUS, Value};

/// Why a map could not be read, classified or written. The message states the fault. What to do
/// about it is for the caller to say, in the terms of its own options.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Error {
    /// The bytes did not arrive, or could not leave.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The job was cancelled, or needs more memory than it may use.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The file is damaged, unsupported or past a limit.
    #[error(transparent)]
    Raster(gridwright_raster::Error),

    /// The sea level is NaN.
    #[error("the sea level must be a number")]
    SeaLevelIsNan,
    /// The options give both heights and lists of values.
    #[error("land is told either by its height or by lists of values, not by both")]
    LevelAndLists,
    /// A value is in both lists.
    #[error("{0} cannot be both land and water")]
    LandAndWater(Value),
    /// A colour is listed for a map that is no picture.
    #[error("{0} is a colour, and the map holds numbers")]
    NotAPicture(Value),
    /// Nothing says which of these `values` are land. With `has_more`, there are others too.
    #[error("the map has more than two values ({}{})", list(values), if *has_more { " and more" } else { "" })]
    ManyValues { values: Vec<Value>, has_more: bool },
    /// A cell holds a value that is in neither list.
    #[error("the map holds {0}, which is named as neither land nor water")]
    Unlisted(Value),
    /// This many cells have no data, and nothing says what they are.
    #[error("no data fills {0} of the cells, and could be land or water")]
    AmbiguousNoData(u64),
    /// The map fits the Earth only if this reading is turned round.
    #[error(
        "land and sea look swapped: the open sea is land and the continents are water (land is {0})"
    )]
    Inverted(Box<LandRule>),
    /// This default reading leaves lakes and no ocean, as an inverted mask does.
    #[error("there is water but no ocean (land is {0})")]
    NoOcean(Box<LandRule>),

    /// A coordinate system is given for a map that has no transform.
    #[error("a coordinate system is of no use to a map that has no coordinates")]
    NoCoordinates,
    /// Only points are to name the ocean, and there is none.
    #[error("no point names the ocean")]
    NoOceanPoint,
    /// A point that should name an ocean is not in water.
    #[error("the ocean's point {0} is on land")]
    PointOnLand(Point),
    /// A `point` that should name an ocean lies outside the map's `bounds`.
    #[error(
        "the ocean's point {point} is off the map, where X is {} to {} and Y is {} to {}",
        bounds[0], bounds[2], bounds[1], bounds[3]
    )]
    PointOffMap { point: Point, bounds: [f64; 4] },
    /// The cell at `column` and `row` should be ocean, and is land.
    #[error("column {column}, row {row} cannot be ocean, since it is not water")]
    NotWater { column: usize, row: usize },
    /// The radius is 0, or too great.
    #[error("the radius must be from 1 to {MAX_RADIUS} cells, or a length such as 50km")]
    Radius,
    /// Kilometres are needed, and the grid is curvilinear or uneven.
    #[error("true distances need an even grid, and this one is curvilinear or uneven")]
    Irregular,
    /// Kilometres are needed, and nothing tells the size of a cell.
    #[error("true distances need an even grid in a coordinate system that is known")]
    NoScale,
    /// A flood needs heights, and the map says that it holds none.
    #[error("the map holds land and water, and not heights")]
    NoHeights,
    /// A job needs an ocean, and the map has none.
    #[error("the map has no ocean")]
    NoSea,
    /// A rise is negative, or no number.
    #[error("a rise must be 0 or more, and not {0}")]
    Rise(f64),
    /// A point to connect is not in water.
    #[error("the point to connect at {0} is on land")]
    ConnectsLand(Point),
    /// Dams bar every way from a point to the ocean.
    #[error("dams cut {0} off from the ocean")]
    DammedOff(Point),
    /// A `point` of a channel, a passage or a dam lies outside the map's `bounds`.
    #[error(
        "the point {point} is off the map, where X is {} to {} and Y is {} to {}",
        bounds[0], bounds[2], bounds[1], bounds[3]
    )]
    EditOffMap { point: Point, bounds: [f64; 4] },
    /// The map has more parts than can be numbered.
    #[error("the map has more than {} separate pieces", u32::MAX)]
    ManyComponents,
    /// Outlines cannot be given in GeoJSON's coordinates.
    #[error("GeoJSON's coordinates are WGS 84 longitudes and latitudes, and the map {0}")]
    NotWgs84(NotWgs84),
}

/// Why a map's coordinates are not those of GeoJSON.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
pub enum NotWgs84 {
    /// It has no transform.
    #[strum(to_string = "has no georeferencing")]
    Unplaced,
    /// It has no coordinate system that is understood.
    #[strum(to_string = "names no coordinate system that is known")]
    NoCrs,
    /// Nothing tells how its longitudes and latitudes relate to those.
    #[strum(to_string = "is on another datum, whose shift is not known")]
    OtherDatum,
    /// Its coordinates are too great.
    #[strum(to_string = "reaches past their range")]
    OutOfRange,
}

impl From<gridwright_raster::Error> for Error {
    fn from(error: gridwright_raster::Error) -> Self {
        match error {
            gridwright_raster::Error::Io(error) => Self::Io(error),
            gridwright_raster::Error::Stopped(stop) => Self::Stopped(stop),
            error => Self::Raster(error),
        }
    }
}

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        gridwright_raster::Error::from(error).into()
    }
}
