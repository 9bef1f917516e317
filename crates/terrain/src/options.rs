//! What a user may say about a map. Whatever is left out gets a default, or an error.

use std::num::NonZeroUsize;

use gridwright_raster::{Crs, Point};

use crate::{Connectivity, Error, NoData, Ocean, Outside, Radius, Value};

/// How to read a map, with how to [classify](Self::classify) it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options {
    /// The variable to read, of a NetCDF file that has several maps.
    pub variable: Option<String>,
    /// The band to read, counted from 1.
    pub band: Option<NonZeroUsize>,
    /// Land is what lies above this height.
    pub sea_level: Option<f64>,
    /// The values are depths, which grow downward. The sea level is still a height, by default 0.
    pub depth: bool,
    /// The values that are land. Unless `water` is given too, the rest are water.
    pub land: Vec<Value>,
    /// The values that are water. Unless `land` is given too, the rest are land.
    pub water: Vec<Value>,
    /// What no-data cells are to their neighbours.
    pub nodata: Option<NoData>,
    /// The coordinate system, in place of any that the map names.
    pub crs: Option<Crs>,
    /// All that [`Map::classify`](crate::Map::classify) takes.
    pub classify: ClassifyOptions,
}

/// How to classify a map that has been read.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ClassifyOptions {
    /// What lies past the edge. By default that depends on where the map lies.
    pub outside: Option<Outside>,
    /// Which water is ocean, if not [`Ocean::Auto`].
    pub ocean: Option<Ocean>,
    /// Points, in the map's coordinates, whose bodies of water are ocean as well.
    pub ocean_at: Vec<Point>,
    /// Whether water passes diagonally.
    pub connectivity: Connectivity,
    /// Bays and peninsulas are what no disc of this radius can reach.
    pub radius: Option<Radius>,
    /// Bodies of land or water with fewer cells are merged into their surroundings first.
    pub min_area: u64,
}

impl AsRef<ClassifyOptions> for Options {
    fn as_ref(&self) -> &ClassifyOptions {
        &self.classify
    }
}

impl AsRef<Self> for ClassifyOptions {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl Options {
    pub(crate) fn has_level(&self) -> bool {
        self.sea_level.is_some() || self.depth
    }

    pub(crate) fn has_lists(&self) -> bool {
        !self.land.is_empty() || !self.water.is_empty()
    }

    /// Refuses options that contradict each other.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let is_water = |&&land: &&Value| self.water.iter().any(|water| water.overlaps(land));
        if self.sea_level.is_some_and(f64::is_nan) {
            Err(Error::SeaLevelIsNan)
        } else if self.has_level() && self.has_lists() {
            Err(Error::LevelAndLists)
        } else {
            self.land.iter().find(is_water).map_or(Ok(()), |&both| Err(Error::LandAndWater(both)))
        }
    }
}
