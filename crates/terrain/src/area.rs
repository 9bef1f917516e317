//! True areas of whole grids of bits.
//!
//! Along a stretch of a row all cells have one size, so an area is a count of bits for each row,
//! and a tile of one value is a single product.

use std::ops::{Index, Range};

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd::level;
use gridwright_grid::{BitGrid, TILE_SIZE};
use gridwright_raster::Metric;

use crate::classes::by_class;
use crate::{Class, Terrain};

/// How many square kilometres each class has. Index it by [`Class`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Areas([f64; 6]);

impl Index<Class> for Areas {
    type Output = f64;

    fn index(&self, class: Class) -> &f64 {
        &self.0[class as usize - 1]
    }
}

impl Terrain {
    /// The true area of each class, if the map is placed on a globe.
    pub fn areas(&self, control: &Control) -> Result<Option<Areas>, Stop> {
        let areas = self.tally_areas(self.classes.digits(), control)?;
        Ok(areas.map(|areas| Areas(by_class(areas).map(significant))))
    }

    /// The same for any cells of the map.
    pub(crate) fn area_of(&self, cells: &BitGrid, control: &Control) -> Result<Option<f64>, Stop> {
        Ok(self.tally_areas([cells], control)?.map(|areas| significant(areas[1])))
    }

    /// The area of each index, where grid `i` holds binary digit `i` of a cell's index.
    fn tally_areas<const N: usize>(
        &self,
        digits: [&BitGrid; N],
        control: &Control,
    ) -> Result<Option<Vec<f64>>, Stop> {
        if !self.georeference.is_placed() {
            return Ok(None);
        }
        let (shape, metric) = (self.classes.shape(), self.metric());
        let strips: Result<Vec<_>, Stop> = shape.share(0..shape.strips(), |strip| {
            control.checkpoint()?;
            let mut areas = vec![0.0; 1 << N];
            for (xs, _) in metric.stretches(0..self.period, strip * TILE_SIZE) {
                dispatch!(level(), _ => add_stretch(digits, &metric, xs, strip, &mut areas));
            }
            Ok(areas)
        });
        let strips = strips?;
        Ok(Some((0..1 << N).map(|index| strips.iter().map(|strip| strip[index]).sum()).collect()))
    }
}

#[inline(always)]
fn add_stretch<const N: usize>(
    digits: [&BitGrid; N],
    metric: &Metric,
    xs: Range<usize>,
    strip: usize,
    areas: &mut [f64],
) {
    let (mut uniform, mut by_row) = (vec![0; 1 << N], vec![[0_u64; TILE_SIZE]; 1 << N]);
    for column in xs.start / TILE_SIZE..xs.end.div_ceil(TILE_SIZE) {
        let inside = u64::MAX << xs.start.saturating_sub(column * TILE_SIZE)
            & u64::MAX >> ((column + 1) * TILE_SIZE).saturating_sub(xs.end);
        let tiles = digits.map(|grid| &grid.strip(strip)[column]);
        let mut values = tiles.iter().rev().map(|tile| tile.uniform().map(usize::from));
        if let Some(index) = values.try_fold(0, |index, digit| Some(2 * index + digit?)) {
            uniform[index] += u64::from(inside.count_ones());
            continue;
        }
        for (index, counts) in by_row.iter_mut().enumerate() {
            let mut matching = [inside; TILE_SIZE];
            for (place, tile) in tiles.iter().enumerate() {
                let flip = if index >> place & 1 == 1 { 0 } else { !0 };
                matching.iter_mut().zip(tile.rows()).for_each(|(it, row)| *it &= row ^ flip);
            }
            counts
                .iter_mut()
                .zip(matching)
                .for_each(|(count, row)| *count += u64::from(row.count_ones()));
        }
    }
    for y in digits[0].shape().rows_of(strip) {
        let each = metric.area(xs.clone(), y) / xs.len() as f64;
        for (index, area) in areas.iter_mut().enumerate() {
            *area += each * (uniform[index] + by_row[index][y % TILE_SIZE]) as f64;
        }
    }
}

/// Seven digits of a measure.
pub fn significant(measure: f64) -> f64 {
    let scale = 10_f64.powi((6.0 - measure.log10().floor()).clamp(0.0, 22.0) as i32);
    (measure * scale).round() / scale
}
