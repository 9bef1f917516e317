//! The cells within a radius of a set cell, in a time that does not depend on the radius.
//!
//! A cell `dx` columns from the nearest set cell of its row is reached, and so are the
//! `√(R² - dx²)` cells above and below it. Those heights are one table, laid against both ends of
//! every run. A sweep down the rows, and another up, then carries each column's reach along as a
//! countdown, a whole vector of columns at a time.
//!
//! ```text
//! row       . . . . # # . . . .     R = 3
//! reach     0 1 3 3 4 4 3 3 1 0     rows that are covered, this one included
//! ```

use std::ops::Range;

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::bytes::sieve;
use gridwright_grid::simd::level;
use gridwright_grid::{BitGrid, TILE_SIZE, Tile};

use crate::components::{Run, runs};

pub struct Disc {
    /// The reach at 1, 2, … columns east of a run, and the same from the west up to it.
    falling: Vec<u16>,
    rising: Vec<u16>,
    full: u16,
    wrap: bool,
}

impl Disc {
    /// With `wrap`, a disc that passes the east edge comes back from the west.
    pub fn new(radius: u32, wrap: bool) -> Self {
        let reach = |dx: u32| (radius * radius - dx * dx).isqrt() as u16 + 1;
        let falling: Vec<_> = (1..=radius).map(reach).collect();
        Self { rising: falling.iter().rev().copied().collect(), falling, full: reach(0), wrap }
    }

    /// The cells that the discs around the `centres` cover.
    pub fn dilate(&self, centres: &BitGrid, control: &Control) -> Result<BitGrid, Stop> {
        let shape = centres.shape();
        let step = shape.across().div_ceil(shape.threads().div_ceil(2)) * TILE_SIZE;
        let parts = (0..shape.width).step_by(step).map(|x| x..shape.width.min(x + step));
        let sweeps = Vec::from_iter(parts.flat_map(|xs| [(xs.clone(), false), (xs, true)]));
        control.begin((sweeps.len() * shape.strips()) as u64);
        let swept: Result<Vec<_>, Stop> =
            shape.share(sweeps, |(xs, is_upward)| self.sweep(centres, xs, is_upward, control));

        let mut swept = swept?;
        let [down, up] = [0, 1].map(|direction| {
            let mut tiles = Vec::with_capacity(shape.across() * shape.strips());
            for strip in 0..shape.strips() {
                let parts = swept.iter_mut().skip(direction).step_by(2);
                parts.for_each(|part| tiles.append(&mut part[strip]));
            }
            BitGrid::from_tiles(shape, tiles)
        });
        Ok(BitGrid::combine([&down, &up], |[down, up]| down | up))
    }

    /// The tiles of each strip that one direction covers in the columns `xs`.
    fn sweep(
        &self,
        centres: &BitGrid,
        xs: Range<usize>,
        is_upward: bool,
        control: &Control,
    ) -> Result<Vec<Vec<Tile>>, Stop> {
        let (shape, across) = (centres.shape(), xs.len().div_ceil(TILE_SIZE));
        let in_order = |index, count: usize| if is_upward { count - 1 - index } else { index };
        let mut sweep = Sweep { disc: self, reach: vec![0; xs.len()], west: xs.start as isize };
        let (mut strips, mut words) =
            (vec![Vec::new(); shape.strips()], vec![0; TILE_SIZE * across]);
        for strip in (0..shape.strips()).map(|index| in_order(index, shape.strips())) {
            let (runs, ys) = (runs(centres, strip), shape.rows_of(strip));
            for row in (0..ys.len()).map(|index| in_order(index, ys.len())) {
                let first_of = |row| runs.partition_point(|run| (run.y as usize) < ys.start + row);
                let runs = &runs[first_of(row)..first_of(row + 1)];
                dispatch!(level(), _ => sweep.advance(runs, shape.width as isize));
                sieve(&sweep.reach, |reach| reach > 0, &mut words[row * across..]);
            }
            strips[strip].extend(Tile::cut(&words[..ys.len() * across], across));
            control.advance(1)?;
        }
        Ok(strips)
    }
}

/// How far each of some columns is covered.
struct Sweep<'a> {
    disc: &'a Disc,
    reach: Vec<u16>,
    west: isize,
}

impl Sweep<'_> {
    /// Moves on to a row with these runs.
    #[inline(always)]
    fn advance(&mut self, runs: &[Run], width: isize) {
        self.reach.iter_mut().for_each(|reach| *reach = reach.saturating_sub(1));
        let (Some(first), Some(last)) = (runs.first(), runs.last()) else { return };
        let nowhere = isize::MAX / 4;
        let turn = if self.disc.wrap { width } else { nowhere };
        let mut end = last.end as isize - turn;
        for run in runs {
            self.between(end, run.start as isize);
            end = run.end as isize;
            let cells = self.clip(run.start as isize..end);
            self.reach[cells].fill(self.disc.full);
        }
        self.between(end, first.start as isize + turn);
    }

    /// Lays the table into a gap from both its ends, as far as its middle.
    #[inline(always)]
    fn between(&mut self, start: isize, end: isize) {
        let Disc { falling, rising, .. } = self.disc;
        let half = falling.len().min((end - start + 1) as usize / 2);
        self.raise(start, &falling[..half]);
        self.raise(end - half as isize, &rising[rising.len() - half..]);
    }

    #[inline(always)]
    fn raise(&mut self, x: isize, table: &[u16]) {
        let cells = self.clip(x..x + table.len() as isize);
        let table = table.get((self.west - x).max(0) as usize..).unwrap_or_default();
        self.reach[cells].iter_mut().zip(table).for_each(|(reach, &new)| *reach = new.max(*reach));
    }

    #[inline(always)]
    fn clip(&self, xs: Range<isize>) -> Range<usize> {
        let index = |x: isize| (x - self.west).clamp(0, self.reach.len() as isize) as usize;
        index(xs.start)..index(xs.end)
    }
}
