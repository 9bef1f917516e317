//! Classes as a raster file, which names its values so that it reads back as the same map.

use std::io::{Seek, Write};

use gridwright_base::Control;
use gridwright_picture::color::GREY;
use gridwright_raster::{Category, Format, Header};

use crate::classes::number;
use crate::{Class, Error, Terrain};

impl Terrain {
    /// Writes each cell's class or, if some are named in `only`, 1 for those and 0 for the others.
    /// No data stays no data. Only a GeoTIFF seeks.
    pub fn write(
        &self,
        format: Format,
        only: &[Class],
        out: impl Write + Seek,
        control: &Control,
    ) -> Result<(), Error> {
        let cells = self.classes.as_bytes(|class| match (format, class) {
            (Format::Letters, None) => b'-',
            (Format::Letters, Some(class)) if only.is_empty() => class.letter(),
            (Format::Letters, Some(class)) => b'0' + u8::from(only.contains(&class)),
            _ if only.is_empty() => number(class),
            (_, None) => mask_nodata(format),
            (_, Some(class)) => u8::from(only.contains(&class)),
        });
        Ok(format.write(&self.header(format, only), &cells, out, control)?)
    }

    /// The header of a result on the map's grid.
    pub(crate) fn plain_header(&self, name: &str) -> Header {
        Header { name: name.into(), ..Header::new(self.classes.shape(), self.georeference.clone()) }
    }

    /// All that [`write`](Self::write) says beside the cells.
    pub fn header(&self, format: Format, only: &[Class]) -> Header {
        let mut header = self.plain_header(if only.is_empty() { "class" } else { "mask" });
        let has_nodata = self.classes.nodata().is_some();
        if only.is_empty() && format == Format::Letters {
            return header;
        }
        if only.is_empty() {
            header.palette = [GREY].into_iter().chain(Class::ALL.map(Class::color)).collect();
            header.metadata.categories =
                Class::ALL.map(|it| Category::new(it as u8, it.name())).into();
            return if has_nodata || format != Format::Png {
                header.with_nodata(0)
            } else {
                header
            };
        }
        let names = Class::ALL.into_iter().filter(|class| only.contains(class)).map(Class::name);
        let name = Vec::from_iter(names).join("_or_");
        header.metadata.categories = vec![Category::new(0, "other"), Category::new(1, name)];
        if format == Format::Png {
            header.palette =
                [[0; 3], [255; 3]].into_iter().chain(has_nodata.then_some(GREY)).collect();
        }
        if has_nodata { header.with_nodata(mask_nodata(format)) } else { header }
    }
}

/// A picture's is the next index of its palette.
fn mask_nodata(format: Format) -> u8 {
    if format == Format::Png { 2 } else { u8::MAX }
}
