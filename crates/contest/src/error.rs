//! Why a job on a problem failed.

use std::io;

use gridwright_base::Stop;
use gridwright_base::text::TextError;

/// Why a job on a problem failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file, a stream or a program could not be used.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The job was cancelled, or needs more memory than it may use.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The input is unreadable, malformed or past a limit.
    #[error("{0}")]
    Input(String),
    /// The options ask for something that cannot be done.
    #[error("{0}")]
    Request(String),
}

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<gridwright_terrain::Error> for Error {
    fn from(error: gridwright_terrain::Error) -> Self {
        match error {
            gridwright_terrain::Error::Stopped(stop) => Self::Stopped(stop),
            other => Self::Input(other.to_string()),
        }
    }
}

impl From<gridwright_life::Error> for Error {
    fn from(error: gridwright_life::Error) -> Self {
        match error {
            gridwright_life::Error::Stopped(stop) => Self::Stopped(stop),
            other => Self::Input(other.to_string()),
        }
    }
}
