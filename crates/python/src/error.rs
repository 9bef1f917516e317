//! The libraries' errors as Python's exceptions, with the same messages.

use std::io;
use std::path::Path;

use gridwright_base::Stop;
use gridwright_base::text::TextError;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;

pub type Result<T> = std::result::Result<T, Error>;

pub enum Error {
    Invalid(String),
    Io(io::Error),
    Python(PyErr),
}

impl Error {
    pub fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// The same error, naming the file that it is about.
    pub fn in_file(self, path: &Path) -> Self {
        match self {
            Self::Invalid(cause) => Self::Invalid(format!("{}: {cause}", path.display())),
            Self::Io(error) => match error.raw_os_error() {
                // Given an errno, Python picks the subclass.
                Some(errno) if cfg!(unix) => {
                    PyOSError::new_err((errno, error.to_string(), path.as_os_str().to_owned()))
                        .into()
                }
                _ => io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
            },
            Self::Python(_) => self,
        }
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(cause) => PyValueError::new_err(cause),
            Error::Io(error) => error.into(),
            Error::Python(error) => error,
        }
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Python(match stop {
            Stop::Cancelled => PyKeyboardInterrupt::new_err(()),
            Stop::OutOfMemory { .. } => PyMemoryError::new_err(stop.to_string()),
        })
    }
}

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        match error {
            TextError::Io(error) => error.into(),
            TextError::Invalid { .. } => Self::invalid(error),
        }
    }
}

impl From<gridwright_life::Error> for Error {
    fn from(error: gridwright_life::Error) -> Self {
        use gridwright_life::Error::{Io, Stopped, Text, Thrashing, WhichPattern};
        match error {
            Io(error) => error.into(),
            Text(error) => error.into(),
            Stopped(stop) => stop.into(),
            WhichPattern { .. } => Self::Invalid(format!("{error}: choose one with pick=, from 1")),
            Thrashing => PyMemoryError::new_err(error.to_string()).into(),
            _ => Self::invalid(error),
        }
    }
}
