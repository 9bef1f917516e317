//! The hash engine: the plane as a quadtree in which equal squares are one node.
//!
//! A node of level `k` is a square of side `2^k`. Its middle half, up to `2^(k-2)` generations
//! later, depends on nothing outside it, so each node remembers that answer. A pattern that
//! repeats itself in space or time is then worked out once, however far it runs.
//!
//! The [`leaves`] depend on the rule; for two states they are 32×32 cells (128 bytes).
//! A node takes 24 bytes. Quadrants go north-west, north-east, south-west, south-east. The root is
//! centred as a pattern's quadtree is.

mod byte_leaf;
mod collect;
mod convert;
mod leaves;
mod measure;
mod plane_leaf;
mod squares;
mod step;
mod step_size;
mod table;

use std::array;

use gridwright_base::{Control, Stop};

use crate::Rule;
use crate::leaf::{LEAF_LEVEL, Leaf, Level};
use crate::memory::let_engine_grow;
use crate::patch::mix;
use crate::rule::CellKind;
use crate::work::Work;
use leaves::Leaves;
use measure::Sizes;
pub use step::{Outcome, Stepper};
pub use step_size::StepSize;
use table::{Item, NodeTable};

/// A square's number among those of its level.
pub type Id = u32;
/// Empty space, at every level.
const EMPTY: Id = 0;

/// The lowest level whose grandchildren are squares of a quadtree.
const MIN_ROOT_LEVEL: Level = LEAF_LEVEL + 2;

#[derive(Clone, Copy)]
struct Node {
    quadrants: [Id; 4],
    /// The step size that `result` is the answer for.
    step_size: StepSize,
    result: Id,
}

type Nodes = NodeTable<Node>;

/// The node store, and the pattern in it.
#[derive(Clone)]
pub struct HashLife {
    kind: CellKind,
    leaves: Box<dyn Leaves>,
    leaf_level: Level,
    /// A table for each level above the leaves, which keeps the busy low ones in the cache.
    nodes: Vec<Nodes>,
    root: Id,
    level: Level,
    sizes: Sizes,
    /// Since it was last reset.
    work: Work,
    /// Whether a quadtree of all the nodes might not fit beside them.
    is_tight: bool,
}

impl HashLife {
    /// An empty store for the cells of `rule`.
    pub fn new(rule: &Rule) -> Self {
        let leaves = leaves::for_rule(rule);
        let nodes = vec![Nodes::default(); usize::from(MIN_ROOT_LEVEL - leaves.level())];
        Self {
            kind: rule.cell_kind(),
            leaf_level: leaves.level(),
            leaves,
            nodes,
            root: EMPTY,
            level: MIN_ROOT_LEVEL,
            sizes: Sizes::default(),
            work: Work::default(),
            is_tight: false,
        }
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    pub fn reset_work(&mut self) {
        self.work = Work::default();
    }

    /// Makes a node above [`LEAF_LEVEL`] the whole pattern, centred.
    fn set_root(&mut self, root: Id, level: Level) {
        (self.root, self.level) = (root, level);
        while self.level < MIN_ROOT_LEVEL {
            self.widen();
        }
        while self.level > MIN_ROOT_LEVEL && self.has_empty_rim() {
            let middle = self.nodes(self.level - 1).middle(self.quadrants(self.root, self.level));
            self.level -= 1;
            self.root = self.join(middle, self.level);
        }
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        self.leaves.as_plane(id).expect("only a Life-like rule's leaves are asked for")
    }

    #[inline(always)]
    fn quadrants(&self, id: Id, level: Level) -> [Id; 4] {
        self.nodes(level)[id].quadrants
    }

    /// Leaves a store that can only be read.
    pub fn free_indexes(&mut self) {
        if self.is_tight {
            self.keep_only_pattern();
        }
        self.leaves.free_index();
        self.nodes.iter_mut().for_each(Nodes::free_index);
        self.sizes = Sizes::default();
    }

    /// The node of `level` that has these quadrants.
    fn join(&mut self, quadrants: [Id; 4], level: Level) -> Id {
        self.nodes_mut(level).intern(&quadrants)
    }

    /// At least 1, and with those that only the past had.
    pub fn distinct_leaves(&self) -> usize {
        self.leaves.len()
    }

    pub fn bytes(&self) -> u64 {
        self.leaves.bytes() + self.sizes.bytes() + self.nodes.iter().map(Nodes::bytes).sum::<u64>()
    }

    /// Makes sure that `more` squares of `level` can be added within the memory limit.
    #[inline]
    fn make_room(&mut self, more: usize, level: Level, control: &Control) -> Result<(), Stop> {
        let has_room = if level == self.leaf_level {
            self.leaves.has_room(more)
        } else {
            self.nodes_mut(level).has_room(more)
        };
        if has_room {
            return Ok(());
        }
        let held = self.bytes();
        self.is_tight |= control.beside(held).ensure_memory(3 * held).is_err();
        if level == self.leaf_level {
            self.leaves.grow(more, held, control)
        } else {
            grow(self.nodes_mut(level), more, held, control)
        }
    }

    #[inline(always)]
    fn nodes(&self, level: Level) -> &Nodes {
        &self.nodes[usize::from(level - self.leaf_level - 1)]
    }

    #[inline(always)]
    fn nodes_mut(&mut self, level: Level) -> &mut Nodes {
        let levels = usize::from(level - self.leaf_level);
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

/// Makes room for `more` items in a table of a store that holds `held` bytes.
fn grow<T: Item>(
    table: &mut NodeTable<T>,
    more: usize,
    held: u64,
    control: &Control,
) -> Result<(), Stop> {
    let room = table.next_room(more);
    let growth = NodeTable::<T>::bytes_for(room).saturating_sub(table.bytes());
    let_engine_grow(held, growth, control)?;
    table.reserve(room, control)
}

impl Item for Node {
    type Key = [Id; 4];

    #[inline(always)]
    fn new(&quadrants: &[Id; 4]) -> Self {
        Self { quadrants, step_size: StepSize::NONE, result: EMPTY }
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
