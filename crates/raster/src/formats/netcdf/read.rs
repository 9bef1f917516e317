//! A variable's cells, window by window.

use std::marker::PhantomData;
use std::ops::Range;

use gridwright_grid::Shape;
use ndarray::{Array2, ArrayD, Axis};
use netcdf_reader::{NcFile, NcReadable, NcSliceInfo, NcSliceInfoElem};

use super::coding::Coding;
use super::{damaged, failure};
use crate::decoder::{PixelSink, RandomAccess};
use crate::{Error, Orientation, Sample};

/// Where a map lies among a variable's dimensions. Each index into the others is a band.
#[derive(Debug, Clone)]
pub struct Layout {
    pub path: String,
    pub sizes: Vec<u64>,
    /// The dimensions of the columns and of the rows.
    pub x: usize,
    pub y: usize,
    pub orientation: Orientation,
    /// The size of a compressed chunk in each dimension.
    pub chunk: Option<Vec<u32>>,
}

impl Layout {
    pub fn shape(&self) -> Shape {
        Shape { width: self.sizes[self.x] as usize, height: self.sizes[self.y] as usize }
    }

    pub fn bands(&self) -> u64 {
        let others = self.sizes.iter().enumerate().filter(|(at, _)| ![self.x, self.y].contains(at));
        others.fold(1, |bands, (_, &size)| bands.saturating_mul(size))
    }

    /// The columns and rows that are read at once: whole chunks, or a stretch of the file.
    fn window(&self) -> Shape {
        const CELLS: usize = 1 << 16;
        let Shape { width, height } = self.shape();
        let (columns, rows) = match &self.chunk {
            Some(chunk) => (chunk[self.x].max(1) as usize, chunk[self.y].max(1) as usize),
            None if self.orientation.is_transposed => (1, height.min(1024)),
            None => (width, 1),
        };
        let width = width.min(columns * (CELLS / (columns * rows)).max(1));
        Shape { width, height: height.min(rows * (CELLS / (width * rows)).max(1)) }
    }

    fn selection(&self, xs: &Range<usize>, ys: &Range<usize>, mut band: u64) -> NcSliceInfo {
        let slice = |cells: &Range<usize>, size: u64, is_flipped| {
            let (start, end) = (cells.start as u64, cells.end as u64);
            let (start, end) = if is_flipped { (size - end, size - start) } else { (start, end) };
            NcSliceInfoElem::Slice { start, end, step: 1 }
        };
        let select = |(at, &size): (usize, &u64)| match at {
            _ if at == self.x => slice(xs, size, self.orientation.flips_columns),
            _ if at == self.y => slice(ys, size, self.orientation.flips_rows),
            _ => {
                let index = band % size;
                band /= size;
                NcSliceInfoElem::Index(index)
            }
        };
        let mut selections = Vec::from_iter(self.sizes.iter().enumerate().rev().map(select));
        selections.reverse();
        NcSliceInfo { selections }
    }
}

/// Reads a variable that is declared to hold `T`.
pub struct Reader<T> {
    pub file: NcFile,
    pub layout: Layout,
    pub coding: Coding,
    pub declared: PhantomData<T>,
}

impl<T: Sample + NcReadable> Reader<T> {
    fn window(&self, xs: &Range<usize>, ys: &Range<usize>, band: usize) -> Result<Vec<T>, Error> {
        let Layout { path, orientation, .. } = &self.layout;
        let selection = self.layout.selection(xs, ys, band as u64);
        let cells: ArrayD<T> = self.file.read_variable_slice(path, &selection).map_err(failure)?;
        let cells: Array2<T> = cells.into_dimensionality().map_err(damaged)?;
        let cells = orientation.to_upright(cells);
        if cells.dim() != (ys.len(), xs.len()) {
            return Err(damaged("a variable is not the size of its dimensions"));
        }
        Ok(in_row_order(cells))
    }
}

impl<T: Sample + NcReadable> RandomAccess for Reader<T> {
    fn step(&self) -> usize {
        if self.layout.chunk.is_some() { self.layout.window().height } else { 1 }
    }

    fn working_memory(&self, _channels: usize) -> u64 {
        let chunk = self
            .layout
            .chunk
            .iter()
            .flatten()
            .fold(1, |cells: u64, &it| cells.saturating_mul(it.into()));
        let unpacked = self.coding.pixels(1).size();
        let window = self.layout.window().cells() * (2 * size_of::<T>() + unpacked) as u64;
        chunk.saturating_mul(2 * size_of::<T>() as u64).saturating_add(window)
    }

    fn read(&self, rows: Range<usize>, sink: &mut dyn PixelSink) -> Result<(), Error> {
        let (Shape { width, height }, window) = (self.layout.shape(), self.layout.window());
        let (band, Orientation { flips_columns, flips_rows, .. }) =
            (sink.channels()[0], self.layout.orientation);
        // Chunks are counted from the start of the file, which is the end of a flipped side.
        let cut = |cells: Range<usize>, length: usize, step: usize, is_flipped: bool| {
            let phase = if is_flipped { step - length % step } else { 0 };
            let next =
                move |at: usize| cells.end.min((at + phase + 1).next_multiple_of(step) - phase);
            std::iter::successors(Some(cells.start..next(cells.start)), move |last| {
                (last.end < cells.end).then(|| last.end..next(last.end))
            })
        };
        for ys in cut(rows, height, window.height, flips_rows) {
            for xs in cut(0..width, width, window.width, flips_columns) {
                let mut cells = self.window(&xs, &ys, band)?;
                self.coding.decode(bytemuck::cast_slice_mut(&mut cells), |cells| {
                    let mut rows = ys.clone().zip(cells.chunks(cells.len() / ys.len()));
                    rows.try_for_each(|(y, row)| sink.put(xs.clone(), y..y + 1, &[row]))
                })?;
            }
            sink.finish_above(ys.end)?;
        }
        Ok(())
    }
}

/// The cells of an array row after row, however it has been turned.
pub fn in_row_order<T: Sample>(cells: Array2<T>) -> Vec<T> {
    if cells.is_standard_layout() {
        return cells.into_raw_vec_and_offset().0;
    }
    let mut ordered = Vec::with_capacity(cells.len());
    for row in cells.axis_iter(Axis(0)) {
        match row.as_slice() {
            Some(row) => ordered.extend_from_slice(row),
            None => ordered.extend(row),
        }
    }
    ordered
}
