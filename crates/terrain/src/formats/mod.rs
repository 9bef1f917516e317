//! Map files. A file's first bytes say what it is, whatever its name.

mod array;
mod ascii_grid;
pub mod letters;
mod netpbm;
mod png;
mod tiff;
mod write;

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use gridwright_base::Control;
use gridwright_base::text::decoded;
use gridwright_base::words::Words;
use tiff_reader::source::BytesSource;

pub use self::write::RasterFormat;
use crate::{Error, Map, Options};

const BUFFER: usize = 1 << 16;

/// The first bytes of files that hold rasters and cannot be read.
const FOREIGN: [(&[u8], &str); 8] = [
    (b"\xff\xd8\xff", "a JPEG"),
    (b"GIF8", "a GIF"),
    (b"BM", "a BMP"),
    (b"RIFF", "a WebP"),
    (b"CDF", "a netCDF"),
    (b"\x89HDF", "a netCDF or HDF5"),
    (b"\x1f\x8b", "a gzip"),
    (b"PK\x03\x04", "a zip"),
];

impl Map {
    /// Reads a GeoTIFF, PNG, PBM, PGM, PPM, ESRI ASCII grid or letter map, with the files beside
    /// it that hold its georeferencing or its no-data mask.
    pub fn open(path: &Path, options: &Options, control: &Control) -> Result<Self, Error> {
        let mut file = File::open(path)?;
        let start = first_bytes(&mut file)?;
        let mut map = if tiff::is_tiff(&start) && file.metadata()?.is_file() {
            tiff::open(path, options, control)?
        } else {
            Self::read(start.chain(file), options, control)?
        };
        map.georeference.add_sidecars(path)?;
        Ok(map)
    }

    /// Reads any of those formats from a stream, or from bytes in memory.
    pub fn read(mut bytes: impl Read, options: &Options, control: &Control) -> Result<Self, Error> {
        let start = first_bytes(&mut bytes)?;
        let bytes: &mut dyn Read = &mut start.chain(bytes);
        if let Some((_, name)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
            let cause = format!("this is {name} file; convert it to GeoTIFF with gdal_translate");
            return Err(Error::invalid(cause));
        }
        if tiff::is_tiff(&start) {
            let mut whole = Vec::new();
            while bytes.take(1 << 24).read_to_end(&mut whole)? > 0 {
                control.ensure_memory(2 * whole.len() as u64)?;
            }
            tiff::read(&BytesSource::new(whole), None, options, control)
        } else if start.starts_with(b"\x89PNG") {
            png::read(bytes, options, control)
        } else {
            read_text(&mut decoded(bytes), options, control)
        }
    }
}

/// Reads a format that starts as text.
fn read_text(text: &mut dyn Read, options: &Options, control: &Control) -> Result<Map, Error> {
    let start = first_bytes(text)?;
    let text = start.chain(text);
    if matches!(start[..], [b'P' | b'p', b'1'..=b'6', ..]) {
        return netpbm::read(&mut BufReader::with_capacity(BUFFER, text), options, control);
    }
    let mut words = Words::new(text);
    if words.peek()?.is_some_and(|word| ascii_grid::is_key(word.bytes)) {
        return ascii_grid::read(words, options, control);
    }
    if options.tell_land() || options.band.is_some_and(|band| band.get() > 1) {
        let cause = "--sea-level, --land, --water and --band do not apply to a letter map";
        return Err(Error::invalid(cause));
    }
    Ok(Map::new(letters::read_words(words, letters::ANY, control)?, "S or #"))
}

fn first_bytes(bytes: &mut dyn Read) -> Result<Vec<u8>, Error> {
    let mut start = Vec::new();
    bytes.take(4).read_to_end(&mut start)?;
    Ok(start)
}

/// Puts a picture's 16-bit samples in this machine's byte order.
fn from_big_endian(row: &mut [u8], bits: usize) {
    if bits == 16 {
        row.as_chunks_mut().0.iter_mut().for_each(|it| *it = u16::from_be_bytes(*it).to_ne_bytes());
    }
}
