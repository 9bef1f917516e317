//! The hash engine: the plane as a quadtree in which equal squares are one node.
//!
//! A node of level `k` is a square of side `2^k`. Its middle half, up to `2^(k-2)` generations
//! later, depends on nothing outside it, so each node remembers that answer. A pattern that
//! repeats itself in space or time is then worked out once, however far it runs.
//!
//! The [`leaves`] depend on the rule; for two states they are 32×32 cells (128 bytes).
//! Threads share the work of a [`batch`], and [`streams`] of ships fly outside the tree.
//!
//! A node takes 24 bytes. Quadrants go north-west, north-east, south-west, south-east. The root is
//! centred as a pattern's quadtree is.

mod access;
mod batch;
mod byte_leaf;
mod collect;
mod convert;
mod growth;
mod job;
mod leaf_cells;
mod leaves;
mod measure;
mod node;
mod plane_leaf;
mod step;
mod step_size;
mod streams;
mod table;

use std::array;

use crate::Rule;
use crate::leaf::{LEAF_LEVEL, Leaf, Level};
use crate::rule::CellKind;
use crate::work::Work;
pub use job::Effort;
use leaves::Leaves;
use measure::Sizes;
use node::Nodes;
pub use step::{Outcome, Stepper};
pub use step_size::StepSize;
pub use streams::Streams;
use table::EMPTY;
pub use table::Id;

/// The lowest level whose grandchildren are squares of a quadtree.
const MIN_ROOT_LEVEL: Level = LEAF_LEVEL + 2;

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
    /// The whole pattern as it was, while the root is only a part of it.
    fallback: Option<(Id, Level)>,
    sizes: Sizes,
    /// Outside the recursion, and not yet reported.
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
            fallback: None,
            sizes: Sizes::default(),
            work: Work::default(),
            is_tight: false,
        }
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
        self.nodes(level)[id].quadrants()
    }

    /// Whether its leaves are a quadtree's, so that it can be walked as one.
    pub fn has_plain_leaves(&self) -> bool {
        self.leaves.as_plane(EMPTY).is_some()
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
