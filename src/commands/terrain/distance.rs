//! `gridwright terrain distance`.

use gridwright_terrain::{Coast, Map, Shape};
use serde_json::json;

use super::raster_file::RasterPath;
use super::source::{Source, without_radius};
use super::summary::Choices;
use crate::{console, files, machine};

#[derive(clap::Args)]
#[command(
    mut_arg("radius", without_radius),
    after_help = "\
Examples:
  gridwright terrain distance mask.tif -o distance.tif
  gridwright terrain distance etopo.nc --sea-level 0 --lakes -o distance.nc"
)]
pub struct Arguments {
    /// Write the distances to a .tif or .nc file: positive in the ocean, and negative elsewhere
    #[arg(short, long, value_name = "FILE", value_parser = RasterPath::parser_for_numbers())]
    output: RasterPath,

    /// Lakes have coasts too, and positive distances
    #[arg(long)]
    lakes: bool,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let (source, control) = (&self.source, &machine::control());
        let mut file = self.output.create(source)?;
        let terrain = source.work("Reading", control, |raster, options| {
            Map::from_raster(raster, options, control)?.find_sea(options, control)
        })?;
        let coast = if self.lakes { Coast::Water } else { Coast::Ocean };
        let (unit, header) = console::with_progress("Measuring", control, || {
            let distances = terrain.distances(coast, control)?;
            distances.write(file.format, &mut file.out, control)?;
            Ok((distances.unit(), distances.header()))
        })
        .map_err(|error| source.explain_writing(error))?;
        file.finish(&header)?;

        let (Shape { width, height }, choices) =
            (terrain.classes().shape(), Choices(terrain.choices()));
        Ok(if self.json {
            files::print(
                json!({ "width": width, "height": height, "unit": unit, "choices": choices.json() }),
            )
        } else {
            let unit = if unit == "km" {
                "kilometres"
            } else {
                "cells, as the map has no coordinate system"
            };
            let water = if self.lakes { "water" } else { "the ocean" };
            files::print(format_args!(
                "{width} × {height} cells\nDistances are positive in {water}, and in {unit}\n{choices}"
            ))
        }?)
    }
}
