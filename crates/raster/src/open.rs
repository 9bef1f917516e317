//! Opens a file in any format. Its first bytes say what it is, whatever its name.

use std::fs::File;
use std::io::{self, BufReader, Chain, Cursor, Read};
use std::path::Path;

use gridwright_base::Control;
use gridwright_base::text::decoded;
use gridwright_base::words::Words;

use crate::formats::{BUFFER, ascii_grid, hgt, letters, netcdf, netpbm, png, read_whole, tiff};
use crate::{Error, Foreign, Raster, sidecar};

impl Raster<'static> {
    /// Opens a GeoTIFF, NetCDF file, SRTM tile, PNG, PBM, PGM, PPM, ESRI ASCII grid or letter map,
    /// with the files beside it that GDAL would heed.
    pub fn open(path: &Path, control: &Control) -> Result<Self, Error> {
        Self::open_variable(path, None, control)
    }

    /// The same, with the name of a NetCDF variable. Without it, the file must have just one that
    /// is a map. Other formats have no variables, and ignore it.
    pub fn open_variable(
        path: &Path,
        variable: Option<&str>,
        control: &Control,
    ) -> Result<Self, Error> {
        let file = File::open(path)?;
        let is_seekable = file.metadata()?.is_file();
        let (start, bytes) = peek(file)?;
        let mut raster = match is_seekable {
            true if tiff::is_tiff(&start) => tiff::open(path, control)?,
            true if netcdf::is_netcdf(&start) => netcdf::open(path, variable, control)?,
            true if hgt::is_hgt(path) => hgt::open(path)?,
            _ => Self::read_variable(bytes, variable, control)?,
        };
        sidecar::apply(&mut raster, path, control)?;
        Ok(raster)
    }
}

impl<'a> Raster<'a> {
    /// Starts to read from a stream, or from bytes in memory, any of those formats but an SRTM tile,
    /// whose name is part of it.
    pub fn read(bytes: impl Read + 'a, control: &Control) -> Result<Self, Error> {
        Self::read_variable(bytes, None, control)
    }

    /// The same, with the name of a NetCDF variable.
    pub fn read_variable(
        bytes: impl Read + 'a,
        variable: Option<&str>,
        control: &Control,
    ) -> Result<Self, Error> {
        let (start, bytes) = peek(Box::new(bytes) as Box<dyn Read + 'a>)?;
        if tiff::is_tiff(&start) {
            tiff::from_bytes(read_whole(bytes, control)?, control)
        } else if netcdf::is_netcdf(&start) {
            netcdf::from_bytes(read_whole(bytes, control)?, variable, control)
        } else if start.starts_with(b"\x89PNG") {
            png::open(Box::new(bytes), control)
        } else if let Some(foreign) = Foreign::of_binary(&start) {
            Err(Error::Foreign(foreign))
        } else {
            Self::read_text(Box::new(decoded(bytes)), control)
        }
    }

    /// Reads a format that starts as text.
    fn read_text(text: Box<dyn Read + 'a>, control: &Control) -> Result<Self, Error> {
        let (start, text) = peek(text)?;
        if matches!(start[..], [b'P' | b'p', b'1'..=b'6', ..]) {
            return netpbm::open(Box::new(BufReader::with_capacity(BUFFER, text)), control);
        }
        if let Some(foreign) = Foreign::of_text(&start) {
            return Err(Error::Foreign(foreign));
        }
        let mut words = Words::new(text);
        match words.peek()?.is_some_and(|word| ascii_grid::is_key(word.bytes)) {
            true => ascii_grid::open(words),
            false => letters::open(words, control),
        }
    }
}

type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;

/// The first bytes, and a reader that still starts with them.
fn peek<R: Read>(mut bytes: R) -> io::Result<(Vec<u8>, Rewound<R>)> {
    let mut start = Vec::new();
    bytes.by_ref().take(256).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(bytes)))
}
