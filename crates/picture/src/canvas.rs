//! A picture in full colour, for smooth lines and text.

use std::io::{self, Write};
use std::ops::Range;

use crate::color::{Color, blend};
use crate::geometry::{Point, Size, sides};
use crate::picture::Picture;

/// Colours, row by row from the top. Whatever is drawn past an edge is cut off.
///
/// ```
/// use gridwright_picture::{Canvas, Font, Lettering, Point, Size, Stroke, color};
///
/// let mut canvas = Canvas::new(Size::new(120, 40), color::PAPER);
/// canvas.line(Point::new(0, 30), Point::new(119, 30), Stroke::new(color::BLUE, 3.0));
/// canvas.text("12 km²", Point::new(60, 4), Lettering::new(Font::Normal).centred());
/// assert_eq!(canvas.row(30)[60], color::BLUE);
/// canvas.write_png(std::io::sink())?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Canvas {
    size: Size,
    pixels: Vec<Color>,
}

/// How a line looks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    /// Its colour.
    pub color: Color,
    /// In pixels.
    pub width: f32,
}

impl Stroke {
    /// A line of this colour and width.
    pub const fn new(color: Color, width: f32) -> Self {
        Self { color, width }
    }
}

impl Canvas {
    /// All of one colour.
    pub fn new(size: Size, color: Color) -> Self {
        Self { size, pixels: vec![color; size.width * size.height] }
    }

    /// A `picture` in the colours of its `palette`.
    pub fn of(picture: &Picture, palette: &[Color]) -> Self {
        let indices = (0..picture.height()).flat_map(|y| picture.row(y));
        let mut canvas = Self::new(Size::new(picture.width(), picture.height()), Color::default());
        canvas.pixels.iter_mut().zip(indices).for_each(|(to, &at)| *to = palette[usize::from(at)]);
        canvas
    }

    /// The memory that a canvas of `size` takes.
    pub fn bytes_for(size: Size) -> u64 {
        size.area().saturating_mul(size_of::<Color>() as u64)
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pixels of row `y`.
    pub fn row(&self, y: usize) -> &[Color] {
        &self.pixels[y * self.size.width..][..self.size.width]
    }

    /// Every pixel, row after row.
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        &mut self.pixels
    }

    /// Lays `color` over one pixel, with an `opacity` from 0 to 1.
    pub fn blend(&mut self, at: Point, color: Color, opacity: f32) {
        let (x, y) = (at.x as usize, at.y as usize);
        if x < self.size.width && y < self.size.height {
            let pixel = &mut self.pixels[y * self.size.width + x];
            *pixel = blend(*pixel, color, opacity);
        }
    }

    /// Fills the rectangle with this top left corner and size.
    pub fn fill(&mut self, corner: Point, size: Size, color: Color) {
        let columns = clip(corner.x, size.width, self.size.width);
        for y in clip(corner.y, size.height, self.size.height) {
            self.pixels[y * self.size.width..][columns.clone()].fill(color);
        }
    }

    /// Copies `other` here, with its top left pixel at `corner`.
    pub fn paste(&mut self, other: &Self, corner: Point) {
        let columns = clip(corner.x, other.size.width, self.size.width);
        let within = |at: usize, corner: i32| (at as i64 - i64::from(corner)) as usize;
        for y in clip(corner.y, other.size.height, self.size.height) {
            let row = other.row(within(y, corner.y));
            for x in columns.clone() {
                self.pixels[y * self.size.width + x] = row[within(x, corner.x)];
            }
        }
    }

    /// Draws a smooth line with round ends. From a point to itself, that is a disc.
    pub fn line(&mut self, from: Point, to: Point, stroke: Stroke) {
        let [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map(f64::from);
        let (dx, dy, reach) = (x1 - x0, y1 - y0, f64::from(stroke.width) / 2.0 + 0.5);
        let around = |a: f64, b: f64, extent: usize| {
            (a.min(b) - reach).max(0.0) as i32..(a.max(b) + reach + 1.0).min(extent as f64) as i32
        };
        for row in around(y0, y1, self.size.height) {
            let y = f64::from(row) - y0;
            let x_at = |y: f64| x0 + dx * (y / dy).clamp(0.0, 1.0);
            let (a, b) = if dy == 0.0 { (x0, x1) } else { (x_at(y - reach), x_at(y + reach)) };
            for column in around(a, b, self.size.width) {
                let x = f64::from(column) - x0;
                let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
                let cover = reach - (x - along * dx).hypot(y - along * dy);
                self.blend(Point::new(column, row), stroke.color, cover.clamp(0.0, 1.0) as f32);
            }
        }
    }

    /// Writes a PNG.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let (width, height) = sides("PNG", i32::MAX as usize, (self.size.width, self.size.height))?;
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgb);
        // Areas of flat colour pack smaller and faster as they are.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(4));
        let mut png = encoder.write_header()?;
        let mut stream = png.stream_writer_with_size(1 << 16)?;
        stream.write_all(self.pixels.as_flattened())?;
        stream.finish()?;
        Ok(png.finish()?)
    }
}

/// The part of `length` pixels from `start` that lies within `extent`.
fn clip(start: i32, length: usize, extent: usize) -> Range<usize> {
    let within = |at: i64| at.clamp(0, extent as i64) as usize;
    within(start.into())..within(i64::from(start).saturating_add_unsigned(length as u64))
}
