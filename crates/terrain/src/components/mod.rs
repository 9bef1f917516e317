//! The connected components of a grid's set cells, such as bodies of water.
//!
//! Each strip gives its own runs provisional labels, on any thread. Then the labels that meet at the
//! boundaries between strips are joined. The time follows the number of runs, however they wind.

mod queries;
mod row;
mod strip;

use std::iter;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd::level;
use gridwright_grid::{BitGrid, TILE_SIZE, UnionFind};

pub use self::queries::Grouped;
use self::row::Row;
use self::strip::{Labels, Strip};
pub use self::strip::{Run, runs};
use crate::Error;
pub use crate::rules::Topology;

/// The most runs whose labels are remembered. Strips past that are labelled again when needed,
/// since on noise they would outweigh the map.
const REMEMBERED_RUNS: u64 = 1 << 25;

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
    strips: Vec<Labels>,
    /// Where each strip's labels start in `of_label`.
    offsets: Vec<usize>,
    of_label: Vec<u32>,
    count: usize,
}

impl<'a> Components<'a> {
    pub fn of(grid: &'a BitGrid, topology: Topology, control: &'a Control) -> Result<Self, Error> {
        let shape = grid.shape();
        let runs = AtomicU64::new(0);
        control.begin(shape.strips() as u64);
        let strips: Result<Vec<Labels>, Stop> = shape.share(0..shape.strips(), |strip| {
            let (mut labels, of_run) = label_strip(grid, strip, topology);
            let before = runs.fetch_add(of_run.len() as u64, Relaxed);
            if before <= REMEMBERED_RUNS && u16::try_from(labels.count).is_ok() {
                labels.of_run = Some(of_run.iter().map(|&label| label as u16).collect());
            }
            control.advance(1).map(|()| labels)
        });
        let strips = strips?;

        let mut offsets = vec![0];
        strips.iter().for_each(|labels| offsets.push(offsets[offsets.len() - 1] + labels.count));
        let labels = u32::try_from(offsets[strips.len()]).map_err(|_| Error::ManyComponents)?;
        let mut bodies =
            Self { grid, topology, control, strips, offsets, of_label: Vec::new(), count: 0 };
        control.ensure_memory(4 * u64::from(labels))?;
        let mut sets = UnionFind::default();
        sets.grow_to(labels);
        dispatch!(level(), _ => bodies.join_strips(&mut sets));
        (bodies.of_label, bodies.count) = sets.into_numbers();
        Ok(bodies)
    }

    #[inline(always)]
    fn join_strips(&self, sets: &mut UnionFind) {
        let (mut above, mut below) = (Row::default(), Row::default());
        let width = self.grid.shape().width;
        for strip in 1..self.strips.len() {
            above.load(self.grid.row(strip * TILE_SIZE - 1), width);
            below.load(self.grid.row(strip * TILE_SIZE), width);
            let (upper, lower) = (&self.strips[strip - 1].bottom, &self.strips[strip].top);
            let (first_upper, first_lower) = (self.offsets[strip - 1], self.offsets[strip]);
            below.contacts(&above, iter::repeat(0), self.topology, |up, down| {
                sets.join(first_upper as u32 + upper[up], first_lower as u32 + lower[down]);
            });
        }
    }

    /// The body of each label of a strip.
    pub fn in_strip(&self, strip: usize) -> &[u32] {
        &self.of_label[self.offsets[strip]..self.offsets[strip + 1]]
    }

    fn labels_of_runs(&self, strip: usize) -> Vec<u32> {
        match &self.strips[strip].of_run {
            Some(labels) => labels.iter().copied().map(u32::from).collect(),
            None => label_strip(self.grid, strip, self.topology).1,
        }
    }
}

fn label_strip(grid: &BitGrid, strip: usize, topology: Topology) -> (Labels, Vec<u32>) {
    let strip = Strip::of(grid, strip);
    dispatch!(level(), _ => strip.label(topology))
}
