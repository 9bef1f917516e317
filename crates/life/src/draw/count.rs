//! Counting the live cells under each dot of a view, a row of dots at a time.
//!
//! Only what the view shows is visited, in whichever form the cells are held. A square of a tree
//! that fits in a dot is not entered, since it knows its population.

use std::sync::{Mutex, PoisonError};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::View;
use crate::hashlife::{HashLife, Id};
use crate::leaf::{LEAF_LEVEL, Leaf, Level};
use crate::patch::{Patch, low_bits};
use crate::quadtree::{CENTRE_Y, NodeRef, Populations, Quadtree};
use crate::tiles::{TILE_SIZE, Tiles};

/// Cells as a view sees them.
pub trait Counter {
    /// Adds the live cells under each dot of row `y` to `counts`.
    fn count_row(&self, y: usize, counts: &mut [f64]);
}

/// Cells in a quadtree. A square is `None` if it is empty.
pub trait Squares {
    type Square: Copy;

    fn root(&self) -> (Option<Self::Square>, Level);
    fn quadrants(&self, square: Self::Square, level: Level) -> [Option<Self::Square>; 4];
    fn leaf(&self, square: Self::Square) -> &Leaf;
    fn population(&self, square: Self::Square, level: Level) -> f64;
}

/// A square whose corner is in the dot `(x, y)` of a view.
#[derive(Clone, Copy)]
struct Placed<S> {
    square: S,
    level: Level,
    x: i64,
    y: i64,
}

pub struct TreeCounter<T: Squares> {
    tree: T,
    zoom_out: Level,
    /// The few squares that cover the view, each small enough for 64-bit coordinates.
    cover: Vec<Placed<T::Square>>,
}

impl<T: Squares> TreeCounter<T> {
    pub fn new(tree: T, view: &View) -> Self {
        let (root, level) = tree.root();
        let mut counter = Self { tree, zoom_out: view.zoom_out, cover: Vec::new() };
        let corner = |dot: &BigInt| -(BigInt::from(1) << (level - 1)) - (dot << view.zoom_out);
        if let Some(root) = root {
            counter.approach(view, root, level, [corner(&view.x), corner(&view.y)]);
        }
        counter
    }

    /// Finds the cover in a square whose corner is `(x, y)` cells from the view's.
    fn approach(&mut self, view: &View, square: T::Square, level: Level, [x, y]: [BigInt; 2]) {
        let quadrants = self.tree.quadrants(square, level);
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
            counts[x as usize] += self.tree.population(square, level);
        } else if level == LEAF_LEVEL {
            let rows = &self.tree.leaf(square).rows[((row - y) as usize) << zoom_out..];
            count_words(&rows[..1 << zoom_out], x << zoom_out, zoom_out, 0, counts);
        } else {
            let (quadrants, half) = (self.tree.quadrants(square, level), self.size(level - 1));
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

impl<T: Squares> Counter for TreeCounter<T> {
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

/// A pattern's own tree.
pub struct PatternSquares<'a>(&'a Quadtree, Mutex<Populations>);

impl<'a> PatternSquares<'a> {
    pub fn new(tree: &'a Quadtree) -> Self {
        Self(tree, Mutex::default())
    }
}

impl<'a> Squares for PatternSquares<'a> {
    type Square = NodeRef<'a>;

    fn root(&self) -> (Option<NodeRef<'a>>, Level) {
        let (root, level) = self.0.root();
        ((!root.is_empty()).then_some(root), level)
    }

    fn quadrants(&self, square: NodeRef<'a>, _: Level) -> [Option<NodeRef<'a>>; 4] {
        square.quadrants().map(|node| (!node.is_empty()).then_some(node))
    }

    fn leaf(&self, square: NodeRef<'a>) -> &Leaf {
        square.leaf()
    }

    fn population(&self, square: NodeRef, _: Level) -> f64 {
        match square.size().population {
            u64::MAX => {
                let exact = self.1.lock().unwrap_or_else(PoisonError::into_inner).of(square);
                exact.to_f64().unwrap_or(f64::INFINITY)
            }
            population => population as f64,
        }
    }
}

/// Right while the store has fewer than 2^64 live cells.
impl Squares for &HashLife {
    type Square = Id;

    fn root(&self) -> (Option<Id>, Level) {
        self.root_square()
    }

    fn quadrants(&self, square: Id, level: Level) -> [Option<Id>; 4] {
        self.live_quadrants(square, level)
    }

    fn leaf(&self, square: Id) -> &Leaf {
        HashLife::leaf(self, square)
    }

    fn population(&self, square: Id, level: Level) -> f64 {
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
