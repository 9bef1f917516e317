//! A picture small enough to hold at a byte a pixel.

use std::io::{self, Write};

use crate::color::Color;

/// Palette indices, row by row from the top.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl Picture {
    /// Takes `width * height` pixels, and panics on any other number.
    pub fn new(width: usize, height: usize, pixels: Vec<u8>) -> Self {
        assert_eq!(Some(pixels.len()), width.checked_mul(height), "one index for each pixel");
        Self { width, height, pixels }
    }

    /// The picture whose pixel in column `x` and row `y` is `pixel(x, y)`.
    pub fn from_fn(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> u8) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The pixels of row `y`.
    pub fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// Each pixel as a square of `scale` by `scale`.
    #[must_use]
    pub fn enlarged(&self, scale: usize) -> Self {
        let (width, height) = (self.width * scale, self.height * scale);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..self.height {
            let start = pixels.len();
            pixels.extend(self.row(y).iter().flat_map(|&pixel| std::iter::repeat_n(pixel, scale)));
            (1..scale).for_each(|_| pixels.extend_from_within(start..start + width));
        }
        Self { width, height, pixels }
    }

    /// Writes a palette PNG.
    pub fn write_png(&self, out: impl Write, palette: &[Color]) -> io::Result<()> {
        crate::write_png(out, self.width, self.height, palette, |y, row| {
            row.copy_from_slice(self.row(y));
            Ok(())
        })
    }
}
