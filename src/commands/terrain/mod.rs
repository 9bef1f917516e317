//! `gridwright terrain`.

mod advice;
mod classify;
mod distance;
mod features;
mod flood;
mod input;
mod mask;
mod preview;
mod raster_file;
mod summary;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Give each cell one of six classes, and count them
    Classify(classify::Arguments),
    /// List every island and lake, and with --radius every bay, strait, peninsula and isthmus
    Features(features::Arguments),
    /// Find the cells and the area that a rising sea reaches
    Flood(flood::Arguments),
    /// Measure each cell's distance to the coast, in true kilometres
    Distance(distance::Arguments),
    /// Make an ocean in one piece for a model, and report the changes
    Mask(mask::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Classify(arguments) => arguments.run(),
            Self::Features(arguments) => arguments.run(),
            Self::Flood(arguments) => arguments.run(),
            Self::Distance(arguments) => arguments.run(),
            Self::Mask(arguments) => arguments.run(),
        }
    }
}
