//! Classes as a raster file.

use std::io::{Seek, Write};
use std::path::Path;

use gridwright_base::Control;
use gridwright_picture::color::{Color, GREY};

use super::{letters, tiff};
use crate::classes::number;
use crate::{Class, Error, Terrain};

/// A file format for classes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RasterFormat {
    /// Tiled and deflated, with a palette and the map's georeferencing.
    GeoTiff,
    /// With a palette.
    Png,
    /// A line of [letters](Class::letter) for each row.
    Letters,
}

impl RasterFormat {
    /// The format that a path's extension names.
    pub fn of(path: &Path) -> Result<Self, Error> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("tif" | "tiff") => Ok(Self::GeoTiff),
            Some("png") => Ok(Self::Png),
            Some("txt" | "") => Ok(Self::Letters),
            _ => Err(Error::invalid("expected a name that ends in .tif, .png or .txt")),
        }
    }
}

impl Terrain {
    /// Writes each cell's class or, if some are named in `only`, 1 for those and 0 for all else.
    /// Only a GeoTIFF seeks.
    pub fn write(
        &self,
        format: RasterFormat,
        only: &[Class],
        mut out: impl Write + Seek,
        control: &Control,
    ) -> Result<(), Error> {
        const BLACK_AND_WHITE: [Color; 2] = [[0; 3], [255; 3]];
        let (classes, shape) = (&self.classes, self.classes.shape());
        let is_named = |class: Option<Class>| u8::from(class.is_some_and(|it| only.contains(&it)));
        let colors = Vec::from_iter([GREY].into_iter().chain(Class::ALL.map(Class::color)));
        let palette = only.is_empty().then_some(colors.as_slice());
        let cells =
            if only.is_empty() { classes.as_bytes(number) } else { classes.as_bytes(is_named) };
        match format {
            RasterFormat::GeoTiff => {
                tiff::write::write(cells, shape, palette, self.georeference.to_tiff(), out, control)
            }
            RasterFormat::Png => {
                control.begin(shape.height as u64);
                let palette = palette.unwrap_or(&BLACK_AND_WHITE);
                gridwright_picture::write_png(out, shape.width, shape.height, palette, |y, row| {
                    cells.spread(0..shape.width, y..y + 1, row, shape.width);
                    Ok(control.advance(1)?)
                })
            }
            RasterFormat::Letters if only.is_empty() => {
                Ok(letters::write_classes(classes, &mut out)?)
            }
            RasterFormat::Letters => {
                let digits = classes.as_bytes(|class| b'0' + is_named(class));
                Ok(letters::write_lines(digits, shape, &mut out)?)
            }
        }
    }
}
