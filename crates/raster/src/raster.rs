//! An open raster, whose cells have not been read yet.

use std::fmt;
use std::path::PathBuf;

use gridwright_grid::{BitGrid, Shape};

use crate::decoder::{Decoder, MAX_CHANNELS};
use crate::metadata::list;
use crate::pixels::Pixels;
use crate::{Error, Georeference, MAX_CELLS, MAX_LENGTH, Metadata, Number, Photometric};

/// A [file](Self::open), a [stream](Self::read) or an [array](Self::from_array) whose header has
/// been read. [`select`](Self::select) leads to its cells.
pub struct Raster<'a> {
    /// Where it lies.
    pub georeference: Georeference,
    /// What its user should know about how it is read.
    pub notes: Vec<Note>,
    pub(crate) shape: Shape,
    pub(crate) pixels: Pixels,
    /// One for each channel.
    pub(crate) bands: Vec<Metadata>,
    /// A value for each colour channel, or none. A pixel that has them all is no data.
    pub(crate) transparent: Vec<Number>,
    /// The cells that a separate mask makes no data.
    pub(crate) masked: Option<BitGrid>,
    /// GDAL ranks a TIFF's sidecars in an order of their own.
    pub(crate) is_tiff: bool,
    pub(crate) decoder: Decoder<'a>,
}

/// Something in or beside a file that reading passes over.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// The file has this many images, and only the first is read.
    Pages(usize),
    /// This sidecar could not be understood.
    Ignored(PathBuf),
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pages(pages) => write!(out, "the first of {pages}"),
            Self::Ignored(path) => {
                write!(out, "{} is not understood, and is ignored", path.display())
            }
        }
    }
}

impl<'a> Raster<'a> {
    pub(crate) fn new(shape: Shape, pixels: Pixels, decoder: Decoder<'a>) -> Result<Self, Error> {
        check_shape(shape)?;
        let (georeference, notes, transparent, masked, is_tiff) = Default::default();
        let bands = vec![Metadata::default(); pixels.channels];
        Ok(Self {
            georeference,
            notes,
            shape,
            pixels,
            bands,
            transparent,
            masked,
            is_tiff,
            decoder,
        })
    }

    /// Its size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What its values stand for.
    pub fn photometric(&self) -> &Photometric {
        &self.pixels.photometric
    }

    /// What it says of each band. There is at least one.
    pub fn bands(&self) -> &[Metadata] {
        &self.bands
    }

    /// The same, to add to or to correct.
    pub fn bands_mut(&mut self) -> &mut [Metadata] {
        &mut self.bands
    }

    /// Makes the cells that are set in `masked` no data, whatever they hold. As in GDAL, such a
    /// mask takes the place of no-data values and of an alpha band.
    pub fn set_mask(&mut self, masked: BitGrid) -> Result<(), Error> {
        if masked.shape() != self.shape {
            return Err(Error::MaskSize);
        }
        self.bands.iter_mut().for_each(|band| band.nodata.clear());
        self.transparent.clear();
        self.masked = Some(masked);
        Ok(())
    }

    /// Takes GDAL's `NODATA_VALUES`, which needs a number for each band.
    pub(crate) fn set_transparent(&mut self, values: &str) {
        let values =
            list(values).map(str::parse).collect::<Result<Vec<_>, _>>().unwrap_or_default();
        if values.len() == self.bands.len() && values.len() < MAX_CHANNELS && self.masked.is_none()
        {
            self.transparent = values;
        }
    }

    /// The cells, if the raster is a [letter map](crate::letters).
    pub fn letters(&self) -> Option<&BitGrid> {
        match &self.decoder {
            Decoder::Bits(bits) => Some(bits),
            _ => None,
        }
    }
}

impl fmt::Debug for Raster<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Raster")
            .field("shape", &self.shape)
            .field("georeference", &self.georeference)
            .field("bands", &self.bands)
            .finish_non_exhaustive()
    }
}

/// Refuses a size that no raster may have.
pub fn check_shape(shape: Shape) -> Result<(), Error> {
    let fits = |length| (1..=MAX_LENGTH).contains(&length);
    let is_allowed = fits(shape.width) && fits(shape.height) && shape.cells() <= MAX_CELLS;
    if is_allowed { Ok(()) } else { Err(Error::Size(shape)) }
}
