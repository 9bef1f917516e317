//! Reads rows of a mosaic: the tiles from the last to the first, each into the gaps that are left.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;

use gridwright_base::Control;
use gridwright_grid::TILE_SIZE;

use super::layout::Window;
use crate::decoder::{PixelSink, RandomAccess};
use crate::{
    Block, Error, Metadata, Raster, Sample, SampleType, Scaling, Select, Sink, with_sample_type,
};

/// The fewest rows that are read between two openings of a tile.
const ROWS: usize = 1024;

pub struct Tile {
    pub path: PathBuf,
    pub window: Window,
}

pub struct Mosaic {
    pub tiles: Vec<Tile>,
    pub variable: Option<String>,
    pub width: usize,
    pub sample_type: SampleType,
    pub bands: Vec<Metadata>,
    /// The greatest of the tiles' own.
    pub step: usize,
    pub working_memory: u64,
    pub control: Control,
}

impl RandomAccess for Mosaic {
    fn step(&self) -> usize {
        self.step
    }

    fn working_memory(&self, _channels: usize) -> u64 {
        self.working_memory
    }

    fn read(&self, rows: Range<usize>, sink: &mut dyn PixelSink) -> Result<(), Error> {
        let step = ROWS.next_multiple_of(self.step);
        rows.clone().step_by(step).try_for_each(|top| {
            let rows = top..rows.end.min(top + step);
            with_sample_type!(self.sample_type, T => self.read_as::<T>(rows.clone(), sink))?;
            sink.finish_above(rows.end)
        })
    }
}

impl Mosaic {
    fn read_as<T: Sample>(
        &self,
        rows: Range<usize>,
        sink: &mut dyn PixelSink,
    ) -> Result<(), Error> {
        let channel = sink.channels()[0];
        let mut gaps = Gaps { top: rows.start, rows: vec![vec![0..self.width; 1]; rows.len()] };
        let tiles = self.tiles.iter().rev().filter(|it| !overlap(&it.window.ys, &rows).is_empty());
        for Tile { path, window } in tiles.clone() {
            let mut read = || {
                let raster = Raster::open_variable(path, self.variable.as_deref(), &self.control)?;
                let band = raster
                    .select(Select { band: NonZeroUsize::new(channel + 1), ..Select::default() })?;
                if (band.shape().width, band.shape().height) != (window.xs.len(), window.ys.len()) {
                    return Err(Error::damaged("tile", "it changed while it was read"));
                }
                let scaling =
                    band.metadata.scaling.filter(|_| self.bands[channel].scaling.is_none());
                let Range { start, end } = overlap(&window.ys, &rows);
                let pasting =
                    Pasting::<T> { window, scaling, gaps: &mut gaps, sink, row: Vec::new() };
                band.read_rows(
                    start - window.ys.start..end - window.ys.start,
                    pasting,
                    &self.control,
                )
                .map(drop)
            };
            read().map_err(|it| it.in_tile(path))?;
        }

        // A tile's own no-data value stays that value, since a caller may yet give it a meaning.
        if let Some(nodata) = self.bands[channel].nodata.iter().find_map(|&it| T::exactly(it)) {
            for Tile { window, .. } in tiles {
                let row = vec![nodata; window.xs.len()];
                for y in overlap(&window.ys, &rows) {
                    gaps.fill(window.xs.clone(), y, |xs| {
                        sink.put(xs.clone(), y..y + 1, &[bytemuck::cast_slice(&row[..xs.len()])])
                    })?;
                }
            }
        }
        rows.into_iter()
            .try_for_each(|y| gaps.fill(0..self.width, y, |xs| sink.put_nodata(xs, y..y + 1)))
    }
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The columns of some rows that no tile has given a value yet.
struct Gaps {
    top: usize,
    rows: Vec<Vec<Range<usize>>>,
}

impl Gaps {
    /// Closes the gaps within some columns, each with a call of `put`.
    fn fill(
        &mut self,
        xs: Range<usize>,
        y: usize,
        put: impl FnMut(Range<usize>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let gaps = &mut self.rows[y - self.top];
        let met = gaps.partition_point(|it| it.end <= xs.start)
            ..gaps.partition_point(|it| it.start < xs.end);
        if met.is_empty() {
            return Ok(());
        }
        let left = [gaps[met.start].start..xs.start, xs.end..gaps[met.end - 1].end];
        gaps.splice(met, left.into_iter().filter(|it| !it.is_empty()))
            .map(|gap| overlap(&gap, &xs))
            .try_for_each(put)
    }
}

/// Takes one tile's blocks.
struct Pasting<'a, T> {
    window: &'a Window,
    scaling: Option<Scaling>,
    gaps: &'a mut Gaps,
    sink: &'a mut dyn PixelSink,
    row: Vec<T>,
}

impl<T: Sample> Sink for Pasting<'_, T> {
    type Error = Error;

    fn take(&mut self, block: &Block) -> Result<(), Error> {
        let Self { window, gaps, sink, row, .. } = self;
        let (left, top) = (window.xs.start + block.xs.start, window.ys.start);
        let ys = overlap(
            &(top + block.ys.start..top + block.ys.end),
            &(gaps.top..gaps.top + gaps.rows.len()),
        );
        if ys.is_empty() {
            return Ok(());
        }
        row.resize(block.xs.len(), T::zeroed());
        block.copy_to(row, T::zeroed());
        if let Some(Scaling { scale, offset }) = self.scaling {
            row.iter_mut().for_each(|it| *it = T::from_f64(it.to_f64() * scale + offset));
        }
        for run in clear_runs(block.nodata, row.len()) {
            for y in ys.clone() {
                gaps.fill(left + run.start..left + run.end, y, |xs| {
                    let cells = &row[xs.start - left..xs.end - left];
                    sink.put(xs, y..y + 1, &[bytemuck::cast_slice(cells)])
                })?;
            }
        }
        Ok(())
    }
}

/// The stretches of clear bits among the first `count`.
fn clear_runs(words: &[u64], count: usize) -> impl Iterator<Item = Range<usize>> {
    // The first bit from `at` on that differs from those of `skipped`.
    let seek = move |mut at: usize, skipped: u64| {
        while at < count {
            match (words[at / TILE_SIZE] ^ skipped) >> (at % TILE_SIZE) {
                0 => at = (at + 1).next_multiple_of(TILE_SIZE),
                rest => return count.min(at + rest.trailing_zeros() as usize),
            }
        }
        count
    };
    let run_from =
        move |at| Some(seek(at, u64::MAX)).filter(|&it| it < count).map(|it| it..seek(it, 0));
    std::iter::successors(run_from(0), move |last| run_from(last.end))
}
