//! Why a map could not be read or classified.

use std::io;

use gridwright_base::Stop;
use gridwright_base::text::TextError;

/// Why a map could not be read, classified or written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes did not arrive, or could not leave.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The job was cancelled, or needs more memory than it may use.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The map is damaged, ambiguous or past a limit, or an option does not suit it.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::Invalid(cause.into())
    }
}

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        match error {
            TextError::Io(error) => Self::Io(error),
            invalid => Self::Invalid(invalid.to_string()),
        }
    }
}
