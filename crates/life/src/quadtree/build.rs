//! From patches to a quadtree.

use std::convert::identity;

use gridwright_base::{Control, Stop};
use rustc_hash::FxHashMap;

use super::factory::Factory;
use super::{CENTRE_Y, Node, Quadtree};
use crate::leaf::{LEAF_LEVEL, LEAF_SIZE, Leaf, Level};
use crate::memory::{make_room, prefetch};
use crate::patch::Patch;

/// A leaf's column and row.
type Key = (i64, i64);

/// Takes patches in any order.
#[derive(Default)]
pub struct QuadtreeBuilder {
    leaves: FxHashMap<Key, Box<Leaf>>,
}

impl QuadtreeBuilder {
    /// What `leaves` take before the tree is made.
    pub fn bytes_for(leaves: u64) -> u64 {
        leaves.saturating_mul(Node::BYTES)
    }

    /// Brings the live cells of `patch` to life.
    #[inline]
    pub fn paint(&mut self, patch: Patch, control: &Control) -> Result<(), Stop> {
        Patch { y: patch.y - CENTRE_Y, ..patch }.cut::<LEAF_SIZE, _>(|key, part| {
            self.edit(key, control, |leaf| part.paint(&mut leaf.rows, |row| row as u32))
        })
    }

    /// The same for `words` that lie side by side, as files give them.
    #[inline(always)]
    pub fn paint_row(
        &mut self,
        x: i64,
        y: i64,
        words: &[u64],
        control: &Control,
    ) -> Result<(), Stop> {
        let (size, y) = (LEAF_SIZE as i64, y - CENTRE_Y);
        let (column, row, y) =
            (x.div_euclid(size), y.div_euclid(size), y.rem_euclid(size) as usize);
        let mut pending = 0;
        for index in 0..=2 * words.len() {
            let half =
                words.get(index / 2).map_or(0, |word| (word >> (index % 2 * LEAF_SIZE)) as u32);
            pending = pending >> LEAF_SIZE | u64::from(half) << x.rem_euclid(size);
            if pending as u32 != 0 {
                self.edit((column + index as i64, row), control, |leaf| {
                    leaf.rows[y] |= pending as u32
                })?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn edit(
        &mut self,
        key: Key,
        control: &Control,
        edit: impl FnOnce(&mut Leaf),
    ) -> Result<(), Stop> {
        match self.leaves.get_mut(&key) {
            Some(leaf) => edit(leaf),
            None => edit(self.add(key, control)?),
        }
        Ok(())
    }

    #[inline(never)]
    fn add(&mut self, key: Key, control: &Control) -> Result<&mut Box<Leaf>, Stop> {
        const BETWEEN_CHECKS: usize = 256;
        if self.leaves.len() % BETWEEN_CHECKS == BETWEEN_CHECKS - 1 {
            control.ensure_memory_beside(Self::bytes_for(self.leaves.len() as u64), 0)?;
        }
        make_room(&self.leaves, control)?;
        Ok(self.leaves.entry(key).or_default())
    }

    pub fn finish(self, control: &Control) -> Result<Quadtree, Stop> {
        if self.leaves.is_empty() {
            return Ok(Quadtree::default());
        }
        let spread = |at: i64| (at ^ at >> 63) as u64;
        let farthest = self.leaves.keys().fold(0, |all, &(x, y)| all | spread(x) | spread(y));
        let depth = u64::BITS - farthest.leading_zeros() + 1;
        let from_corner = |at: i64| (at + (1 << (depth - 1))) as u64;

        control.ensure_memory((self.leaves.len() * size_of::<Placed>()) as u64)?;
        let place = |((x, y), leaf)| Placed { at: [x, y].map(from_corner), leaf: Some(leaf) };
        let mut leaves = Vec::from_iter(self.leaves.into_iter().map(place));
        let root = assemble(&mut Factory::new(control), &mut leaves, depth)?;
        Ok(Quadtree::new(root, LEAF_LEVEL + depth as Level))
    }
}

/// A leaf, with its column and row from the root's corner.
struct Placed {
    at: [u64; 2],
    leaf: Option<Box<Leaf>>,
}

/// The square that holds `leaves`, which lie `depth` levels below it. Its nodes are made in the
/// order of a walk, and so lie in memory in that order.
fn assemble(factory: &mut Factory, leaves: &mut [Placed], depth: u32) -> Result<Node, Stop> {
    match leaves {
        [] => return Ok(Node::Empty),
        [Placed { at: [x, y], leaf }] => {
            let leaf = leaf.take().expect("each is met once");
            let node = factory.occupied_leaf(leaf, identity)?;
            let quadrants = (0..depth).map(|bit| (2 * (*y >> bit & 1) + (*x >> bit & 1)) as usize);
            return Ok(quadrants.fold(node, Node::within));
        }
        _ if leaves.len() > 8 => {}
        // They were allocated in the order of the file.
        _ => leaves.iter().flat_map(|it| &it.leaf).for_each(|leaf| prefetch(&leaf.rows)),
    }
    let [[nw, ne], [sw, se]] = halves(leaves, 1, depth - 1).map(|half| halves(half, 0, depth - 1));
    let quadrants = [nw, ne, sw, se];
    factory.build(|factory, index| assemble(factory, quadrants[index], depth - 1))
}

/// Parts the leaves by one bit of their column or row.
fn halves(leaves: &mut [Placed], axis: usize, bit: u32) -> [&mut [Placed]; 2] {
    let mut low = 0;
    for index in 0..leaves.len() {
        let is_low = leaves[index].at[axis] >> bit & 1 == 0;
        leaves.swap(low, index);
        low += usize::from(is_low);
    }
    leaves.split_at_mut(low).into()
}
