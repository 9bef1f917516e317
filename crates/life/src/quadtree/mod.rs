//! A pattern's cells as a value: a quadtree that never changes.
//!
//! Squares are shared by reference, within a tree and between trees. So a clone costs nothing, an
//! edit makes only the squares above it, and a walk that remembers where it has been takes time
//! for the distinct squares, however many cells they stand for.
//!
//! A square of level `k` has the side `2^k`. The root is the smallest that holds every cell with
//! its centre at the top left corner of cell (0, 1), as in a macrocell file.

mod build;
mod combine;
mod components;
mod crop;
mod factory;
mod layers;
mod lookup;
mod measure;
mod node;
mod search;
mod sharing;
mod shift;
mod stack;
mod transform;
mod walk;

use std::array;
use std::hash::{Hash, Hasher};

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use crate::leaf::{LEAF_LEVEL, Level};
pub use crate::squares::CENTRE_Y;
pub use build::QuadtreeBuilder;
pub use combine::SetOperation;
pub use components::MAX_DISTANCE;
pub use layers::Layers;
pub use measure::Populations;
pub use node::{Address, Node, NodeRef, Size};
pub use stack::{Stack, state_in};

const MIN_ROOT_LEVEL: Level = LEAF_LEVEL + 1;

#[derive(Clone)]
pub struct Quadtree {
    root: Node,
    level: Level,
}

impl Default for Quadtree {
    fn default() -> Self {
        Self { root: Node::Empty, level: MIN_ROOT_LEVEL }
    }
}

impl Quadtree {
    /// Makes a square above the leaves' level the whole pattern, centred.
    pub fn new(root: Node, level: Level) -> Self {
        if root.is_empty() {
            return Self::default();
        }
        let (mut quadrants, mut least) = (root.view().quadrants(), level);
        while least > MIN_ROOT_LEVEL {
            let inner: [_; 4] = array::from_fn(|index| quadrants[index].quadrants());
            if !(0..4).all(|i| (0..4).all(|j| j == 3 - i || inner[i][j].is_empty())) {
                break;
            }
            (quadrants, least) = (array::from_fn(|index| inner[index][3 - index]), least - 1);
        }
        if least == level {
            return Self { root, level };
        }
        Self { root: Node::join(quadrants.map(NodeRef::to_node)), level: least }
    }

    /// The root with empty space all round, as a square of a `level` that is no lower.
    fn widened(&self, level: Level) -> Node {
        if level == self.level {
            return self.root.clone();
        }
        let quadrants = self.root.view().quadrants();
        Node::join(array::from_fn(|index| {
            (self.level..level).fold(quadrants[index].to_node(), |node, _| node.within(3 - index))
        }))
    }

    /// The root's top left cell.
    pub fn corner(&self) -> (BigInt, BigInt) {
        let x = BigInt::from(-1) << (self.level - 1);
        (x.clone(), x + CENTRE_Y)
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    pub fn size(&self) -> Size {
        self.root.view().size()
    }
}

/// Exact: hashes only tell squares apart early.
impl PartialEq for Quadtree {
    fn eq(&self, other: &Self) -> bool {
        fn equal(a: NodeRef, b: NodeRef, level: Level, seen: &mut FxHashSet<[Address; 2]>) -> bool {
            if a.address() == b.address() || a.hash() != b.hash() {
                return a.address() == b.address();
            } else if let Some((steps, [a, b])) = NodeRef::common_steps(a, b) {
                return equal(a, b, level - steps.count(), seen);
            } else if level == LEAF_LEVEL {
                return a.leaf() == b.leaf();
            }
            // A pair that was met before and differed has ended the walk.
            (a.is_shared() || b.is_shared()) && !seen.insert([a.address(), b.address()])
                || a.quadrants()
                    .into_iter()
                    .zip(b.quadrants())
                    .all(|(a, b)| equal(a, b, level - 1, seen))
        }
        self.level == other.level
            && equal(self.root.view(), other.root.view(), self.level, &mut FxHashSet::default())
    }
}

impl Eq for Quadtree {}

impl Hash for Quadtree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.root.view().hash(), self.level).hash(state);
    }
}
