//! What a file is written from: a description, and cells that are asked for window by window.

use std::ops::Range;

use gridwright_grid::bytes::Lookup;
use gridwright_grid::{Shape, TILE_SIZE};
use gridwright_picture::color::Color;
use ndarray::{ArrayView1, ArrayView2, s};

use crate::{Georeference, Metadata, Number, Sample};

/// All of a one-band raster but its cells.
#[derive(Debug, Clone, PartialEq)]
pub struct Header {
    /// What its variable is called, in a format that has variables.
    pub name: String,
    /// Its size.
    pub shape: Shape,
    /// Where it lies.
    pub georeference: Georeference,
    /// What its values mean. Of the no-data values, only the first is written.
    pub metadata: Metadata,
    /// The colour of each value, if the cells are bytes and should look like anything.
    pub palette: Vec<Color>,
}

impl Header {
    /// A raster that says nothing of its values.
    pub fn new(shape: Shape, georeference: Georeference) -> Self {
        Self {
            name: "z".into(),
            shape,
            georeference,
            metadata: Metadata::default(),
            palette: Vec::new(),
        }
    }

    /// The same, where `value` means no data.
    #[must_use]
    pub fn with_nodata(mut self, value: impl Into<Number>) -> Self {
        self.metadata.nodata = vec![value.into()];
        self
    }
}

/// The cells of a raster that is being written. They are asked for from several threads, in windows
/// whose first column is a multiple of 64.
pub trait Cells: Sync {
    /// Their type.
    type Sample: Sample;

    /// Writes a window to `out`, with `stride` samples from one row to the next.
    fn fill(&self, xs: Range<usize>, ys: Range<usize>, out: &mut [Self::Sample], stride: usize);

    /// The value of every cell of a window, if it is quick to tell that they have one.
    fn uniform(&self, _xs: Range<usize>, _ys: Range<usize>) -> Option<Self::Sample> {
        None
    }
}

impl<T: Sample> Cells for ArrayView2<'_, T> {
    type Sample = T;

    fn fill(&self, xs: Range<usize>, ys: Range<usize>, out: &mut [T], stride: usize) {
        for (y, row) in ys.zip(out.chunks_mut(stride)) {
            let cells: ArrayView1<T> = self.slice(s![y, xs.clone()]);
            cells.assign_to(&mut row[..xs.len()]);
        }
    }
}

impl<const N: usize> Cells for Lookup<'_, N> {
    type Sample = u8;

    fn fill(&self, xs: Range<usize>, ys: Range<usize>, out: &mut [u8], stride: usize) {
        self.spread(xs, ys, out, stride);
    }

    fn uniform(&self, xs: Range<usize>, ys: Range<usize>) -> Option<u8> {
        let tiles = |cells: Range<usize>| cells.start / TILE_SIZE..cells.end.div_ceil(TILE_SIZE);
        let first = Lookup::uniform(self, xs.start / TILE_SIZE, ys.start / TILE_SIZE)?;
        let is_like_first = |column, band| Lookup::uniform(self, column, band) == Some(first);
        let is_uniform = |band| tiles(xs.clone()).all(|column| is_like_first(column, band));
        tiles(ys).all(is_uniform).then_some(first)
    }
}
