//! GeoTIFF. The library parses the tags. The blocks are read here, so that each thread streams its
//! own, and the library decodes only those whose codec is not ours.

mod blocks;
mod codec;
mod fax;
mod gdal;
mod layout;
mod place;
mod stream;
mod write;

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use gridwright_base::Control;
use tiff_reader::constants::TAG_NEW_SUBFILE_TYPE;
use tiff_reader::{OpenOptions, TiffError, TiffFile};

use self::blocks::Image;
use self::layout::Layout;
pub use self::write::GeoTiffWriter;
use crate::decoder::Decoder;
use crate::{Error, Note, Raster, Select};

const FORMAT: &str = "TIFF";

const GDAL_METADATA: u16 = 42112;
const GDAL_NODATA: u16 = 42113;

const FULL_IMAGE: u32 = 0;
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;

pub fn is_tiff(start: &[u8]) -> bool {
    matches!(start, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

pub fn open(path: &Path, control: &Control) -> Result<Raster<'static>, Error> {
    first_image(TiffFile::open_with_options(path, options()).map_err(fault)?, control)
}

pub fn from_bytes(bytes: Vec<u8>, control: &Control) -> Result<Raster<'static>, Error> {
    const HEADER: u64 = 8;
    if (bytes.len() as u64) < HEADER {
        return Err(truncated(HEADER, bytes.len() as u64));
    }
    first_image(TiffFile::from_bytes_with_options(bytes, options()).map_err(fault)?, control)
}

/// Each block is read once, so a cache would only hold memory.
fn options() -> OpenOptions {
    OpenOptions { block_cache_bytes: 0, block_cache_slots: 0, ..OpenOptions::default() }
}

fn first_image(file: TiffFile, control: &Control) -> Result<Raster<'static>, Error> {
    let file = &Arc::new(file);
    let of_kind = |wanted| {
        (0..file.ifds().len()).filter(move |&index| {
            let kind =
                file.ifds()[index].tag(TAG_NEW_SUBFILE_TYPE).and_then(|it| it.value.as_u32());
            kind.unwrap_or(0) & (OVERVIEW | MASK) == wanted
        })
    };
    let index = of_kind(FULL_IMAGE).next().unwrap_or(0);
    let tags = file.ifds().get(index).ok_or_else(|| damaged("it holds no image"))?;
    let mut raster = image(file, index)?;
    raster.is_tiff = true;
    raster.georeference = place::read(tags);
    gdal::read(tags, &mut raster);
    if let pages @ 2.. = of_kind(FULL_IMAGE).count() {
        raster.notes.push(Note::Pages(pages));
    }
    let size = |index: usize| (file.ifds()[index].width(), file.ifds()[index].height());
    if let Some(mask) = of_kind(MASK).find(|&mask| mask != index && size(mask) == size(index)) {
        let first = Select { band: Some(std::num::NonZeroUsize::MIN), ..Select::default() };
        raster.set_mask(image(file, mask)?.select(first)?.into_zeros(control)?)?;
    }
    Ok(raster)
}

fn image(file: &Arc<TiffFile>, index: usize) -> Result<Raster<'static>, Error> {
    let layout = Layout::of(&file.ifds()[index], file.byte_order(), file.source().len())?;
    let (shape, pixels, nodata) = (layout.shape, layout.pixels.clone(), layout.nodata);
    let decoder = Decoder::Random(Box::new(Image { file: file.clone(), index, layout }));
    let mut raster = Raster::new(shape, pixels, decoder)?;
    raster.bands.iter_mut().for_each(|band| band.nodata.extend(nodata));
    Ok(raster)
}

fn damaged(cause: impl Display) -> Error {
    Error::damaged(FORMAT, cause)
}

fn unsupported(feature: impl Display) -> Error {
    Error::Unsupported { format: FORMAT, feature: feature.to_string() }
}

fn truncated(needed: u64, length: u64) -> Error {
    let cause = format!("it has {length} bytes of at least {needed}");
    Error::Truncated { format: FORMAT, cause }
}

fn fault(error: TiffError) -> Error {
    match error {
        TiffError::Io(error, _) => error.into(),
        TiffError::OffsetOutOfBounds { offset, length, data_len } => {
            truncated(offset.saturating_add(length), data_len)
        }
        error => damaged(error),
    }
}
