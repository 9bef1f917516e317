//! `gridwright terrain`.

mod advice;
mod classify;
mod features;
mod raster_file;
mod source;
mod summary;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Give each cell one of six classes, and count them
    Classify(classify::Arguments),
    /// List every island and lake, and with --radius every bay, strait, peninsula and isthmus
    Features(features::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Classify(arguments) => arguments.run(),
            Self::Features(arguments) => arguments.run(),
        }
    }
}
