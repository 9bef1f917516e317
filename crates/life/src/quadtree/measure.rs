//! Counts and edges of a quadtree, from one visit at most to each distinct square.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Address, NodeRef, Quadtree};
use crate::Bounds;
use crate::leaf::{LEAF_LEVEL, Leaf, Level};
use crate::squares::{self, Squares};

/// Counts the cells of squares, also of those with more than the 2^64 that a node can say.
#[derive(Default)]
pub struct Populations(FxHashMap<Address, BigUint>);

impl Populations {
    pub fn of(&mut self, node: NodeRef) -> BigUint {
        if node.size().population < u64::MAX {
            return node.size().population.into();
        } else if let Some(known) = self.0.get(&node.address()) {
            return known.clone();
        }
        let sum: BigUint = node.quadrants().map(|node| self.of(node)).into_iter().sum();
        self.0.insert(node.address(), sum.clone());
        sum
    }
}

impl Quadtree {
    pub fn population(&self) -> BigUint {
        Populations::default().of(self.root.view())
    }

    /// How many squares the tree has, with each that is shared counted once.
    pub fn distinct_nodes(&self) -> u64 {
        fn count(node: NodeRef, level: Level, seen: &mut FxHashSet<Address>) -> u64 {
            if node.is_empty() || node.is_shared() && !seen.insert(node.address()) {
                0
            } else if level == LEAF_LEVEL {
                1
            } else if let Some((steps, [end, _])) = NodeRef::common_steps(node, node) {
                count(end, level - steps.count(), seen)
            } else {
                1 + node.quadrants().iter().map(|&node| count(node, level - 1, seen)).sum::<u64>()
            }
        }
        count(self.root.view(), self.level, &mut FxHashSet::default())
    }

    pub fn bounds(&self) -> Option<Bounds> {
        squares::bounds(self)
    }
}

impl<'a> Squares for &'a Quadtree {
    type Square = NodeRef<'a>;
    type Identity = Address;

    fn root_square(self) -> (Option<NodeRef<'a>>, Level) {
        ((!self.is_empty()).then_some(self.root.view()), self.level)
    }

    #[inline(always)]
    fn quadrants_of(self, square: NodeRef<'a>, _: Level) -> [Option<NodeRef<'a>>; 4] {
        square.quadrants().map(|node| (!node.is_empty()).then_some(node))
    }

    fn leaf_of(&self, square: NodeRef<'a>) -> &Leaf {
        square.leaf()
    }

    fn identity(square: &NodeRef<'a>) -> Address {
        square.address()
    }
}
