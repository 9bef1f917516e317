//! Runs a decoder, on as many threads as it allows, and turns its pixels into blocks.

use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_grid::bytes::Lookup;
use gridwright_grid::{BitGrid, Shape, TILE_SIZE, Tile};

use super::select::{Buffers, NodataTests, Selector};
use super::{Band, Block, Sink};
use crate::decoder::{Decoder, PixelSink, RandomAccess};
use crate::{Error, Sample};

impl Band<'_> {
    /// Reads every cell. The rows are cut into parts for the threads, `sink_for` is called with each
    /// from the top down, and the sinks come back in that order.
    pub fn read<S: Sink>(
        self,
        control: &Control,
        mut sink_for: impl FnMut(Range<usize>) -> S,
    ) -> Result<Vec<S>, S::Error> {
        let Self { shape, selector, masked, metadata, decoder, .. } = self;
        let tests = &selector.nodata_tests(&metadata.nodata);
        let job = Reading { shape, selector: &selector, tests, masked: masked.as_ref(), control };
        control.begin(shape.height as u64);
        let whole = 0..shape.height;
        let random: Box<dyn RandomAccess> = match decoder {
            Decoder::Sequential(read) => {
                return Ok(vec![job.feed(whole.clone(), sink_for(whole), read)?]);
            }
            Decoder::Random(random) => random,
            Decoder::Bits(bits) => Box::new(bits),
        };

        let working = random.working_memory(selector.channels.len());
        control.ensure_memory(working).map_err(Error::from)?;
        // Threads that would not fit side by side, with as much again for the results, are one.
        let threads = shape.threads();
        let fits = |all: u64| all <= 1 << 22 || 2 * all <= control.spare_memory();
        let parts = if threads > 1 && fits(working * threads as u64) { 16 * threads } else { 1 };
        let rows = shape
            .height
            .div_ceil(parts)
            .next_multiple_of(TILE_SIZE)
            .next_multiple_of(random.step());
        let parts = whole.step_by(rows).map(|top| top..shape.height.min(top + rows));
        shape.share(parts.map(|rows| (rows.clone(), sink_for(rows))), |(rows, sink)| {
            job.feed(rows.clone(), sink, |pixels| random.read(rows, pixels))
        })
    }

    /// Reads at least these rows, on this thread.
    pub(crate) fn read_rows<S: Sink>(
        self,
        rows: Range<usize>,
        sink: S,
        control: &Control,
    ) -> Result<S, S::Error> {
        let Self { shape, selector, masked, metadata, decoder, .. } = self;
        let tests = &selector.nodata_tests(&metadata.nodata);
        let job = Reading { shape, selector: &selector, tests, masked: masked.as_ref(), control };
        let random: Box<dyn RandomAccess> = match decoder {
            Decoder::Sequential(read) => return job.feed(0..shape.height, sink, read),
            Decoder::Random(random) => random,
            Decoder::Bits(bits) => Box::new(bits),
        };
        let step = random.step();
        let rows = rows.start / step * step..rows.end.next_multiple_of(step).min(shape.height);
        job.feed(rows.clone(), sink, |pixels| random.read(rows, pixels))
    }

    /// Reads every cell, row after row, converted as by `as` and with `fill` for no data.
    pub fn into_vec<T: Sample>(self, fill: T, control: &Control) -> Result<Vec<T>, Error> {
        let (width, cells) = (self.shape.width, self.shape.cells());
        control.ensure_memory(cells * size_of::<T>() as u64)?;
        let mut all = vec![T::zeroed(); cells as usize];
        let mut rest = &mut all[..];
        self.read(control, |rows| {
            let cells = rest.split_off_mut(..rows.len() * width).expect("the parts fill the band");
            RowMajor { cells, top: rows.start, width, fill }
        })?;
        Ok(all)
    }
}

struct RowMajor<'a, T> {
    cells: &'a mut [T],
    top: usize,
    width: usize,
    fill: T,
}

impl<T: Sample> Sink for RowMajor<'_, T> {
    type Error = Error;

    fn take(&mut self, block: &Block) -> Result<(), Error> {
        for y in block.ys.clone() {
            let row = &mut self.cells[(y - self.top) * self.width..];
            block.copy_to(&mut row[block.xs.clone()], self.fill);
        }
        Ok(())
    }
}

impl RandomAccess for BitGrid {
    fn read(&self, mut rows: Range<usize>, sink: &mut dyn PixelSink) -> Result<(), Error> {
        let (digits, width) = (Lookup::new([self], &[0, 1]), self.shape().width);
        let mut row = vec![0; width];
        rows.try_for_each(|y| {
            digits.spread(0..width, y..y + 1, &mut row, width);
            sink.put_row(y, &row)
        })
    }
}

/// What the threads share.
#[derive(Clone, Copy)]
struct Reading<'a> {
    shape: Shape,
    selector: &'a Selector,
    tests: &'a NodataTests,
    masked: Option<&'a BitGrid>,
    control: &'a Control,
}

impl Reading<'_> {
    fn feed<S: Sink>(
        self,
        rows: Range<usize>,
        sink: S,
        decode: impl FnOnce(&mut dyn PixelSink) -> Result<(), Error>,
    ) -> Result<S, S::Error> {
        let (buffers, nodata) = Default::default();
        let mut feed = Feed { job: self, sink, failure: None, done: rows.start, buffers, nodata };
        let decoded = decode(&mut feed);
        feed.failure.map_or(decoded.map_err(S::Error::from), Err).map(|()| feed.sink)
    }
}

/// One part of the rows, between a decoder and a sink.
struct Feed<'a, S: Sink> {
    job: Reading<'a>,
    sink: S,
    /// The sink's error, of which the decoder only learns that it must stop.
    failure: Option<S::Error>,
    /// The rows above this one have been counted as progress.
    done: usize,
    buffers: Buffers,
    nodata: Vec<u64>,
}

fn stop_at<E>(outcome: Result<(), E>, failure: &mut Option<E>) -> Result<(), Error> {
    outcome.map_err(|error| {
        *failure = Some(error);
        Stop::Cancelled.into()
    })
}

impl<S: Sink> PixelSink for Feed<'_, S> {
    fn channels(&self) -> &[usize] {
        &self.job.selector.channels
    }

    fn put(&mut self, xs: Range<usize>, ys: Range<usize>, planes: &[&[u8]]) -> Result<(), Error> {
        let Reading { selector, tests, masked, control, .. } = self.job;
        if masked.is_some() && ys.len() > 1 {
            return ys.into_iter().try_for_each(|y| self.put(xs.clone(), y..y + 1, planes));
        }
        control.checkpoint()?;
        let nodata = &mut self.nodata;
        nodata.clear();
        match masked {
            None => nodata.resize(xs.len().div_ceil(TILE_SIZE), 0),
            Some(masked) => nodata.extend(xs.clone().step_by(TILE_SIZE).map(|x| {
                word_at(masked, x, ys.start) & u64::MAX >> TILE_SIZE.saturating_sub(xs.end - x)
            })),
        }
        let bytes = selector.samples(planes, xs.len(), tests, nodata, &mut self.buffers)?;
        let block = Block { xs, ys, nodata, sample_type: selector.sample_type(), bytes };
        stop_at(self.sink.take(&block), &mut self.failure)
    }

    fn put_nodata(&mut self, xs: Range<usize>, ys: Range<usize>) -> Result<(), Error> {
        let sample_type = self.job.selector.sample_type();
        let zeros = vec![0_u64; (xs.len() * sample_type.size()).div_ceil(8)];
        let bytes = &bytemuck::cast_slice(&zeros)[..xs.len() * sample_type.size()];
        let word = |x: usize| u64::MAX >> TILE_SIZE.saturating_sub(xs.end - x);
        let nodata = &Vec::from_iter(xs.clone().step_by(TILE_SIZE).map(word));
        self.job.control.checkpoint()?;
        stop_at(self.sink.take(&Block { xs, ys, nodata, sample_type, bytes }), &mut self.failure)
    }

    fn finish_above(&mut self, y: usize) -> Result<(), Error> {
        if y >= self.done + TILE_SIZE {
            self.job.control.advance((y - std::mem::replace(&mut self.done, y)) as u64)?;
        }
        stop_at(self.sink.finish_above(y), &mut self.failure)
    }

    fn put_row(&mut self, y: usize, row: &[u8]) -> Result<(), Error> {
        self.put(0..self.job.shape.width, y..y + 1, &[row])?;
        self.finish_above(y + 1)
    }
}

/// The 64 cells of row `y` from column `x` on.
fn word_at(grid: &BitGrid, x: usize, y: usize) -> u64 {
    let word = |column| {
        grid.strip(y / TILE_SIZE).get(column).map_or(0, |it: &Tile| it.rows()[y % TILE_SIZE])
    };
    ((u128::from(word(x / TILE_SIZE + 1)) << TILE_SIZE | u128::from(word(x / TILE_SIZE)))
        >> (x % TILE_SIZE)) as u64
}
