//! `gridwright terrain classify`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};
use gridwright_terrain::{Class, RasterFormat};

use super::source::{Source, one_of};
use super::summary::Summary;
use crate::{console, files, machine};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridwright terrain classify mask.tif -o classes.tif
  gridwright terrain classify heights.png --sea-level 20 -o classes.png
  gridwright terrain classify mask.tif --ocean-at 34,43 --only ocean,bay -o sea.tif")]
pub struct Arguments {
    /// Write the classes to a .tif, .png or .txt file, or as letters to standard output with -
    #[arg(short, long, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().try_map(|it| RasterFormat::of(&it).map(|_| it)))]
    output: Option<PathBuf>,

    /// Write 1 for these classes and 0 for all else, such as ocean,bay
    #[arg(long, value_name = "CLASSES", value_parser = one_of::<Class>())]
    #[arg(value_delimiter = ',', requires = "output")]
    only: Vec<Class>,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let (path, control) = (self.output.as_deref(), &machine::control());
        let output = path.map(|path| self.source.output(Some(path))).transpose()?;
        let terrain = self.source.terrain(control)?;
        let summary = Summary::of(&terrain, control).with_context(|| self.source.name())?;
        if let Some((path, mut output)) = path.zip(output) {
            let format = RasterFormat::of(path)?;
            let write = || terrain.write(format, &self.only, &mut output, control);
            console::with_progress("Writing", control, write)
                .map_err(|error| self.source.blame(error))?;
            output.finish()?;
        }
        let text = if self.json { summary.json().to_string() } else { summary.to_string() };
        if path.is_some() && files::named(path).is_none() {
            console::note(text);
        } else if let Some(map) = summary.map().filter(|_| !self.json && io::stdout().is_terminal())
        {
            files::print(format_args!("{map}\n\n{text}"))?;
        } else {
            files::print(text)?;
        }
        Ok(())
    }
}
