//! From patches to a tree, bottom up.

use std::array;
use std::convert::Infallible;

use gridwright_base::{Control, Stop};
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use super::{CENTRE_Y, EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Level, Tree};
use crate::patch::Patch;

/// Builds a tree from patches that come in order of their top rows.
pub struct TreeBuilder {
    tree: Tree,
    /// Where the patches' origin is: in whole leaves, and then in cells.
    far: (BigInt, BigInt),
    near: (i64, i64),
    /// By column and row, the leaves that later patches can still reach, and the others.
    open: FxHashMap<(i64, i64), [u64; LEAF_SIDE]>,
    closed: Vec<((i64, i64), Id)>,
    first_open_row: i64,
}

impl TreeBuilder {
    /// Every patch will be moved by `(x, y)`.
    pub fn new((x, y): (&BigInt, &BigInt)) -> Self {
        let split = |at: BigInt| {
            let cells = (&at & BigInt::from(LEAF_SIDE - 1)).to_i64().unwrap_or_default();
            (at >> LEAF_LEVEL, cells)
        };
        let ((far_x, x), (far_y, y)) = (split(x.clone()), split(y - CENTRE_Y));
        let (tree, open, closed) = Default::default();
        Self { tree, far: (far_x, far_y), near: (x, y), open, closed, first_open_row: i64::MIN }
    }

    pub fn paint(&mut self, patch: Patch, control: &Control) -> Result<(), Stop> {
        let patch = Patch { x: patch.x + self.near.0, y: patch.y + self.near.1, ..patch };
        if patch.y >> LEAF_LEVEL > self.first_open_row {
            self.close_above(patch.y >> LEAF_LEVEL, control)?;
        }
        let Ok(()) = patch.cut::<LEAF_SIDE, Infallible>(|key, part| {
            part.paint(self.open.entry(key).or_default());
            Ok(())
        });
        Ok(())
    }

    fn close_above(&mut self, row: i64, control: &Control) -> Result<(), Stop> {
        self.tree.make_room(self.open.len(), LEAF_LEVEL, control)?;
        for (key, rows) in self.open.extract_if(|key, _| key.1 < row) {
            self.closed.push((key, self.tree.add_leaf(&rows.map(|row| row as u32))));
        }
        self.first_open_row = row;
        Ok(())
    }

    pub fn finish(mut self, control: &Control) -> Result<Tree, Stop> {
        self.close_above(i64::MAX, control)?;
        let Self { mut tree, mut far, closed: mut squares, .. } = self;
        let mut level: Level = LEAF_LEVEL;
        // Join squares in fours until all of them touch the centre.
        loop {
            let settled = |at: &BigInt| at.is_zero() || (-at).is_one();
            let shift = |at: &BigInt| if settled(at) { at.to_i64() } else { None };
            let central = |(x, y): (i64, i64)| {
                let (x, y) = (x + shift(&far.0)? + 1, y + shift(&far.1)? + 1);
                ((0..2).contains(&x) && (0..2).contains(&y)).then_some(2 * y + x)
            };
            if squares.iter().all(|&(key, _)| central(key).is_some()) {
                let at = |quadrant| squares.iter().find(|s| central(s.0) == Some(quadrant as i64));
                let root = tree.join(array::from_fn(|i| at(i).map_or(EMPTY, |s| s.1)), level + 1);
                tree.set_root(root, level + 1);
                return Ok(tree);
            }
            let odd = (i64::from(far.0.bit(0)), i64::from(far.1.bit(0)));
            let mut parents: FxHashMap<(i64, i64), [Id; 4]> = FxHashMap::default();
            for ((x, y), id) in squares.drain(..) {
                let (x, y) = (x + odd.0, y + odd.1);
                parents.entry((x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = id;
            }
            (far, level) = ((far.0 >> 1, far.1 >> 1), level + 1);
            tree.make_room(parents.len(), level, control)?;
            squares.extend(parents.into_iter().map(|(key, four)| (key, tree.join(four, level))));
        }
    }
}
