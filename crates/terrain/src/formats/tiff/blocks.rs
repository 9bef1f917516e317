//! From a TIFF's blocks to a canvas.
//!
//! Most blocks of a real mask are one value throughout, and those compress to the same bytes. So
//! each thread remembers a few such blocks, and paints their repeats without decoding them.

use std::io::{self, ErrorKind};
use std::ops::Range;

use gridwright_base::Control;
use gridwright_grid::SIDE;
use tiff_reader::source::TiffSource;

use super::codec::Codec;
use super::layout::Layout;
use super::rows::Rows;
use super::{damaged, fault};
use crate::scan::{Canvas, Scan};
use crate::{Error, Map};

/// The bytes that are decoded at once, if a row is no longer.
const CHUNK: usize = 1 << 18;
const REMEMBERED_BLOCKS: usize = 4;
/// A remembered block is painted at once, so it must not be much of the map.
const REMEMBERED_HEIGHTS: Range<usize> = 2..1025;

pub fn read(
    source: &dyn TiffSource,
    layout: &Layout,
    scan: &Scan,
    control: &Control,
) -> Result<Map, Error> {
    let planes = if layout.pixels.planar { scan.channels() } else { &[0] };
    let (shape, block) = (layout.shape, layout.block);
    let held = match layout.codec {
        Codec::None => 0,
        Codec::PackBits => {
            (64 * layout.longest_block()).min(2 * (layout.row_bytes * block.height) as u64)
        }
        _ => layout.longest_block(),
    };
    let painted =
        if block.width < shape.width { shape.across() * 16 * (block.height + SIDE) } else { 0 };
    let a_thread = planes.len() as u64 * (held + 16 * layout.row_bytes as u64) + painted as u64;
    // Uncompressed rows can be found one by one, so threads may share a block.
    let step = if layout.codec == Codec::None { 1 } else { block.height };
    control.ensure_memory(a_thread * shape.threads().min(shape.height.div_ceil(step)) as u64)?;

    scan.in_parts(step, |canvas, rows| {
        let chunks = vec![Vec::new(); planes.len()];
        let mut reader = Reader { source, layout, planes, chunks, uniform: Vec::new() };
        let mut top = rows.start;
        while top < rows.end {
            let mut end = rows.end.min((top + 1).next_multiple_of(block.height));
            if layout.codec == Codec::None {
                end = end.min(top + reader.rows_a_chunk());
            }
            for left in (0..shape.width).step_by(block.width) {
                control.checkpoint()?;
                reader.paint(canvas, left..shape.width.min(left + block.width), top..end)?;
            }
            canvas.finish_above(end)?;
            top = end;
        }
        Ok(())
    })
}

struct Reader<'a> {
    source: &'a dyn TiffSource,
    layout: &'a Layout,
    planes: &'a [usize],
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

    /// Paints cells of one block, from its first row unless it is uncompressed.
    fn paint(
        &mut self,
        canvas: &mut Canvas,
        xs: Range<usize>,
        ys: Range<usize>,
    ) -> Result<(), Error> {
        let Layout { row_bytes, block, .. } = *self.layout;
        let stored = self.planes.iter().map(|&plane| self.fetch(plane, xs.start, &ys));
        let stored: Vec<_> = stored.collect::<Result<_, _>>()?;
        if let Some(known) = self.uniform.iter().find(|known| known.stored == stored) {
            return canvas.paint(xs, ys, &Vec::from_iter(known.row.iter().map(Vec::as_slice)));
        }
        let broken = |error: io::Error| {
            let is_short = error.kind() == ErrorKind::UnexpectedEof;
            let cause = if is_short { "it is cut short".into() } else { error.to_string() };
            damaged(format!("the block at column {}, row {}: {cause}", xs.start, ys.start))
        };
        let streams = stored.iter().map(|stored| Rows::open(stored, self.layout));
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
            self.paint_chunks(canvas, xs.clone(), rows)?;
        }
        streams.into_iter().try_for_each(|stream| stream.finish(ys.len())).map_err(broken)?;
        if let Some(row) = only_row {
            self.uniform.truncate(REMEMBERED_BLOCKS - 1);
            self.uniform.push(Uniform { stored, row });
        }
        Ok(())
    }

    fn paint_chunks(
        &self,
        canvas: &mut Canvas,
        xs: Range<usize>,
        ys: Range<usize>,
    ) -> Result<(), Error> {
        let Layout { row_bytes, shape, .. } = *self.layout;
        for (index, y) in ys.clone().enumerate() {
            let mut rows: [&[u8]; 4] = Default::default();
            for (row, chunk) in rows.iter_mut().zip(&self.chunks) {
                *row = &chunk[index * row_bytes..][..row_bytes];
            }
            canvas.paint(xs.clone(), y..y + 1, &rows[..self.planes.len()])?;
        }
        if xs.end == shape.width { canvas.finish_above(ys.end) } else { Ok(()) }
    }

    /// The stored bytes of a block, or of the rows `ys` alone if it is uncompressed.
    fn fetch(&self, plane: usize, x: usize, ys: &Range<usize>) -> Result<Vec<u8>, Error> {
        let Layout { row_bytes, block, codec, is_bit_reversed, .. } = *self.layout;
        let Range { mut start, mut end } = self.layout.place(plane, x, ys.start);
        if start == end {
            return Ok(Vec::new());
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
        let mut bytes = self.source.read_exact_at(start, (end - start) as usize).map_err(fault)?;
        if is_bit_reversed {
            bytes.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        Ok(bytes)
    }
}
