//! The hash engine: the plane as a quadtree in which equal squares are one node.
//!
//! A node of level `k` is a square of side `2^k`. Its middle half, up to `2^(k-2)` generations
//! later, depends on nothing outside it, so each node remembers that answer. A pattern that
//! repeats itself in space or time is then worked out once, however far it runs.
//!
//! Leaves are 32×32 cells (128 bytes), so the smallest node is one block of the vector kernel.
//! A node takes 24 bytes. Quadrants go north-west, north-east, south-west, south-east. The root's
//! centre is the top left corner of cell (0, 1), as in a macrocell file.

mod build;
mod collect;
mod interner;
mod measure;
mod step;
mod walk;

use std::array;

use gridwright_base::{Control, Stop};

pub use build::TreeBuilder;
use interner::{Interner, Item};
pub use measure::Totals;
pub use step::{Stepper, Stride};

/// A node's number, or at [`LEAF_LEVEL`] a leaf's.
pub type Id = u32;
/// Empty space, at every level.
pub const EMPTY: Id = 0;

pub type Level = u16;
pub const LEAF_LEVEL: Level = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// The lowest level whose grandchildren exist.
const LEAST_ROOT_LEVEL: Level = LEAF_LEVEL + 2;
/// The row of cells just below the root's centre.
pub const CENTRE_Y: i64 = 1;

/// A word for each row, with the leftmost cell in bit 0.
pub type Leaf = [u32; LEAF_SIDE];

#[derive(Clone, Copy)]
struct Node {
    quadrants: [Id; 4],
    level: Level,
    /// The stride that `future` is the answer for.
    stride: Stride,
    future: Id,
}

#[derive(Clone)]
pub struct Tree {
    leaves: Interner<Leaf>,
    nodes: Interner<Node>,
    root: Id,
    level: Level,
}

impl Default for Tree {
    fn default() -> Self {
        let (leaves, nodes) = Default::default();
        Self { leaves, nodes, root: EMPTY, level: LEAST_ROOT_LEVEL }
    }
}

impl Tree {
    pub fn root(&self) -> (Id, Level) {
        (self.root, self.level)
    }

    /// Makes a node above [`LEAF_LEVEL`] the whole pattern, centred.
    pub fn set_root(&mut self, root: Id, level: Level) {
        (self.root, self.level) = (root, level);
        while self.level < LEAST_ROOT_LEVEL {
            self.widen();
        }
        while self.level > LEAST_ROOT_LEVEL && self.has_empty_rim() {
            self.level -= 1;
            self.root = self.middle(self.quadrants(self.root), self.level);
        }
    }

    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[id]
    }

    #[inline(always)]
    pub fn quadrants(&self, id: Id) -> [Id; 4] {
        self.nodes[id].quadrants
    }

    #[inline(always)]
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        if leaf.iter().fold(0, |any, row| any | row) == 0 {
            EMPTY
        } else {
            self.leaves.intern(leaf)
        }
    }

    /// The node of `level` that has these quadrants.
    #[inline(always)]
    pub fn join(&mut self, quadrants: [Id; 4], level: Level) -> Id {
        if quadrants == [EMPTY; 4] {
            return EMPTY;
        }
        self.nodes.intern(&Node { quadrants, level, ..Node::BLANK })
    }

    pub fn bytes(&self) -> u64 {
        self.leaves.bytes_with(0) + self.nodes.bytes_with(0)
    }

    /// Makes sure that `more` leaves and as many nodes can be added within the memory limit.
    pub fn make_room(&mut self, more: usize, control: &Control) -> Result<(), Stop> {
        let needed = self.leaves.bytes_with(more) + self.nodes.bytes_with(more);
        control.ensure_memory(needed)?;
        let reserved = self.leaves.reserve(more) && self.nodes.reserve(more);
        if reserved { Ok(()) } else { Err(Stop::OutOfMemory { needed, limit: self.bytes() }) }
    }

    /// The square of `level` where four squares of that level meet.
    fn middle(&mut self, around: [Id; 4], level: Level) -> Id {
        if level > LEAF_LEVEL {
            return self.join(array::from_fn(|i| self.quadrants(around[i])[3 - i]), level);
        }
        const HALF: usize = LEAF_SIDE / 2;
        let [nw, ne, sw, se] = around.map(|id| &self.leaves[id]);
        let mut leaf = Leaf::BLANK;
        for row in 0..HALF {
            leaf[row] = nw[HALF + row] >> HALF | ne[HALF + row] << HALF;
            leaf[HALF + row] = sw[row] >> HALF | se[row] << HALF;
        }
        self.add_leaf(&leaf)
    }

    /// Doubles the root's side, with empty space all round.
    fn widen(&mut self) {
        let quadrants = self.quadrants(self.root);
        let padded = array::from_fn(|i| {
            self.join(array::from_fn(|j| if j == 3 - i { quadrants[i] } else { EMPTY }), self.level)
        });
        self.level += 1;
        self.root = self.join(padded, self.level);
    }

    /// Whether every live cell lies in the root's middle half.
    fn has_empty_rim(&self) -> bool {
        let quadrants = self.quadrants(self.root).map(|id| self.quadrants(id));
        (0..4).all(|i| (0..4).all(|j| j == 3 - i || quadrants[i][j] == EMPTY))
    }
}

/// Mixes two words through their 128-bit product.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7344);
    product as u64 ^ (product >> 64) as u64
}

impl Item for Node {
    const BLANK: Self =
        Self { quadrants: [EMPTY; 4], level: 0, stride: Stride::NONE, future: EMPTY };

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(self.quadrants);
        mix(north, south).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self.quadrants == other.quadrants && self.level == other.level
    }
}

impl Item for Leaf {
    const BLANK: Self = [0; _];

    #[inline(always)]
    fn hash(&self) -> u64 {
        let pairs: [[u64; 2]; LEAF_SIDE / 4] = bytemuck::cast(*self);
        let sum =
            pairs.iter().fold(0, |sum: u64, &[a, b]| sum.rotate_left(23).wrapping_add(mix(a, b)));
        mix(sum, 0)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self.iter().zip(other).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
    }
}
