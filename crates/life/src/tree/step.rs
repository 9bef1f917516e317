//! HashLife's recursion, in slices.
//!
//! A node's future comes from nine overlapping squares of half its side, whose futures make four
//! such squares, whose futures are the answer's quadrants.
//!
//! ```text
//! . . . .       . . .
//! . . . .   ->  . . .   ->  . .
//! . . . .       . . .       . .
//! . . . .
//! ```
//!
//! After a fixed amount of work the recursion simply unwinds. What it found is remembered in the
//! nodes, so the next slice is back in place at once. In between, the caller can watch the clock
//! and collect garbage with no stack to worry about.

use std::array;

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd;

use super::interner::Item;
use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Tree};
use crate::kernel::{Block, Kernel};

/// The most generations that the smallest node can take, and its logarithm.
const BLOCK_EXPONENT: u16 = LEAF_LEVEL - 1;
const BLOCK_GENERATIONS: u16 = 1 << BLOCK_EXPONENT;
/// New futures in a slice.
const SLICE: usize = 256;

/// How far a step goes, and whether it needs the circuit for odd generations first. It is any
/// number up to 16, or a higher power of two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stride(u16);

impl Stride {
    pub(super) const NONE: Self = Self(0);

    pub fn short(generations: u16, odd: bool) -> Self {
        debug_assert!((1..=BLOCK_GENERATIONS).contains(&generations));
        Self(generations << 1 | u16::from(odd))
    }

    pub fn power(exponent: u16, odd: bool) -> Self {
        Self((exponent - BLOCK_EXPONENT + BLOCK_GENERATIONS) << 1 | u16::from(odd))
    }

    /// The logarithm, where short strides count as 16 generations.
    fn exponent(self) -> u16 {
        (self.0 >> 1).saturating_sub(BLOCK_GENERATIONS) + BLOCK_EXPONENT
    }

    /// What a node of `level` can take of this stride.
    #[inline(always)]
    fn at(self, level: Level) -> Self {
        Self(self.0.min(Self::power(level - 2, self.0 & 1 == 1).0))
    }
}

/// The slice is used up.
struct Pause;

/// One step of a tree, under way.
pub struct Stepper<'a> {
    tree: &'a mut Tree,
    kernel: &'a Kernel,
    stride: Stride,
    simd: fearless_simd::Level,
    block: Block,
    work_left: usize,
    /// The nodes whose futures the paused recursion needs.
    pending: Vec<Id>,
    /// How often memory has run out.
    pub collections: u32,
}

impl<'a> Stepper<'a> {
    pub fn new(tree: &'a mut Tree, kernel: &'a Kernel, stride: Stride) -> Self {
        // Leave room for growth at the speed of light.
        while tree.level < stride.exponent() + 2 || !tree.has_empty_rim() {
            tree.widen();
        }
        tree.widen();
        let (simd, block, pending) = (simd::level(), Block::default(), Vec::new());
        Self { tree, kernel, stride, simd, block, work_left: 0, pending, collections: 0 }
    }

    pub fn tree(&self) -> &Tree {
        self.tree
    }

    /// Works a little, and says whether the step is done. Until then the pattern is unchanged.
    pub fn slice(&mut self, control: &Control) -> Result<bool, Stop> {
        let most_added = 14 * (SLICE + usize::from(self.tree.level));
        if self.tree.make_room(most_added, control).is_err() {
            self.collections += 1;
            self.tree.collect(&self.pending, most_added, control)?;
        }
        self.pending.clear();
        self.work_left = SLICE;
        let (root, level) = self.tree.root();
        let future = self.future(root, level);
        Ok(future.map(|future| self.tree.set_root(future, level - 1)).is_ok())
    }

    #[inline(always)]
    fn future(&mut self, id: Id, level: Level) -> Result<Id, Pause> {
        let node = &self.tree.nodes[id];
        if node.stride == self.stride.at(level) || id == EMPTY {
            Ok(node.future)
        } else {
            self.work_out(id, level)
        }
    }

    fn work_out(&mut self, id: Id, level: Level) -> Result<Id, Pause> {
        let quadrants = self.tree.quadrants(id);
        let future = if level == LEAF_LEVEL + 1 {
            self.run_kernel(quadrants)
        } else if self.work_left == 0 {
            return Err(Pause);
        } else {
            self.recurse(quadrants, level)?
        };
        self.work_left = self.work_left.saturating_sub(1);
        let node = &mut self.tree.nodes[id];
        (node.stride, node.future) = (self.stride.at(level), future);
        Ok(future)
    }

    #[inline(always)]
    fn recurse(&mut self, quadrants: [Id; 4], level: Level) -> Result<Id, Pause> {
        let [nw, ne, sw, se] = quadrants;
        let ([a, b, e, f], [c, d, g, h]) = (self.tree.quadrants(nw), self.tree.quadrants(ne));
        let ([i, j, m, n], [k, l, o, p]) = (self.tree.quadrants(sw), self.tree.quadrants(se));
        let mut first = [EMPTY; 9];
        let halfway = if level - 2 <= self.stride.exponent() {
            let mut join = |quadrants| self.tree.join(quadrants, level - 1);
            let (north, south) = (join([b, c, f, g]), join([j, k, n, o]));
            let (west, centre, east) = (join([e, f, i, j]), join([f, g, j, k]), join([g, h, k, l]));
            first = [nw, north, ne, west, centre, east, sw, south, se];
            self.futures(first, level - 1)?
        } else {
            // The stride is too short for two rounds, so no time passes in the first.
            let grid = [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p]];
            array::from_fn(|at| self.tree.middle(square(&grid, at / 3, at % 3), level - 2))
        };
        let grid: [[Id; 3]; 3] = bytemuck::cast(halfway);
        let mut second = [EMPTY; 4];
        for (at, id) in second.iter_mut().enumerate() {
            *id = self.tree.join(square(&grid, at / 2, at % 2), level - 1);
        }
        let futures =
            self.futures(second, level - 1).inspect_err(|_| self.pending.extend(first))?;
        Ok(self.tree.join(futures, level - 1))
    }

    #[inline(always)]
    fn futures<const N: usize>(&mut self, ids: [Id; N], level: Level) -> Result<[Id; N], Pause> {
        let mut futures = [EMPTY; N];
        for (future, id) in futures.iter_mut().zip(ids) {
            *future = self.future(id, level).inspect_err(|_| self.pending.extend(ids))?;
        }
        Ok(futures)
    }

    fn run_kernel(&mut self, leaves: [Id; 4]) -> Id {
        const BORDER: usize = LEAF_SIDE / 2;
        let Stride(stride) = self.stride.at(LEAF_LEVEL + 1);
        let (generations, odd) = (usize::from(stride >> 1), stride & 1 == 1);
        let top = BORDER - generations.min(BORDER);
        dispatch!(self.simd, simd => {
            for half in 0..2 {
                let (west, east) = (self.tree.leaf(leaves[2 * half]), self.tree.leaf(leaves[2 * half + 1]));
                for row in 0..LEAF_SIDE {
                    self.block.rows[half * LEAF_SIDE + row] = u64::from(west[row]) | u64::from(east[row]) << LEAF_SIDE;
                }
            }
            self.kernel.advance(simd, &mut self.block, top..top + LEAF_SIDE, generations, odd);
            let mut leaf = Leaf::BLANK;
            for (out, row) in leaf.iter_mut().zip(&self.block.rows[top..]) {
                *out = (row >> BORDER) as u32;
            }
            self.tree.add_leaf(&leaf)
        })
    }
}

/// The 2×2 part of a grid that starts at `row` and `column`.
#[inline(always)]
fn square<const N: usize>(grid: &[[Id; N]; N], row: usize, column: usize) -> [Id; 4] {
    let (upper, lower) = (&grid[row], &grid[row + 1]);
    [upper[column], upper[column + 1], lower[column], lower[column + 1]]
}
