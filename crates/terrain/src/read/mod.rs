//! From a raster's values to land, water and no data, in one pass.

mod array;
mod decision;
mod heights;
mod legend;
mod photometric;
mod threshold;

use std::io::Read;
use std::path::Path;

use gridwright_base::Control;
use gridwright_raster::{Georeference, Raster, Select, View};

pub use self::array::Array;
use self::decision::Plan;
pub(crate) use self::heights::Heights;
use crate::{Choice, CrsChoice, Error, LandRule, Map, Options};

impl Map {
    /// Reads a file in any format that a [`Raster`] opens, with its sidecars.
    pub fn open(path: &Path, options: &Options, control: &Control) -> Result<Self, Error> {
        Self::from_raster(
            Raster::open_variable(path, options.variable.as_deref(), control)?,
            options,
            control,
        )
    }

    /// Reads any of those formats from a stream, or from bytes in memory.
    pub fn read(bytes: impl Read, options: &Options, control: &Control) -> Result<Self, Error> {
        Self::from_raster(
            Raster::read_variable(bytes, options.variable.as_deref(), control)?,
            options,
            control,
        )
    }

    /// Reads a raster that is open.
    pub fn from_raster(
        raster: Raster,
        options: &Options,
        control: &Control,
    ) -> Result<Self, Error> {
        options.check()?;
        let (georeference, crs) = with_crs(raster.georeference.clone(), options)?;
        let (choices, plan) = (described(&raster, options), plan(&raster, options));

        let is_as_written = matches!(&plan, Plan::Lists { land, water, is_declared: true }
            if *land == [1.into()] && *water == [0.into()] && options.band.is_none());
        let mut map = match raster.letters().filter(|_| is_as_written) {
            Some(land) => Self::new(land.clone(), LandRule::Letters),
            None => {
                let view = match plan {
                    Plan::Level { .. } => View::Levels,
                    Plan::Lists { .. } => View::Stored,
                    Plan::ByValues => View::Look,
                };
                plan.read(
                    raster.select(Select { band: options.band, view })?,
                    options.nodata,
                    control,
                )?
            }
        };
        map.georeference = georeference;
        map.choices.extend(choices.into_iter().chain(crs));
        Ok(map)
    }
}

fn plan(raster: &Raster, options: &Options) -> Plan {
    let metadata = raster.bands().get(options.band.map_or(0, |band| band.get() - 1));
    Plan::new(options, metadata.unwrap_or(&Default::default()))
}

/// Which part of the file is read, and what is passed over.
fn described(raster: &Raster, options: &Options) -> Vec<Choice> {
    let band = options.band.map(|band| Choice::Band { band: band.get(), of: raster.bands().len() });
    band.into_iter().chain(raster.notes.iter().cloned().map(Choice::Skipped)).collect()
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
