//! How a file stores its pixels, and how they are meant to look.

use gridwright_picture::color::Color;

use crate::sample::{Encoding, SampleType};

/// What a raster's values stand for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Photometric {
    /// Numbers.
    Data,
    /// Grey levels.
    Grey {
        /// The level of white.
        white: u16,
    },
    /// Colours. A [`Band`](crate::Band) holds each as one [packed](Rgb::pack) number.
    Rgb {
        /// The greatest level of a channel.
        white: u16,
    },
    /// Indices of these colours.
    Palette(Vec<Color>),
}

/// The levels of red, green and blue in a pixel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u16; 3]);

impl Rgb {
    /// The colour as one number, in a picture with this level of `white`: a byte for each level if
    /// they fit, and otherwise two.
    #[inline(always)]
    pub fn pack(self, white: u16) -> u64 {
        self.0.iter().fold(0, |packed, &level| packed << Self::bits(white) | u64::from(level))
    }

    /// The inverse of [`pack`](Self::pack).
    pub fn unpack(packed: u64, white: u16) -> Self {
        let bits = Self::bits(white);
        Self([2, 1, 0].map(|place| (packed >> (place * bits) & ((1 << bits) - 1)) as u16))
    }

    #[inline(always)]
    fn bits(white: u16) -> u32 {
        if white > 255 { 16 } else { 8 }
    }
}

/// The layout of a file's rows.
#[derive(Debug, Clone)]
pub(crate) struct Pixels {
    pub encoding: Encoding,
    /// Of one sample. Those of no whole type are packed from the highest bit down.
    pub bits: usize,
    pub channels: usize,
    /// Whether each channel has rows of its own.
    pub planar: bool,
    /// The channel in which zero means no data.
    pub alpha: Option<usize>,
    pub photometric: Photometric,
}

impl Pixels {
    /// One channel of data.
    pub fn plain(encoding: Encoding, bits: usize) -> Self {
        let photometric = Photometric::Data;
        Self { encoding, bits, channels: 1, planar: false, alpha: None, photometric }
    }

    /// The samples of a pixel that lie together in a row.
    pub fn interleaved(&self) -> usize {
        if self.planar { 1 } else { self.channels }
    }

    /// The bytes that `samples` take in a row.
    pub fn row_bytes(&self, samples: usize) -> usize {
        (samples * self.bits).div_ceil(8)
    }

    /// The type that a sample is widened to.
    pub fn sample_type(&self) -> SampleType {
        use SampleType::*;
        let by_size = match self.encoding {
            Encoding::Unsigned | Encoding::Boolean => [U8, U16, U32, U64],
            Encoding::Signed => [I8, I16, I32, I64],
            Encoding::Float => [F32, F32, F32, F64],
        };
        by_size[self.bits.div_ceil(8).next_power_of_two().ilog2() as usize]
    }

    /// The bytes of a sample once it is widened.
    pub fn size(&self) -> usize {
        self.sample_type().size()
    }
}
