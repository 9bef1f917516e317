//! The map and the options that every terrain subcommand takes.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwright_base::Control;
use gridwright_terrain::raster::{self, Crs, Point, Raster};
use gridwright_terrain::{
    ClassifyOptions, Connectivity, Error, Map, NoData, Ocean, Options, Outside, Radius, Terrain,
    Value,
};
use strum::VariantNames;

use super::advice::advised;
use crate::console;
use crate::files::{self, Output};

const CELLS: &str = "Land and water";
const RULES: &str = "Rules";

#[derive(clap::Args)]
pub struct Input {
    /// A GeoTIFF, NetCDF file, SRTM .hgt, PNG, PBM, PGM, ESRI ASCII grid or letter map, or several
    /// tiles of one map [default: standard input]
    #[arg(value_name = "MAP")]
    maps: Vec<PathBuf>,

    /// The variable to read, of a NetCDF file that has several maps
    #[arg(long, value_name = "NAME", help_heading = CELLS)]
    variable: Option<String>,

    /// The band to read, from 1
    #[arg(long, value_name = "N", help_heading = CELLS)]
    band: Option<NonZeroUsize>,

    /// Land is what lies above this height
    #[arg(long, value_name = "H", help_heading = CELLS)]
    #[arg(allow_hyphen_values = true, conflicts_with_all = ["land", "water"])]
    sea_level: Option<f64>,

    /// The values are depths, which grow downward
    #[arg(long, help_heading = CELLS, conflicts_with_all = ["land", "water"])]
    depth: bool,

    /// The values that are land, such as 1,2 or 1..200 or '#00ff00' [default: what the file says, or
    /// the higher of two values]
    #[arg(long, value_name = "VALUES", help_heading = CELLS)]
    #[arg(allow_hyphen_values = true, value_delimiter = ',')]
    land: Vec<Value>,

    /// The values that are water [default: the lower of two values, or the bluer or darker colour]
    #[arg(long, value_name = "VALUES", help_heading = CELLS)]
    #[arg(allow_hyphen_values = true, value_delimiter = ',')]
    water: Vec<Value>,

    /// What no-data cells are to their neighbours; they stay no data and are not counted
    #[arg(long, value_name = "AS", value_parser = one_of::<NoData>(), help_heading = CELLS)]
    nodata: Option<NoData>,

    /// The coordinate system, such as EPSG:4326, in place of any that the map names
    #[arg(long, value_name = "CRS", help_heading = CELLS)]
    crs: Option<Crs>,

    /// What lies past the edge [default: wrap if the map spans 360° of longitude, else none if it has
    /// a coordinate system, else ocean]
    #[arg(long, value_name = "WHAT", value_parser = one_of::<Outside>(), help_heading = RULES)]
    outside: Option<Outside>,

    /// Which water is ocean [default: auto, which is what touches an edge that is no pole, and the
    /// largest body under wrap, unless it lies far inland]
    #[arg(long, value_name = "WHICH", value_parser = one_of::<Ocean>(), help_heading = RULES)]
    ocean: Option<Ocean>,

    /// The water at this point, in map coordinates, is ocean too; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = point, help_heading = RULES)]
    #[arg(allow_hyphen_values = true)]
    ocean_at: Vec<Point>,

    /// With 8, water passes diagonally
    #[arg(long, value_name = "N", value_parser = one_of::<Connectivity>(), help_heading = RULES)]
    #[arg(default_value_t)]
    connectivity: Connectivity,

    /// Bays and peninsulas are what no disc of this radius can reach, in cells or such as 50km
    /// [default: the exact rules]
    #[arg(long, value_name = "R", help_heading = RULES)]
    radius: Option<Radius>,

    /// First merge each body of land or water with fewer cells into its largest neighbour
    #[arg(long, value_name = "CELLS", help_heading = RULES)]
    min_area: Option<u64>,
}

impl Input {
    /// Starts an output, before any long work. It may not replace the map.
    pub fn output(&self, path: Option<&Path>) -> anyhow::Result<Output> {
        self.ensure_spared(path)?;
        Ok(Output::create(path)?)
    }

    /// Refuses a path that is a tile of the map, or one of their sidecars.
    pub fn ensure_spared(&self, path: Option<&Path>) -> anyhow::Result<()> {
        let Some(maps) = self.files() else { return files::ensure_distinct(None, path) };
        let mut inputs =
            maps.iter().flat_map(|map| [map.clone()].into_iter().chain(raster::sidecars(map)));
        inputs.try_for_each(|input| files::ensure_distinct(Some(&input), path))
    }

    /// There are none for standard input.
    fn files(&self) -> Option<&[PathBuf]> {
        let is_named =
            self.maps.len() > 1 || files::named(self.maps.first().map(PathBuf::as_path)).is_some();
        is_named.then_some(&self.maps)
    }

    pub fn name(&self) -> String {
        match &self.maps[..] {
            [] | [_] => files::input_name(self.maps.first().map(PathBuf::as_path)),
            tiles => format!("the map of {} tiles", tiles.len()),
        }
    }

    /// An error about the map, with its name and what to do.
    pub fn explain(&self, error: Error) -> anyhow::Error {
        advised(error).context(self.name())
    }

    /// An error in writing: the output's own, which names its file, or else the map's.
    pub fn explain_writing(&self, error: Error) -> anyhow::Error {
        if let Error::Io(error) = error { error.into() } else { self.explain(error) }
    }

    /// Opens the map and does some `work` on it, with a bar of its progress.
    pub fn work<T>(
        &self,
        label: &str,
        control: &Control,
        work: impl FnOnce(Raster, &Options) -> Result<T, Error>,
    ) -> anyhow::Result<T> {
        let variable = self.variable.as_deref();
        let done = console::with_progress(label, control, || {
            let raster = match self.files() {
                Some(paths) => Raster::mosaic(paths, variable, control),
                None => Raster::read_variable(std::io::stdin().lock(), variable, control),
            };
            work(raster?, &self.options())
        });
        done.map_err(|error| self.explain(error))
    }

    /// Reads and classifies the map.
    pub fn terrain(&self, control: &Control) -> anyhow::Result<Terrain> {
        let map = self.work("Reading", control, |raster, options| {
            Map::from_raster(raster, options, control)
        })?;
        console::with_progress("Classifying", control, || map.classify(&self.options(), control))
            .map_err(|error| self.explain(error))
    }

    pub fn options(&self) -> Options {
        Options {
            variable: self.variable.clone(),
            band: self.band,
            sea_level: self.sea_level,
            depth: self.depth,
            land: self.land.clone(),
            water: self.water.clone(),
            nodata: self.nodata,
            crs: self.crs.clone(),
            classify: ClassifyOptions {
                outside: self.outside,
                ocean: self.ocean,
                ocean_at: self.ocean_at.clone(),
                connectivity: self.connectivity,
                radius: self.radius,
                min_area: self.min_area.unwrap_or(0),
            },
        }
    }
}

/// Takes `--radius` from a subcommand that finds no bays.
pub fn without_radius(radius: clap::Arg) -> clap::Arg {
    radius
        .hide(true)
        .value_parser(|_: &str| Err::<Radius, _>("only classify and features take a radius"))
}

/// Parses the names that the library gives to an enum's variants.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

pub fn point(text: &str) -> Result<Point, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let point =
        text.split_once(',').and_then(|(x, y)| Some(Point { x: number(x)?, y: number(y)? }));
    point.ok_or("expected two numbers, such as 34.5,43")
}
