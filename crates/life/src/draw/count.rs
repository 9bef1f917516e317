//! Counting the live cells under each dot of a view, a row of dots at a time.
//!
//! Only what the view shows is visited, in whichever form the cells are held. A square of a tree
//! that fits in a dot is not entered, since it knows its population.

use std::sync::{Mutex, PoisonError};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::View;
use crate::hashlife::{HashLife, Id};
use crate::leaf::{LEAF_LEVEL, Level};
use crate::patch::{Patch, low_bits};
use crate::quadtree::{CENTRE_Y, Populations, Quadtree};
use crate::squares::Squares;
use crate::tiles::{TILE_SIZE, Tiles};

/// Cells as a view sees them.
pub trait Counter {
    /// Adds the live cells under each dot of row `y` to `counts`.
    fn count_row(&self, y: usize, counts: &mut [f64]);
}

/// Squares that know their live cells. Those with 2^64 or more are kept in `huge`.
pub trait Counted: Squares {
    fn cells_in(self, square: Self::Square, level: Level, huge: &Mutex<Populations>) -> f64;
}

/// A square whose corner is in the dot `(x, y)` of a view.
#[derive(Clone, Copy)]
struct Placed<S> {
    square: S,
    level: Level,
    x: i64,
    y: i64,
}

pub struct TreeCounter<T: Counted> {
    tree: T,
    huge: Mutex<Populations>,
    zoom_out: Level,
    /// The few squares that cover the view, each small enough for 64-bit coordinates.
    cover: Vec<Placed<T::Square>>,
}

impl<T: Counted> TreeCounter<T> {
    pub fn new(tree: T, view: &View) -> Self {
        let (root, level) = tree.root_square();
        let (huge, cover) = Default::default();
        let mut counter = Self { tree, huge, zoom_out: view.zoom_out, cover };
        let corner = |dot: &BigInt| -(BigInt::from(1) << (level - 1)) - (dot << view.zoom_out);
        if let Some(root) = root {
            counter.approach(view, root, level, [corner(&view.x), corner(&view.y)]);
        }
        counter
    }

    /// Finds the cover in a square whose corner is `(x, y)` cells from the view's.
    fn approach(&mut self, view: &View, square: T::Square, level: Level, [x, y]: [BigInt; 2]) {
        let quadrants = self.tree.quadrants_of(square, level);
        let (level, zoom_out) = (level - 1, self.zoom_out);
        // A square this many levels above a dot is as large as the view.
        let near = view.size.width.max(view.size.height).next_power_of_two().ilog2() as Level;
        let size = BigInt::from(1) << level;
        for (index, square) in quadrants.into_iter().enumerate() {
            let (x, y) = (&x + &size * (index % 2), &y + &size * (index / 2));
            let shows = |at: &BigInt, dots: usize| *at > -&size && at >> zoom_out < dots.into();
            let shows = shows(&x, view.size.width) && shows(&y, view.size.height);
            let Some(square) = square.filter(|_| shows) else { continue };
            match (&x >> zoom_out).to_i64().zip((&y >> zoom_out).to_i64()) {
                Some((x, y)) if level <= LEAF_LEVEL.max(zoom_out + near) => {
                    self.cover.push(Placed { square, level, x, y });
                }
                _ => self.approach(view, square, level, [x, y]),
            }
        }
    }

    /// Counts the part of a square that lies in `row`, which passes through it.
    fn count(
        &self,
        Placed { square, level, x, y }: Placed<T::Square>,
        row: i64,
        counts: &mut [f64],
    ) {
        let zoom_out = self.zoom_out;
        if level <= zoom_out {
            counts[x as usize] += self.tree.cells_in(square, level, &self.huge);
        } else if level == LEAF_LEVEL {
            let rows = &self.tree.leaf_of(square).rows[((row - y) as usize) << zoom_out..];
            count_words(&rows[..1 << zoom_out], x << zoom_out, zoom_out, 0, counts);
        } else {
            let (quadrants, half) = (self.tree.quadrants_of(square, level), self.size(level - 1));
            let (west, y) = if row < y + half { (0, y) } else { (2, y + half) };
            for (square, x) in [(quadrants[west], x), (quadrants[west + 1], x + half)] {
                if let Some(square) = square.filter(|_| -half < x && x < counts.len() as i64) {
                    self.count(Placed { square, level: level - 1, x, y }, row, counts);
                }
            }
        }
    }

    /// In dots.
    fn size(&self, level: Level) -> i64 {
        1 << level.saturating_sub(self.zoom_out)
    }
}

impl<T: Counted> Counter for TreeCounter<T> {
    fn count_row(&self, y: usize, counts: &mut [f64]) {
        let crossed = |it: &&Placed<_>| (it.y..it.y + self.size(it.level)).contains(&(y as i64));
        self.cover.iter().filter(crossed).for_each(|&it| self.count(it, y as i64, counts));
    }
}

/// Adds up rows of cells that lie in one row of dots. Bit 0 is column `x`, and `counts` starts at
/// the dot `first`.
fn count_words<W: Copy + Into<u64>>(
    rows: &[W],
    x: i64,
    zoom_out: Level,
    first: i64,
    counts: &mut [f64],
) {
    let words = || rows.iter().map(|&row| row.into());
    let mut left = words().fold(0, |all, row| all | row);
    while left != 0 {
        let (bit, shift) = (left.trailing_zeros(), u32::from(zoom_out.min(63)));
        let column = x + i64::from(bit);
        let rest_of_dot = !column as u64 & low_bits(shift);
        let columns = left & low_bits(bit + rest_of_dot.min(64) as u32 + 1);
        if let Some(count) = counts.get_mut((column >> shift).wrapping_sub(first) as usize) {
            *count += f64::from(words().map(|row| (row & columns).count_ones()).sum::<u32>());
        }
        left ^= columns;
    }
}

impl Counted for &Quadtree {
    fn cells_in(self, square: Self::Square, _: Level, huge: &Mutex<Populations>) -> f64 {
        match square.size().population {
            u64::MAX => {
                let exact = huge.lock().unwrap_or_else(PoisonError::into_inner).of(square);
                exact.to_f64().unwrap_or(f64::INFINITY)
            }
            population => population as f64,
        }
    }
}

/// Right while the store has fewer than 2^64 live cells.
impl Counted for &HashLife {
    fn cells_in(self, square: Id, level: Level, _: &Mutex<Populations>) -> f64 {
        self.size_of_square(square, level).population as f64
    }
}

pub struct TileCounter<'a> {
    /// Those that show, from the top down.
    patches: Vec<Patch<'a>>,
    /// The view's top left dot.
    x: i64,
    y: i64,
    zoom_out: Level,
}

impl<'a> TileCounter<'a> {
    pub fn new(tiles: &'a Tiles, view: &View) -> Self {
        let mut patches = tiles.patches_in(&view.bounds());
        patches.sort_unstable_by_key(|patch| patch.y);
        // No tile shows in a view that is farther out.
        let [x, y] = [&view.x, &view.y].map(|at| at.to_i64().unwrap_or(0));
        Self { patches, x, y, zoom_out: view.zoom_out }
    }
}

impl Counter for TileCounter<'_> {
    fn count_row(&self, y: usize, counts: &mut [f64]) {
        let start = |dot: i128| (dot << self.zoom_out.min(63)) + i128::from(CENTRE_Y);
        let dot = i128::from(self.y) + y as i128;
        let (top, bottom) = (start(dot), start(dot + 1));
        let above = self.patches.partition_point(|it| i128::from(it.y) + TILE_SIZE as i128 <= top);
        for patch in self.patches[above..].iter().take_while(|it| i128::from(it.y) < bottom) {
            let row = |at: i128| (at - i128::from(patch.y)).clamp(0, TILE_SIZE as i128) as usize;
            count_words(&patch.rows[row(top)..row(bottom)], patch.x, self.zoom_out, self.x, counts);
        }
    }
}
