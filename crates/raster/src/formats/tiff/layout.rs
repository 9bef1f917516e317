//! How a TIFF image is cut into blocks, and what their samples are. A strip is a block as wide as
//! the image.

use std::ops::Range;

use gridwright_base::text::quoted;
use gridwright_grid::Shape;
use tiff_reader::constants::TAG_EXTRA_SAMPLES;
use tiff_reader::{ByteOrder, Ifd};

use super::codec::Codec;
use super::{GDAL_NODATA, damaged, fault, truncated, unsupported};
use crate::pixels::Pixels;
use crate::sample::Encoding;
use crate::{Error, Number, Photometric, check_shape};

pub struct Layout {
    pub shape: Shape,
    pub pixels: Pixels,
    /// What the blocks that a sparse file leaves out hold, if not 0.
    pub nodata: Option<Number>,
    pub block: Shape,
    /// Of one row of a block.
    pub row_bytes: usize,
    /// Where each block is in the file, plane after plane. A sparse file leaves some empty.
    places: Vec<Range<u64>>,
    pub codec: Codec,
    pub predictor: u16,
    pub byte_order: ByteOrder,
    pub is_bit_reversed: bool,
}

impl Layout {
    pub fn of(image: &Ifd, byte_order: ByteOrder, file_length: u64) -> Result<Self, Error> {
        let shape = Shape { width: image.width() as usize, height: image.height() as usize };
        check_shape(shape)?;
        let codec = Codec::of(image)?;
        let pixels = pixels(image, codec)?;
        let longest = |length: usize| 2 * length.max(4096);
        let (block, offsets, lengths) = match image.tile_width().zip(image.tile_height()) {
            Some((width, height)) => {
                let block = Shape { width: width as usize, height: height as usize };
                (block, image.tile_offsets(), image.tile_byte_counts())
            }
            None => {
                let height = longest(shape.height).min(image.rows_per_strip() as usize);
                (Shape { height, ..shape }, image.strip_offsets(), image.strip_byte_counts())
            }
        };
        let fits = |length, whole| (1..=longest(whole)).contains(&length);
        if !fits(block.width, shape.width) || !fits(block.height, shape.height) {
            return Err(damaged(format!("its blocks are {} × {}", block.width, block.height)));
        }
        let pairs = offsets.unwrap_or_default().into_iter().zip(lengths.unwrap_or_default());
        let places: Vec<_> = pairs.map(|(at, length)| at..at.saturating_add(length)).collect();
        let row_bytes = pixels.row_bytes(block.width * pixels.interleaved());
        let predictor = if codec.takes_predictor() { image.predictor() } else { 1 };
        let is_bit_reversed = image.fill_order() == 2;
        let layout = Self {
            shape,
            pixels,
            nodata: nodata(image)?,
            block,
            row_bytes,
            places,
            codec,
            predictor,
            byte_order,
            is_bit_reversed,
        };
        layout.check(file_length).map(|()| layout)
    }

    fn check(&self, file_length: u64) -> Result<(), Error> {
        let Pixels { bits, encoding, channels, .. } = self.pixels;
        let blocks = self.blocks_a_plane() * (channels / self.pixels.interleaved());
        let end =
            self.places.iter().filter(|it| !it.is_empty()).map(|it| it.end).max().unwrap_or(0);
        let is_predictable = match self.predictor {
            1 => true,
            2 => bits >= 8 && bits.is_power_of_two(),
            3 => encoding == Encoding::Float,
            _ => false,
        };
        if self.places.len() < blocks {
            Err(damaged(format!("it lists {} of its {blocks} blocks", self.places.len())))
        } else if end > file_length {
            Err(truncated(end, file_length))
        } else if !is_predictable {
            Err(unsupported(format!("predictor {} on {bits}-bit samples", self.predictor)))
        } else if matches!(self.codec, Codec::Fax(_)) && bits * self.pixels.interleaved() != 1 {
            Err(damaged("it has fax compression and more than one bit a pixel"))
        } else {
            Ok(())
        }
    }

    fn across(&self) -> usize {
        self.shape.width.div_ceil(self.block.width)
    }

    fn blocks_a_plane(&self) -> usize {
        self.across() * self.shape.height.div_ceil(self.block.height)
    }

    /// Where in the file is the block that holds a cell of a plane.
    pub fn place(&self, plane: usize, x: usize, y: usize) -> Range<u64> {
        let in_plane = y / self.block.height * self.across() + x / self.block.width;
        self.places[plane * self.blocks_a_plane() + in_plane].clone()
    }

    pub fn longest_block(&self) -> u64 {
        self.places.iter().map(|place| place.end - place.start).max().unwrap_or(0)
    }
}

fn pixels(image: &Ifd, codec: Codec) -> Result<Pixels, Error> {
    const RGB: u16 = 2;
    const PALETTE: u16 = 3;
    const MASK: u16 = 4;
    const YCBCR: u16 = 6;
    const ALPHAS: [u16; 2] = [1, 2];
    let shared = |values: Vec<u16>| match values[..] {
        [first, ..] if values.iter().all(|&value| value == first) => Ok(first),
        _ => Err(unsupported("bands of different types")),
    };
    let bits = usize::from(shared(image.bits_per_sample().map_err(fault)?)?);
    let encoding = match (shared(image.sample_format().map_err(fault)?)?, bits) {
        (1 | 4, 1..=64) => Encoding::Unsigned,
        (2, 1..=64) => Encoding::Signed,
        (3, 16 | 32 | 64) => Encoding::Float,
        (5 | 6, _) => return Err(unsupported("complex samples")),
        (format, _) => return Err(unsupported(format!("{bits}-bit samples of format {format}"))),
    };
    let channels = usize::from(image.samples_per_pixel());
    let extras = image.tag(TAG_EXTRA_SAMPLES).and_then(|tag| tag.value.as_u16_slice());
    let has_alpha = extras.and_then(<[_]>::last).is_some_and(|extra| ALPHAS.contains(extra));
    let alpha = (has_alpha && channels > 1).then(|| channels - 1);
    let has_look = channels >= 3 && encoding == Encoding::Unsigned && bits <= 16;
    let photometric = match image.photometric_interpretation().unwrap_or(1) {
        _ if channels == 0 => return Err(damaged("it has no band")),
        // JPEG's decoder gives red, green and blue.
        YCBCR if has_look && codec == Codec::Library => Photometric::Rgb { white: 255 },
        RGB if has_look => Photometric::Rgb { white: u16::MAX >> (16 - bits) },
        0 | 1 | RGB | PALETTE | MASK => Photometric::Data,
        other => return Err(unsupported(format!("photometric interpretation {other}"))),
    };
    let planar = image.planar_configuration() == 2;
    if codec == Codec::Library && (bits < 8 || !bits.is_power_of_two()) {
        return Err(unsupported(format!("{bits}-bit samples in this compression")));
    }
    Ok(Pixels { encoding, bits, channels, planar, alpha, photometric })
}

fn nodata(image: &Ifd) -> Result<Option<Number>, Error> {
    let text = image.tag(GDAL_NODATA).and_then(|tag| tag.value.as_str());
    let parse =
        |text: &str| text.parse().map_err(|_| damaged(format!("no data is {}", quoted(text))));
    // Some programs write a value for each band, of which GDAL reads the first.
    text.and_then(|text| text.split_whitespace().next()).map(parse).transpose()
}
