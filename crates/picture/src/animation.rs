//! Looping GIFs. A frame holds only the pixels that differ from the last, and is clear elsewhere.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use weezl::BitOrder;
use weezl::encode::Encoder as Lzw;

use crate::color::Color;
use crate::geometry::Size;
use crate::geometry::sides;

/// A GIF being written, a row at a time. It holds one frame, at a byte a pixel.
pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    width: usize,
    /// Empty before the first frame.
    shown: Vec<u8>,
    height: usize,
    /// The index after the palette's last, unless that is full.
    clear: Option<u8>,
}

impl<W: Write> fmt::Debug for Animation<W> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let size = Size::new(self.width, self.height);
        out.debug_struct("Animation").field("size", &size).finish_non_exhaustive()
    }
}

impl<W: Write> Animation<W> {
    /// Starts a GIF of up to 256 colours.
    pub fn new(out: W, size: Size, palette: &[Color]) -> io::Result<Self> {
        let (width, height) = sides("GIF", u16::MAX.into(), (size.width, size.height))?;
        let clear = u8::try_from(palette.len()).ok();
        let colors = [palette, &palette[..usize::from(clear.is_some())]].concat();
        let mut encoder =
            gif::Encoder::new(out, width, height, colors.as_flattened()).map_err(as_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
        Ok(Self { encoder, width: size.width, shown: Vec::new(), height: size.height, clear })
    }

    /// Appends a frame that shows for `time`, or for the 20 ms below which browsers slow it down.
    /// `paint(y, row)` sets every pixel of each row in turn, and its error ends the writing.
    pub fn add<E: From<io::Error>>(
        &mut self,
        time: Duration,
        mut paint: impl FnMut(usize, &mut [u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_first = self.shown.is_empty();
        self.shown.resize(self.width * self.height, 0);
        let (mut row, mut changes) = (vec![0; self.width], vec![0; self.width]);
        let mut packer = Packer::new(self.clear.unwrap_or(u8::MAX));
        let clear = self.clear.filter(|_| !is_first);
        let mut rows = 0..0;
        for y in 0..self.height {
            paint(y, &mut row)?;
            if !is_first && row == self.shown[y * self.width..][..self.width] {
                continue;
            } else if rows.is_empty() {
                rows = y..y;
            }
            // The rows since the last that changed turn out to lie inside the frame.
            for at in rows.end..=y {
                let old = &self.shown[at * self.width..][..self.width];
                difference(old, if at == y { &row } else { old }, clear, &mut changes);
                packer.push(&changes)?;
            }
            self.shown[y * self.width..][..self.width].copy_from_slice(&row);
            rows.end = y + 1;
        }
        if rows.is_empty() {
            rows = 0..1;
            packer.push(&self.shown[..self.width])?;
        }
        let frame = gif::Frame {
            top: rows.start as u16,
            width: self.width as u16,
            height: rows.len() as u16,
            delay: ((time.as_millis() + 5) / 10).clamp(2, u16::MAX.into()) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: clear,
            buffer: packer.finish()?.into(),
            ..gif::Frame::default()
        };
        Ok(self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(as_io)?)
    }

    /// Ends the GIF.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(as_io)?.flush()
    }
}

/// The `new` pixels, with those that stay the same made `clear`.
fn difference(old: &[u8], new: &[u8], clear: Option<u8>, changes: &mut [u8]) {
    for ((change, &old), &new) in changes.iter_mut().zip(old).zip(new) {
        *change = if old == new { clear.unwrap_or(new) } else { new };
    }
}

/// A frame's pixels as a GIF stores them: the bits of an index, and then LZW codes.
struct Packer {
    lzw: Lzw,
    packed: Vec<u8>,
}

impl Packer {
    fn new(highest_index: u8) -> Self {
        let bits = highest_index.max(3).ilog2() as u8 + 1;
        Self { lzw: Lzw::new(BitOrder::Lsb, bits), packed: vec![bits] }
    }

    fn push(&mut self, mut pixels: &[u8]) -> io::Result<()> {
        let mut codes = [0; 512];
        while !pixels.is_empty() {
            let done = self.lzw.encode_bytes(pixels, &mut codes);
            done.status.map_err(io::Error::other)?;
            self.packed.extend(&codes[..done.consumed_out]);
            pixels = &pixels[done.consumed_in..];
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<Vec<u8>> {
        self.lzw.into_vec(&mut self.packed).encode_all(&[]).status.map_err(io::Error::other)?;
        Ok(self.packed)
    }
}

fn as_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
