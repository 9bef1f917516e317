//! NetCDF, classic and 4, by the CF conventions.
//!
//! One variable is the raster. As in GDAL it is read with north up, and any further dimensions
//! number its bands. Its [`Frame`](crate::Frame) goes along in the georeference, so that a result can be written
//! with the same dimensions, coordinates and order.

mod axes;
mod catalog;
mod classic;
mod coding;
mod dataset;
mod frame;
mod hdf5;
mod mapping;
mod place;
mod read;
mod write;

use std::io::{self, Read};
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use gridwright_base::Control;
use hdf5_reader::{FilterRegistry, Hdf5File};
use netcdf_reader::{BytesStorage, DynStorage, FileStorage, NcFile, NcOpenOptions};
use zrip_decode::streaming::FrameDecoder;

use self::catalog::Catalog;
use self::coding::Coding;
use self::dataset::Attributes;
use self::place::Place;
use self::read::{Layout, Reader};
pub use self::write::{write_classic, write_hdf5};
use crate::decoder::{Decoder, RandomAccess};
use crate::{Error, Metadata, Raster, with_sample_type};

const FORMAT: &str = "NetCDF file";
const MAX_BANDS: u64 = 1 << 20;

pub fn is_netcdf(start: &[u8]) -> bool {
    matches!(start, [b'C', b'D', b'F', 1 | 2 | 5, ..]) || start.starts_with(b"\x89HDF")
}

pub fn open(
    path: &Path,
    variable: Option<&str>,
    control: &Control,
) -> Result<Raster<'static>, Error> {
    from_storage(
        Arc::new(FileStorage::open(path).map_err(|it| failure(it.into()))?),
        variable,
        control,
    )
}

pub fn from_bytes(
    bytes: Vec<u8>,
    variable: Option<&str>,
    control: &Control,
) -> Result<Raster<'static>, Error> {
    from_storage(Arc::new(BytesStorage::new(bytes)), variable, control)
}

fn from_storage(
    storage: DynStorage,
    name: Option<&str>,
    control: &Control,
) -> Result<Raster<'static>, Error> {
    let file =
        NcFile::from_storage_with_options(storage.clone(), options(control)).map_err(failure)?;
    // The NetCDF library tells neither the size of a chunk nor where the file should end.
    let hdf5 = file.as_classic().is_none().then(|| Hdf5File::from_storage(storage.clone()));
    let hdf5 = hdf5.transpose().map_err(|it| failure(it.into()))?;
    if hdf5.as_ref().is_some_and(|it| it.superblock().eof_address > storage.len()) {
        return Err(truncated());
    }
    let catalog = Catalog::of(&file)?;
    let entry = catalog.choose(name)?;
    let Place { x, y, orientation, georeference } = place::find(&catalog, entry, control)?;
    let (path, sizes) = (entry.path.clone(), entry.variable.shape());
    let chunk = hdf5.and_then(|it| it.dataset(&path).ok()?.chunks());
    let chunk = chunk.filter(|chunk| chunk.len() >= sizes.len());
    let layout = Layout { path, sizes, x, y, orientation, chunk };
    let bands = match layout.bands() {
        0 => {
            return Err(Error::Truncated {
                format: FORMAT,
                cause: "the variable has no records".into(),
            });
        }
        bands @ ..=MAX_BANDS => bands as usize,
        _ => return Err(unsupported(format_args!("over {MAX_BANDS} maps in one variable"))),
    };

    let attributes = &entry.variable.attributes;
    let declared = dataset::sample_type(entry.variable).expect("only numbers are chosen");
    let coding = Coding::of(attributes, declared);
    let mut metadata = Metadata { nodata: coding.nodata(), ..Metadata::default() };
    metadata.add_attributes(|name| attributes.text(name));
    control.ensure_memory(bands as u64 * 4 * size_of::<Metadata>() as u64)?;

    let (shape, pixels) = (layout.shape(), coding.pixels(bands));
    let reader: Box<dyn RandomAccess> = with_sample_type!(declared, T => Box::new(Reader::<T> { file, layout, coding, declared: PhantomData }));
    let raster = Raster::new(shape, pixels, Decoder::Random(reader))?;
    Ok(Raster { georeference, bands: vec![metadata; bands], ..raster })
}

fn options(control: &Control) -> NcOpenOptions {
    const ZSTANDARD: u16 = 32015;
    let room = usize::try_from(control.spare_memory()).unwrap_or(usize::MAX);
    let mut filters = FilterRegistry::new();
    filters.register(
        ZSTANDARD,
        Box::new(move |_, bytes, _| {
            let (decoder, mut plain) = (FrameDecoder::with_limit(bytes, usize::MAX), Vec::new());
            decoder.take(room as u64 / 4).read_to_end(&mut plain)?;
            Ok(plain)
        }),
    );
    NcOpenOptions {
        // A chunk is only wanted twice where it straddles the rows of two threads.
        chunk_cache_bytes: (room / 16).min(32 << 20),
        max_chunk_bytes: room,
        filter_registry: Some(filters),
        ..NcOpenOptions::default()
    }
}

fn failure(error: netcdf_reader::Error) -> Error {
    use hdf5_reader::error::Error as Hdf5;
    use netcdf_reader::Error::*;
    match error {
        Io(error) | Hdf5(Hdf5::Io(error)) if error.kind() != io::ErrorKind::UnexpectedEof => {
            error.into()
        }
        Io(_)
        | UnexpectedEof { .. }
        | Hdf5(Hdf5::Io(_) | Hdf5::UnexpectedEof { .. } | Hdf5::OffsetOutOfBounds(_)) => {
            truncated()
        }
        UnsupportedFeature(feature) => unsupported(feature),
        Hdf5(error @ Hdf5::UnsupportedFilter(_)) => unsupported(error),
        error => damaged(error),
    }
}

fn truncated() -> Error {
    Error::Truncated { format: FORMAT, cause: "it ends before its data does".into() }
}

/// The library's messages may quote names from the file.
fn damaged(cause: impl ToString) -> Error {
    Error::damaged(FORMAT, cause.to_string().replace(char::is_control, "?"))
}

fn unsupported(feature: impl ToString) -> Error {
    Error::Unsupported {
        format: FORMAT,
        feature: feature.to_string().replace(char::is_control, "?"),
    }
}
