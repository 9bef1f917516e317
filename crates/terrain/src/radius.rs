//! The scale at which bays and peninsulas are found.

use std::fmt;
use std::str::FromStr;

use crate::{Error, MAX_RADIUS};

/// The radius of a disc. As text it is a number of cells, or one with `km` or `m` after it.
///
/// ```
/// use gridwright_terrain::Radius;
///
/// assert_eq!("55".parse::<Radius>()?, Radius::Cells(55));
/// assert_eq!("500 m".parse::<Radius>()?, Radius::Kilometres(0.5));
/// # Ok::<(), gridwright_terrain::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Radius {
    /// Whatever their shape on the ground.
    Cells(u32),
    /// The same reach in every direction, and all over the map.
    Kilometres(f64),
}

impl Radius {
    pub(crate) fn check(self) -> Result<Self, Error> {
        let is_allowed = match self {
            Self::Cells(cells) => (1..=MAX_RADIUS).contains(&cells),
            Self::Kilometres(km) => km > 0.0 && km.is_finite(),
        };
        if is_allowed { Ok(self) } else { Err(Error::Radius) }
    }
}

impl From<u32> for Radius {
    fn from(cells: u32) -> Self {
        Self::Cells(cells)
    }
}

impl FromStr for Radius {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_ascii_lowercase();
        let length = |unit, in_a_km: f64| {
            Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? / in_a_km)
        };
        let length = length("km", 1.0).or(length("m", 1000.0)).map(Self::Kilometres);
        length.or(text.parse().ok().map(Self::Cells)).ok_or(Error::Radius)?.check()
    }
}

impl fmt::Display for Radius {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cells(cells) => write!(out, "{cells} cells"),
            Self::Kilometres(km) => write!(out, "{km} km"),
        }
    }
}
