//! Cells on their way from a decoder to whoever reads the band.

use std::ops::Range;

use gridwright_grid::{TILE_SIZE, set_bits};

use crate::{Error, Sample, SampleType, with_sample_type};

/// A window of a band, all of whose rows are alike. Mostly it is one row high.
#[derive(Debug, Clone)]
pub struct Block<'a> {
    /// Its columns.
    pub xs: Range<usize>,
    /// Its rows.
    pub ys: Range<usize>,
    /// A bit for each column, from the lowest of the first word, set where there is no data.
    pub nodata: &'a [u64],
    pub(super) sample_type: SampleType,
    /// Aligned for that type.
    pub(super) bytes: &'a [u8],
}

impl<'a> Block<'a> {
    /// A sample for each column. Panics unless `T` is the [band's type](super::Band::sample_type).
    pub fn samples<T: Sample>(&self) -> &'a [T] {
        assert_eq!(T::TYPE, self.sample_type);
        bytemuck::cast_slice(self.bytes)
    }

    /// Writes a sample for each column to `row`, converted as by `as`, and `fill` for no data.
    pub fn copy_to<T: Sample>(&self, row: &mut [T], fill: T) {
        if T::TYPE == self.sample_type {
            row.copy_from_slice(self.samples());
        } else {
            with_sample_type!(self.sample_type, Stored => {
                let pairs = row.iter_mut().zip(self.samples::<Stored>());
                pairs.for_each(|(to, from)| *to = T::from_f64(from.to_f64()));
            });
        }
        for (cells, &word) in row.chunks_mut(TILE_SIZE).zip(self.nodata) {
            set_bits(word).for_each(|at| cells[at] = fill);
        }
    }
}

/// What takes the blocks of some consecutive rows.
pub trait Sink: Send {
    /// What may end the reading.
    type Error: From<Error> + Send;

    /// Takes a block. Blocks come in any order below the finished rows, and cover each cell once.
    fn take(&mut self, block: &Block) -> Result<(), Self::Error>;

    /// Learns that every block above row `y` has come.
    fn finish_above(&mut self, _y: usize) -> Result<(), Self::Error> {
        Ok(())
    }
}
