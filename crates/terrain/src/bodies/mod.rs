//! The connected bodies of a grid's set cells.
//!
//! Each band finds its own pieces, on any thread. Then the pieces that meet at the seams between
//! bands are joined into bodies. The time follows the number of runs, however the bodies wind.

mod band;
mod forest;
mod row;

use std::borrow::Cow;
use std::iter;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd::level;
use gridwright_grid::{BitGrid, SIDE};

use self::band::{Band, Pieces};
use self::forest::Forest;
use self::row::Row;
use crate::Error;

/// The most runs whose pieces are remembered. Bands past that are labelled again when needed,
/// since on noise the labels would take a byte for each cell.
const REMEMBERED_RUNS: u64 = 1 << 24;

/// Which cells are neighbours, besides those that share a side.
#[derive(Debug, Clone, Copy)]
pub struct Topology {
    /// Those that share a corner.
    pub diagonal: bool,
    /// Those across the east and west edges.
    pub wrap: bool,
}

/// The bodies of a grid, numbered in the order of their first cells.
pub struct Bodies<'a> {
    grid: &'a BitGrid,
    topology: Topology,
    control: &'a Control,
    bands: Vec<Pieces>,
    /// Where each band's pieces start in `of_piece`.
    offsets: Vec<usize>,
    of_piece: Vec<u32>,
    count: usize,
}

impl<'a> Bodies<'a> {
    pub fn of(grid: &'a BitGrid, topology: Topology, control: &'a Control) -> Result<Self, Error> {
        let shape = grid.shape();
        let runs = AtomicU64::new(0);
        control.begin(shape.bands() as u64);
        let bands: Result<Vec<Pieces>, Stop> = shape.share(0..shape.bands(), |band| {
            let mut pieces = label(&Band::of(grid, band), topology);
            if runs.fetch_add(pieces.of_run.len() as u64, Relaxed) > REMEMBERED_RUNS {
                pieces.of_run = Vec::new();
            }
            control.advance(1).map(|()| pieces)
        });
        let bands = bands?;

        let mut offsets = vec![0];
        bands.iter().for_each(|pieces| offsets.push(offsets[offsets.len() - 1] + pieces.count));
        let pieces = u32::try_from(offsets[bands.len()]).map_err(|_| {
            Error::invalid(format!("the map has more than {} separate pieces", u32::MAX))
        })?;
        let mut bodies =
            Self { grid, topology, control, bands, offsets, of_piece: Vec::new(), count: 0 };
        bodies.ensure_room(u64::from(pieces) * 5)?;
        let mut forest = Forest::default();
        forest.grow_to(pieces);
        dispatch!(level(), _ => bodies.join_seams(&mut forest));
        (bodies.of_piece, bodies.count) = forest.into_numbers();
        Ok(bodies)
    }

    #[inline(always)]
    fn join_seams(&self, forest: &mut Forest) {
        let (mut above, mut below) = (Row::default(), Row::default());
        let width = self.grid.shape().width;
        for band in 1..self.bands.len() {
            above.load(self.grid.row(band * SIDE - 1), width);
            below.load(self.grid.row(band * SIDE), width);
            let (upper, lower) = (&self.bands[band - 1].bottom, &self.bands[band].top);
            let (first_upper, first_lower) = (self.offsets[band - 1], self.offsets[band]);
            below.contacts(&above, iter::repeat(0), self.topology, |up, down| {
                forest.join(first_upper as u32 + upper[up], first_lower as u32 + lower[down]);
            });
        }
    }

    /// Refuses to hold `bytes` more beside the labels and the map's grids.
    fn ensure_room(&self, bytes: u64) -> Result<(), Stop> {
        let labels = self.bands.iter().map(|it| it.of_run.len() + it.top.len() + it.bottom.len());
        let labels = size_of::<u32>() * (labels.sum::<usize>() + self.of_piece.len());
        self.control.ensure_memory(4 * self.grid.bytes() + labels as u64 + bytes)
    }

    /// The body of each piece of a band.
    fn in_band(&self, band: usize) -> &[u32] {
        &self.of_piece[self.offsets[band]..self.offsets[band + 1]]
    }

    fn pieces_of_runs(&self, band: usize, cells: &Band) -> Cow<'_, [u32]> {
        match &self.bands[band] {
            Pieces { of_run, count: 1.., .. } if of_run.is_empty() => {
                label(cells, self.topology).of_run.into()
            }
            pieces => pieces.of_run.as_slice().into(),
        }
    }

    /// Calls `visit` with the piece, the row and the columns of each run of a band.
    fn runs(&self, band: usize, mut visit: impl FnMut(usize, usize, Range<usize>)) {
        let cells = Band::of(self.grid, band);
        let pieces = self.pieces_of_runs(band, &cells);
        let mut run = 0;
        dispatch!(level(), _ => cells.runs(|y, xs| {
            visit(pieces[run] as usize, y, xs);
            run += 1;
        }));
    }

    /// The body that holds a cell, if it is set.
    pub fn at(&self, x: usize, y: usize) -> Option<usize> {
        let mut found = None;
        self.runs(y / SIDE, |piece, row, xs| {
            if row == y && xs.contains(&x) {
                found = Some(self.in_band(y / SIDE)[piece] as usize);
            }
        });
        found
    }

    /// How many bodies there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// For each body, whether it touches the map's edge.
    pub fn on_edge(&self) -> Vec<bool> {
        let mut on_edge = vec![false; self.count];
        let mut mark = |band, pieces: &[u32]| {
            let bodies = self.in_band(band);
            pieces.iter().for_each(|&piece| on_edge[bodies[piece as usize] as usize] = true);
        };
        let last = self.bands.len() - 1;
        mark(0, &self.bands[0].top);
        mark(last, &self.bands[last].bottom);
        if !self.topology.wrap {
            self.bands.iter().enumerate().for_each(|(band, pieces)| mark(band, &pieces.sides));
        }
        on_edge
    }

    /// A measure of each body: `add` takes its runs by row and columns, and `merge` appends the
    /// measure of a later part.
    pub fn measure<T: Clone + Default + Send>(
        &self,
        add: impl Fn(&mut T, usize, Range<usize>) + Send + Sync,
        merge: impl Fn(&mut T, T),
    ) -> Result<Vec<T>, Stop> {
        self.ensure_room((self.count * size_of::<T>()) as u64)?;
        let shape = self.grid.shape();
        let mut measures = vec![T::default(); self.count];
        let batch = 16 * shape.threads();
        self.control.begin(shape.bands() as u64);
        for first in (0..shape.bands()).step_by(batch) {
            let bands = first..shape.bands().min(first + batch);
            self.control.advance(bands.len() as u64)?;
            let parts: Vec<_> = shape.share(bands.clone(), |band| {
                let mut parts = vec![T::default(); self.bands[band].count];
                self.runs(band, |piece, y, xs| add(&mut parts[piece], y, xs));
                parts
            });
            for (band, parts) in bands.zip(parts) {
                for (&body, part) in self.in_band(band).iter().zip(parts) {
                    merge(&mut measures[body as usize], part);
                }
            }
        }
        Ok(measures)
    }

    /// How many cells each body has.
    pub fn sizes(&self) -> Result<Vec<u64>, Stop> {
        self.measure(|size, _, xs| *size += xs.len() as u64, |size, part| *size += part)
    }

    /// The cells of the bodies that are `chosen`.
    pub fn keep(&self, chosen: impl Fn(usize) -> bool + Sync) -> Result<BitGrid, Stop> {
        let shape = self.grid.shape();
        self.control.begin(shape.bands() as u64);
        let bands: Result<_, Stop> = shape.share(0..shape.bands(), |band| {
            self.control.advance(1)?;
            let chosen: Vec<_> = self.in_band(band).iter().map(|&it| chosen(it as usize)).collect();
            let cells = Band::of(self.grid, band);
            let pieces = self.pieces_of_runs(band, &cells);
            Ok(dispatch!(level(), _ => cells.keep(&pieces, &chosen)))
        });
        Ok(BitGrid::stack(shape, bands?))
    }
}

fn label(band: &Band, topology: Topology) -> Pieces {
    dispatch!(level(), _ => band.label(topology))
}
