//! Walking a quadtree, be it a pattern's or the hash engine's.

use std::mem;

use num_bigint::{BigInt, BigUint};

use crate::Bounds;
use crate::leaf::{LEAF_LEVEL, Leaf, Level};

/// The row of cells just below the root's centre.
pub const CENTRE_Y: i64 = 1;

/// The squares of one plane of cells. A square is `None` if it is empty.
pub trait Squares: Copy {
    type Square: Copy;
    /// Equal for two squares of a level only if their cells are.
    type Identity: Ord;

    fn root_square(self) -> (Option<Self::Square>, Level);
    fn quadrants_of(self, square: Self::Square, level: Level) -> [Option<Self::Square>; 4];
    fn leaf_of(&self, square: Self::Square) -> &Leaf;
    fn identity(square: &Self::Square) -> Self::Identity;
}

/// The smallest rectangle that holds every live cell, from one visit at most to each distinct square.
pub fn bounds(tree: impl Squares) -> Option<Bounds> {
    let (root, level) = tree.root_square();
    let (root, fronts) = ((root?, level), &mut Default::default());
    let left = gap(tree, root, [0, 2], |leaf| leaf.occupied_columns().trailing_zeros(), fronts);
    let right = gap(tree, root, [1, 3], |leaf| leaf.occupied_columns().leading_zeros(), fronts);
    let top = gap(tree, root, [0, 1], |leaf| leaf.occupied_rows().trailing_zeros(), fronts);
    let bottom = gap(tree, root, [2, 3], |leaf| leaf.occupied_rows().leading_zeros(), fronts);
    let (size, corner) = (BigUint::from(1u8) << level, BigInt::from(-1) << (level - 1));
    Some(Bounds {
        width: &size - &left - right,
        height: size - &top - bottom,
        x: &corner + BigInt::from(left),
        y: corner + CENTRE_Y + BigInt::from(top),
    })
}

/// The distance from the root's edge with the `near` quadrants to the nearest live cell.
/// `front` is the nearest row or column of squares that has any, level by level.
fn gap<T: Squares>(
    tree: T,
    (root, root_level): (T::Square, Level),
    near: [usize; 2],
    gap_in_leaf: impl Fn(&Leaf) -> u32,
    [front, next]: &mut [Vec<T::Square>; 2],
) -> BigUint {
    let mut gap = BigUint::ZERO;
    front.clear();
    front.push(root);
    for level in (LEAF_LEVEL..root_level).rev() {
        let half = |which: [usize; 2]| {
            let halves = move |&square| which.map(|at| tree.quadrants_of(square, level + 1)[at]);
            front.iter().flat_map(halves).flatten()
        };
        next.clear();
        next.extend(half(near));
        if next.is_empty() {
            gap.set_bit(level.into(), true);
            next.extend(half(near.map(|index| 3 - index)));
        }
        next.sort_unstable_by_key(T::identity);
        next.dedup_by_key(|square| T::identity(square));
        mem::swap(front, next);
    }
    gap + front.iter().map(|&square| gap_in_leaf(tree.leaf_of(square))).min().unwrap_or(0)
}
