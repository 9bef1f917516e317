//! The formats that can be written.

use std::io::{Seek, Write};
use std::path::Path;

use gridwright_base::Control;

use crate::formats::{letters, netcdf, png};
use crate::{Cells, Error, GeoTiffWriter, Header, sidecar};

/// A format that can be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Tiled and deflated, with samples of any type.
    GeoTiff,
    /// Classic NetCDF, with samples of any type but 64-bit integers. It is not compressed.
    NetCdf,
    /// Deflated NetCDF-4.
    NetCdf4,
    /// Bytes, with a palette. Its place goes in a [sidecar](Self::aux_xml).
    Png,
    /// Bytes as they are, with a line for each row, and nothing else.
    Letters,
}

impl Format {
    /// The format that a path's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str()? {
            "tif" | "tiff" => Some(Self::GeoTiff),
            "nc" | "cdf" => Some(Self::NetCdf),
            "nc4" => Some(Self::NetCdf4),
            "png" => Some(Self::Png),
            "txt" | "" => Some(Self::Letters),
            _ => None,
        }
    }

    /// Whether its cells may be more than bytes.
    pub fn holds_numbers(self) -> bool {
        matches!(self, Self::GeoTiff | Self::NetCdf | Self::NetCdf4)
    }

    /// Writes a raster. Only GeoTIFF and NetCDF-4 seek.
    pub fn write(
        self,
        header: &Header,
        cells: &impl Cells,
        mut out: impl Write + Seek,
        control: &Control,
    ) -> Result<(), Error> {
        control.begin(header.shape.height as u64);
        match self {
            Self::GeoTiff => {
                let mut writer = GeoTiffWriter::new(header, out)?;
                writer.append(0..header.shape.height, cells, control)?;
                writer.finish()
            }
            Self::NetCdf => netcdf::write_classic(header, cells, out, control),
            Self::NetCdf4 => netcdf::write_hdf5(header, cells, out, control),
            Self::Png => png::write(header, cells, out, control),
            Self::Letters => Ok(letters::write(header.shape, cells, &mut out)?),
        }
    }

    /// The [`.aux.xml`](crate::aux_path) that belongs beside the file, if the format itself cannot
    /// hold the raster's place, or the names of its values.
    pub fn aux_xml(self, Header { georeference, metadata, .. }: &Header) -> Option<String> {
        let is_needed = match self {
            Self::Png => *georeference != Default::default(),
            Self::Letters => !metadata.categories.is_empty(),
            _ => false,
        };
        is_needed.then(|| sidecar::aux_xml(georeference, metadata))
    }
}
