//! The table as a raster: each cell holds the `id` of its feature.

use std::cmp::Reverse;
use std::io::{Seek, Write};
use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_raster::{Cells, Format, Header};

use super::Features;
use crate::components::Run;
use crate::{Error, Terrain};

/// For each cell, the [`id`](crate::Feature::id) of the smallest feature that holds it, or 0. So a
/// peninsula's cells have its own, and the table's `parent` leads on to its island.
#[derive(Debug, Clone)]
pub struct Ids<'a> {
    terrain: &'a Terrain,
    /// The runs of each row that hold an id, from west to east and apart.
    rows: Vec<Vec<(Range<u32>, i32)>>,
}

impl<'a> Features<'a> {
    /// The raster that joins the table.
    pub fn ids(&self, control: &Control) -> Result<Ids<'a>, Error> {
        let shape = self.terrain.classes.shape();
        let (period, width) = (self.terrain.period as u32, shape.width as u32);
        i32::try_from(self.rows.len()).map_err(|_| Error::ManyComponents)?;
        let mut order = Vec::from_iter(0..self.rows.len());
        order.sort_by_key(|&row| Reverse(self.rows[row].cells));
        let mut rows = vec![Vec::new(); shape.height];
        control.begin(order.len() as u64);
        for row in order {
            control.advance(1)?;
            for &Run { y, start, end } in self.shapes.of(row) {
                let id = self.rows[row].id as i32;
                rows[y as usize].push((start..end, id));
                // No feature has a last column that repeats the first.
                rows[y as usize]
                    .extend((start == 0 && period < width).then_some((period..width, id)));
            }
        }
        let flattened: Result<(), Stop> = shape.share(rows.chunks_mut(64), |rows| {
            rows.iter_mut().for_each(|row| *row = topmost(row));
            control.checkpoint()
        });
        flattened?;
        Ok(Ids { terrain: self.terrain, rows })
    }
}

/// What shows of runs that are painted one over another.
fn topmost(runs: &[(Range<u32>, i32)]) -> Vec<(Range<u32>, i32)> {
    let mut borders = Vec::from_iter(runs.iter().flat_map(|(xs, _)| [xs.start, xs.end]));
    borders.sort_unstable();
    borders.dedup();
    let mut parts = Vec::from_iter(borders.array_windows().map(|&[start, end]| (start..end, 0)));
    for (xs, id) in runs {
        let first = borders.partition_point(|&it| it < xs.start);
        parts[first..]
            .iter_mut()
            .take_while(|part| part.0.end <= xs.end)
            .for_each(|part| part.1 = *id);
    }
    parts.retain(|part| part.1 != 0);
    parts
}

impl Ids<'_> {
    /// All that [`write`](Self::write) says beside the cells.
    pub fn header(&self) -> Header {
        self.terrain.plain_header("id").with_nodata(0)
    }

    /// Writes the ids, in a format that holds 32-bit integers.
    pub fn write(
        &self,
        format: Format,
        out: impl Write + Seek,
        control: &Control,
    ) -> Result<(), Error> {
        Ok(format.write(&self.header(), self, out, control)?)
    }
}

impl Cells for Ids<'_> {
    type Sample = i32;

    fn fill(&self, xs: Range<usize>, ys: Range<usize>, out: &mut [i32], stride: usize) {
        let within = |x: u32| (x as usize).clamp(xs.start, xs.end) - xs.start;
        for (runs, row) in self.rows[ys].iter().zip(out.chunks_mut(stride)) {
            row[..xs.len()].fill(0);
            let runs = &runs[runs.partition_point(|(run, _)| run.end as usize <= xs.start)..];
            for (run, id) in runs.iter().take_while(|(run, _)| (run.start as usize) < xs.end) {
                row[within(run.start)..within(run.end)].fill(*id);
            }
        }
    }
}
