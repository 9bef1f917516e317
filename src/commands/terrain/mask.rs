//! `gridwright terrain mask`.

use std::fmt;

use gridwright_terrain::raster::Point;
use gridwright_terrain::{Changes, Channel, Lake, Mask, MaskOptions};
use serde_json::{Value, json};

use super::input::{Input, point, without_radius};
use super::raster_file::RasterPath;
use super::summary::Choices;
use crate::{console, files, machine};

#[derive(clap::Args)]
#[command(
    mut_arg("radius", without_radius),
    after_help = "\
Examples:
  gridwright terrain mask etopo.nc --sea-level 0 --connect 34,43 --fill-inlets -o mask.nc
  gridwright terrain mask land.tif --dam -5.6,36.2,-5.6,35.7 -o mask.tif"
)]
pub struct Arguments {
    /// Write 1 for wet and 0 for dry to a .nc, .tif, .png or .txt file, or to standard output with -
    #[arg(short, long, value_name = "FILE", value_parser = RasterPath::parser())]
    output: Option<RasterPath>,

    /// Dig the cheapest channel from the water at this point to the ocean; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    connect: Vec<Point>,

    /// Make water of the line through these points; may be repeated
    #[arg(long, value_name = "X,Y,X,Y...", value_parser = line, allow_hyphen_values = true)]
    passage: Vec<Line>,

    /// Make land of the line through these points; may be repeated
    #[arg(long, value_name = "X,Y,X,Y...", value_parser = line, allow_hyphen_values = true)]
    dam: Vec<Line>,

    /// Fill the dead ends that are one cell wide; no basin is cut off
    #[arg(long)]
    fill_inlets: bool,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

/// An alias, so that clap takes each list as one value.
type Line = Vec<Point>;

fn line(text: &str) -> Result<Line, &'static str> {
    let words = text.split([',', ' ', ';', ':']).filter(|word| !word.is_empty());
    let numbers = words.map(str::parse).collect::<Result<Vec<f64>, _>>().unwrap_or_default();
    match numbers.as_chunks() {
        (pairs @ [_, ..], []) => Ok(pairs.iter().map(|&[x, y]| Point { x, y }).collect()),
        _ => Err("expected pairs of numbers, such as 26.2,40,26.7,40.4"),
    }
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let (input, control) = (&self.input, &machine::control());
        let file = self.output.as_ref().map(|path| path.create(input)).transpose()?;
        let Self { connect, passage: passages, dam: dams, fill_inlets, .. } = self;
        let edits = &MaskOptions { connect, passages, dams, fill_inlets };
        let report = input.work("Masking", control, |raster, options| {
            let mask = Mask::of(raster, options, edits, control)?;
            Ok(Report { area_km2: mask.area_km2(control)?, mask })
        })?;
        if let Some(mut file) = file {
            let (mask, format) = (&report.mask, file.format);
            console::with_progress("Writing", control, || {
                mask.write(format, &mut file.out, control)
            })
            .map_err(|error| input.explain_writing(error))?;
            file.finish(&mask.header(format))?;
        }
        let text = if self.json { report.json().to_string() } else { report.to_string() };
        if self.output.as_ref().is_some_and(RasterPath::is_standard_output) {
            console::note(text);
        } else {
            files::print(text)?;
        }
        Ok(())
    }
}

struct Report {
    mask: Mask,
    area_km2: Option<f64>,
}

impl Report {
    fn json(&self) -> Value {
        let (wet, changes) = (self.mask.wet(), self.mask.changes());
        let pond = |Lake { cells, at }: &Lake| json!({ "cells": cells, "x": at.x, "y": at.y });
        let channel = |Channel { from, cells, mouth, highest }: &Channel| {
            let mouth = mouth.map(|it| [it.x, it.y]);
            json!({ "x": from.x, "y": from.y, "cells": cells, "mouth": mouth, "highest": highest })
        };
        json!({
            "width": wet.shape().width,
            "height": wet.shape().height,
            "wet": wet.count(),
            "area_km2": self.area_km2,
            "opened": changes.opened,
            "dammed": changes.dammed,
            "channels": Value::from_iter(changes.channels.iter().map(channel)),
            "ponds": changes.ponds,
            "pond_cells": changes.pond_cells,
            "largest_ponds": Value::from_iter(changes.largest_ponds.iter().map(pond)),
            "filled": changes.filled,
            "choices": Choices(self.mask.terrain().choices()).json(),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (wet, Changes { opened, dammed, channels, ponds, pond_cells, largest_ponds, filled }) =
            (self.mask.wet(), self.mask.changes());
        let cells = |count: u64| format!("{count} {}", if count == 1 { "cell" } else { "cells" });
        let area = self.area_km2.map_or(String::new(), |area| format!(", {area} km²"));
        writeln!(out, "{} × {} cells", wet.shape().width, wet.shape().height)?;
        writeln!(out, "  {:<13} {}{area}", "wet", cells(wet.count()))?;

        let drawn = [("opened", *opened), ("dammed", *dammed)].into_iter().filter(|it| it.1 > 0);
        let mut lines = Vec::from_iter(drawn.map(|(name, count)| (name, cells(count))));
        lines.extend(channels.iter().map(|Channel { from, cells: dug, mouth, highest }| {
            let highest = highest.map_or(String::new(), |it| format!(", up to {it} above the sea"));
            let text = match mouth {
                Some(mouth) => format!("{from} by digging {} to {mouth}{highest}", cells(*dug)),
                None => format!("{from} was in the ocean already"),
            };
            ("connected", text)
        }));
        let bodies = if *ponds == 1 { "body" } else { "bodies" };
        lines.extend((*ponds > 0).then(|| {
            ("removed", format!("{} in {ponds} other {bodies} of water", cells(*pond_cells)))
        }));
        lines.extend((*filled > 0).then(|| ("filled", format!("{} of dead ends", cells(*filled)))));
        writeln!(out, "{}", if lines.is_empty() { "No changes" } else { "Changes" })?;
        lines.iter().try_for_each(|(name, text)| writeln!(out, "  {name:<13} {text}"))?;
        if !largest_ponds.is_empty() {
            writeln!(out, "Largest removed (--connect X,Y keeps one)")?;
            largest_ponds
                .iter()
                .try_for_each(|it| writeln!(out, "  {} at {}", cells(it.cells), it.at))?;
        }
        Choices(self.mask.terrain().choices()).fmt(out)
    }
}
