//! Floods one block of a map, as if every cell on its rim were an outlet.
//!
//! Each cell points to its lowest neighbour, and the cells that end in the same pit are a basin.
//! That is the first round of the [contraction](super::graph), done on whole vectors of cells.
//!
//! ```text
//! heights   5 4 6 7 3 8      The pit at 4 spills west at 5, and that at 3 goes the same way
//! points    ∙ ∙ ← → ∙ ∙      at 7, before it could reach the east rim at 8.
//! levels    5 5 6 7 7 8
//! ```

use std::ops::Range;

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd::level;
use gridwright_grid::{BitGrid, Shape, TILE_SIZE, Tile, set_bits};

use super::graph::{self, Basins, Key, Pass};
use crate::components::Topology;

/// The largest block. Its work stays in the cache, and 16 bits number its cells.
pub const BLOCK: Shape = Shape { width: 4 * TILE_SIZE, height: 2 * TILE_SIZE };

/// The outlet that is the sea. Those of the rim follow it.
pub const SEA: u32 = 0;

/// A part of a map.
#[derive(Debug, Clone)]
pub struct Block {
    pub xs: Range<usize>,
    pub ys: Range<usize>,
}

impl Block {
    /// How many outlets there are. In a thin block some are not used.
    pub fn outlets(&self) -> u32 {
        1 + 2 * (self.xs.len() + self.ys.len()) as u32
    }

    /// The outlet of a cell on the rim.
    pub fn outlet(&self, x: usize, y: usize) -> u32 {
        let (width, height) = (self.xs.len(), self.ys.len());
        1 + match (x - self.xs.start, y - self.ys.start) {
            (x, 0) => x,
            (x, y) if y == height - 1 => width + x,
            (0, y) => 2 * width + y,
            (_, y) => 2 * width + height + y,
        } as u32
    }

    /// The columns and rows of the cells on the rim.
    pub fn rim(&self) -> impl Iterator<Item = (usize, usize)> {
        self.ys.clone().flat_map(|y| {
            let is_whole = y == self.ys.start || y + 1 == self.ys.end;
            let step = if is_whole { 1 } else { (self.xs.len() - 1).max(1) };
            self.xs.clone().step_by(step).map(move |x| (x, y))
        })
    }

    fn tiles<'a>(&self, grid: &'a BitGrid, y: usize) -> &'a [Tile] {
        &grid.strip(y / TILE_SIZE)[self.xs.start / TILE_SIZE..self.xs.end.div_ceil(TILE_SIZE)]
    }

    fn is_within(&self, grid: &BitGrid) -> bool {
        self.ys
            .clone()
            .step_by(TILE_SIZE)
            .flat_map(|y| self.tiles(grid, y))
            .all(|it| *it == Tile::Full)
    }
}

/// Cells side by side that spill to one outlet.
#[derive(Debug, Clone, Copy)]
pub struct Catchment {
    pub cells: u16,
    pub outlet: u16,
}

/// What the rest of the map needs to know of a block.
#[derive(Debug, Default)]
pub struct Drainage {
    /// Row after row. There are none in the open sea.
    pub catchments: Vec<Catchment>,
    /// Between its outlets.
    pub passes: Vec<Pass>,
}

/// Floods blocks one after another, in the same memory.
pub struct Flooder<'a> {
    sea: &'a BitGrid,
    sea_level: f32,
    topology: Topology,
    keys: Vec<Key>,
    /// Where each cell's water runs. One more cell, after the last, stands for the sea.
    below: Vec<u16>,
    basins: Vec<u16>,
    passes: Vec<Pass>,
}

impl<'a> Flooder<'a> {
    pub fn new(sea: &'a BitGrid, sea_level: f32, topology: Topology) -> Self {
        let (keys, below, basins, passes) = Default::default();
        Self { sea, sea_level, topology, keys, below, basins, passes }
    }

    /// Raises the block's cells in `rows`, which are its rows at the map's whole width.
    pub fn flood(
        &mut self,
        block: &Block,
        rows: &mut [f32],
        control: &Control,
    ) -> Result<Drainage, Stop> {
        let rows = rows.chunks_mut(self.sea.shape().width).map(|row| &mut row[block.xs.clone()]);
        let mut rows = Vec::from_iter(rows);
        if block.is_within(self.sea) {
            rows.iter_mut().for_each(|row| row.fill(self.sea_level));
            return Ok(Drainage::default());
        }
        dispatch!(level(), _ => self.descend(block, &rows));
        let basins = self.number_basins(block);
        let passes = dispatch!(level(), _ => self.find_passes(block));
        let (spills, passes) = graph::spills(basins, &mut self.passes[..passes], control)?;
        let passes = graph::spanning(basins.outlets, passes).collect();

        let (mut catchments, mut outlets) = (Vec::new(), [0; BLOCK.width]);
        let width = block.xs.len();
        for ((row, keys), basins) in
            rows.into_iter().zip(self.keys.chunks(width)).zip(self.basins.chunks(width))
        {
            for x in 0..width {
                let spill = spills[usize::from(basins[x])];
                (row[x], outlets[x]) = (keys[x].max(spill.sill).height(), spill.outlet as u16);
            }
            let catchment = |run: &[u16]| Catchment { cells: run.len() as u16, outlet: run[0] };
            catchments.extend(outlets[..width].chunk_by(u16::eq).map(catchment));
        }
        catchments.shrink_to_fit();
        Ok(Drainage { catchments, passes })
    }

    /// Points every cell to its lowest neighbour, or to itself if it is a pit or on the rim.
    #[inline(always)]
    fn descend(&mut self, block: &Block, rows: &[&mut [f32]]) {
        let Self { keys, below, sea_level, .. } = self;
        let (width, cells) = (block.xs.len(), block.xs.len() * rows.len());
        keys.resize(cells, Key::default());
        for (keys, row) in keys.chunks_mut(width).zip(rows) {
            keys.iter_mut().zip(&**row).for_each(|(key, it)| *key = Key::of(it.max(*sea_level)));
        }
        below.resize(cells + 1, 0);
        below[cells] = cells as u16;
        if let Some(inner) = cells.checked_sub(2 * width) {
            let from = |start: usize| &keys[start..][..inner];
            let (north, south) = (from(0), from(2 * width));
            let (west, own, east) = (from(width - 1), from(width), from(width + 1));
            for (at, below) in below[width..][..inner].iter_mut().enumerate() {
                // Of equals the earlier counts as lower, so that no path is a circle.
                let (cell, row) = ((width + at) as u16, width as u16);
                let mut lowest = (own[at], cell);
                lowest = if south[at] < lowest.0 { (south[at], cell + row) } else { lowest };
                lowest = if east[at] < lowest.0 { (east[at], cell + 1) } else { lowest };
                lowest = if west[at] <= lowest.0 { (west[at], cell - 1) } else { lowest };
                *below = if north[at] <= lowest.0 { cell - row } else { lowest.1 };
            }
        }
        let index = |x: usize, y: usize| (y - block.ys.start) * width + x - block.xs.start;
        block.rim().for_each(|(x, y)| below[index(x, y)] = index(x, y) as u16);
        for y in block.ys.clone() {
            for (x, tile) in block.xs.clone().step_by(TILE_SIZE).zip(block.tiles(self.sea, y)) {
                for cell in set_bits(tile.rows()[y % TILE_SIZE]).map(|bit| index(x + bit, y)) {
                    (keys[cell], below[cell]) = (Key::of(*sea_level), cells as u16);
                }
            }
        }
    }

    /// Gives each cell the number of its basin.
    fn number_basins(&mut self, block: &Block) -> Basins {
        const UNNUMBERED: u16 = u16::MAX;
        let (below, width) = (&mut self.below[..], block.xs.len());
        // Pointer jumping. A sweep ends the paths that run against it, so they take turns.
        let jump = |below: &mut [u16], cell: usize| {
            let (next, after) = (below[cell], below[usize::from(below[cell])]);
            below[cell] = after;
            next ^ after
        };
        while (0..below.len()).fold(0, |moved, cell| moved | jump(below, cell)) != 0
            && (0..below.len()).rfold(0, |moved, cell| moved | jump(below, cell)) != 0
        {}

        let numbers = &mut self.basins;
        numbers.clear();
        numbers.resize(below.len(), UNNUMBERED);
        numbers[below.len() - 1] = SEA as u16;
        for (x, y) in block.rim() {
            numbers[(y - block.ys.start) * width + x - block.xs.start] = block.outlet(x, y) as u16;
        }
        let mut count = block.outlets() as u16;
        for (cell, (number, &below)) in numbers.iter_mut().zip(&*below).enumerate() {
            let is_pit = (usize::from(below) == cell) & (*number == UNNUMBERED);
            *number = std::hint::select_unpredictable(is_pit, count, *number);
            count += u16::from(is_pit);
        }
        below.iter_mut().for_each(|end| *end = numbers[usize::from(*end)]);
        std::mem::swap(&mut self.below, &mut self.basins);
        Basins { count: count.into(), outlets: block.outlets() }
    }

    /// Lists the neighbours that lie in different basins, and says how many there are.
    #[inline(always)]
    fn find_passes(&mut self, block: &Block) -> usize {
        let (width, cells) = (block.xs.len(), self.keys.len());
        // For each direction, the columns that have a neighbour there, and how far on it is.
        let ways = [
            (0..width - 1, 1),
            (0..width, width),
            (0..width - 1, width + 1),
            (1..width, width - 1),
        ];
        let ways = &ways[..if self.topology.diagonal { 4 } else { 2 }];
        let mut count = 0;
        for row in (0..cells).step_by(width) {
            if self.passes.len() < count + ways.len() * width {
                self.passes.resize(count + ways.len() * width, Pass::default());
            }
            for (xs, step) in ways.iter().filter(|(xs, step)| row + xs.end + step <= cells) {
                let [here, there] = [0, *step].map(|step| {
                    let cells = row + xs.start + step..row + xs.end + step;
                    self.keys[cells.clone()].iter().zip(&self.basins[cells])
                });
                for ((key, &basin), (other_key, &other)) in here.zip(there) {
                    let basins = [basin.into(), other.into()];
                    self.passes[count] = Pass { height: *key.max(other_key), basins };
                    count += usize::from(basin != other);
                }
            }
        }
        count
    }
}
