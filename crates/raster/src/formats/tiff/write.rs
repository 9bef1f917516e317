//! Tiled, deflated GeoTIFFs. A block of one value is compressed once, however often it comes.

use std::collections::HashMap;
use std::io::{self, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use flate2::{Compress, Compression, FlushCompress};
use gridwright_base::Control;
use gridwright_grid::Shape;
use tiff_reader::constants::*;
use tiff_reader::{ByteOrder, Tag, TagValue};
use tiff_writer::encoder;

use super::{gdal, place, unsupported};
use crate::sample::Encoding;
use crate::{Cells, Error, Header, Sample, SampleType, check_shape};

const BLOCK: usize = 256;
const BYTE_ORDER: ByteOrder =
    if cfg!(target_endian = "little") { ByteOrder::LittleEndian } else { ByteOrder::BigEndian };
/// A classic header, or a BigTIFF's: which it is depends on how long the file becomes.
const HEADER_ROOM: [u8; 16] = [0; 16];

/// A GeoTIFF whose rows of `T` arrive a few at a time, for a raster that is never whole in memory.
#[derive(Debug)]
pub struct GeoTiffWriter<T, W> {
    out: W,
    shape: Shape,
    tags: Vec<Tag>,
    /// The first row that is still to come.
    top: usize,
    offsets: Vec<u64>,
    lengths: Vec<u32>,
    end: u64,
    /// The deflated block of each value that has filled one, by the value's bytes.
    uniform: RwLock<HashMap<Vec<u8>, Deflated>>,
    sample: PhantomData<T>,
}

type Deflated = Arc<[u8]>;

impl<T: Sample, W: Write + Seek> GeoTiffWriter<T, W> {
    /// The rows come in multiples of this, except the last.
    pub const ROWS: usize = BLOCK;

    /// Starts the file.
    pub fn new(header: &Header, mut out: W) -> Result<Self, Error> {
        check_shape(header.shape)?;
        out.write_all(&HEADER_ROOM)?;
        let tags = [image_tags::<T>(header), place::tags(&header.georeference)];
        let tags = tags.into_iter().flatten().chain(gdal::tags(&header.metadata)).collect();
        let (top, offsets, lengths, uniform, sample) = Default::default();
        let (shape, end) = (header.shape, HEADER_ROOM.len() as u64);
        Ok(Self { out, shape, tags, top, offsets, lengths, end, uniform, sample })
    }

    /// Writes the next `rows`, on all threads, and counts them as progress. `cells` is asked for
    /// them by their numbers in the whole raster. Panics if they are not the next.
    pub fn append(
        &mut self,
        rows: Range<usize>,
        cells: &impl Cells<Sample = T>,
        control: &Control,
    ) -> Result<(), Error> {
        const BLOCKS_A_JOB: usize = 32;
        let (shape, across) = (self.shape, self.shape.width.div_ceil(BLOCK));
        assert!(
            rows.start == self.top && (rows.end.is_multiple_of(BLOCK) || rows.end == shape.height)
        );
        let blocks = rows.start / BLOCK * across..rows.end.div_ceil(BLOCK) * across;
        let jobs =
            blocks.clone().step_by(BLOCKS_A_JOB).map(|at| at..blocks.end.min(at + BLOCKS_A_JOB));
        // A batch is held whole, and noise does not compress.
        let job_bytes = (BLOCKS_A_JOB * BLOCK * BLOCK * size_of::<T>()) as u64;
        let room = || (control.spare_memory() / job_bytes).max(1) as usize;
        let jobs = Vec::from_iter(jobs);
        let at_once = if jobs.len() == 1 { 1 } else { (32 * shape.threads()).min(room()) };
        let spare = Mutex::new(Vec::new());
        let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        for batch in jobs.chunks(at_once) {
            let uniform = &self.uniform;
            let batch: Result<Vec<Vec<_>>, Error> = shape.share(batch.iter().cloned(), |job| {
                let rows_before = |block: usize| shape.height.min(block / across * BLOCK) as u64;
                control.advance(rows_before(job.end) - rows_before(job.start))?;
                let mut packer = Packer { shape, uniform, buffers: spare().pop() };
                let blocks = job.map(|index| Ok(packer.block(index, cells)?)).collect();
                spare().extend(packer.buffers);
                blocks
            });
            for block in batch?.iter().flatten() {
                self.out.write_all(block)?;
                self.offsets.push(self.end);
                self.lengths.push(block.len() as u32);
                self.end += block.len() as u64;
            }
        }
        self.top = rows.end;
        Ok(())
    }

    /// Ends the file. Panics unless every row has been written.
    pub fn finish(self) -> Result<(), Error> {
        let Self { mut out, mut tags, offsets, lengths, end, .. } = self;
        assert_eq!(self.top, self.shape.height);
        out.write_all(&[0][..end as usize % 2])?;
        tags.push(Tag::new(TAG_TILE_BYTE_COUNTS, TagValue::Long(lengths)));
        let tag_bytes = tags.iter().map(|tag| tag.value.encoded_len() + 20).sum::<usize>();
        let is_big = u32::try_from(end + (tag_bytes + 8 * offsets.len()) as u64).is_err();
        let offsets = match is_big {
            true => TagValue::Long8(offsets),
            false => TagValue::Long(offsets.iter().map(|&offset| offset as u32).collect()),
        };
        tags.push(Tag::new(TAG_TILE_OFFSETS, offsets));
        tags.sort_by_key(|tag| tag.code);

        let mut write_directory = || {
            let (out, offsets, lengths) = (&mut out, TAG_TILE_OFFSETS, TAG_TILE_BYTE_COUNTS);
            let written = encoder::write_ifd(out, BYTE_ORDER, is_big, &tags, offsets, lengths, 0)?;
            out.seek(SeekFrom::Start(0))?;
            encoder::write_header(out, BYTE_ORDER, is_big)?;
            encoder::patch_first_ifd(out, 0, BYTE_ORDER, is_big, written.ifd_offset)
        };
        write_directory().map_err(|error| match error {
            tiff_writer::Error::Io(error) => error.into(),
            error => unsupported(error),
        })
    }
}

fn image_tags<T: Sample>(Header { shape, palette, .. }: &Header) -> Vec<Tag> {
    const DEFLATE: u16 = 8;
    const GREY: u16 = 1;
    const PALETTE: u16 = 3;
    let has_palette = !palette.is_empty() && T::TYPE == SampleType::U8;
    let sample_format = match T::ENCODING {
        Encoding::Unsigned | Encoding::Boolean => 1,
        Encoding::Signed => 2,
        Encoding::Float => 3,
    };
    let short = |code, value| Tag::new(code, TagValue::Short(vec![value]));
    let long = |code, value: usize| Tag::new(code, TagValue::Long(vec![value as u32]));
    let mut tags = vec![
        long(TAG_IMAGE_WIDTH, shape.width),
        long(TAG_IMAGE_LENGTH, shape.height),
        long(TAG_TILE_WIDTH, BLOCK),
        long(TAG_TILE_LENGTH, BLOCK),
        short(TAG_BITS_PER_SAMPLE, 8 * size_of::<T>() as u16),
        short(TAG_SAMPLE_FORMAT, sample_format),
        short(TAG_SAMPLES_PER_PIXEL, 1),
        short(TAG_PLANAR_CONFIGURATION, 1),
        short(TAG_COMPRESSION, DEFLATE),
        short(TAG_PHOTOMETRIC_INTERPRETATION, if has_palette { PALETTE } else { GREY }),
    ];
    if has_palette {
        let level = |at: usize| palette.get(at % 256).map_or(0, |it| 257 * u16::from(it[at / 256]));
        tags.push(Tag::new(TAG_COLOR_MAP, TagValue::Short((0..3 * 256).map(level).collect())));
    }
    tags
}

/// What one thread deflates blocks with.
struct Packer<'a, T> {
    shape: Shape,
    uniform: &'a RwLock<HashMap<Vec<u8>, Deflated>>,
    /// Made when first needed, and handed from job to job: fresh ones would cost more in page faults
    /// than most blocks do to deflate.
    buffers: Option<(Vec<T>, Compress, Vec<u8>)>,
}

impl<T: Sample> Packer<'_, T> {
    fn block(&mut self, index: usize, cells: &impl Cells<Sample = T>) -> io::Result<Deflated> {
        let (Shape { width, height }, across) = (self.shape, self.shape.width.div_ceil(BLOCK));
        let span = |at: usize, length: usize| at * BLOCK..length.min((at + 1) * BLOCK);
        let (xs, ys) = (span(index % across, width), span(index / across, height));
        let value = cells.uniform(xs.clone(), ys.clone());
        let key = value.as_ref().map(bytemuck::bytes_of);
        let known =
            |key| self.uniform.read().unwrap_or_else(PoisonError::into_inner).get(key).cloned();
        if let Some(block) = key.and_then(known) {
            return Ok(block);
        }

        let (samples, compress, deflated) = self.buffers.get_or_insert_with(|| {
            let deflated = Vec::with_capacity(2 * BLOCK * BLOCK * size_of::<T>());
            (vec![T::zeroed(); BLOCK * BLOCK], Compress::new(Compression::new(2), true), deflated)
        });
        if value.is_some() || xs.len() * ys.len() < BLOCK * BLOCK {
            samples.fill(value.unwrap_or(T::zeroed()));
        }
        cells.fill(xs, ys, samples, BLOCK);
        compress.reset();
        deflated.clear();
        compress.compress_vec(bytemuck::cast_slice(samples), deflated, FlushCompress::Finish)?;
        let block = Deflated::from(&deflated[..]);
        if let Some(key) = key {
            let mut uniform = self.uniform.write().unwrap_or_else(PoisonError::into_inner);
            uniform.insert(key.into(), block.clone());
        }
        Ok(block)
    }
}
