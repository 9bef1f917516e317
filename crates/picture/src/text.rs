//! Lettering in Noto Sans Mono, which is built in, so that a picture is the same on every machine.

use std::borrow::Cow;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::canvas::Canvas;
use crate::color::{Color, INK};
use crate::geometry::{Point, Size};

/// A size and weight of letters. They cover Latin alphabets; any other character shows as `?`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Font {
    /// Lines of 16 pixels.
    Small,
    /// Lines of 20 pixels.
    Normal,
    /// Lines of 24 pixels, in bold.
    Heading,
}

/// Which part of a line of text lies at the point given.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// Its top left corner.
    #[default]
    Left,
    /// The middle of its top.
    Centre,
    /// Its top right corner.
    Right,
}

/// How a line of text looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lettering {
    /// The letters' size.
    pub font: Font,
    /// Their colour.
    pub color: Color,
    /// Where they go.
    pub align: Align,
    /// An outline, which keeps a label legible on a map.
    pub halo: Option<Color>,
}

impl Font {
    fn face(self) -> (FontWeight, RasterHeight) {
        match self {
            Self::Small => (FontWeight::Regular, RasterHeight::Size16),
            Self::Normal => (FontWeight::Regular, RasterHeight::Size20),
            Self::Heading => (FontWeight::Bold, RasterHeight::Size24),
        }
    }

    /// The room that a line of `text` takes.
    pub fn measure(self, text: &str) -> Size {
        let (weight, height) = self.face();
        Size::new(text.chars().count() * get_raster_width(weight, height), height.val())
    }

    /// As much of `text` as fits in `width` pixels, with dots at the end if that is not all.
    pub fn shorten(self, text: &str, width: usize) -> Cow<'_, str> {
        const DOTS: &str = "...";
        if self.measure(text).width <= width {
            return text.into();
        }
        let kept = (width / self.measure(" ").width).saturating_sub(DOTS.len());
        text.chars().take(kept).chain(DOTS.chars()).collect()
    }
}

impl Lettering {
    /// In ink, from the left.
    pub const fn new(font: Font) -> Self {
        Self { font, color: INK, align: Align::Left, halo: None }
    }

    /// The same in another colour.
    #[must_use]
    pub const fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The same about its middle.
    #[must_use]
    pub const fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }
}

impl Canvas {
    /// Writes one line of text.
    pub fn text(&mut self, text: &str, at: Point, lettering: Lettering) {
        let Lettering { font, color, align, halo } = lettering;
        let width = font.measure(text).width as i32;
        let corner = match align {
            Align::Left => at,
            Align::Centre => at.offset(-width / 2, 0),
            Align::Right => at.offset(-width, 0),
        };
        if let Some(halo) = halo {
            (0..9)
                .for_each(|i| self.letters(text, corner.offset(i % 3 - 1, i / 3 - 1), font, halo));
        }
        self.letters(text, corner, font, color);
    }

    fn letters(&mut self, text: &str, mut corner: Point, font: Font, color: Color) {
        let (weight, height) = font.face();
        let raster = |letter| get_raster(letter, weight, height);
        for glyph in text.chars().filter_map(|letter| raster(letter).or_else(|| raster('?'))) {
            for (y, row) in (0..).zip(glyph.rows()) {
                for (x, &cover) in (0..).zip(row) {
                    self.blend(corner.offset(x, y), color, f32::from(cover) / 255.0);
                }
            }
            corner = corner.offset(glyph.width() as i32, 0);
        }
    }
}
