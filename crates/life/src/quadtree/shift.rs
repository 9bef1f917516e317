//! Moving a quadtree by any distance.
//!
//! A square of the result lies across four of the original, always at the same offset. Its
//! quadrants each lie across four of their sixteen, which one bit of the offset picks.
//!
//! ```text
//! +---+---+
//! |  .|.. |
//! +--:+-:-+
//! |  :|.: |
//! +---+---+
//! ```

use gridwright_base::{Control, Stop};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::factory::Factory;
use super::lookup::offset_in_leaf;
use super::{Address, Node, NodeRef, Quadtree};
use crate::leaf::{LEAF_LEVEL, Leaf, Level};
use crate::memory::Memo;

/// Squares with no more leaves than this are quicker to work out again than to remember.
const FEW_LEAVES: u64 = 8;

impl Quadtree {
    pub fn shifted(&self, dx: &BigInt, dy: &BigInt, control: &Control) -> Result<Self, Stop> {
        if self.is_empty() || dx.is_zero() && dy.is_zero() {
            return Ok(self.clone());
        }
        let level = self.level.max(dx.bits().max(dy.bits()) as Level + 1) + 1;
        let (root, mut four) = (self.widened(level), [NodeRef::EMPTY; 4]);
        four[2 * usize::from(dy.is_positive()) + usize::from(dx.is_positive())] = root.view();
        let offset = [-dx, -dy];
        let [x, y] = offset.each_ref().map(offset_in_leaf);
        let mut windows = Windows {
            aligned_up_to: offset.each_ref().map(|at| at.trailing_zeros().unwrap_or(u64::MAX)),
            halves: (0..level.into())
                .map(|bit| offset.each_ref().map(|at| at.bit(bit).into()))
                .collect(),
            of_leaves: |leaves: [&Leaf; 4]| Leaf::window(leaves, x, y as usize),
            known: Memo::default(),
        };
        Ok(Self::new(windows.over(four, level, &mut Factory::new(control))?, level))
    }

    /// The tree in which each leaf is `of_leaves` of this one's leaf there, and those to its east,
    /// south and south-east. Empty space must stay empty.
    pub(super) fn map_neighbourhoods(
        &self,
        of_leaves: impl Fn([&Leaf; 4]) -> Leaf,
        control: &Control,
    ) -> Result<Self, Stop> {
        let level = self.level + 1;
        let (halves, known) = (vec![[0; 2]; level.into()], Memo::default());
        let (root, mut four) = (self.widened(level), [NodeRef::EMPTY; 4]);
        four[0] = root.view();
        let mut windows = Windows { halves, aligned_up_to: [0; 2], of_leaves, known };
        Ok(Self::new(windows.over(four, level, &mut Factory::new(control))?, level))
    }
}

/// Makes a tree in which each square comes from four that meet in another.
struct Windows<F> {
    /// For each level, that bit of the offset of a square's corner from the first of its four.
    halves: Vec<[usize; 2]>,
    /// For each axis, the highest level at which a square needs only the first two of its four.
    aligned_up_to: [u64; 2],
    of_leaves: F,
    known: Memo<[Address; 4], Node>,
}

impl<F: Fn([&Leaf; 4]) -> Leaf> Windows<F> {
    fn over(
        &mut self,
        mut four: [NodeRef; 4],
        level: Level,
        factory: &mut Factory,
    ) -> Result<Node, Stop> {
        match self.aligned_up_to.map(|highest| u64::from(level) <= highest) {
            [true, true] => return Ok(four[0].to_node()),
            [true, false] => (four[1], four[3]) = (NodeRef::EMPTY, NodeRef::EMPTY),
            [false, true] => (four[2], four[3]) = (NodeRef::EMPTY, NodeRef::EMPTY),
            [false, false] => {}
        }
        if level == LEAF_LEVEL {
            let [nw, ne, sw, se] = four;
            return factory.leaf(&(self.of_leaves)([nw.leaf(), ne.leaf(), sw.leaf(), se.leaf()]));
        }
        let is_large = four.iter().any(|node| node.size().leaves > FEW_LEAVES);
        let key = is_large
            .then(|| [four[0].address(), four[1].address(), four[2].address(), four[3].address()]);
        if let Some(known) = self.known.get(key) {
            return Ok(known.clone());
        }

        let [[a, b, e, f], [c, d, g, h], [i, j, m, n], [k, l, o, p]] =
            [four[0].quadrants(), four[1].quadrants(), four[2].quadrants(), four[3].quadrants()];
        let grid = [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p]];
        let [left, top] = self.halves[usize::from(level - 1)];
        let node = factory.build(
            #[inline(always)]
            |factory, index| {
                let (x, y) = (left + index % 2, top + index / 2);
                let four = [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]];
                if four.iter().all(|node| node.is_empty()) {
                    return Ok(Node::Empty);
                }
                self.over(four, level - 1, factory)
            },
        )?;
        self.known.keep(key, node, factory.control)
    }
}
