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
mod leaves;
mod measure;
mod squares;
mod step;
mod stride;
mod walk;

use std::array;

use gridwright_base::{Control, Stop};

use crate::patch::mix;
pub use build::TreeBuilder;
use interner::{Interner, Item};
pub use measure::Totals;
pub use step::{Outcome, Stepper};
pub use stride::Stride;

/// A square's number among those of its level.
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
    /// The stride that `future` is the answer for.
    stride: Stride,
    future: Id,
}

type Leaves = Interner<Leaf>;
type Nodes = Interner<Node>;

#[derive(Clone)]
pub struct Tree {
    leaves: Leaves,
    /// A table for each level above the leaves, which keeps the busy low ones in the cache.
    nodes: Vec<Nodes>,
    root: Id,
    level: Level,
}

impl Default for Tree {
    fn default() -> Self {
        let nodes = vec![Nodes::default(); usize::from(LEAST_ROOT_LEVEL - LEAF_LEVEL)];
        Self { leaves: Leaves::default(), nodes, root: EMPTY, level: LEAST_ROOT_LEVEL }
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
            let middle = self.nodes(self.level - 1).middle(self.quadrants(self.root, self.level));
            self.level -= 1;
            self.root = self.join(middle, self.level);
        }
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[id]
    }

    #[inline(always)]
    pub fn quadrants(&self, id: Id, level: Level) -> [Id; 4] {
        self.nodes(level)[id].quadrants
    }

    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        self.leaves.intern(leaf)
    }

    /// The node of `level` that has these quadrants.
    pub fn join(&mut self, quadrants: [Id; 4], level: Level) -> Id {
        self.nodes_mut(level).intern(&quadrants)
    }

    /// At least 1, and with those that only the past had.
    pub fn distinct_leaves(&self) -> usize {
        self.leaves.items().len()
    }

    pub fn bytes(&self) -> u64 {
        self.leaves.bytes() + self.nodes.iter().map(Nodes::bytes).sum::<u64>()
    }

    /// Makes sure that `more` squares of `level` can be added within the memory limit.
    #[inline]
    pub fn make_room(&mut self, more: usize, level: Level, control: &Control) -> Result<(), Stop> {
        fn grow<T: Item>(
            table: &mut Interner<T>,
            more: usize,
            held: u64,
            control: &Control,
        ) -> Result<(), Stop> {
            let room = table.next_room(more);
            let needed = held - table.bytes() + Interner::<T>::bytes_for(room);
            control.beside(held).ensure_memory(needed.saturating_sub(held))?;
            if table.reserve(room) {
                Ok(())
            } else {
                Err(Stop::OutOfMemory { needed, limit: held })
            }
        }
        let has_room = if level == LEAF_LEVEL {
            self.leaves.has_room(more)
        } else {
            self.nodes_mut(level).has_room(more)
        };
        match (!has_room).then(|| self.bytes()) {
            None => Ok(()),
            Some(held) if level == LEAF_LEVEL => grow(&mut self.leaves, more, held, control),
            Some(held) => grow(self.nodes_mut(level), more, held, control),
        }
    }

    #[inline(always)]
    fn nodes(&self, level: Level) -> &Nodes {
        &self.nodes[usize::from(level - LEAF_LEVEL - 1)]
    }

    #[inline(always)]
    fn nodes_mut(&mut self, level: Level) -> &mut Nodes {
        let levels = usize::from(level - LEAF_LEVEL);
        if self.nodes.len() < levels {
            self.nodes.resize_with(levels, Nodes::default);
        }
        &mut self.nodes[levels - 1]
    }

    /// Doubles the root's side, with empty space all round.
    fn widen(&mut self) {
        let quadrants = self.quadrants(self.root, self.level);
        let padded = array::from_fn(|i| {
            self.join(array::from_fn(|j| if j == 3 - i { quadrants[i] } else { EMPTY }), self.level)
        });
        self.level += 1;
        self.root = self.join(padded, self.level);
    }

    /// Whether every live cell lies in the root's middle half.
    fn has_empty_rim(&self) -> bool {
        let quadrants =
            self.quadrants(self.root, self.level).map(|id| self.quadrants(id, self.level - 1));
        (0..4).all(|i| (0..4).all(|j| j == 3 - i || quadrants[i][j] == EMPTY))
    }
}

impl Item for Node {
    type Key = [Id; 4];

    #[inline(always)]
    fn new(&quadrants: &[Id; 4]) -> Self {
        Self { quadrants, stride: Stride::NONE, future: EMPTY }
    }

    #[inline(always)]
    fn key(&self) -> &[Id; 4] {
        &self.quadrants
    }

    #[inline(always)]
    fn hash(&quadrants: &[Id; 4]) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(quadrants);
        mix(north, south).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Item for Leaf {
    type Key = Self;

    #[inline(always)]
    fn new(leaf: &Self) -> Self {
        *leaf
    }

    #[inline(always)]
    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn hash(leaf: &Self) -> u64 {
        let pairs: [[u64; 2]; LEAF_SIDE / 4] = bytemuck::cast(*leaf);
        mix(
            pairs.iter().fold(0, |sum: u64, &[a, b]| sum.rotate_left(23).wrapping_add(mix(a, b))),
            0,
        )
    }
}
