//! Tiled, deflated GeoTIFFs. A block of one value is compressed once, however often it comes.

use std::borrow::Cow;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::OnceLock;

use flate2::{Compress, Compression, FlushCompress};
use gridwright_base::Control;
use gridwright_grid::bytes::Lookup;
use gridwright_grid::{SIDE, Shape};
use gridwright_picture::color::Color;
use tiff_reader::constants::*;
use tiff_reader::{ByteOrder, Tag, TagValue};
use tiff_writer::encoder;

use super::GDAL_NODATA;
use crate::Error;

const BLOCK: usize = 256;
const BYTE_ORDER: ByteOrder = ByteOrder::LittleEndian;
/// A classic header, or a BigTIFF's: which it is depends on how long the file becomes.
const HEADER_ROOM: [u8; 16] = [0; 16];

/// Writes a byte for each cell. With a `palette`, 0 is no data.
pub fn write(
    cells: Lookup<3>,
    shape: Shape,
    palette: Option<&[Color]>,
    mut tags: Vec<Tag>,
    mut out: impl Write + Seek,
    control: &Control,
) -> Result<(), Error> {
    const BLOCKS_A_JOB: usize = 32;
    let blocks = Blocks { cells, shape, uniform: Default::default() };
    let count = shape.width.div_ceil(BLOCK) * shape.height.div_ceil(BLOCK);
    let jobs: Vec<_> =
        (0..count).step_by(BLOCKS_A_JOB).map(|at| at..count.min(at + BLOCKS_A_JOB)).collect();
    out.write_all(&HEADER_ROOM)?;
    let (mut offsets, mut lengths, mut end) = (Vec::new(), Vec::new(), HEADER_ROOM.len() as u64);
    control.begin(jobs.len() as u64);
    for batch in jobs.chunks(32 * shape.threads()) {
        let batch: Result<Vec<Vec<_>>, Error> = shape.share(batch.iter().cloned(), |job| {
            control.advance(1)?;
            let mut packer = None;
            job.map(|index| Ok(blocks.deflated(index, &mut packer)?)).collect()
        });
        for block in batch?.iter().flatten() {
            out.write_all(block)?;
            offsets.push(end);
            lengths.push(block.len() as u32);
            end += block.len() as u64;
        }
    }
    out.write_all(&[0][..end as usize % 2])?;

    tags.extend(image_tags(shape, palette));
    tags.push(Tag::new(TAG_TILE_BYTE_COUNTS, TagValue::Long(lengths)));
    let tag_bytes = tags.iter().map(|tag| tag.value.encoded_len() + 20).sum::<usize>() + 8 * count;
    let is_big = u32::try_from(end + tag_bytes as u64).is_err();
    let narrow = TagValue::Long(offsets.iter().map(|&offset| offset as u32).collect());
    tags.push(Tag::new(TAG_TILE_OFFSETS, if is_big { TagValue::Long8(offsets) } else { narrow }));
    tags.sort_by_key(|tag| tag.code);
    finish(&mut out, &tags, is_big).map_err(|error| match error {
        tiff_writer::Error::Io(error) => error.into(),
        error => Error::invalid(format!("cannot write the georeferencing: {error}")),
    })
}

fn finish(out: &mut (impl Write + Seek), tags: &[Tag], is_big: bool) -> tiff_writer::Result<()> {
    let (offsets, lengths) = (TAG_TILE_OFFSETS, TAG_TILE_BYTE_COUNTS);
    let directory = encoder::write_ifd(out, BYTE_ORDER, is_big, tags, offsets, lengths, 0)?;
    out.seek(SeekFrom::Start(0))?;
    encoder::write_header(out, BYTE_ORDER, is_big)?;
    encoder::patch_first_ifd(out, 0, BYTE_ORDER, is_big, directory.ifd_offset)
}

fn image_tags(shape: Shape, palette: Option<&[Color]>) -> Vec<Tag> {
    const DEFLATE: u16 = 8;
    const GREY: u16 = 1;
    const PALETTE: u16 = 3;
    let short = |code, value| Tag::new(code, TagValue::Short(vec![value]));
    let long = |code, value: usize| Tag::new(code, TagValue::Long(vec![value as u32]));
    let mut tags = vec![
        long(TAG_IMAGE_WIDTH, shape.width),
        long(TAG_IMAGE_LENGTH, shape.height),
        long(TAG_TILE_WIDTH, BLOCK),
        long(TAG_TILE_LENGTH, BLOCK),
        short(TAG_BITS_PER_SAMPLE, 8),
        short(TAG_SAMPLES_PER_PIXEL, 1),
        short(TAG_PLANAR_CONFIGURATION, 1),
        short(TAG_COMPRESSION, DEFLATE),
        short(TAG_PHOTOMETRIC_INTERPRETATION, if palette.is_some() { PALETTE } else { GREY }),
    ];
    if let Some(palette) = palette {
        let level = |at: usize| palette.get(at % 256).map_or(0, |it| 257 * u16::from(it[at / 256]));
        tags.push(Tag::new(TAG_COLOR_MAP, TagValue::Short((0..3 * 256).map(level).collect())));
        tags.push(Tag::new(GDAL_NODATA, TagValue::Ascii("0".into())));
    }
    tags
}

struct Blocks<'a> {
    cells: Lookup<'a, 3>,
    shape: Shape,
    /// The deflated block of each value alone.
    uniform: [OnceLock<Vec<u8>>; 7],
}

impl Blocks<'_> {
    fn deflated(&self, index: usize, packer: &mut Option<Packer>) -> io::Result<Cow<'_, [u8]>> {
        let across = self.shape.width.div_ceil(BLOCK);
        let span = |at: usize, side: usize| at * BLOCK..side.min((at + 1) * BLOCK);
        let (xs, ys) =
            (span(index % across, self.shape.width), span(index / across, self.shape.height));
        let first = self.cells.uniform(xs.start / SIDE, ys.start / SIDE);
        let is_like_first = |x: usize, y: usize| self.cells.uniform(x / SIDE, y / SIDE) == first;
        let is_uniform =
            ys.clone().step_by(SIDE).all(|y| xs.clone().step_by(SIDE).all(|x| is_like_first(x, y)));
        let value = first.filter(|_| is_uniform);
        let known = value.map(|value| &self.uniform[usize::from(value)]);
        if let Some(block) = known.and_then(OnceLock::get) {
            return Ok(block.into());
        }
        let packer = packer.get_or_insert_with(Packer::new);
        if value.is_some() || xs.len() * ys.len() < BLOCK * BLOCK {
            packer.cells.fill(value.unwrap_or(0));
        }
        self.cells.spread(xs, ys, &mut packer.cells, BLOCK);
        let block = packer.deflate()?;
        Ok(match known {
            Some(known) => known.get_or_init(|| block).into(),
            None => block.into(),
        })
    }
}

struct Packer {
    cells: Vec<u8>,
    compress: Compress,
    deflated: Vec<u8>,
}

impl Packer {
    fn new() -> Self {
        let (cells, deflated) = (vec![0; BLOCK * BLOCK], Vec::with_capacity(2 * BLOCK * BLOCK));
        Self { cells, compress: Compress::new(Compression::new(2), true), deflated }
    }

    fn deflate(&mut self) -> io::Result<Vec<u8>> {
        self.compress.reset();
        self.deflated.clear();
        self.compress.compress_vec(&self.cells, &mut self.deflated, FlushCompress::Finish)?;
        Ok(self.deflated.clone())
    }
}
