//! From a TIFF's blocks to rows of pixels.
//!
//! Most blocks of a real mask are one value throughout, and those compress to the same bytes. So
//! each thread remembers a few such blocks, and puts their repeats without decoding them.

use std::io::{self, ErrorKind};
use std::ops::Range;
use std::sync::Arc;

use gridwright_grid::TILE_SIZE;
use tiff_reader::TiffFile;

use super::codec::Codec;
use super::layout::Layout;
use super::stream::BlockStream;
use super::{damaged, fault, fax};
use crate::Error;
use crate::decoder::{MAX_CHANNELS, PixelSink, RandomAccess};

/// The bytes that are decoded at once, if a row is no longer.
const CHUNK: usize = 1 << 18;
const REMEMBERED_BLOCKS: usize = 4;
/// A remembered block is put at once, so it must not be much of the map.
const REMEMBERED_HEIGHTS: Range<usize> = 2..1025;

/// One image of a file.
pub struct Image {
    pub file: Arc<TiffFile>,
    pub index: usize,
    pub layout: Layout,
}

impl RandomAccess for Image {
    fn step(&self) -> usize {
        // Uncompressed rows can be found one by one, so threads may share a block.
        if self.layout.codec == Codec::None { 1 } else { self.layout.block.height }
    }

    fn working_memory(&self, channels: usize) -> u64 {
        let Layout { shape, block, row_bytes, codec, ref pixels, .. } = self.layout;
        let decoded = (row_bytes * block.height) as u64;
        let held = match codec {
            Codec::None => 0,
            Codec::PackBits => (64 * self.layout.longest_block()).min(2 * decoded),
            Codec::Fax(_) => (fax::MAX_EXPANSION * self.layout.longest_block()).min(64 * decoded),
            Codec::Library => 4 * decoded,
            _ => self.layout.longest_block(),
        };
        let unfinished = if block.width < shape.width {
            shape.across() * 16 * (block.height + TILE_SIZE)
        } else {
            0
        };
        let planes = if pixels.planar { channels as u64 } else { 1 };
        planes * (held + 16 * row_bytes as u64) + unfinished as u64
    }

    fn read(&self, rows: Range<usize>, sink: &mut dyn PixelSink) -> Result<(), Error> {
        let layout @ &Layout { shape, block, .. } = &self.layout;
        let planes = if layout.pixels.planar { sink.channels().to_vec() } else { vec![0] };
        let chunks = vec![Vec::new(); planes.len()];
        let mut reader = Reader { image: self, layout, planes, chunks, uniform: Vec::new() };
        let mut top = rows.start;
        while top < rows.end {
            let mut end = rows.end.min((top + 1).next_multiple_of(block.height));
            if layout.codec == Codec::None {
                end = end.min(top + reader.rows_a_chunk());
            }
            for left in (0..shape.width).step_by(block.width) {
                reader.put(sink, left..shape.width.min(left + block.width), top..end)?;
            }
            sink.finish_above(end)?;
            top = end;
        }
        Ok(())
    }
}

struct Reader<'a> {
    image: &'a Image,
    layout: &'a Layout,
    planes: Vec<usize>,
    /// Decoded rows, for each plane.
    chunks: Vec<Vec<u8>>,
    uniform: Vec<Uniform>,
}

/// A block whose rows are all the same. Both fields have an entry for each plane.
struct Uniform {
    stored: Vec<Vec<u8>>,
    row: Vec<Vec<u8>>,
}

impl Reader<'_> {
    fn rows_a_chunk(&self) -> usize {
        (CHUNK / self.layout.row_bytes).max(1)
    }

    /// Puts cells of one block, from its first row unless it is uncompressed.
    fn put(
        &mut self,
        sink: &mut dyn PixelSink,
        xs: Range<usize>,
        ys: Range<usize>,
    ) -> Result<(), Error> {
        let Layout { row_bytes, block, .. } = *self.layout;
        let stored = self.planes.iter().map(|&plane| self.fetch(plane, &xs, &ys));
        let stored: Vec<_> = stored.collect::<Result<_, _>>()?;
        if let Some(known) = self.uniform.iter().find(|known| known.stored == stored) {
            return sink.put(xs, ys, &Vec::from_iter(known.row.iter().map(Vec::as_slice)));
        }
        let broken = |error: io::Error| {
            let is_short = error.kind() == ErrorKind::UnexpectedEof;
            let cause = if is_short { "it is cut short".into() } else { error.to_string() };
            damaged(format!("the block at column {}, row {}: {cause}", xs.start, ys.start))
        };
        let streams = stored.iter().map(|stored| BlockStream::open(stored, self.layout, ys.len()));
        let mut streams: Vec<_> = streams.collect::<Result<_, _>>().map_err(broken)?;

        let step = self.rows_a_chunk();
        let mut only_row: Option<Vec<Vec<u8>>> = None;
        for top in ys.clone().step_by(step) {
            let rows = top..ys.end.min(top + step);
            for (stream, chunk) in streams.iter_mut().zip(&mut self.chunks) {
                stream.read(rows.len(), chunk).map_err(broken)?;
            }
            if top == ys.start && ys.len() == block.height && REMEMBERED_HEIGHTS.contains(&ys.len())
            {
                only_row =
                    Some(self.chunks.iter().map(|chunk| chunk[..row_bytes].into()).collect());
            }
            let repeats =
                |(chunk, row): (&Vec<u8>, &Vec<u8>)| chunk.chunks(row_bytes).all(|it| it == row);
            only_row.take_if(|row| !self.chunks.iter().zip(&*row).all(repeats));
            self.put_chunks(sink, xs.clone(), rows)?;
        }
        streams.into_iter().try_for_each(|stream| stream.finish(ys.len())).map_err(broken)?;
        if let Some(row) = only_row {
            self.uniform.truncate(REMEMBERED_BLOCKS - 1);
            self.uniform.push(Uniform { stored, row });
        }
        Ok(())
    }

    fn put_chunks(
        &self,
        sink: &mut dyn PixelSink,
        xs: Range<usize>,
        ys: Range<usize>,
    ) -> Result<(), Error> {
        let Layout { row_bytes, shape, .. } = *self.layout;
        let planes_at = |y: usize| {
            self.chunks.iter().map(move |chunk| &chunk[(y - ys.start) * row_bytes..][..row_bytes])
        };
        let mut top = ys.start;
        while top < ys.end {
            // Even in a block with a coast, most rows repeat the one before.
            let differs = |&y: &usize| !planes_at(y).eq(planes_at(top));
            let end = (top + 1..ys.end).find(differs).unwrap_or(ys.end);
            let mut rows: [&[u8]; MAX_CHANNELS] = Default::default();
            rows.iter_mut().zip(planes_at(top)).for_each(|(row, plane)| *row = plane);
            sink.put(xs.clone(), top..end, &rows[..self.planes.len()])?;
            top = end;
        }
        if xs.end == shape.width { sink.finish_above(ys.end) } else { Ok(()) }
    }

    /// The stored bytes of a block, or of the rows `ys` alone if it is uncompressed.
    fn fetch(&self, plane: usize, xs: &Range<usize>, ys: &Range<usize>) -> Result<Vec<u8>, Error> {
        let x = xs.start;
        let Layout { row_bytes, block, codec, is_bit_reversed, .. } = *self.layout;
        let Range { mut start, mut end } = self.layout.place(plane, x, ys.start);
        if start == end {
            return Ok(Vec::new());
        }
        if codec == Codec::Library {
            return self.decode(plane, xs, ys);
        }
        if codec == Codec::None {
            start += (ys.start % block.height * row_bytes) as u64;
            let needed = start + (ys.len() * row_bytes) as u64;
            if needed > end {
                return Err(damaged(format!(
                    "the block at column {x}, row {} is cut short",
                    ys.start
                )));
            }
            end = needed;
        }
        let mut bytes =
            self.image.file.source().read_exact_at(start, (end - start) as usize).map_err(fault)?;
        if is_bit_reversed {
            bytes.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        Ok(bytes)
    }

    /// The rows of a block as the library decodes them, at the block's full width.
    fn decode(&self, plane: usize, xs: &Range<usize>, ys: &Range<usize>) -> Result<Vec<u8>, Error> {
        let Image { file, index, layout } = self.image;
        let (top, left, rows, columns) = (ys.start, xs.start, ys.len(), xs.len());
        let window = match layout.pixels.planar {
            true => file.read_band_window_bytes(*index, plane, top, left, rows, columns),
            false => file.read_window_bytes(*index, top, left, rows, columns),
        };
        let (window, mut block) = (window.map_err(fault)?, vec![0; rows * layout.row_bytes]);
        let length = layout.pixels.row_bytes(columns * layout.pixels.interleaved());
        if window.len() != rows * length {
            return Err(damaged(format!("the block at column {left}, row {top} has a wrong size")));
        }
        let pairs = block.chunks_mut(layout.row_bytes).zip(window.chunks(length));
        pairs.for_each(|(row, cells)| row[..length].copy_from_slice(cells));
        Ok(block)
    }
}
