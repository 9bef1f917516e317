//! `gridwright terrain features`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::input::Input;
use super::raster_file::RasterPath;
use super::summary::Choices;
use crate::{console, files, machine};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridwright terrain features mask.tif -o features.csv
  gridwright terrain features mask.tif --radius 20 --min-area 10 -o features.geojson
  gridwright terrain features mask.tif --all-scales -o features.geojson
  gridwright terrain features europe.tif --all-scales -o europe.png")]
pub struct Arguments {
    /// Write the table to a .csv file, with outlines to a .geojson, or as a picture to a .png [default: CSV to standard output]
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(table))]
    output: Option<Table>,

    /// Find the bays, peninsulas and straits of every size, closed by straight lines
    #[arg(long, conflicts_with = "radius")]
    all_scales: bool,

    /// Also write each cell's feature id to a .tif or .nc file, which joins the table
    #[arg(long, value_name = "FILE", value_parser = RasterPath::parser_for_numbers())]
    ids: Option<RasterPath>,

    /// Print the summary as one JSON object
    #[arg(long, requires = "output")]
    json: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone)]
struct Table {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy)]
enum Format {
    Csv,
    GeoJson,
    Png,
}

fn table(path: PathBuf) -> Result<Table, &'static str> {
    let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv" | "") => Format::Csv,
        Some("geojson" | "json") => Format::GeoJson,
        Some("png") => Format::Png,
        _ => return Err("expected a name that ends in .csv, .geojson or .png"),
    };
    Ok(Table { path, format })
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let path = files::named(self.output.as_ref().map(|table| table.path.as_path()));
        let control = &machine::control();
        let mut output = self.input.output(path)?;
        let id_file = self.ids.as_ref().map(|path| path.create(&self.input)).transpose()?;
        let terrain = self.input.terrain(control)?;
        let features = console::with_progress("Measuring", control, || match self.all_scales {
            true => terrain.features_at_all_scales(control),
            false => terrain.features(control),
        });
        let features = features.map_err(|error| self.input.explain(error))?;
        let format = self.output.as_ref().map_or(Format::Csv, |table| table.format);
        let written = console::with_progress("Writing", control, || match format {
            Format::Csv => features.write_csv(&mut output, control),
            Format::GeoJson => features.write_geojson(&mut output, control),
            Format::Png => Ok(features.picture(control)?.write_png(&mut output)?),
        });
        written.map_err(|error| self.input.explain_writing(error))?;
        if let Some(mut file) = id_file {
            let written = console::with_progress("Writing", control, || {
                let ids = features.ids(control)?;
                ids.write(file.format, &mut file.out, control).map(|()| ids.header())
            });
            file.finish(&written.map_err(|error| self.input.explain_writing(error))?)?;
        }
        output.finish()?;
        if path.is_none() {
            return Ok(());
        }

        let kinds = features.rows().chunk_by(|a, b| a.kind == b.kind);
        let counts = kinds.map(|rows| (rows[0].kind.name(), rows.len()));
        let choices = Choices(terrain.choices());
        Ok(if self.json {
            let counts = serde_json::Value::from_iter(counts);
            files::print(serde_json::json!({ "features": counts, "choices": choices.json() }))
        } else {
            let lines: String =
                counts.map(|(kind, count)| format!("  {kind:<13} {count}\n")).collect();
            files::print(format_args!("Features\n{lines}{choices}"))
        }?)
    }
}
