//! The rows of one block: decompressed, in this machine's byte order and with no predictor.

use std::io::{self, Read};

use gridwright_grid::Shape;
use tiff_reader::ByteOrder;

use super::codec::Codec;
use super::layout::Layout;

pub struct BlockStream<'a> {
    /// `None` for a block that a sparse file leaves out.
    stream: Option<Box<dyn Read + 'a>>,
    layout: &'a Layout,
}

impl<'a> BlockStream<'a> {
    /// The map's edge may leave a block fewer `rows` than the others.
    pub fn open(stored: &'a [u8], layout: &'a Layout, rows: usize) -> io::Result<Self> {
        let Layout { codec, block, row_bytes, .. } = *layout;
        let open = || codec.open(stored, Shape { height: rows, ..block }, row_bytes * block.height);
        Ok(Self { stream: (!stored.is_empty()).then(open).transpose()?, layout })
    }

    /// Makes `rows` the next `count` rows.
    pub fn read(&mut self, count: usize, rows: &mut Vec<u8>) -> io::Result<()> {
        let Layout { row_bytes, ref pixels, .. } = *self.layout;
        rows.resize(count * row_bytes, 0);
        let Some(stream) = &mut self.stream else {
            let (first, others) = rows.split_at_mut(row_bytes);
            pixels.fill(first, self.layout.nodata.unwrap_or(0.into()));
            others.chunks_mut(row_bytes).for_each(|row| row.copy_from_slice(first));
            return Ok(());
        };
        stream.read_exact(rows)?;
        match pixels.bits {
            _ if self.layout.codec == Codec::Library => {}
            8 => restore::<1>(rows, self.layout),
            16 => restore::<2>(rows, self.layout),
            32 => restore::<4>(rows, self.layout),
            64 => restore::<8>(rows, self.layout),
            // GDAL packs these from the highest bit down, and libtiff then swaps their bytes.
            24 if self.layout.byte_order == ByteOrder::BigEndian => swap_bytes::<3>(rows),
            _ => {}
        }
        Ok(())
    }

    /// Reads past the `done` rows, since damage shows in a block's length or its checksum.
    pub fn finish(self, done: usize) -> io::Result<()> {
        let Layout { codec, block, row_bytes, .. } = *self.layout;
        let Some(stream) = self.stream.filter(|_| !matches!(codec, Codec::Fax(_))) else {
            return Ok(());
        };
        let rest = ((block.height - done) * row_bytes) as u64;
        match io::copy(&mut stream.take(rest + 1), &mut io::sink())? > rest {
            true => Err(io::Error::other("it is too long")),
            false => Ok(()),
        }
    }
}

/// Undoes the byte order and the predictor of rows of `N`-byte samples.
fn restore<const N: usize>(rows: &mut [u8], layout: &Layout) {
    const DIFFERENCES: u16 = 2;
    const BYTE_DIFFERENCES: u16 = 3;
    let (stride, is_little) = (layout.pixels.interleaved(), cfg!(target_endian = "little"));
    if layout.predictor == BYTE_DIFFERENCES {
        // A row holds all its highest bytes first, whatever the file's byte order.
        let mut planes = vec![0; layout.row_bytes];
        for row in rows.chunks_mut(layout.row_bytes) {
            planes.copy_from_slice(row);
            accumulate::<1>(&mut planes, stride);
            let samples = row.as_chunks_mut::<N>().0;
            let planes: [_; N] =
                std::array::from_fn(|at| &planes[at * samples.len()..][..samples.len()]);
            for (index, sample) in samples.iter_mut().enumerate() {
                (0..N).for_each(|at| {
                    sample[if is_little { N - 1 - at } else { at }] = planes[at][index]
                });
            }
        }
        return;
    }
    if is_little != (layout.byte_order == ByteOrder::LittleEndian) {
        swap_bytes::<N>(rows);
    }
    if layout.predictor == DIFFERENCES {
        rows.chunks_mut(layout.row_bytes).for_each(|row| accumulate::<N>(row, stride));
    }
}

fn swap_bytes<const N: usize>(rows: &mut [u8]) {
    rows.as_chunks_mut::<N>().0.iter_mut().for_each(|sample| sample.reverse());
}

/// Turns each of `stride` interleaved series into its running sum. The sum stays in a register,
/// which is five times quicker than reading back the sample before.
fn accumulate<const N: usize>(row: &mut [u8], stride: usize) {
    let low = if cfg!(target_endian = "little") { 0..N } else { 8 - N..8 };
    for series in 0..stride {
        let mut sum = 0_u64;
        for pixel in row.as_chunks_mut::<N>().0.chunks_exact_mut(stride) {
            let mut wide = [0; 8];
            wide[low.clone()].copy_from_slice(&pixel[series]);
            sum = sum.wrapping_add(u64::from_ne_bytes(wide));
            pixel[series].copy_from_slice(&sum.to_ne_bytes()[low.clone()]);
        }
    }
}
