//! `gridwright terrain flood`.

use gridwright_terrain::{Flood, Rise};
use serde_json::{Value, json};

use super::input::{Input, without_radius};
use super::preview::PreviewOptions;
use super::raster_file::RasterPath;
use super::summary::{Choices, area_column};
use crate::{console, files, machine};

#[derive(clap::Args)]
#[command(
    mut_arg("radius", without_radius),
    after_help = "\
Examples:
  gridwright terrain flood dem.tif --rise 0.5,1,2 --preview flood.png
  gridwright terrain flood N22*.hgt --nodata water -o levels.tif"
)]
pub struct Arguments {
    /// Rises above --sea-level, or above 0, in the unit of the heights
    #[arg(long, value_name = "RISES", value_parser = rise, value_delimiter = ',')]
    #[arg(allow_hyphen_values = true, required_unless_present_any = ["output", "preview"])]
    rise: Vec<f64>,

    /// Write the level at which the sea reaches each cell to a .tif or .nc file
    #[arg(short, long, value_name = "FILE", value_parser = RasterPath::parser_for_numbers())]
    output: Option<RasterPath>,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    preview: PreviewOptions,

    #[command(flatten)]
    input: Input,
}

fn rise(text: &str) -> Result<f64, String> {
    let rise = text.trim().parse().map_err(|_| "expected numbers, such as 0.5,1,2")?;
    Rise::check(rise).map_err(|error| error.to_string())
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let (input, control) = (&self.input, &machine::control());
        let file = self.output.as_ref().map(|path| path.create(input)).transpose()?;
        let preview = self.preview.create(input, self.output.as_ref())?;
        let (flood, rises) = input.work("Flooding", control, |raster, options| {
            let flood = Flood::of(raster, options, control)?;
            let rises = self.rise.iter().map(|&rise| flood.rise(rise, control));
            let rises = rises.collect::<Result<Vec<_>, _>>()?;
            Ok((flood, rises))
        })?;
        if let Some(mut file) = file {
            console::with_progress("Writing", control, || {
                flood.write(file.format, &mut file.out, control)
            })
            .map_err(|error| input.explain_writing(error))?;
            file.finish(&flood.header())?;
        }
        preview.write(control, |preview| flood.preview(&self.rise, preview, control))?;

        let (shape, choices) =
            (flood.terrain().classes().shape(), Choices(flood.terrain().choices()));
        if self.json {
            let rise =
                |it: &Rise| json!({ "rise": it.rise, "cells": it.cells, "area_km2": it.area_km2 });
            return Ok(files::print(json!({
                "width": shape.width,
                "height": shape.height,
                "sea_level": flood.sea_level(),
                "rises": Value::from_iter(rises.iter().map(rise)),
                "choices": choices.json(),
            }))?);
        }
        let digits = shape.cells().to_string().len();
        let line = |Rise { rise, cells, area_km2 }: &Rise| {
            let area = area_column(*area_km2);
            format!("  {:<13} {cells:>digits$} cells{area}\n", format!("+{rise}"))
        };
        let table = match String::from_iter(rises.iter().map(line)) {
            lines if lines.is_empty() => lines,
            lines => format!("Added to the sea at {}\n{lines}", flood.sea_level()),
        };
        Ok(files::print(format_args!(
            "{} × {} cells\n{table}{choices}",
            shape.width, shape.height
        ))?)
    }
}
