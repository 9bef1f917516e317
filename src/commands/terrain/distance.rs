//! `gridwright terrain distance`.

use gridwright_terrain::{Coast, Map, Shape};
use serde_json::json;

use super::input::{Input, without_radius};
use super::preview::PreviewOptions;
use super::raster_file::RasterPath;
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
    #[arg(required_unless_present = "preview")]
    output: Option<RasterPath>,

    /// Lakes have coasts too, and positive distances
    #[arg(long)]
    lakes: bool,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    preview: PreviewOptions,

    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let (input, control) = (&self.input, &machine::control());
        let file = self.output.as_ref().map(|path| path.create(input)).transpose()?;
        let preview = self.preview.create(input, self.output.as_ref())?;
        let terrain = input.work("Reading", control, |raster, options| {
            Map::from_raster(raster, options, control)?.find_sea(options, control)
        })?;
        let coast = if self.lakes { Coast::Water } else { Coast::Ocean };
        let distances =
            console::with_progress("Measuring", control, || terrain.distances(coast, control))
                .map_err(|error| input.explain(error))?;
        if let Some(mut file) = file {
            let write = || distances.write(file.format, &mut file.out, control);
            console::with_progress("Measuring", control, write)
                .map_err(|error| input.explain_writing(error))?;
            file.finish(&distances.header())?;
        }
        preview.write(control, |preview| distances.preview(preview, control))?;

        let (Shape { width, height }, choices) =
            (terrain.classes().shape(), Choices(terrain.choices()));
        Ok(if self.json {
            files::print(
                json!({ "width": width, "height": height, "unit": distances.unit(), "choices": choices.json() }),
            )
        } else {
            let unit = if distances.unit() == "km" {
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
