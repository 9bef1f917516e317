//! What a format implements: it hands over rows of pixels, just as it stores them.
//!
//! To add a format, parse its header into a [`Raster`](crate::Raster) with one of these, and name
//! its first bytes in `open`. Bands, no data, threads and sidecars are then taken care of.

use std::ops::Range;

use gridwright_grid::BitGrid;

use crate::Error;

/// The most channels that are read together: those of a transparent colour, and one more.
pub(crate) const MAX_CHANNELS: usize = 5;

pub(crate) type ReadInOrder<'a> = Box<dyn FnOnce(&mut dyn PixelSink) -> Result<(), Error> + 'a>;

/// The part of an open file that yields its pixels.
pub(crate) enum Decoder<'a> {
    /// All rows, once, from the first to the last.
    Sequential(ReadInOrder<'a>),
    /// Any rows, on any thread.
    Random(Box<dyn RandomAccess + 'a>),
    /// Cells of 0 and 1 that have been read already, because only the end told their number.
    Bits(BitGrid),
}

impl<'a> Decoder<'a> {
    pub fn sequential(read: impl FnOnce(&mut dyn PixelSink) -> Result<(), Error> + 'a) -> Self {
        Self::Sequential(Box::new(read))
    }
}

pub(crate) trait RandomAccess: Sync {
    /// Reading starts at multiples of this many rows.
    fn step(&self) -> usize {
        1
    }

    /// The memory that one call of `read` holds, for this many channels.
    fn working_memory(&self, _channels: usize) -> u64 {
        0
    }

    fn read(&self, rows: Range<usize>, sink: &mut dyn PixelSink) -> Result<(), Error>;
}

/// Where a decoder puts pixels, in this machine's byte order.
pub(crate) trait PixelSink: Send {
    /// The channels that are wanted.
    fn channels(&self) -> &[usize];

    /// Gives the columns `xs` of each row in `ys` the same pixels: one row of them or, if they are
    /// planar, a row for each wanted channel. Windows may come in any order below the finished rows.
    fn put(&mut self, xs: Range<usize>, ys: Range<usize>, planes: &[&[u8]]) -> Result<(), Error>;

    /// The same for cells that have no value at all.
    fn put_nodata(&mut self, xs: Range<usize>, ys: Range<usize>) -> Result<(), Error>;

    /// Promises that every pixel above row `y` has been put.
    fn finish_above(&mut self, y: usize) -> Result<(), Error>;

    /// Puts and finishes the next whole row.
    fn put_row(&mut self, y: usize, row: &[u8]) -> Result<(), Error>;
}
