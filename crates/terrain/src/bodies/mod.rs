//! The connected bodies of a grid's set cells.
//!
//! Each band finds its own pieces, on any thread. Then the pieces that meet at the seams between
//! bands are joined into bodies. The time follows the number of runs, however the bodies wind.

mod band;
mod queries;
mod row;

use std::iter;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
pub use gridwright_grid::UnionFind as Forest;
use gridwright_grid::simd::level;
use gridwright_grid::{BitGrid, SIDE};

use self::band::{Band, Pieces};
pub use self::band::{Run, runs};
pub use self::queries::Grouped;
use self::row::Row;
use crate::{Error, limits};

/// The most runs whose pieces are remembered. Bands past that are labelled again when needed,
/// since on noise the labels would outweigh the map.
const REMEMBERED_RUNS: u64 = 1 << 25;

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
            let (mut pieces, of_run) = label(grid, band, topology);
            let before = runs.fetch_add(of_run.len() as u64, Relaxed);
            if before <= REMEMBERED_RUNS && u16::try_from(pieces.count).is_ok() {
                pieces.of_run = Some(of_run.iter().map(|&piece| piece as u16).collect());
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
        bodies.ensure_room(pieces.into())?;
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
    pub fn ensure_room(&self, bytes: u64) -> Result<(), Stop> {
        let of_band = |it: &Pieces| {
            2 * it.of_run.as_ref().map_or(0, Vec::len)
                + 4 * (it.top.len() + it.bottom.len() + it.count)
        };
        let labels = self.bands.iter().map(of_band).sum::<usize>();
        self.control
            .ensure_memory(limits::GRIDS_AT_ONCE * self.grid.bytes() + labels as u64 + bytes)
    }

    /// The body of each piece of a band.
    fn in_band(&self, band: usize) -> &[u32] {
        &self.of_piece[self.offsets[band]..self.offsets[band + 1]]
    }

    fn pieces_of_runs(&self, band: usize) -> Vec<u32> {
        match &self.bands[band].of_run {
            Some(pieces) => pieces.iter().copied().map(u32::from).collect(),
            None => label(self.grid, band, self.topology).1,
        }
    }
}

fn label(grid: &BitGrid, band: usize, topology: Topology) -> (Pieces, Vec<u32>) {
    let band = Band::of(grid, band);
    dispatch!(level(), _ => band.label(topology))
}
