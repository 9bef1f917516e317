//! A compressed block as a stream, since one block may be the whole map.

use std::io::{self, Cursor, Read};

use gridwright_grid::Shape;
use tiff_reader::Ifd;
use weezl::BitOrder;
use weezl::decode::Configuration;

use super::fax::Fax;
use super::unsupported;
use crate::Error;

/// Twice the dictionary of LZMA's highest preset.
const MAX_WINDOW_KIB: u32 = 1 << 17;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    None,
    Fax(Fax),
    Lzw,
    Lzma,
    Deflate,
    PackBits,
    Zstd,
    /// One that the TIFF library decodes, a whole block at a time.
    Library,
}

impl Codec {
    pub fn of(image: &Ifd) -> Result<Self, Error> {
        let code = image.compression();
        let name = match code {
            1 => return Ok(Self::None),
            2..=4 => return Ok(Self::Fax(Fax::of(image))),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            34925 => return Ok(Self::Lzma),
            50000 => return Ok(Self::Zstd),
            7 | 34887 | 50001 => return Ok(Self::Library),
            6 => "old-style JPEG",
            50002 | 52546 => "JPEG XL",
            _ => return Err(unsupported(format!("compression {code}"))),
        };
        Err(unsupported(format!("{name} compression")))
    }

    /// Under the others, libtiff ignores the predictor tag.
    pub fn takes_predictor(self) -> bool {
        matches!(self, Self::Lzw | Self::Deflate | Self::Lzma | Self::Zstd)
    }

    /// The rows of a block of this `shape`, which has at most `most` bytes.
    pub fn open<'a>(
        self,
        block: &'a [u8],
        shape: Shape,
        most: usize,
    ) -> io::Result<Box<dyn Read + 'a>> {
        const PACK_BITS: u16 = 32773;
        Ok(match self {
            Self::None | Self::Library => Box::new(block),
            Self::Deflate => Box::new(flate2::bufread::ZlibDecoder::new(block)),
            Self::Zstd => {
                Box::new(zrip_decode::streaming::FrameDecoder::with_limit(block, usize::MAX))
            }
            Self::Lzma => {
                Box::new(lzma_rust2::XzReader::new_mem_limit(block, false, MAX_WINDOW_KIB))
            }
            Self::Lzw => {
                let configuration = Configuration::with_tiff_size_switch(BitOrder::Msb, 8);
                let decoder = configuration.with_yield_on_full_buffer(true).build();
                Box::new(Lzw { decoder, block })
            }
            Self::PackBits => {
                let rows = tiff_reader::filters::decompress(PACK_BITS, block, 0, None, most);
                Box::new(Cursor::new(rows.map_err(io::Error::other)?))
            }
            Self::Fax(fax) => Box::new(fax.open(block, shape)?),
        })
    }
}

struct Lzw<'a> {
    decoder: weezl::decode::Decoder,
    block: &'a [u8],
}

impl Read for Lzw<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let step = self.decoder.decode_bytes(self.block, buffer);
            self.block = &self.block[step.consumed_in..];
            step.status.map_err(io::Error::other)?;
            if step.consumed_out > 0 || step.consumed_in == 0 {
                return Ok(step.consumed_out);
            }
        }
    }
}
