//! The connected components of a grid's set cells, such as bodies of water.
//!
//! Each band gives its own runs provisional labels, on any thread. Then the labels that meet at the
//! boundaries between bands are joined. The time follows the number of runs, however they wind.

mod band;
mod queries;
mod row;

use std::iter;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd::level;
use gridwright_grid::{BitGrid, SIDE, UnionFind};

use self::band::{Band, Labels};
pub use self::band::{Run, runs};
pub use self::queries::Grouped;
use self::row::Row;
use crate::Error;

/// The most runs whose labels are remembered. Bands past that are labelled again when needed,
/// since on noise they would outweigh the map.
const REMEMBERED_RUNS: u64 = 1 << 25;

/// Which cells are neighbours, besides those that share a side.
#[derive(Debug, Clone, Copy)]
pub struct Topology {
    /// Those that share a corner.
    pub diagonal: bool,
    /// Those across the east and west edges.
    pub wrap: bool,
}

/// Which of a grid's edges are a single point, past which nothing lies.
#[derive(Debug, Clone, Copy, Default)]
pub struct Poles {
    pub first_row: bool,
    pub last_row: bool,
}

/// The components of a grid, numbered in the order of their first cells.
pub struct Components<'a> {
    grid: &'a BitGrid,
    topology: Topology,
    control: &'a Control,
    bands: Vec<Labels>,
    /// Where each band's labels start in `of_label`.
    offsets: Vec<usize>,
    of_label: Vec<u32>,
    count: usize,
}

impl<'a> Components<'a> {
    pub fn of(grid: &'a BitGrid, topology: Topology, control: &'a Control) -> Result<Self, Error> {
        let shape = grid.shape();
        let runs = AtomicU64::new(0);
        control.begin(shape.bands() as u64);
        let bands: Result<Vec<Labels>, Stop> = shape.share(0..shape.bands(), |band| {
            let (mut labels, of_run) = label_band(grid, band, topology);
            let before = runs.fetch_add(of_run.len() as u64, Relaxed);
            if before <= REMEMBERED_RUNS && u16::try_from(labels.count).is_ok() {
                labels.of_run = Some(of_run.iter().map(|&label| label as u16).collect());
            }
            control.advance(1).map(|()| labels)
        });
        let bands = bands?;

        let mut offsets = vec![0];
        bands.iter().for_each(|labels| offsets.push(offsets[offsets.len() - 1] + labels.count));
        let labels = u32::try_from(offsets[bands.len()]).map_err(|_| Error::ManyComponents)?;
        let mut bodies =
            Self { grid, topology, control, bands, offsets, of_label: Vec::new(), count: 0 };
        control.ensure_memory(4 * u64::from(labels))?;
        let mut sets = UnionFind::default();
        sets.grow_to(labels);
        dispatch!(level(), _ => bodies.join_bands(&mut sets));
        (bodies.of_label, bodies.count) = sets.into_numbers();
        Ok(bodies)
    }

    #[inline(always)]
    fn join_bands(&self, sets: &mut UnionFind) {
        let (mut above, mut below) = (Row::default(), Row::default());
        let width = self.grid.shape().width;
        for band in 1..self.bands.len() {
            above.load(self.grid.row(band * SIDE - 1), width);
            below.load(self.grid.row(band * SIDE), width);
            let (upper, lower) = (&self.bands[band - 1].bottom, &self.bands[band].top);
            let (first_upper, first_lower) = (self.offsets[band - 1], self.offsets[band]);
            below.contacts(&above, iter::repeat(0), self.topology, |up, down| {
                sets.join(first_upper as u32 + upper[up], first_lower as u32 + lower[down]);
            });
        }
    }

    /// The body of each label of a band.
    pub fn in_band(&self, band: usize) -> &[u32] {
        &self.of_label[self.offsets[band]..self.offsets[band + 1]]
    }

    fn labels_of_runs(&self, band: usize) -> Vec<u32> {
        match &self.bands[band].of_run {
            Some(labels) => labels.iter().copied().map(u32::from).collect(),
            None => label_band(self.grid, band, self.topology).1,
        }
    }
}

fn label_band(grid: &BitGrid, band: usize, topology: Topology) -> (Labels, Vec<u32>) {
    let band = Band::of(grid, band);
    dispatch!(level(), _ => band.label(topology))
}
