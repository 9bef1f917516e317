//! Why a raster could not be read or written.

use std::io;
use std::path::PathBuf;

use gridwright_base::Stop;
use gridwright_base::text::{TextError, quoted};
use gridwright_grid::Shape;

use crate::Foreign;
use crate::limits::broken_limit;

/// Why a raster could not be read or written. The message states the fault, and leaves what to do
/// about it to the caller.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes did not arrive, or could not leave.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The job was cancelled, or needs more memory than it may use.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A line of a text format is wrong.
    #[error(transparent)]
    Text(TextError),
    /// The file contradicts itself or its format.
    #[error("the {format} is damaged: {cause}")]
    Damaged {
        /// The format's name.
        format: &'static str,
        /// What is wrong.
        cause: String,
    },
    /// The file ends too soon.
    #[error("the {format} is truncated: {cause}")]
    Truncated {
        /// The format's name.
        format: &'static str,
        /// Where it ends.
        cause: String,
    },
    /// The file uses, or would need, a part of its format that is not implemented.
    #[error("unsupported in a {format}: {feature}")]
    Unsupported {
        /// The format's name.
        format: &'static str,
        /// The part.
        feature: String,
    },
    /// The file is in another format.
    #[error("this is {}", .0.name)]
    Foreign(Foreign),
    /// The raster is empty, or past a limit.
    #[error("the map has {} × {} cells, and {}", .0.width, .0.height, broken_limit(*.0))]
    Size(Shape),
    /// A file beside the raster is at fault.
    #[error("{}: {cause}", path.display())]
    Sidecar {
        /// That file.
        path: PathBuf,
        /// Its fault.
        cause: Box<Self>,
    },
    /// One of several tiles is at fault.
    #[error("{}: {cause}", path.display())]
    Tile {
        /// That tile.
        path: PathBuf,
        /// Its fault.
        cause: Box<Self>,
    },
    /// A tile does not fit the others.
    #[error("cannot join this tile: {0}")]
    Mismatch(Mismatch),
    /// No variable was chosen, and these are maps. There are none, or several.
    #[error("{}", maps_in_words(.0))]
    Variables(Vec<String>),
    /// The chosen variable is not there, or is no grid of numbers.
    #[error("{} is not a map; {}", quoted(name), maps_in_words(maps))]
    NoSuchVariable {
        /// The chosen one.
        name: String,
        /// Those that are maps.
        maps: Vec<String>,
    },
    /// The mask and the raster differ in size.
    #[error("the no-data mask is not the size of the map")]
    MaskSize,
    /// No band was chosen, and there are this many that are not colours.
    #[error("the map has {0} bands")]
    SeveralBands(usize),
    /// The chosen band is past the last.
    #[error("there is no band {band}: the map has {bands}")]
    NoSuchBand {
        /// The chosen one, from 1.
        band: usize,
        /// How many there are.
        bands: usize,
    },
    /// A picture was read as [levels](crate::View::Levels), and has colours.
    #[error("the picture has colours, and only plain greys can be heights")]
    NotGrey,
    /// A transform is not finite, or has no inverse.
    #[error("the georeferencing gives the cells no usable size")]
    Transform,
    /// This text names no coordinate system that is known.
    #[error("{} is not a known coordinate system", quoted(.0))]
    UnknownCrs(String),
}

/// Why a tile cannot be joined to the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Mismatch {
    /// It has no transform.
    #[error("it has no even grid of coordinates to place it by")]
    Unplaced,
    /// It is in another coordinate system.
    #[error("its coordinate system is not that of the first tile")]
    Crs,
    /// Its cells have another size or direction.
    #[error("its cells are not the size of the first tile's")]
    CellSize,
    /// It is shifted by a part of a cell.
    #[error("its cells do not line up with the first tile's")]
    Alignment,
    /// It has other bands, colours, categories or units, or depths for heights.
    #[error("its values do not mean what the first tile's do")]
    Meaning,
    /// It is a picture in red, green and blue.
    #[error("it is a colour picture")]
    Colors,
}

fn maps_in_words(names: &[String]) -> String {
    let list = Vec::from_iter(names.iter().map(quoted)).join(", ");
    match names.len() {
        0 => "the file has no variable that is a map".into(),
        1 => format!("the file's one map is {list}"),
        count => format!("the file has {count} maps: {list}"),
    }
}

impl Error {
    pub(crate) fn damaged(format: &'static str, cause: impl ToString) -> Self {
        Self::Damaged { format, cause: cause.to_string() }
    }

    pub(crate) fn in_tile(self, path: impl Into<PathBuf>) -> Self {
        match self {
            Self::Stopped(_) => self,
            cause => Self::Tile { path: path.into(), cause: Box::new(cause) },
        }
    }

    pub(crate) fn in_sidecar(self, path: impl Into<PathBuf>) -> Self {
        match self {
            Self::Stopped(_) => self,
            cause => Self::Sidecar { path: path.into(), cause: Box::new(cause) },
        }
    }
}

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        match error {
            TextError::Io(error) => Self::Io(error),
            invalid => Self::Text(invalid),
        }
    }
}
