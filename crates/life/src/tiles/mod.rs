//! The tile engine: the plane as sparse 48×48 tiles, of which only the changing ones are stepped.
//!
//! Eight generations turn a 64×64 block into its middle 48×48. So a pass reads a tile and a
//! 16-cell strip of three neighbours, and writes a tile that lies 8 cells to the south-east. The
//! next pass reads the other three neighbours and moves the grid back.
//!
//! ```text
//!  buffer 0 |<------ 48 ------>|<-16->|
//!  buffer 1    |<------ 48 ------>|
//! ```
//!
//! Each tile therefore has two buffers, and a pass overwrites the state of two passes ago. Where
//! nothing that a tile reads has changed since then, its old rows are already right. That one
//! rule puts to sleep empty space, still lifes, and everything whose period divides 16.
//! Gliders never sleep, but leave the tiles as a [`fleet`] once they have escaped.
//!
//! A tile has a plane of rows for each bit of a cell's state.

mod boundary;
mod buffer;
mod cycle;
mod fleet;
mod measure;
mod pass;
mod share;
mod slots;
mod step;
mod wake;
mod wide;

use std::cell::Cell;
use std::mem;
use std::ops::{Range, RangeInclusive};

use gridwright_base::{Control, Stop};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::patch::{Patch, low_bits};
use crate::rule::CellKind;
use crate::work::Work;
use buffer::Buffer;
use cycle::CycleFinder;
pub use pass::Turn;

/// The most generations in a pass.
pub const MARGIN: usize = 8;
/// A tile's width and height.
pub const TILE_SIZE: usize = crate::kernel::BLOCK_SIZE - 2 * MARGIN;

/// A tile's place in the vectors.
type Slot = u32;
/// Stands in for every tile that does not exist. It stays empty.
const VOID: Slot = 0;
/// A column and row of the grid of tiles.
type Key = (i64, i64);

type TileRows = [u64; TILE_SIZE];

const EMPTY: TileRows = [0; TILE_SIZE];
const EVERY_ROW: u64 = low_bits(TILE_SIZE as u32);

/// The neighbours that a pass from each buffer reads: beside, above or below, and diagonal.
const READS: [[Key; 3]; 2] = [[(1, 0), (0, 1), (1, 1)], [(-1, 0), (0, -1), (-1, -1)]];

#[derive(Clone, Copy, Default)]
struct Tile {
    key: Key,
    /// As in [`READS`].
    neighbours: [[Slot; 3]; 2],
}

#[derive(Clone)]
pub struct Tiles {
    slots: FxHashMap<Key, Slot>,
    tiles: Vec<Tile>,
    kind: CellKind,
    cells: [Buffer; 2],
    /// The buffer that holds the present.
    buffer: usize,
    /// For each tile, the rows that the next pass must work out again.
    stale: Vec<u64>,
    /// The tiles that have stale rows.
    awake: Vec<Slot>,
    /// Of each share of the last pass.
    outcomes: Vec<share::Outcome>,
    /// How the last pass from each buffer went. A pass of another kind can reuse nothing.
    last_passes: [Option<step::PassKind>; 2],
    /// The cells that each buffer last had copied across a bounded grid's edges.
    halos: [Vec<boundary::HaloCell>; 2],
    free: Vec<Slot>,
    /// The number of tiles at which the empty ones are next freed.
    next_sweep: usize,
    /// Painting mostly stays within a tile.
    last_painted: Option<(Key, Slot)>,
    cycle_finder: CycleFinder,
    /// A number of generations that brings the cells back, once one is known.
    period: Option<u64>,
    /// In this turn.
    work: Work,
}

const MAX_SPARE_TILES: usize = 1 << 12;
/// The tiles that a few small objects need, for which there is room from the start.
const FIRST_TILES: usize = 28;

thread_local! {
    /// The memory of the last small pattern. Without it, a contest file of many cases spends a
    /// third of its time on page faults.
    static SPARE: Cell<([Buffer; 2], Vec<share::Outcome>)> = Cell::default();
}

impl Drop for Tiles {
    fn drop(&mut self) {
        if (2..=MAX_SPARE_TILES).contains(&self.tiles.len()) {
            // This fails only while the thread ends.
            let _ = SPARE.try_with(|spare| {
                spare.set((mem::take(&mut self.cells), mem::take(&mut self.outcomes)))
            });
        }
    }
}

impl Default for Tiles {
    fn default() -> Self {
        Self::new(CellKind::TWO_STATES)
    }
}

impl Tiles {
    pub fn new(kind: CellKind) -> Self {
        let (mut cells, mut outcomes) = SPARE.take();
        // Only the void stays.
        cells.iter_mut().for_each(|cells| cells.reset(kind.planes));
        let (mut tiles, mut stale) =
            (Vec::with_capacity(FIRST_TILES), Vec::with_capacity(FIRST_TILES));
        tiles.push(Tile::default());
        stale.push(0);
        outcomes.truncate(1);
        outcomes.iter_mut().for_each(|outcome| outcome.work = Work::default());
        Self {
            kind,
            slots: FxHashMap::with_capacity_and_hasher(FIRST_TILES, FxBuildHasher),
            tiles,
            cells,
            buffer: 0,
            stale,
            awake: Vec::with_capacity(FIRST_TILES),
            outcomes,
            last_passes: [None; 2],
            halos: [Vec::new(), Vec::new()],
            free: Vec::new(),
            next_sweep: 0,
            last_painted: None,
            cycle_finder: CycleFinder::default(),
            period: None,
            work: Work::default(),
        }
    }

    /// What `count` tiles take, with their share of the index and of a pass's lists.
    pub fn bytes_for(&self, count: u64) -> u64 {
        count.saturating_mul(
            (2 * self.kind.planes * size_of::<TileRows>() + size_of::<Tile>() + 96) as u64,
        )
    }

    pub fn bytes(&self) -> u64 {
        self.bytes_for(self.tiles.len() as u64)
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn kind(&self) -> CellKind {
        self.kind
    }

    /// Where a tile's planes lie in each buffer.
    #[inline]
    fn span(&self, slot: Slot) -> Range<usize> {
        slot as usize * self.kind.planes..(slot as usize + 1) * self.kind.planes
    }

    /// A tile's planes in the present.
    #[inline]
    fn planes_of(&self, slot: Slot) -> &[TileRows] {
        &self.cells[self.buffer][self.span(slot)]
    }

    /// Sets one bit of the state in the cells of `patch`.
    #[inline]
    pub fn paint(&mut self, plane: usize, patch: Patch, control: &Control) -> Result<(), Stop> {
        self.forget_passes();
        let offset = (self.buffer * MARGIN) as i64;
        Patch { x: patch.x - offset, y: patch.y - offset, ..patch }.cut::<TILE_SIZE, _>(
            |key, part| {
                let slot = self.slot_to_paint(key, control)?;
                let at = self.span(slot).start + plane;
                part.paint(&mut self.cells[self.buffer][at], |row| row);
                Ok(())
            },
        )
    }

    /// Brings one cell to life.
    #[inline]
    pub fn set(&mut self, cell: (i64, i64), control: &Control) -> Result<(), Stop> {
        self.forget_passes();
        let (key, row, column) = place(cell, self.buffer);
        let slot = self.slot_to_paint(key, control)?;
        self.cells[self.buffer][slot as usize * self.kind.planes][row] |= 1 << column;
        Ok(())
    }

    /// Leaves tiles that can only be read.
    pub fn free_all_but_cells(&mut self) {
        (self.slots, self.stale, self.awake, self.outcomes, self.cycle_finder) = Default::default();
        if self.tiles.len() > MAX_SPARE_TILES {
            self.cells[1 - self.buffer] = Buffer::default();
        }
    }

    /// Has the next passes work everything out afresh.
    fn forget_passes(&mut self) {
        self.last_passes = [None; 2];
    }
}

fn has_cells(rows: &TileRows) -> bool {
    rows.iter().fold(0, |any, row| any | row) != 0
}

fn are_empty(planes: &[TileRows]) -> bool {
    !planes.iter().any(has_cells)
}

/// The top left cell of a tile's buffer.
fn corner((column, row): Key, buffer: usize) -> (i64, i64) {
    let offset = (buffer * MARGIN) as i64;
    (column * TILE_SIZE as i64 + offset, row * TILE_SIZE as i64 + offset)
}

/// A cell's tile, and its row and column there.
fn place((x, y): (i64, i64), buffer: usize) -> (Key, usize, i64) {
    let (offset, size) = ((buffer * MARGIN) as i64, TILE_SIZE as i64);
    let (x, y) = (x - offset, y - offset);
    ((x.div_euclid(size), y.div_euclid(size)), y.rem_euclid(size) as usize, x.rem_euclid(size))
}

fn keys(columns: RangeInclusive<i64>, rows: RangeInclusive<i64>) -> impl Iterator<Item = Key> {
    rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
}

/// A bit for each of the 64 coordinates from `first` on that lies in `range`.
#[inline]
fn within(range: Range<i64>, first: i64) -> u64 {
    let below = |edge: i64| low_bits((edge - first).clamp(0, 64) as u32);
    below(range.end) & !below(range.start)
}
