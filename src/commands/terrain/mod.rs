//! `gridwright terrain`.

mod classify;
mod source;
mod summary;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Give each cell one of six classes, and count them
    Classify(classify::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Classify(arguments) => arguments.run(),
        }
    }
}

/// Brings an I/O error to the surface, where a closed pipe is recognised.
fn unwrap_io(error: gridwright_terrain::Error) -> anyhow::Error {
    match error {
        gridwright_terrain::Error::Io(error) => error.into(),
        error => error.into(),
    }
}
