//! The pieces of one band: its connected parts, as if no other band existed.
//!
//! Neighbouring tiles that are all full, or all empty, connect exactly what one of them does. So
//! they are squeezed into one, and open sea costs nothing.

use std::hint::select_unpredictable;
use std::ops::Range;

use gridwright_grid::{BitGrid, Rows, SIDE, Tile, set_bits};

use super::Topology;
use super::forest::Forest;
use super::row::Row;

/// A band with its repeated tiles squeezed out.
pub struct Band<'a> {
    tiles: Vec<&'a Rows>,
    /// The column where each of `tiles` starts, and then where the last ends.
    columns: Vec<usize>,
    rows: Range<usize>,
    width: usize,
}

/// The pieces of a band, numbered in the order of their first cells.
pub struct Pieces {
    pub count: usize,
    /// The piece of each run, in reading order.
    pub of_run: Vec<u32>,
    /// The pieces of the runs in the first row, and in the last.
    pub top: Vec<u32>,
    pub bottom: Vec<u32>,
    /// The pieces that touch the map's west or east edge.
    pub sides: Vec<u32>,
}

impl<'a> Band<'a> {
    pub fn of(grid: &'a BitGrid, band: usize) -> Self {
        let (mut tiles, mut columns) = (Vec::new(), vec![0]);
        let repeats = |a: &Tile, b: &Tile| a.uniform().is_some() && a.uniform() == b.uniform();
        for same in grid.band(band).chunk_by(repeats) {
            columns.push(columns[tiles.len()] + same.len());
            tiles.push(same[0].rows());
        }
        Self { tiles, columns, rows: grid.shape().rows_of(band), width: grid.shape().width }
    }

    #[inline(always)]
    fn load(&self, y: usize, row: &mut Row) {
        row.load(self.tiles.iter().map(|tile| tile[y % SIDE]), self.width);
    }

    #[inline(always)]
    pub fn label(&self, topology: Topology) -> Pieces {
        let (mut above, mut row) = (Row::default(), Row::default());
        above.load(self.tiles.iter().map(|_| 0), self.width);
        let mut forest = Forest::default();
        let (mut labels, mut sides) = (Vec::with_capacity(self.most_runs()), Vec::new());
        let (mut fresh, mut top_runs) = (0, 0);
        let mut inherited = vec![0; self.tiles.len() + 1];
        for y in self.rows.clone() {
            self.load(y, &mut row);
            let start = labels.len();
            labels.resize(start + row.runs, 0);
            let (upper, lower) = labels[start - above.runs..].split_at_mut(above.runs);
            inherit(&above, &row, upper, lower, &mut fresh, &mut inherited);
            forest.grow_to(fresh);
            let known = inherited.iter().copied();
            row.contacts(&above, known, topology, |up, down| forest.join(upper[up], lower[down]));

            let (west, east) = row.at_edges;
            if topology.wrap && west && east {
                forest.join(lower[0], lower[row.runs - 1]);
            }
            sides.extend(lower.first().filter(|_| west));
            sides.extend(lower.last().filter(|_| east));
            if y == self.rows.start {
                top_runs = row.runs;
            }
            std::mem::swap(&mut above, &mut row);
        }
        let (piece_of, count) = forest.into_numbers();
        for list in [&mut labels, &mut sides] {
            list.iter_mut().for_each(|label| *label = piece_of[*label as usize]);
        }
        let (top, bottom) = (labels[..top_runs].into(), labels[labels.len() - above.runs..].into());
        Pieces { count, of_run: labels, top, bottom, sides }
    }

    #[inline(always)]
    fn most_runs(&self) -> usize {
        let mut runs = 0;
        for tile in &self.tiles {
            runs += tile.iter().map(|row| (row & !(row << 1)).count_ones()).sum::<u32>() as usize;
        }
        runs
    }

    /// Calls `visit` with the row and the columns of each run, in reading order.
    #[inline(always)]
    pub fn runs(&self, mut visit: impl FnMut(usize, Range<usize>)) {
        let (mut row, mut turns) = (Row::default(), Vec::new());
        for y in self.rows.clone() {
            self.load(y, &mut row);
            turns.clear();
            for (word, column) in row.words.iter().zip(&self.columns) {
                turns.extend(set_bits(word.starts | word.ends).map(|bit| column * SIDE + bit));
            }
            for &[start, end] in turns.as_chunks().0 {
                visit(y, start..end);
            }
        }
    }

    /// The band's tiles with only the runs whose pieces are `chosen`.
    #[inline(always)]
    pub fn keep(&self, piece_of_run: &[u32], chosen: &[bool]) -> Vec<Tile> {
        let mut kept = vec![[0; SIDE]; self.tiles.len()];
        let mut pieces = piece_of_run.iter();
        for y in 0..self.rows.len() {
            let (mut west, mut carry) = (0, false);
            for (tile, kept) in self.tiles.iter().zip(&mut kept) {
                let cells = tile[y];
                let mut seeds = 0;
                for (bit, &piece) in set_bits(cells & !(cells << 1 | west)).zip(&mut pieces) {
                    seeds |= u64::from(chosen[piece as usize]) << bit;
                }
                // Adding its first cell to a run carries right through it.
                let cleared;
                (cleared, carry) = cells.carrying_add(seeds, carry);
                kept[y] = cells & !cleared;
                west = cells >> (SIDE - 1);
            }
        }
        let mut tiles = Vec::with_capacity(self.columns[kept.len()]);
        for (rows, &end) in kept.iter().zip(&self.columns[1..]) {
            tiles.resize(end, Tile::new(rows));
        }
        tiles
    }
}

/// Gives each run of `row` the label of the first run above that it touches, or else a fresh one,
/// and marks those first contacts in `inherited`. Four contacts in five are settled this way.
#[inline(always)]
fn inherit(
    above: &Row,
    row: &Row,
    upper: &[u32],
    lower: &mut [u32],
    fresh: &mut u32,
    inherited: &mut [u64],
) {
    let upper = if upper.is_empty() { &[0] } else { upper };
    let (mut labels, mut next, mut carry) = (lower.iter_mut(), *fresh, false);
    for ((up, down), inherited) in above.words.iter().zip(&row.words).zip(inherited) {
        // A carry from each run's start stops at its first contact, or else just past its end.
        let uncovered = down.cells & !up.cells;
        let sum;
        (sum, carry) = uncovered.carrying_add(down.starts, carry);
        let stops = sum & !uncovered;
        *inherited = stops & down.cells;
        for (bit, label) in set_bits(stops).zip(&mut labels) {
            let touches = down.cells >> bit & 1 == 1;
            *label = select_unpredictable(touches, upper[up.runs_to(bit).max(1) - 1], next);
            next += u32::from(!touches);
        }
    }
    *fresh = next;
}
