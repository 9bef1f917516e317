//! The same square in every plane, for walks that need whole states.

use std::array;
use std::collections::BTreeMap;

use gridwright_base::{Control, Stop};
use gridwright_grid::set_bits;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Address, CENTRE_Y, Layers, Node, NodeRef};
use crate::leaf::{LEAF_LEVEL, LEAF_SIZE, Leaf, Level};
use crate::memory::make_room;
use crate::patch::Patches;
use crate::rule::MAX_PLANES;

/// The roots of all planes, at one level.
pub struct Roots {
    nodes: Vec<Node>,
    pub level: Level,
}

impl Roots {
    /// `N` is at least the number of planes.
    pub fn stack<const N: usize>(&self) -> Stack<'_, N> {
        Stack(array::from_fn(|plane| self.nodes.get(plane).map_or(NodeRef::EMPTY, Node::view)))
    }
}

#[derive(Clone, Copy)]
pub struct Stack<'a, const N: usize = MAX_PLANES>([NodeRef<'a>; N]);

impl<'a, const N: usize> Stack<'a, N> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|node| node.is_empty())
    }

    #[inline]
    pub fn quadrant(&self, index: usize) -> Self {
        Self(self.0.map(|node| if node.is_empty() { node } else { node.quadrants()[index] }))
    }

    #[inline]
    pub fn address(&self) -> [Address; N] {
        self.0.map(NodeRef::address)
    }

    /// What to remember the square by, if a walk may come here again.
    #[inline]
    pub fn shared_address(&self) -> Option<[Address; N]> {
        self.0.iter().any(|node| node.is_shared()).then(|| self.address())
    }

    /// The cells of a square at the leaves' level.
    #[inline]
    pub fn leaves(&self) -> [&'a Leaf; N] {
        self.0.map(NodeRef::leaf)
    }
}

/// The state of cell `(x, y)` in these planes of a leaf.
#[inline]
pub fn state_in(planes: &[&Leaf], x: usize, y: usize) -> u8 {
    planes.iter().rfold(0, |state, leaf| 2 * state + (leaf.rows[y] >> x & 1) as u8)
}

impl Layers {
    pub fn roots(&self) -> Roots {
        let level = self.occupied().level;
        Roots { nodes: self.planes().iter().map(|plane| plane.widened(level)).collect(), level }
    }

    /// How many cells are in each state but 0. Level by level, each distinct square is visited once,
    /// with the number of places that it is in.
    pub fn count_states(&self, control: &Control) -> Result<BTreeMap<u8, BigUint>, Stop> {
        if !self.has_higher_states() {
            return Ok((!self.is_empty()).then(|| (1, self.population())).into_iter().collect());
        }
        let roots = self.roots();
        let mut squares: Vec<(Stack, _)> = vec![(roots.stack(), BigUint::from(1u8))];
        for _ in LEAF_LEVEL..roots.level {
            let (mut below, mut known) = (Vec::<(Stack, BigUint)>::new(), FxHashMap::default());
            for (square, places) in &squares {
                make_room(&known, control)?;
                for quadrant in
                    (0..4).map(|index| square.quadrant(index)).filter(|it| !it.is_empty())
                {
                    let at = *known.entry(quadrant.address()).or_insert(below.len());
                    match below.get_mut(at) {
                        Some((_, count)) => *count += places,
                        None => below.push((quadrant, places.clone())),
                    }
                }
            }
            squares = below;
        }
        let mut counts = BTreeMap::<u8, BigUint>::new();
        for (square, places) in squares {
            control.checkpoint()?;
            let planes = &square.leaves()[..self.planes().len()];
            let everywhere = Leaf::from_fn(|_| u32::MAX);
            split_by_state(planes, &everywhere, 0, &mut |state, cells| {
                *counts.entry(state).or_default() += &places * cells;
            });
        }
        Ok(counts)
    }

    /// Visits each cell that is not 0 with its state, in reading order. All must be within reach.
    pub fn each_state<E>(
        &self,
        mut visit: impl FnMut(i64, i64, u8) -> Result<(), E>,
    ) -> Result<(), E> {
        let roots = self.roots();
        self.occupied().patch_rows(|patches| {
            let leaves =
                Vec::from_iter(patches.iter().map(|patch| roots.leaves_at(patch.x, patch.y)));
            for (row, y) in (0..patches[0].rows.len()).zip(patches[0].y..) {
                let row_of_leaf = (y - CENTRE_Y).rem_euclid(LEAF_SIZE as i64) as usize;
                for (patch, leaves) in patches.iter().zip(&leaves) {
                    for x in set_bits(patch.rows[row]) {
                        visit(
                            patch.x + x as i64,
                            y,
                            state_in(&leaves[..roots.nodes.len()], x, row_of_leaf),
                        )?;
                    }
                }
            }
            Ok(())
        })
    }
}

impl Roots {
    fn leaves_at(&self, x: i64, y: i64) -> [&Leaf; MAX_PLANES] {
        let quadrant = |level: Level| {
            // The sign bit is set in the west and north.
            let [x, y] =
                [x, y - CENTRE_Y].map(|at| (at >> (level - 1) & 1 == 1) != (level == self.level));
            2 * usize::from(y) + usize::from(x)
        };
        let levels = (LEAF_LEVEL + 1..=self.level).rev();
        levels.fold(self.stack(), |square: Stack, level| square.quadrant(quadrant(level))).leaves()
    }
}

/// Counts `cells` by their states, whose bits above those of `planes` are `high`.
fn split_by_state(planes: &[&Leaf], cells: &Leaf, high: u8, count: &mut impl FnMut(u8, u32)) {
    match planes.split_last() {
        _ if cells.is_empty() => {}
        None if high == 0 => {}
        None => count(high, cells.population()),
        Some((plane, lower)) => {
            for (bit, flip) in [(0, u32::MAX), (1, 0)] {
                let cells = Leaf::from_fn(|row| cells.rows[row] & (plane.rows[row] ^ flip));
                split_by_state(lower, &cells, 2 * high + bit, count);
            }
        }
    }
}
