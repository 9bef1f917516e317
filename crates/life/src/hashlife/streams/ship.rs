//! Small ships of period 4, found by running them: in Life, the glider and the three *WSS.

use std::array;

use gridwright_base::Stop;
use gridwright_grid::set_bits;
use num_integer::gcd;
use rustc_hash::FxHashMap;

use crate::hashlife::HashLife;
use crate::hashlife::job::Job;
use crate::hashlife::leaf_cells::Step;
use crate::hashlife::step_size::StepSize;
use crate::hashlife::table::{EMPTY, NoRoom};
use crate::leaf::{LEAF_LEVEL, LEAF_SIZE, Leaf};
use crate::memory::ensure_map_room;
use crate::patch::low_bits;

pub const PERIOD: i64 = 4;
/// The most that a ship measures either way.
pub const SIZE: usize = 8;
/// The empty cells that part one cluster from the next.
const GAP: usize = 4;

/// A ship at a whole number of periods, by the top left corner of its box.
#[derive(Clone, Copy)]
pub struct Ship {
    pub x: i64,
    pub y: i64,
    pub model: u32,
}

/// One shape of ship.
#[derive(Clone)]
pub struct Model {
    pub rows: [u64; SIZE],
    /// The track of one at (0, 0).
    track: Track,
    /// The empty cells round its box that keep it apart, for ever, from ships that fly with it.
    pub berth: usize,
}

/// The strip of the plane that a ship sweeps, with the cells beside it. Ships on parallel tracks
/// that share no lane never meet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Track {
    /// The first and last lane.
    pub lanes: (i64, i64),
    /// Cells in a period.
    pub velocity: (i8, i8),
    /// A cell's lane is its product with this. Parallel tracks have the same.
    pub across: (i8, i8),
}

/// The shapes that have been met under one rule.
#[derive(Clone, Default)]
pub struct Catalogue {
    models: Vec<Model>,
    by_shape: FxHashMap<u64, Option<u32>>,
}

impl Catalogue {
    pub fn model(&self, number: u32) -> &Model {
        &self.models[number as usize]
    }

    pub fn track(&self, ship: &Ship) -> Track {
        let track = self.model(ship.model).track;
        let lane = lane(track.across, ship.x, ship.y);
        Track { lanes: (track.lanes.0 + lane, track.lanes.1 + lane), ..track }
    }

    pub fn flown(&self, ship: Ship, periods: i64) -> Ship {
        let (dx, dy) = self.model(ship.model).track.velocity;
        Ship { x: ship.x + i64::from(dx) * periods, y: ship.y + i64::from(dy) * periods, ..ship }
    }

    /// The model whose `shape` this is, a byte for each row, if it is a ship's.
    pub fn identify(
        &mut self,
        shape: u64,
        store: &mut HashLife,
        job: &Job,
    ) -> Result<Option<u32>, Stop> {
        if let Some(&number) = self.by_shape.get(&shape) {
            return Ok(number);
        }
        ensure_map_room(&self.by_shape, job.control)?;
        let number = Model::of(&phases(shape, store, job)?).map(|model| {
            self.models.push(model);
            self.models.len() as u32 - 1
        });
        self.by_shape.insert(shape, number);
        Ok(number)
    }
}

/// Where a shape starts in each of its [`phases`].
const START: usize = SIZE;

/// A shape alone, at each generation from 0 to [`PERIOD`].
fn phases(shape: u64, store: &mut HashLife, job: &Job) -> Result<Vec<Vec<u64>>, Stop> {
    const CORNER: usize = LEAF_SIZE / 2 + START;
    store.make_room(2 + PERIOD as usize, LEAF_LEVEL, job.control)?;
    let mut leaf = Leaf::EMPTY;
    leaf.rows[CORNER..].copy_from_slice(&shape.to_le_bytes().map(|row| u32::from(row) << CORNER));
    let four = [[store.leaves.import(&[&leaf], (0, 0)), EMPTY, EMPTY, EMPTY]];
    let phase = |generations| {
        let size = (generations > 0).then(|| StepSize::short(generations, false));
        let (step, mut id) = (size.map(|size| Step { automaton: job.automaton, size }), [EMPTY]);
        let found = store.leaves.middles_alone(&four, step, &mut id);
        found.unwrap_or_else(|NoRoom| unreachable!("room was made"));
        store.leaf(id[0]).words().to_vec()
    };
    Ok((0..=PERIOD as u16).map(phase).collect())
}

impl Model {
    fn of(phases: &[Vec<u64>]) -> Option<Self> {
        let (first, last) = (&phases[0], &phases[PERIOD as usize]);
        let (start, end) =
            (Rectangle::round(first, Rectangle::LEAF)?, Rectangle::round(last, Rectangle::LEAF)?);
        let (dx, dy) = (end.left as i8 - START as i8, end.top as i8 - START as i8);
        let is_ship = end.fits() && end.shape(last) == start.shape(first);
        // Otherwise a part of it could be taken for a ship as well.
        let is_whole = cells(first).all(|(x, y)| Rectangle::cluster(first, x, y) == Some(start));
        if !is_ship || !is_whole || !(1..=PERIOD as i8 / 2).contains(&dx.abs().max(dy.abs())) {
            return None;
        }

        let divisor = gcd(dx, dy) * if (dy, -dx) < (0, 0) { -1 } else { 1 };
        let across = (dy / divisor, -dx / divisor);
        let swept = || phases[..PERIOD as usize].iter().flat_map(|rows| cells(rows));
        let lanes =
            || swept().map(|(x, y)| lane(across, x as i64 - START as i64, y as i64 - START as i64));
        let beside = i64::from(across.0.abs() + across.1.abs());
        let lanes = (lanes().min()? - beside, lanes().max()? + beside);
        // Two ships may each bulge this far towards the other, and must keep two cells between.
        let bulge = swept().map(|(x, y)| start.distance_to(x, y)).max()?;
        let rows = start.shape(first).to_le_bytes().map(u64::from);
        let track = Track { lanes, velocity: (dx, dy), across };
        Some(Self { rows, track, berth: 2 * bulge + 2 })
    }
}

fn lane(across: (i8, i8), x: i64, y: i64) -> i64 {
    i64::from(across.0) * x + i64::from(across.1) * y
}

fn cells(rows: &[u64]) -> impl Iterator<Item = (usize, usize)> {
    rows.iter().enumerate().flat_map(|(y, &row)| set_bits(row).map(move |x| (x, y)))
}

/// A box among rows of cells, without its right and bottom edges.
#[derive(Clone, Copy, PartialEq)]
pub struct Rectangle {
    pub left: usize,
    pub top: usize,
    right: usize,
    pub bottom: usize,
}

impl Rectangle {
    const LEAF: Self = Self { left: 0, top: 0, right: LEAF_SIZE, bottom: LEAF_SIZE };

    /// The box of the cluster that has this live cell, if it is small enough for a ship.
    pub fn cluster(rows: &[u64], x: usize, y: usize) -> Option<Self> {
        let mut cluster = Self { left: x, top: y, right: x + 1, bottom: y + 1 };
        while cluster.fits() {
            let wider = cluster.with_neighbours(rows, GAP);
            if wider == cluster {
                return Some(cluster);
            }
            cluster = wider;
        }
        None
    }

    /// The box of the live cells that are in this one, or within `margin` of it.
    pub fn with_neighbours(self, rows: &[u64], margin: usize) -> Self {
        let Self { left, top, right, bottom } = self;
        let (right, bottom) = (right + margin, bottom + margin);
        Self::round(rows, Self { left: left - margin, top: top - margin, right, bottom })
            .unwrap_or(self)
    }

    /// The box of the live cells `within` another.
    fn round(rows: &[u64], within: Self) -> Option<Self> {
        let (mut columns, mut occupied) = (0, 0u64);
        for (y, row) in (within.top..).zip(&rows[within.top..within.bottom]) {
            columns |= row;
            occupied |= u64::from(row & within.columns() != 0) << y;
        }
        columns &= within.columns();
        let (left, top) = (columns.trailing_zeros() as usize, occupied.trailing_zeros() as usize);
        let (right, bottom) =
            (columns.checked_ilog2()? as usize + 1, occupied.ilog2() as usize + 1);
        Some(Self { left, top, right, bottom })
    }

    fn fits(self) -> bool {
        self.right - self.left <= SIZE && self.bottom - self.top <= SIZE
    }

    pub fn columns(self) -> u64 {
        low_bits(self.right as u32) & !low_bits(self.left as u32)
    }

    /// Its cells, a byte for each row.
    pub fn shape(self, rows: &[u64]) -> u64 {
        let rows = &rows[self.top..self.bottom];
        let byte = |y| rows.get(y).map_or(0, |row| ((row & self.columns()) >> self.left) as u8);
        u64::from_le_bytes(array::from_fn(byte))
    }

    fn distance_to(self, x: usize, y: usize) -> usize {
        let outside = |at: usize, start, end: usize| at.abs_diff(at.clamp(start, end - 1));
        outside(x, self.left, self.right).max(outside(y, self.top, self.bottom))
    }
}
