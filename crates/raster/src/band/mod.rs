//! One value for each cell, out of a raster's channels, in the same way for every format.

mod bits;
mod block;
mod nodata;
mod read;
mod select;
mod unpack;

use std::fmt;

use gridwright_grid::{BitGrid, Shape};

pub use self::bits::Bits;
pub use self::block::{Block, Sink};
use self::select::Selector;
pub use self::select::{Select, View};
use crate::decoder::Decoder;
use crate::{Georeference, Metadata, Number, Photometric, Rgb, SampleType};

/// One value for each cell of a [`Raster`](crate::Raster): a band, or the colour of a picture.
///
/// It is read once: [block by block](Self::read), [into a vector](Self::into_vec) or
/// [into bits](Self::into_bits).
pub struct Band<'a> {
    /// Where it lies.
    pub georeference: Georeference,
    /// What the file says of its values.
    pub metadata: Metadata,
    shape: Shape,
    photometric: Photometric,
    selector: Selector,
    masked: Option<BitGrid>,
    decoder: Decoder<'a>,
}

impl Band<'_> {
    /// Its size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The type of its blocks' samples.
    pub fn sample_type(&self) -> SampleType {
        self.selector.sample_type()
    }

    /// What those stand for.
    pub fn photometric(&self) -> &Photometric {
        &self.photometric
    }

    /// Makes a no-data value, or the transparent colour, a value like any other.
    pub fn unset_nodata(&mut self, value: Number) {
        let sample_type = self.sample_type();
        self.metadata.nodata.retain(|&nodata| !nodata::is_meant_by(nodata, value, sample_type));
        if let (&Photometric::Rgb { white }, &[red, green, blue]) =
            (&self.photometric, &self.selector.transparent[..])
            && value == Rgb([red, green, blue].map(|it| it.to_f64() as u16)).pack(white).into()
        {
            self.selector.transparent.clear();
        }
    }
}

impl fmt::Debug for Band<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Band")
            .field("shape", &self.shape)
            .field("sample_type", &self.sample_type())
            .field("metadata", &self.metadata)
            .finish_non_exhaustive()
    }
}
