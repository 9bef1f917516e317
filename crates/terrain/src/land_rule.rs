//! How a map's values became land and water.

use std::fmt;

use gridwright_raster::Positive;

use crate::value::list;
use crate::{Element, Value};

/// How land was told from water.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum LandRule {
    /// Land lies above the sea `level`, where values grow in the `positive` direction. If
    /// `is_stored`, they have a scale and an offset that the level ignores.
    Level { level: f64, positive: Positive, is_stored: bool },
    /// Land is every cell whose depth is 0, since no cell lies higher.
    ZeroDepth,
    /// The options list the values. If `is_absent`, no cell holds any of the first list.
    Listed { land: Vec<Value>, water: Vec<Value>, is_absent: bool },
    /// The file names the values.
    Declared { land: Vec<Value>, water: Vec<Value> },
    /// The map is of letters.
    Letters,
    /// Of two values, `water` is the one that the `cue` picks.
    TwoValues { land: Value, water: Value, cue: Cue },
    /// Land is the only value beside no data.
    OnlyValue(Value),
    /// Every cell holds one value.
    Uniform(Value, Element),
    /// Every cell is no data.
    Empty,
}

/// What tells which of two values is water.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cue {
    /// It is the lower number.
    Lower,
    /// It is the darker colour.
    Darker,
    /// It is the bluer colour.
    Bluer,
}

impl fmt::Display for LandRule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let named = |land: &[Value], water: &[Value]| match land {
            [] => format!("all but {}", list(water)),
            _ => list(land),
        };
        match self {
            Self::Level { level, positive, is_stored } => {
                let depths =
                    if *positive == Positive::Down { ", where the values are depths" } else { "" };
                let stored =
                    if *is_stored { " as stored, before the file's scale and offset" } else { "" };
                write!(out, "above {level}{stored}{depths}")
            }
            Self::ZeroDepth => out.write_str("a depth of 0, as no cell lies higher"),
            Self::Listed { land, water, is_absent } => {
                write!(
                    out,
                    "{}{}",
                    named(land, water),
                    if *is_absent { ", which no cell holds" } else { "" }
                )
            }
            Self::Declared { land, water } => {
                write!(out, "{}, as the file says", named(land, water))
            }
            Self::Letters => out.write_str("S or #"),
            Self::TwoValues { land, water, cue } => {
                let cue = match cue {
                    Cue::Lower => "lower value",
                    Cue::Darker => "darker",
                    Cue::Bluer => "bluer",
                };
                write!(out, "{land}; water is {water}, the {cue}")
            }
            Self::OnlyValue(value) => write!(out, "{value}, the only value"),
            Self::Uniform(value, Element::Land) => write!(out, "all: every cell is {value}"),
            Self::Uniform(value, Element::Water) => write!(out, "none: every cell is {value}"),
            Self::Empty => out.write_str("none: every cell is no data"),
        }
    }
}
