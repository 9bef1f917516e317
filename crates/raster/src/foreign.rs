//! The formats that people bring and that cannot be read, so that a message can name them.

/// A format that is recognised and not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Foreign {
    /// With its article, such as "a shapefile".
    pub name: &'static str,
    /// What it holds, and so how it could be converted.
    pub kind: ForeignKind,
}

/// What a [`Foreign`] format holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ForeignKind {
    /// Cells.
    Raster,
    /// Points, lines and polygons.
    Vector,
    /// Other files.
    Archive,
    /// Facts about another file, which is the one to open.
    Sidecar,
    /// An array, which no GIS reads.
    Array,
}

use ForeignKind::{Archive, Array, Raster, Sidecar, Vector};

type Signature = (&'static [u8], &'static str, ForeignKind);

/// What a file starts with.
const BINARY: &[Signature] = &[
    (b"\xff\xd8\xff", "a JPEG file", Raster),
    (b"\0\0\0\x0cjP  ", "a JPEG 2000 file", Raster),
    (b"\xff\x4f\xff\x51", "a JPEG 2000 file", Raster),
    (b"GIF8", "a GIF file", Raster),
    (b"BM", "a BMP file", Raster),
    (b"RIFF", "a WebP file", Raster),
    (b"\x0e\x03\x13\x01", "an HDF4 file", Raster),
    (b"GRIB", "a GRIB file", Raster),
    (b"EHFA_HEADER_TAG", "an Erdas Imagine file", Raster),
    (b"GRID1.2", "an ArcInfo binary grid", Raster),
    (b"UHL1", "a DTED file", Raster),
    (b"DSAA", "a Surfer grid", Raster),
    (b"DSBB", "a Surfer grid", Raster),
    (b"DSRB", "a Surfer grid", Raster),
    (b"%PDF", "a PDF file", Raster),
    (b"\x93NUMPY", "a NumPy file", Array),
    (b"\0\0\x27\x0a", "a shapefile", Vector),
    (b"SQLite format 3", "a GeoPackage or another SQLite file", Vector),
    (b"fgb\x03", "a FlatGeobuf file", Vector),
    (b"PAR1", "a Parquet file", Vector),
    (b"\x1f\x8b", "a gzip file", Archive),
    (b"PK\x03\x04", "a zip file", Archive),
    (b"BZh", "a bzip2 file", Archive),
    (b"\xfd7zXZ", "an xz file", Archive),
    (b"7z\xbc\xaf", "a 7z file", Archive),
    (b"\x28\xb5\x2f\xfd", "a zstd file", Archive),
];

/// What a text starts with, after any white space and any XML declaration.
const TEXT: &[Signature] = &[
    (b"<VRTDataset", "a GDAL VRT file", Raster),
    (b"north:", "a GRASS ASCII grid", Raster),
    (b"<OGRVRT", "an OGR VRT file", Vector),
    (b"<kml", "a KML file", Vector),
    (b"<PAMDataset", "an .aux.xml file", Sidecar),
    (b"GEOGCS", "a .prj file", Sidecar),
    (b"PROJCS", "a .prj file", Sidecar),
    (b"ENVI", "an ENVI header", Sidecar),
    (b"<", "a GML or another XML file", Vector),
    (b"{", "a GeoJSON or another JSON file", Vector),
    (b"\x1e{", "a GeoJSON sequence", Vector),
];

impl Foreign {
    pub(super) fn of_binary(start: &[u8]) -> Option<Self> {
        Self::find(BINARY, start)
    }

    pub(super) fn of_text(start: &[u8]) -> Option<Self> {
        let mut text = start.trim_ascii_start();
        if let Some(end) =
            text.iter().position(|&it| it == b'>').filter(|_| text.starts_with(b"<?"))
        {
            text = text[end + 1..].trim_ascii_start();
        }
        let unknown = Self { name: "a binary file of no known format", kind: Raster };
        Self::find(TEXT, text).or(start.contains(&0).then_some(unknown))
    }

    fn find(signatures: &[Signature], start: &[u8]) -> Option<Self> {
        let &(_, name, kind) = signatures.iter().find(|(magic, ..)| start.starts_with(magic))?;
        Some(Self { name, kind })
    }
}
