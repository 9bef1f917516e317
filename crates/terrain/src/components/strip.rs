//! The provisional labels of one strip: its components, as if no other strip existed.
//!
//! Neighbouring tiles that are all full, or all empty, connect exactly what one of them does. So
//! they are squeezed into one, and open sea costs nothing.

use std::ops::Range;

use fearless_simd::dispatch;
use gridwright_grid::simd::level;
use gridwright_grid::{BitGrid, TILE_SIZE, Tile, TileRows, UnionFind, set_bits};

use super::Topology;
use super::row::{Row, inherit};

/// Set cells side by side in row `y`, from column `start` up to `end`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub y: u32,
    pub start: u32,
    pub end: u32,
}

impl Run {
    pub fn columns(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn cells(self) -> u64 {
        (self.end - self.start).into()
    }

    /// Hands `take` the parts where `hidden` is clear, from west to east.
    pub fn without(self, hidden: &BitGrid, take: &mut impl FnMut(Self)) {
        let (tiles, y) = (hidden.strip(self.y as usize / TILE_SIZE), self.y as usize % TILE_SIZE);
        // The first column from `x` on whose bit differs from those of `flip`.
        let next = |mut x: u32, flip: u64| {
            while x < self.end {
                match (tiles[x as usize / TILE_SIZE].rows()[y] ^ flip) >> (x % TILE_SIZE as u32) {
                    0 => x = (x + 1).next_multiple_of(TILE_SIZE as u32),
                    word => return self.end.min(x + word.trailing_zeros()),
                }
            }
            self.end
        };
        let mut start = next(self.start, u64::MAX);
        while start < self.end {
            let end = next(start, 0);
            take(Self { start, end, ..self });
            start = next(end, u64::MAX);
        }
    }

    /// The column and row of the first cell.
    pub fn first(self) -> (usize, usize) {
        (self.start as usize, self.y as usize)
    }

    /// The column and row of the middle cell.
    pub fn middle(self) -> (usize, usize) {
        (self.start.midpoint(self.end - 1) as usize, self.y as usize)
    }
}

/// The runs of one strip, in reading order.
pub fn runs(grid: &BitGrid, strip: usize) -> Vec<Run> {
    let strip = Strip::of(grid, strip);
    dispatch!(level(), _ => strip.runs())
}

/// A strip with its repeated tiles squeezed out.
pub struct Strip<'a> {
    tiles: Vec<&'a TileRows>,
    /// The column where each of `tiles` starts, and then where the last ends.
    columns: Vec<usize>,
    rows: Range<usize>,
    width: usize,
}

/// The labels of a strip, numbered in the order of their first cells.
pub struct Labels {
    pub count: usize,
    /// The label of each run, in reading order, if that is remembered.
    pub of_run: Option<Vec<u16>>,
    /// The labels of the runs in the first row, and in the last.
    pub top: Vec<u32>,
    pub bottom: Vec<u32>,
    /// The labels that touch the map's west or east edge.
    pub sides: Vec<u32>,
}

impl<'a> Strip<'a> {
    pub fn of(grid: &'a BitGrid, strip: usize) -> Self {
        let (mut tiles, mut columns) = (Vec::new(), vec![0]);
        let repeats = |a: &Tile, b: &Tile| a.uniform().is_some() && a.uniform() == b.uniform();
        for same in grid.strip(strip).chunk_by(repeats) {
            columns.push(columns[tiles.len()] + same.len());
            tiles.push(same[0].rows());
        }
        Self { tiles, columns, rows: grid.shape().rows_of(strip), width: grid.shape().width }
    }

    #[inline(always)]
    fn load(&self, y: usize, row: &mut Row) {
        row.load(self.tiles.iter().map(|tile| tile[y % TILE_SIZE]), self.width);
    }

    /// The labels, and the label of each run.
    #[inline(always)]
    pub fn label(&self, topology: Topology) -> (Labels, Vec<u32>) {
        let (mut above, mut row) = (Row::default(), Row::default());
        above.load(self.tiles.iter().map(|_| 0), self.width);
        let mut sets = UnionFind::default();
        let (mut labels, mut sides) = (Vec::with_capacity(self.max_runs()), Vec::new());
        let (mut fresh, mut top_runs) = (0, 0);
        let mut inherited = vec![0; self.tiles.len() + 1];
        for y in self.rows.clone() {
            self.load(y, &mut row);
            let start = labels.len();
            labels.resize(start + row.runs, 0);
            let (upper, lower) = labels[start - above.runs..].split_at_mut(above.runs);
            inherit(&above, &row, upper, lower, &mut fresh, &mut inherited);
            sets.grow_to(fresh);
            let known = inherited.iter().copied();
            row.contacts(&above, known, topology, |up, down| sets.join(upper[up], lower[down]));

            let (west, east) = row.at_edges;
            if topology.wrap && west && east {
                sets.join(lower[0], lower[row.runs - 1]);
            }
            sides.extend(lower.first().filter(|_| west));
            sides.extend(lower.last().filter(|_| east));
            if y == self.rows.start {
                top_runs = row.runs;
            }
            std::mem::swap(&mut above, &mut row);
        }
        let (number_of, count) = sets.into_numbers();
        for list in [&mut labels, &mut sides] {
            list.iter_mut().for_each(|label| *label = number_of[*label as usize]);
        }
        let (top, bottom) = (labels[..top_runs].into(), labels[labels.len() - above.runs..].into());
        (Labels { count, of_run: None, top, bottom, sides }, labels)
    }

    #[inline(always)]
    fn max_runs(&self) -> usize {
        let mut runs = 0;
        for tile in &self.tiles {
            runs += tile.iter().map(|row| (row & !(row << 1)).count_ones()).sum::<u32>() as usize;
        }
        runs
    }

    #[inline(always)]
    fn runs(&self) -> Vec<Run> {
        let (mut row, mut turns) = (Row::default(), Vec::new());
        let mut runs = Vec::with_capacity(self.max_runs());
        for y in self.rows.clone() {
            self.load(y, &mut row);
            turns.resize(2 * row.runs, 0);
            let mut slots = turns.iter_mut();
            for (word, column) in row.words.iter().zip(&self.columns) {
                for (bit, turn) in set_bits(word.starts | word.ends).zip(&mut slots) {
                    *turn = (column * TILE_SIZE + bit) as u32;
                }
            }
            let y = y as u32;
            runs.extend(turns.as_chunks().0.iter().map(|&[start, end]| Run { y, start, end }));
        }
        runs
    }

    /// The strip's tiles with only the runs whose labels are `chosen`.
    #[inline(always)]
    pub fn keep(&self, label_of_run: &[u32], chosen: &[bool]) -> Vec<Tile> {
        let mut kept = vec![[0; TILE_SIZE]; self.tiles.len()];
        let mut labels = label_of_run.iter();
        for y in 0..self.rows.len() {
            let (mut west, mut carry) = (0, false);
            for (tile, kept) in self.tiles.iter().zip(&mut kept) {
                let cells = tile[y];
                let mut seeds = 0;
                for (bit, &label) in set_bits(cells & !(cells << 1 | west)).zip(&mut labels) {
                    seeds |= u64::from(chosen[label as usize]) << bit;
                }
                // Adding its first cell to a run carries right through it.
                let cleared;
                (cleared, carry) = cells.carrying_add(seeds, carry);
                kept[y] = cells & !cleared;
                west = cells >> (TILE_SIZE - 1);
            }
        }
        let mut tiles = Vec::with_capacity(self.columns[kept.len()]);
        for (rows, &end) in kept.iter().zip(&self.columns[1..]) {
            tiles.resize(end, Tile::new(rows));
        }
        tiles
    }
}
