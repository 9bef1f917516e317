//! Counts and edges of a quadtree, from one visit at most to each distinct square.

use num_bigint::{BigInt, BigUint};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Address, NodeRef, Quadtree};
use crate::Bounds;
use crate::leaf::{LEAF_LEVEL, Leaf, Level};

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
        if self.is_empty() {
            return None;
        }
        let fronts = &mut Default::default();
        let left = self.gap([0, 2], |leaf| leaf.occupied_columns().trailing_zeros(), fronts);
        let right = self.gap([1, 3], |leaf| leaf.occupied_columns().leading_zeros(), fronts);
        let top = self.gap([0, 1], |leaf| leaf.occupied_rows().trailing_zeros(), fronts);
        let bottom = self.gap([2, 3], |leaf| leaf.occupied_rows().leading_zeros(), fronts);
        let (size, (x, y)) = (BigUint::from(1u8) << self.level, self.corner());
        Some(Bounds {
            width: &size - &left - right,
            height: size - &top - bottom,
            x: x + BigInt::from(left),
            y: y + BigInt::from(top),
        })
    }

    /// The distance from the root's edge with the `near` quadrants to the nearest live cell.
    /// `front` is the nearest row or column of squares that has any, level by level.
    fn gap<'a>(
        &'a self,
        near: [usize; 2],
        gap_in_leaf: impl Fn(&Leaf) -> u32,
        [front, next]: &mut [Vec<NodeRef<'a>>; 2],
    ) -> BigUint {
        let mut gap = BigUint::ZERO;
        front.clear();
        front.push(self.root.view());
        for level in (LEAF_LEVEL..self.level).rev() {
            let half = |which: [usize; 2]| {
                let halves = front.iter().flat_map(move |node| which.map(|i| node.quadrants()[i]));
                halves.filter(|node| !node.is_empty())
            };
            next.clear();
            next.extend(half(near));
            if next.is_empty() {
                gap.set_bit(level.into(), true);
                next.extend(half(near.map(|index| 3 - index)));
            }
            next.sort_unstable_by_key(|node| node.address());
            next.dedup_by_key(|node| node.address());
            std::mem::swap(front, next);
        }
        gap + front.iter().map(|node| gap_in_leaf(node.leaf())).min().unwrap_or(0)
    }
}
