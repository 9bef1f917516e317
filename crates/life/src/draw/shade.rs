//! From counts of live cells to shades.
//!
//! A metapixel that is on has 1% of its cells alive and one that is off has half of that, while
//! a glider stream seen from afar has a billionth. No fixed scale shows both, so the darkest shade
//! is given to the densest dots in sight, as a camera sets its exposure.

use gridwright_base::{Control, Stop};
use gridwright_picture::{Picture, Size};

use super::count::{Counter, TileCounter, TreeCounter};
use super::{DARKEST, View, states};
use crate::error::Result;
use crate::universe::Cells;
use crate::{Pattern, Universe};

/// The share of the dots with live cells that the exposure lets pass [`DARKEST`].
const OVEREXPOSED: f64 = 0.05;
/// About as many dots are looked at to set the exposure.
const SAMPLE: u64 = 1 << 20;

/// How many live cells make a dot darkest. Kept from frame to frame, it changes only when it is
/// far out, so that what stands still does not flicker.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Exposure {
    zoom_out: u16,
    full: f64,
}

impl Exposure {
    pub(super) fn adapt(
        &mut self,
        counter: &dyn Counter,
        view: &View,
        control: &Control,
    ) -> Result<(), Stop> {
        let full = if view.zoom_out == 0 { 1.0 } else { high_count(counter, view.size, control)? };
        if view.zoom_out != self.zoom_out || !(0.6..=1.6).contains(&(full / self.full)) {
            *self = Self { zoom_out: view.zoom_out, full };
        }
        Ok(())
    }

    /// Shades row `y` of the view that `counter` was made for.
    pub(super) fn shade_row(self, counter: &dyn Counter, y: usize, shades: &mut [u8]) {
        let mut counts = vec![0.0; shades.len()];
        counter.count_row(y, &mut counts);
        for (shade, count) in shades.iter_mut().zip(counts) {
            // `min` also turns the quotient of two infinities into 1.
            *shade = match count {
                0.0 => 0,
                _ => 1 + ((count / self.full).min(1.0) * f64::from(DARKEST - 1) + 0.5) as u8,
            };
        }
    }
}

/// The count that all but the densest of the dots with live cells stay under.
fn high_count(counter: &dyn Counter, size: Size, control: &Control) -> Result<f64, Stop> {
    /// Leaves a float's exponent and its first three bits.
    const COARSE: u32 = f64::MANTISSA_DIGITS - 4;
    let mut histogram = vec![0u32; (f64::INFINITY.to_bits() >> COARSE) as usize + 1];
    let mut counts = vec![0.0; size.width];
    // An odd stride keeps out of step with whatever is built on powers of two.
    for y in (0..size.height).step_by((size.area() / SAMPLE) as usize | 1) {
        control.checkpoint()?;
        counts.fill(0.0);
        counter.count_row(y, &mut counts);
        for count in counts.iter().filter(|&&count| count > 0.0) {
            histogram[(count.to_bits() >> COARSE) as usize] += 1;
        }
    }
    let (spared, mut denser) = (f64::from(histogram.iter().sum::<u32>()) * OVEREXPOSED, 0);
    let bucket = histogram.iter().rposition(|dots| {
        denser += dots;
        f64::from(denser) > spared
    });
    Ok(bucket.map_or(1.0, |bucket| f64::from_bits((bucket as u64) << COARSE)))
}

fn shade(
    counter: &dyn Counter,
    view: &View,
    exposure: &mut Exposure,
    control: &Control,
) -> Result<Picture> {
    let Size { width, height } = view.size;
    control.ensure_memory(view.size.area())?;
    exposure.adapt(counter, view, control)?;
    let mut shades = vec![0; width * height];
    for (y, row) in shades.chunks_mut(width.max(1)).enumerate() {
        control.checkpoint()?;
        exposure.shade_row(counter, y, row);
    }
    Ok(Picture::new(width, height, shades))
}

impl Pattern {
    /// A shade from 0 to [`DARKEST`] for each dot of `view`. A single live cell always shows.
    ///
    /// Under a rule that has [colours](crate::Rule::colors), a dot has instead the place in the
    /// [palette](super::palette()) of its commonest state.
    pub fn shade(&self, view: &View, control: &Control) -> Result<Picture> {
        if self.rule.colors().is_some() {
            return states::paint(&self.cells, &self.rule, view, control);
        }
        shade(&self.counter(view), view, &mut Exposure::default(), control)
    }

    pub(super) fn counter(&self, view: &View) -> impl Counter + Sync {
        TreeCounter::new(&*self.cells, view)
    }
}

impl Universe {
    /// As [`Pattern::shade`], for one frame of many. It reads the engine's own form of the cells,
    /// and only those in sight.
    pub fn shade(
        &self,
        view: &View,
        exposure: &mut Exposure,
        control: &Control,
    ) -> Result<Picture> {
        if self.rule().colors().is_some() {
            return self.to_pattern(control)?.shade(view, control);
        }
        let mut shade = |counter: &dyn Counter| shade(counter, view, exposure, control);
        match &self.cells {
            Cells::Tiles(tiles) => shade(&TileCounter::new(tiles, view)),
            Cells::Hash(store)
                if self.rule().is_life_like() && store.prepare_to_count(view.zoom_out, control) =>
            {
                shade(&TreeCounter::new(store, view))
            }
            other => {
                let tree = other.to_layers(control)?;
                shade(&TreeCounter::new(&**tree, view))
            }
        }
    }
}
