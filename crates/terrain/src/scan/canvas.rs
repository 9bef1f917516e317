//! Where one thread paints its share of a map, which leaves as tiles band by band.

use std::ops::Range;

use gridwright_grid::{BitGrid, SIDE, Shape, Tile};

use super::Scan;
use super::pixels::Buffers;
use super::sorter::Bits;
use crate::Error;

/// Some consecutive rows of a map being read.
pub struct Canvas<'a> {
    scan: &'a Scan<'a>,
    first_band: usize,
    /// The first row that is not yet in tiles, a multiple of 64.
    top: usize,
    /// The cells that passed the test, and those with no data.
    planes: [Plane; 2],
    bits: Bits,
    buffers: Buffers,
}

#[derive(Default)]
struct Plane {
    tiles: Vec<Tile>,
    /// The rows from `top` to the last that has a bit set.
    words: Vec<u64>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(scan: &'a Scan, first_row: usize) -> Self {
        let first_band = first_row / SIDE;
        let (planes, bits, buffers) = Default::default();
        Self { scan, first_band, top: first_band * SIDE, planes, bits, buffers }
    }

    /// Paints the columns `xs` of each row in `ys` with the same pixels: one row of them, or if
    /// planar a row for each wanted channel.
    pub fn paint(
        &mut self,
        xs: Range<usize>,
        ys: Range<usize>,
        rows: &[&[u8]],
    ) -> Result<(), Error> {
        let Self { scan, bits, .. } = self;
        if scan.hidden.is_some() && ys.len() > 1 {
            return ys.into_iter().try_for_each(|y| self.paint(xs.clone(), y..y + 1, rows));
        }
        bits.missing.clear();
        bits.missing.resize(xs.len().div_ceil(SIDE), 0);
        let samples = scan.picker.samples(rows, xs.len(), &mut bits.missing, &mut self.buffers)?;
        if let Some(hidden) = &scan.hidden {
            for (word, x) in bits.missing.iter_mut().zip(xs.clone().step_by(SIDE)) {
                *word |= word_at(hidden, x, ys.start) & u64::MAX >> SIDE.saturating_sub(xs.end - x);
            }
        }
        scan.sorter.sort(samples, bits).map_err(|stray| scan.refuse(&stray))?;

        let across = scan.shape.across();
        for (plane, row) in self.planes.iter_mut().zip([&bits.passed, &bits.missing]) {
            if row.iter().any(|&word| word != 0) {
                let (start, end) = ((ys.start - self.top) * across, (ys.end - self.top) * across);
                plane.words.resize(end.max(plane.words.len()), 0);
                for words in plane.words[start..end].chunks_exact_mut(across) {
                    insert(row, xs.start % SIDE, &mut words[xs.start / SIDE..]);
                }
            }
        }
        Ok(())
    }

    /// Paints a whole row, below which the canvas is still blank.
    pub fn paint_row(&mut self, y: usize, row: &[u8]) -> Result<(), Error> {
        self.paint(0..self.scan.shape.width, y..y + 1, &[row])?;
        self.finish_above(y + 1)
    }

    /// Turns into tiles the whole bands above row `y`, where nothing more will be painted.
    pub fn finish_above(&mut self, y: usize) -> Result<(), Error> {
        let bands = (y - self.top) / SIDE;
        if bands == 0 {
            return Ok(());
        }
        let (across, mut bytes) = (self.scan.shape.across(), 0);
        for Plane { tiles, words } in &mut self.planes {
            let (before, done) = (tiles.len(), words.len().min(bands * SIDE * across));
            words[..done].chunks(SIDE * across).for_each(|it| tiles.extend(Tile::cut(it, across)));
            words.drain(..done);
            bytes += Tile::bytes_of(&tiles[before..]);
            tiles.resize(before + bands * across, Tile::Empty);
        }
        self.top += bands * SIDE;
        Ok(self.scan.account(bands * SIDE, bytes)?)
    }

    pub(super) fn finish(mut self, end: usize) -> Result<Slab, Error> {
        self.finish_above(end.next_multiple_of(SIDE))?;
        Ok(Slab { first_band: self.first_band, planes: self.planes.map(|plane| plane.tiles) })
    }
}

/// The tiles of a finished canvas. Its first band may be the last of the slab before.
pub struct Slab {
    first_band: usize,
    planes: [Vec<Tile>; 2],
}

/// The cells that passed the test, and those with no data.
pub fn join(shape: Shape, slabs: Vec<Slab>) -> [BitGrid; 2] {
    let mut planes = [(); 2].map(|()| Vec::with_capacity(shape.across() * shape.bands()));
    for slab in slabs {
        for (plane, tiles) in planes.iter_mut().zip(slab.planes) {
            let mut tiles = tiles.into_iter();
            for (old, new) in plane[slab.first_band * shape.across()..].iter_mut().zip(&mut tiles) {
                *old = Tile::new(&std::array::from_fn(|y| Tile::rows(old)[y] | new.rows()[y]));
            }
            plane.extend(tiles);
        }
    }
    planes.map(|tiles| BitGrid::from_tiles(shape, tiles))
}

/// The 64 cells of row `y` from column `x` on.
fn word_at(grid: &BitGrid, x: usize, y: usize) -> u64 {
    let word = |column| grid.band(y / SIDE).get(column).map_or(0, |it: &Tile| it.rows()[y % SIDE]);
    ((u128::from(word(x / SIDE + 1)) << SIDE | u128::from(word(x / SIDE))) >> (x % SIDE)) as u64
}

/// Sets the bits of `row` in `words`, moved up by `shift`.
fn insert(row: &[u64], shift: usize, words: &mut [u64]) {
    words.iter_mut().zip(row).for_each(|(word, new)| *word |= new << shift);
    if shift > 0 {
        words[1..].iter_mut().zip(row).for_each(|(word, new)| *word |= new >> (SIDE - shift));
    }
}
