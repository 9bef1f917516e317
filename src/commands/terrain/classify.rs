//! `gridwright terrain classify`.

use std::io::{self, IsTerminal};

use gridwright_terrain::Class;

use super::input::{Input, one_of};
use super::preview::PreviewOptions;
use super::raster_file::RasterPath;
use super::summary::Summary;
use crate::{console, files, machine};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridwright terrain classify mask.tif -o classes.tif
  gridwright terrain classify gebco.nc --radius 50km -o classes.nc --preview map.png
  gridwright terrain classify heights.png --sea-level 20 -o classes.png
  gridwright terrain classify mask.tif --ocean-at 34,43 --only ocean,bay -o sea.tif")]
pub struct Arguments {
    /// Write the classes to a .tif, .nc, .png or .txt file, or as letters to standard output with -
    #[arg(short, long, value_name = "FILE", value_parser = RasterPath::parser())]
    output: Option<RasterPath>,

    /// Write 1 for these classes and 0 for the others, such as ocean,bay
    #[arg(long, value_name = "CLASSES", value_parser = one_of::<Class>())]
    #[arg(value_delimiter = ',', requires = "output")]
    only: Vec<Class>,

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
        let terrain = input.terrain(control)?;
        let summary = Summary::of(&terrain, control).map_err(|error| input.explain(error))?;
        if let Some(mut file) = file {
            let format = file.format;
            let write = || terrain.write(format, &self.only, &mut file.out, control);
            console::with_progress("Writing", control, write)
                .map_err(|error| input.explain_writing(error))?;
            file.finish(&terrain.header(format, &self.only))?;
        }
        preview.write(control, |preview| terrain.preview(preview, control))?;
        let text = if self.json { summary.json().to_string() } else { summary.to_string() };
        if self.output.as_ref().is_some_and(RasterPath::is_standard_output) {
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
