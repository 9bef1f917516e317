//! Rasters in memory.

use std::ops::Range;

use gridwright_grid::Shape;
use ndarray::ArrayView2;

use crate::decoder::{Decoder, PixelSink, RandomAccess};
use crate::pixels::Pixels;
use crate::sample::Encoding;
use crate::{Cell, Error, Raster};

impl<'a> Raster<'a> {
    /// An array of rows, in any order or stride. It is quickest if a row's cells lie together.
    pub fn from_array<T: Cell>(cells: ArrayView2<'a, T>) -> Result<Self, Error> {
        let (height, width) = cells.dim();
        let pixels = Pixels::plain(T::ENCODING, 8 * size_of::<T>());
        Self::new(Shape { width, height }, pixels, Decoder::Random(Box::new(cells)))
    }

    /// Reads any byte but 0 as 1, as NumPy reads its booleans, some of which hold 255. It does
    /// nothing to other samples.
    pub fn set_boolean(&mut self) {
        if (self.pixels.encoding, self.pixels.bits) == (Encoding::Unsigned, 8) {
            self.pixels.encoding = Encoding::Boolean;
        }
    }
}

impl<T: Cell> RandomAccess for ArrayView2<'_, T> {
    fn read(&self, mut rows: Range<usize>, sink: &mut dyn PixelSink) -> Result<(), Error> {
        rows.try_for_each(|y| match self.row(y).as_slice() {
            Some(row) => sink.put_row(y, bytemuck::cast_slice(row)),
            None => sink.put_row(y, bytemuck::cast_slice(&self.row(y).to_vec())),
        })
    }
}
