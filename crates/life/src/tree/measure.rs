//! Counts and edges of a tree, each from one visit to its distinct nodes.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::{CENTRE_Y, EMPTY, Id, LEAF_LEVEL, Leaf, Level, Tree};
use crate::Bounds;

/// Up to this level, a count of cells fits a `u64`.
const SMALL: Level = 31;

/// Sums a weight over the leaves of any node, and remembers each node's sum.
pub struct Totals<'a> {
    tree: &'a Tree,
    weigh: fn(&Leaf) -> u32,
    small: FxHashMap<(Id, Level), u64>,
    large: FxHashMap<(Id, Level), BigUint>,
}

impl Totals<'_> {
    pub fn of(&mut self, id: Id, level: Level) -> BigUint {
        if level <= SMALL || id == EMPTY {
            return self.of_small(id, level).into();
        }
        if !self.large.contains_key(&(id, level)) {
            let sum = self.tree.quadrants(id, level).iter().map(|&id| self.of(id, level - 1)).sum();
            self.large.insert((id, level), sum);
        }
        self.large[&(id, level)].clone()
    }

    /// The sum to about fifteen digits.
    pub fn roughly(&mut self, id: Id, level: Level) -> f64 {
        match level {
            ..=SMALL => self.of_small(id, level) as f64,
            _ => self.of(id, level).to_f64().unwrap_or(f64::INFINITY),
        }
    }

    fn of_small(&mut self, id: Id, level: Level) -> u64 {
        if id == EMPTY {
            return 0;
        } else if level == LEAF_LEVEL {
            return (self.weigh)(self.tree.leaf(id)).into();
        } else if let Some(&sum) = self.small.get(&(id, level)) {
            return sum;
        }
        let sum =
            self.tree.quadrants(id, level).iter().map(|&id| self.of_small(id, level - 1)).sum();
        self.small.insert((id, level), sum);
        sum
    }
}

impl Tree {
    pub fn populations(&self) -> Totals<'_> {
        self.totals(|leaf| {
            bytemuck::cast::<_, [u64; 16]>(*leaf).iter().map(|rows| rows.count_ones()).sum()
        })
    }

    pub fn population(&self) -> BigUint {
        self.populations().of(self.root, self.level)
    }

    /// How many leaves with live cells the pattern has once it is spelled out.
    pub fn expanded_leaves(&self) -> BigUint {
        self.totals(|_| 1).of(self.root, self.level)
    }

    fn totals(&self, weigh: fn(&Leaf) -> u32) -> Totals<'_> {
        Totals { tree: self, weigh, small: FxHashMap::default(), large: FxHashMap::default() }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        if self.root == EMPTY {
            return None;
        }
        let columns = |leaf: &Leaf| leaf.iter().fold(0, |columns, row| columns | row);
        let rows = |leaf: &Leaf| leaf.iter().rfold(0, |rows, &row| 2 * rows + u32::from(row != 0));
        let left = self.gap([0, 2], |leaf| columns(leaf).trailing_zeros());
        let right = self.gap([1, 3], |leaf| columns(leaf).leading_zeros());
        let top = self.gap([0, 1], |leaf| rows(leaf).trailing_zeros());
        let bottom = self.gap([2, 3], |leaf| rows(leaf).leading_zeros());
        let side = BigUint::from(1u8) << self.level;
        let half = BigInt::from(&side >> 1);
        Some(Bounds {
            width: &side - &left - right,
            height: side - &top - bottom,
            x: BigInt::from(left) - &half,
            y: BigInt::from(top) - half + CENTRE_Y,
        })
    }

    /// The distance from the root's edge with the `near` quadrants to the nearest live cell.
    fn gap(&self, near: [usize; 2], gap_in_leaf: impl Fn(&Leaf) -> u32) -> BigUint {
        let (mut gap, mut front) = (BigUint::ZERO, vec![self.root]);
        for level in (LEAF_LEVEL..self.level).rev() {
            let half = |which: [usize; 2]| -> Vec<Id> {
                let halves =
                    front.iter().flat_map(|&id| which.map(|i| self.quadrants(id, level + 1)[i]));
                halves.filter(|&id| id != EMPTY).collect()
            };
            let nearer = half(near);
            gap.set_bit(level.into(), nearer.is_empty());
            front = if nearer.is_empty() { half(near.map(|i| 3 - i)) } else { nearer };
            front.sort_unstable();
            front.dedup();
        }
        gap + front.iter().map(|&id| gap_in_leaf(self.leaf(id))).min().unwrap_or(0)
    }
}
