//! GeoTIFF. The library parses the tags; the blocks are read here, so that each thread streams its
//! own straight into bits.

mod blocks;
mod codec;
mod layout;
mod rows;
pub mod write;

use std::path::Path;

use gridwright_base::Control;
use gridwright_grid::BitGrid;
use tiff_reader::constants::TAG_NEW_SUBFILE_TYPE;
use tiff_reader::header::TiffHeader;
use tiff_reader::ifd::parse_ifd_chain;
use tiff_reader::source::{FileSource, TiffSource};
use tiff_reader::{Ifd, TiffError};

use self::layout::Layout;
use crate::scan::Scan;
use crate::{Error, Georeference, Map, Options, Value};

const GDAL_METADATA: u16 = 42112;
const GDAL_NODATA: u16 = 42113;

const FULL_IMAGE: u32 = 0;
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;

pub fn is_tiff(start: &[u8]) -> bool {
    matches!(start, [b'I', b'I', 42 | 43, 0] | [b'M', b'M', 0, 42 | 43])
}

/// Reads a file, with the mask that GDAL may have put beside it.
pub fn open(path: &Path, options: &Options, control: &Control) -> Result<Map, Error> {
    let mask_path = path.with_added_extension("msk");
    let mut hidden = None;
    if mask_path.is_file() {
        let source = FileSource::open(&mask_path).map_err(fault)?;
        let file = Tiff::parse(&source)?;
        hidden = Some(file.zeros(&file.images[0], control)?);
    }
    read(&FileSource::open(path).map_err(fault)?, hidden, options, control)
}

pub fn read(
    source: &dyn TiffSource,
    hidden: Option<BitGrid>,
    options: &Options,
    control: &Control,
) -> Result<Map, Error> {
    let file = Tiff::parse(source)?;
    let of_kind = |wanted| {
        let kind = |image: &Ifd| image.tag(TAG_NEW_SUBFILE_TYPE).and_then(|it| it.value.as_u32());
        file.images.iter().filter(move |it| kind(it).unwrap_or(0) & (OVERVIEW | MASK) == wanted)
    };
    let image = of_kind(FULL_IMAGE).next().unwrap_or(&file.images[0]);
    let own_mask = of_kind(MASK).next().map(|mask| file.zeros(mask, control)).transpose()?;
    let mut map = file.read(image, own_mask.or(hidden), options, control)?;

    let pages = of_kind(FULL_IMAGE).count();
    if pages > 1 {
        map.choose("image", format!("the first of {pages}"));
    }
    let metadata = image.tag(GDAL_METADATA).and_then(|tag| tag.value.as_str()).unwrap_or("");
    if options.tell_land() && metadata.contains(r#"role="scale""#) {
        map.choices[0].answer += " as stored, before the file's scale and offset";
    }
    Ok(map.placed(Georeference::from_tiff(image)))
}

struct Tiff<'a> {
    source: &'a dyn TiffSource,
    header: TiffHeader,
    /// Never empty.
    images: Vec<Ifd>,
}

impl<'a> Tiff<'a> {
    fn parse(source: &'a dyn TiffSource) -> Result<Self, Error> {
        let start = source.read_exact_at(0, 16).map_err(fault)?;
        let header = TiffHeader::parse(&start).map_err(fault)?;
        let images = parse_ifd_chain(source, &header).map_err(fault)?;
        if images.is_empty() {
            return Err(damaged("it holds no image"));
        }
        Ok(Self { source, header, images })
    }

    fn read(
        &self,
        image: &Ifd,
        hidden: Option<BitGrid>,
        options: &Options,
        control: &Control,
    ) -> Result<Map, Error> {
        let layout = Layout::of(image, self.header.byte_order, self.source.len())?;
        let scan =
            Scan::new(layout.shape, layout.pixels.clone(), options, control)?.hiding(hidden)?;
        blocks::read(self.source, &layout, &scan, control)
    }

    /// The cells that a mask hides.
    fn zeros(&self, mask: &Ifd, control: &Control) -> Result<BitGrid, Error> {
        let options = Options { land: vec![Value::Number(0.0)], ..Options::default() };
        Ok(self.read(mask, None, &options, control)?.land)
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the TIFF is damaged: {cause}"))
}

fn truncated(needed: u64, length: u64) -> Error {
    Error::invalid(format!("the TIFF is truncated: it has {length} bytes of at least {needed}"))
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
