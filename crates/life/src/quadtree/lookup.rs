//! Single cells and leaves, at any distance from the origin.

use gridwright_base::Stop;
use num_bigint::BigInt;

use super::{CENTRE_Y, MIN_ROOT_LEVEL, Node, NodeRef, Quadtree};
use crate::leaf::{LEAF_LEVEL, LEAF_SIZE, Leaf, Level};

/// A cell's column and row from the root's centre. In two's complement, their bits are its path.
struct Coordinates([BigInt; 2]);

impl Coordinates {
    fn new(x: &BigInt, y: &BigInt) -> Self {
        Self([x.clone(), y - CENTRE_Y])
    }

    /// The level of the smallest root that holds it.
    fn level(&self) -> u64 {
        let bits = |at: &BigInt| if *at < BigInt::ZERO { (!at).bits() } else { at.bits() };
        (bits(&self.0[0]).max(bits(&self.0[1])) + 1).max(MIN_ROOT_LEVEL.into())
    }

    /// Its quadrant in a square of `level`, under a root of level `top`.
    fn quadrant(&self, level: Level, top: Level) -> usize {
        // The sign bit is set in the west and north.
        let [x, y] = self.0.each_ref().map(|at| at.bit(u64::from(level) - 1) != (level == top));
        2 * usize::from(y) + usize::from(x)
    }

    fn in_leaf(&self) -> [u32; 2] {
        self.0.each_ref().map(offset_in_leaf)
    }
}

/// The remainder by a leaf's side.
pub(super) fn offset_in_leaf(at: &BigInt) -> u32 {
    let low = at.iter_u32_digits().next().unwrap_or(0);
    (if *at < BigInt::ZERO { low.wrapping_neg() } else { low }) % LEAF_SIZE as u32
}

impl Quadtree {
    /// The tree in which one cell lives.
    pub fn of_cell(x: &BigInt, y: &BigInt) -> Self {
        let place = Coordinates::new(x, y);
        let (top, [column, row]) = (place.level() as Level, place.in_leaf());
        let leaf = Node::leaf(&Leaf::from_fn(|at| u32::from(at == row as usize) << column));
        let root = (LEAF_LEVEL + 1..=top)
            .fold(leaf, |node, level| node.within(place.quadrant(level, top)));
        Self { root, level: top }
    }

    pub fn lives(&self, x: &BigInt, y: &BigInt) -> bool {
        let place = Coordinates::new(x, y);
        let [column, row] = place.in_leaf();
        self.leaf_at(&place).rows[row as usize] >> column & 1 == 1
    }

    /// The square of a leaf's size whose top left cell is `(x, y)`.
    pub fn window(&self, x: &BigInt, y: &BigInt) -> Leaf {
        let [column, row] = Coordinates::new(x, y).in_leaf();
        let four = [0, 1, 2, 3].map(|index| {
            self.leaf_at(&Coordinates::new(
                &(x + index % 2 * LEAF_SIZE),
                &(y + index / 2 * LEAF_SIZE),
            ))
        });
        Leaf::window(four, column, row as usize)
    }

    fn leaf_at(&self, place: &Coordinates) -> &Leaf {
        if place.level() > self.level.into() {
            return &Leaf::EMPTY;
        }
        let levels = (LEAF_LEVEL + 1..=self.level).rev();
        levels
            .fold(self.root.view(), |node, level| {
                node.quadrants()[place.quadrant(level, self.level)]
            })
            .leaf()
    }

    /// Visits every leaf that has live cells, with its top left cell.
    pub fn each_leaf<'a>(
        &'a self,
        mut visit: impl FnMut(BigInt, BigInt, &'a Leaf) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (x, y) = self.corner();
        each_leaf(self.root.view(), self.level, x, y, &mut visit)
    }
}

fn each_leaf<'a>(
    node: NodeRef<'a>,
    level: Level,
    x: BigInt,
    y: BigInt,
    visit: &mut impl FnMut(BigInt, BigInt, &'a Leaf) -> Result<(), Stop>,
) -> Result<(), Stop> {
    if level == LEAF_LEVEL {
        return visit(x, y, node.leaf());
    }
    let half = BigInt::from(1) << (level - 1);
    let step = |at: &BigInt, is_far: bool| if is_far { at + &half } else { at.clone() };
    let quadrants = node.quadrants().into_iter().enumerate();
    quadrants.filter(|(_, node)| !node.is_empty()).try_for_each(|(index, node)| {
        each_leaf(node, level - 1, step(&x, index % 2 == 1), step(&y, index / 2 == 1), visit)
    })
}
