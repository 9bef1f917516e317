//! From pixels to land, water and no data, in the same way for every format.
//!
//! A format describes its [`Pixels`] and paints its rows on a [`Canvas`], from as many threads as
//! it can. Rows become bits at once, so a byte for each cell is never held.

mod canvas;
mod meaning;
mod pixels;
mod sample;
mod sorter;
mod unpack;
mod verdict;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, Shape};

pub use self::canvas::Canvas;
pub use self::meaning::Meaning;
use self::pixels::Picker;
pub use self::pixels::Pixels;
pub use self::sample::{Cell, Encoding};
use self::sorter::{Sort, Test};
use crate::{Error, Map, Options, Value, limits};

/// One reading of a map.
pub struct Scan<'a> {
    shape: Shape,
    picker: Picker,
    sorter: Box<dyn Sort>,
    /// The cells that a separate mask makes no data.
    hidden: Option<BitGrid>,
    options: &'a Options,
    control: &'a Control,
    grid_bytes: AtomicU64,
}

impl<'a> Scan<'a> {
    /// Refuses at once a map that is too large, or that the options do not suit.
    pub fn new(
        shape: Shape,
        pixels: Pixels,
        options: &'a Options,
        control: &'a Control,
    ) -> Result<Self, Error> {
        options.check()?;
        limits::check_shape(shape).map_err(Error::Invalid)?;
        let weight = if options.radius.is_some() { 2 } else { 1 };
        limits::ensure_room(weight * limits::least_grid_bytes(shape), control)?;
        let picker = Picker::new(pixels, options)?;
        let samples = |values: &[Value]| -> Result<Vec<f64>, Error> {
            values.iter().map(|&value| picker.meaning.sample(value)).collect()
        };
        let (land, water) = (samples(&options.land)?, samples(&options.water)?);
        let nodata = picker.nodata.filter(|it| !land.contains(it) && !water.contains(it));
        let test = match (options.sea_level, land.is_empty(), water.is_empty()) {
            (Some(level), ..) => Test::Above(level),
            (None, true, true) => Test::First,
            (None, false, false) => Test::Either(land, water),
            (None, ..) => Test::Among([land, water].concat()),
        };
        let sorter = sorter::sorter(picker.pixels.encoding, picker.bits(), test, nodata);
        Ok(Self { shape, picker, sorter, hidden: None, options, control, grid_bytes: 0.into() })
    }

    /// Makes the `hidden` cells no data, whatever they hold.
    pub fn hiding(self, hidden: Option<BitGrid>) -> Result<Self, Error> {
        if hidden.as_ref().is_some_and(|hidden| hidden.shape() != self.shape) {
            return Err(Error::invalid("the no-data mask is not the size of the map"));
        }
        Ok(Self { hidden, ..self })
    }

    /// The channels that are read.
    pub fn channels(&self) -> &[usize] {
        &self.picker.wanted
    }

    /// Reads a map whose rows can only come one after another.
    pub fn in_order(
        self,
        paint: impl FnOnce(&mut Canvas) -> Result<(), Error>,
    ) -> Result<Map, Error> {
        self.control.begin(self.shape.height as u64);
        let mut canvas = Canvas::new(&self, 0);
        paint(&mut canvas)?;
        let slab = canvas.finish(self.shape.height)?;
        self.verdict(canvas::join(self.shape, vec![slab]))
    }

    /// Reads a map on all threads, in parts that start at multiples of `step` rows.
    pub fn in_parts(
        &self,
        step: usize,
        paint: impl Fn(&mut Canvas, Range<usize>) -> Result<(), Error> + Send + Sync,
    ) -> Result<Map, Error> {
        let Shape { height, .. } = self.shape;
        let parts = if self.shape.threads() > 1 { 16 * self.shape.threads() } else { 1 };
        let rows =
            height.div_ceil(parts).next_multiple_of(gridwright_grid::SIDE).next_multiple_of(step);
        self.control.begin(height as u64);
        let slabs: Result<_, Error> = self.shape.share((0..height).step_by(rows), |top| {
            let (mut canvas, end) = (Canvas::new(self, top), height.min(top + rows));
            paint(&mut canvas, top..end)?;
            canvas.finish(end)
        });
        self.verdict(canvas::join(self.shape, slabs?))
    }

    /// Records finished rows, and the memory of their tiles.
    fn account(&self, rows: usize, bytes: u64) -> Result<(), Stop> {
        limits::ensure_room(self.grid_bytes.fetch_add(bytes, Relaxed) + bytes, self.control)?;
        self.control.advance(rows as u64)
    }
}
