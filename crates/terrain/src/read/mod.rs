//! From a raster's values to land, water and no data, in one pass.

mod array;
mod decision;
mod legend;
mod photometric;
mod threshold;

use std::io::Read;
use std::path::Path;

use gridwright_base::Control;
use gridwright_raster::{Georeference, Raster, Select, View};

pub use self::array::Array;
use self::decision::Plan;
use crate::{Choice, CrsChoice, Error, LandRule, Map, Options};

impl Map {
    /// Reads a file in any format that a [`Raster`] opens, with its sidecars.
    pub fn open(path: &Path, options: &Options, control: &Control) -> Result<Self, Error> {
        Self::from_raster(Raster::open(path, control)?, options, control)
    }

    /// Reads any of those formats from a stream, or from bytes in memory.
    pub fn read(bytes: impl Read, options: &Options, control: &Control) -> Result<Self, Error> {
        Self::from_raster(Raster::read(bytes, control)?, options, control)
    }

    /// Reads a raster that is open.
    pub fn from_raster(
        raster: Raster,
        options: &Options,
        control: &Control,
    ) -> Result<Self, Error> {
        options.check()?;
        let (georeference, crs) = with_crs(raster.georeference.clone(), options)?;
        let (bands, notes) = (raster.bands(), raster.notes.clone());
        let band = options.band.map(|band| Choice::Band { band: band.get(), of: bands.len() });
        let metadata = bands.get(options.band.map_or(0, |band| band.get() - 1));
        let plan = Plan::new(options, metadata.unwrap_or(&Default::default()));

        let has_only_letters =
            matches!(plan, Plan::Lists { is_declared: true, .. }) && band.is_none();
        let mut map = match raster.letters().filter(|_| has_only_letters) {
            Some(land) => Self::new(land.clone(), LandRule::Letters),
            None => {
                let view = match plan {
                    Plan::Level { .. } => View::Levels,
                    Plan::Lists { .. } => View::Stored,
                    Plan::Census => View::Look,
                };
                plan.read(
                    raster.select(Select { band: options.band, view })?,
                    options.nodata,
                    control,
                )?
            }
        };
        map.georeference = georeference;
        map.choices
            .extend(band.into_iter().chain(notes.into_iter().map(Choice::Skipped)).chain(crs));
        Ok(map)
    }
}

/// The place, in the options' coordinate system if they have one.
fn with_crs(
    place: Georeference,
    options: &Options,
) -> Result<(Georeference, Option<Choice>), Error> {
    match &options.crs {
        None => Ok((place, None)),
        Some(_) if place.transform.is_none() => Err(Error::NoCoordinates),
        Some(crs) => {
            Ok((place.with_crs(crs.clone()), Some(Choice::Crs(CrsChoice::Given(crs.clone())))))
        }
    }
}
