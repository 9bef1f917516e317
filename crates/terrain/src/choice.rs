//! The questions that reading and classifying a map had to answer, and their answers.

use std::fmt;

use gridwright_base::text::printable;
use gridwright_raster::{Crs, Note, Point};

use crate::{Connectivity, LandRule, NoData, Ocean, Outside, Radius};

/// A question that was answered, by an option or by default. Its `Display` is the answer.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Choice {
    /// Which cells are land.
    Land(LandRule),
    /// Which `band` was read, `of` how many.
    Band { band: usize, of: usize },
    /// What no-data cells are to their neighbours. With `None`, they are ordinary water.
    NoData(Option<NoData>),
    /// What reading passed over.
    Skipped(Note),
    /// The coordinate system, where it is not simply the map's own.
    Crs(CrsChoice),
    /// The map has only control points or a camera model, and so no areas.
    Unplaced,
    /// The grid is curvilinear or uneven, so it goes by its columns and rows.
    Irregular,
    /// What lies past the edge, and what about the map decided that, if anything did.
    Outside(Outside, Option<Extent>),
    /// The last column repeats the first, and is measured once.
    RepeatedColumn,
    /// Which water is ocean: that of the `rule` under `outside`, and that at the `points`.
    Ocean { rule: Ocean, outside: Outside, points: Vec<Point> },
    /// This many bodies of water at the edge are lakes, since they lie far inland.
    Inland(usize),
    /// Whether water passes diagonally.
    Connectivity(Connectivity),
    /// The radius, or none for the exact rules.
    Radius(Option<Radius>),
    /// Bodies with fewer cells were removed.
    MinArea(u64),
}

/// Where a coordinate system came from, or why it is of no use.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum CrsChoice {
    /// The options gave it.
    Given(Crs),
    /// Longitude and latitude, by the map's extent.
    Guessed,
    /// The map names it, and nothing can be measured in it.
    Unknown(Crs),
    /// The map names it, and has no transform.
    Unused(Crs),
}

/// How much of the Earth a map covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extent {
    /// All longitudes.
    Global,
    /// Less.
    Regional,
}

impl Choice {
    /// What it is about: mostly, the name of the option that answers it.
    pub fn topic(&self) -> &'static str {
        match self {
            Self::Land(_) => "land",
            Self::Band { .. } => "band",
            Self::NoData(_) => "nodata",
            Self::Skipped(Note::Pages(_)) => "image",
            Self::Skipped(_) => "sidecar",
            Self::Crs(_) => "crs",
            Self::Unplaced | Self::Irregular => "place",
            Self::Outside(..) => "outside",
            Self::RepeatedColumn => "seam",
            Self::Ocean { .. } => "ocean",
            Self::Inland(_) => "inland",
            Self::Connectivity(_) => "connectivity",
            Self::Radius(_) => "radius",
            Self::MinArea(_) => "min-area",
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Land(rule) => rule.fmt(out),
            Self::Band { band, of } => write!(out, "{band} of {of}"),
            Self::NoData(None) => {
                out.write_str("ordinary water, as the map has no two other values")
            }
            Self::NoData(Some(NoData::None)) => out.write_str("joins nothing, and is not counted"),
            Self::NoData(Some(element)) => write!(out, "acts as {element}, and is not counted"),
            Self::Skipped(note) => out.write_str(&printable(&note.to_string())),
            Self::Crs(crs) => crs.fmt(out),
            Self::Unplaced => out.write_str("only by control points, so there are no areas"),
            Self::Irregular => {
                out.write_str("not an even grid, so points are column,row and there are no areas")
            }
            Self::Outside(outside, None) => outside.fmt(out),
            Self::Outside(outside, Some(Extent::Global)) => {
                write!(out, "{outside}, as the map spans 360° of longitude")
            }
            Self::Outside(outside, Some(Extent::Regional)) => {
                write!(out, "{outside}, as the map is part of a larger world")
            }
            Self::RepeatedColumn => out.write_str("the last column repeats the first"),
            Self::Ocean { rule, outside, points } => {
                let by_rule = match (rule, outside) {
                    (Ocean::Auto, Outside::Wrap) => {
                        Some("the largest body of water, and any at an edge that is not a pole")
                    }
                    (Ocean::Auto | Ocean::Edge, _) => Some("the water that touches the edge"),
                    (Ocean::Largest, _) => Some("the largest body of water"),
                    (Ocean::Points | Ocean::None, _) => points.is_empty().then_some("none"),
                };
                let at_points = points.iter().map(|point| format!("the water at {point}"));
                let parts = by_rule.map(String::from).into_iter().chain(at_points);
                out.write_str(&Vec::from_iter(parts).join(", and "))
            }
            Self::Inland(1) => {
                out.write_str("1 body at the edge is a lake, as it lies far from the sea")
            }
            Self::Inland(count) => {
                write!(out, "{count} bodies at the edge are lakes, as they lie far from the sea")
            }
            Self::Connectivity(Connectivity::Four) => {
                out.write_str("4: water does not pass diagonally")
            }
            Self::Connectivity(Connectivity::Eight) => out.write_str("8: water passes diagonally"),
            Self::Radius(None) => out.write_str("none: bays and peninsulas by the exact rules"),
            Self::Radius(Some(radius)) => radius.fmt(out),
            Self::MinArea(cells) => write!(out, "specks of under {cells} cells are removed"),
        }
    }
}

/// What land is.
impl fmt::Display for CrsChoice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Given(crs) => crs.fmt(out),
            Self::Guessed => out.write_str("longitude and latitude, by the map's extent"),
            Self::Unknown(crs) if crs.wkt().is_none() => {
                write!(out, "{crs} is not understood, so there are no areas")
            }
            Self::Unknown(crs) => {
                write!(out, "{crs} cannot be put on a globe, so there are no areas")
            }
            Self::Unused(crs) => write!(out, "{crs}, but the cells have no coordinates in it"),
        }
    }
}
