//! A compressed block as a stream, since one block may be the whole map.

use std::convert::Infallible;
use std::io::{self, Cursor, Read};

use fax::decoder::{DecodeStatus, Group4Decoder};
use weezl::BitOrder;
use weezl::decode::Configuration;

use super::unsupported;
use crate::Error;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    None,
    Fax4,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
    /// One that the TIFF library decodes, a whole block at a time.
    Library,
}

impl Codec {
    pub fn of(code: u16) -> Result<Self, Error> {
        let name = match code {
            1 => return Ok(Self::None),
            4 => return Ok(Self::Fax4),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 => return Ok(Self::Zstd),
            7 | 34887 | 50001 => return Ok(Self::Library),
            2 => "CCITT RLE",
            3 => "Fax3",
            6 => "old-style JPEG",
            34925 => "LZMA",
            50002 | 52546 => "JPEG XL",
            _ => return Err(unsupported(format!("compression {code}"))),
        };
        Err(unsupported(format!("{name} compression")))
    }

    /// Under the others, libtiff ignores the predictor tag.
    pub fn takes_predictor(self) -> bool {
        matches!(self, Self::Lzw | Self::Deflate | Self::Zstd)
    }

    /// The rows of a block `width` cells wide, which has at most `most` bytes.
    pub fn open<'a>(
        self,
        block: &'a [u8],
        width: usize,
        most: usize,
    ) -> io::Result<Box<dyn Read + 'a>> {
        const PACK_BITS: u16 = 32773;
        Ok(match self {
            Self::None | Self::Library => Box::new(block),
            Self::Deflate => Box::new(flate2::bufread::ZlibDecoder::new(block)),
            Self::Zstd => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(block).map_err(io::Error::other)?)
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
            Self::Fax4 => {
                // The decoder looks ahead, so it gets some padding.
                let bytes = block.iter().copied().chain([0; 4]).map(Ok::<_, Infallible>);
                let Ok(decoder) = Group4Decoder::new(bytes, width as u32);
                let row = vec![0; width.div_ceil(8)];
                Box::new(Fax { decoder, width, sent: row.len(), row })
            }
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

struct Fax<I> {
    decoder: Group4Decoder<I>,
    width: usize,
    row: Vec<u8>,
    sent: usize,
}

impl<I: Iterator<Item = Result<u8, Infallible>>> Read for Fax<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.sent == self.row.len() {
            if self.decoder.advance().map_err(io::Error::other)? == DecodeStatus::End {
                return Ok(0);
            }
            // Each change of colour flips the rest of its byte, and a running flip does the others.
            self.row.fill(0);
            for &x in self.decoder.transition().iter().filter(|&&x| (x as usize) < self.width) {
                self.row[x as usize / 8] ^= u8::MAX >> (x % 8);
            }
            let mut flip = 0;
            for byte in &mut self.row {
                *byte ^= flip;
                flip = (*byte & 1).wrapping_neg();
            }
            self.sent = 0;
        }
        let count = (&self.row[self.sent..]).read(buffer)?;
        self.sent += count;
        Ok(count)
    }
}
