//! What a user may say about a map. Whatever is left out gets a default, or a message.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use gridwright_picture::color::Color;
use strum::{Display, EnumString, VariantNames};

use crate::{Connectivity, Error, Ocean, Outside};

/// How to read and classify a map. Each field is the command's option of the same name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options {
    /// The band to read, counted from 1.
    pub band: Option<NonZeroUsize>,
    /// Land is what lies above this height.
    pub sea_level: Option<f64>,
    /// The values that are land. Unless `water` is given too, the rest are water.
    pub land: Vec<Value>,
    /// The values that are water. Unless `land` is given too, the rest are land.
    pub water: Vec<Value>,
    /// What no-data cells are to their neighbours.
    pub nodata: Option<Element>,
    /// The EPSG code of the coordinates, for a map that does not say.
    pub crs: Option<u16>,
    /// What lies past the edge.
    pub outside: Option<Outside>,
    /// Which water is ocean.
    pub ocean: Option<Ocean>,
    /// Points, in the map's coordinates, whose bodies of water are ocean as well.
    pub ocean_at: Vec<(f64, f64)>,
    /// Whether water passes diagonally.
    pub connectivity: Connectivity,
    /// Bays and peninsulas are what no disc of this radius, in cells, can reach.
    pub radius: Option<u32>,
    /// Bodies of land or water with fewer cells are merged into their surroundings first.
    pub min_area: u64,
}

impl Options {
    /// Whether the options say which values are land.
    pub(crate) fn tell_land(&self) -> bool {
        self.sea_level.is_some() || self.listed().next().is_some()
    }

    pub(crate) fn listed(&self) -> impl Iterator<Item = Value> {
        self.land.iter().chain(&self.water).copied()
    }

    /// Refuses options that contradict each other.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.sea_level.is_some_and(f64::is_nan) {
            Err(Error::invalid("--sea-level must be a number"))
        } else if self.sea_level.is_some() && self.listed().next().is_some() {
            Err(Error::invalid("--sea-level cannot go with --land or --water"))
        } else if let Some(both) = self.land.iter().find(|value| self.water.contains(value)) {
            Err(Error::invalid(format!("{both} cannot be in both --land and --water")))
        } else {
            Ok(())
        }
    }
}

/// Land or water.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Element {
    /// Ocean, bay or lake.
    Water,
    /// Mountain, coast or peninsula.
    Land,
}

/// What a cell holds. As text it is a number or `#rrggbb`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value {
    /// A stored value, a grey level or an index into a palette.
    Number(f64),
    /// A picture's colour.
    Color(Color),
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let value = match text.trim().strip_prefix('#') {
            Some(digits) => u32::from_str_radix(digits, 16)
                .ok()
                .filter(|_| digits.len() == 6)
                .map(|packed| Self::Color(unpack(packed))),
            None => text.trim().parse().ok().filter(|it: &f64| !it.is_nan()).map(Self::Number),
        };
        value.ok_or_else(|| Error::invalid("expected a number, or a colour such as #0000ff"))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Color(color) => write!(out, "#{:06x}", pack(color)),
        }
    }
}

/// A colour as the number 0xrrggbb.
pub(crate) fn pack([red, green, blue]: Color) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

pub(crate) fn unpack(packed: u32) -> Color {
    let [_, color @ ..] = packed.to_be_bytes();
    color
}
