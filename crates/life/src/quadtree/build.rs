//! From patches to a quadtree.

use gridwright_base::{Control, Stop};
use rustc_hash::FxHashMap;

use super::factory::Factory;
use super::{CENTRE_Y, Node, Quadtree};
use crate::leaf::{LEAF_LEVEL, LEAF_SIZE, Leaf, Level};
use crate::memory::make_room;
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
            let leaf = match self.leaves.get_mut(&key) {
                Some(leaf) => leaf,
                None => self.add(key, control)?,
            };
            part.paint(&mut leaf.rows, |row| row as u32);
            Ok(())
        })
    }

    fn add(&mut self, key: Key, control: &Control) -> Result<&mut Box<Leaf>, Stop> {
        const BETWEEN_CHECKS: usize = 256;
        if self.leaves.len() % BETWEEN_CHECKS == BETWEEN_CHECKS - 1 {
            control.beside(Self::bytes_for(self.leaves.len() as u64)).ensure_memory(0)?;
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

        let mut factory = Factory::new(control);
        control.ensure_memory((self.leaves.len() * size_of::<Placed>()) as u64)?;
        let mut leaves = Vec::with_capacity(self.leaves.len());
        for ((x, y), leaf) in self.leaves {
            leaves.push(Placed { at: [x, y].map(from_corner), node: factory.leaf(&leaf)? });
        }
        let root = assemble(&mut factory, &mut leaves, depth)?;
        Ok(Quadtree::new(root, LEAF_LEVEL + depth as Level))
    }
}

/// A leaf, with its column and row from the root's corner.
struct Placed {
    at: [u64; 2],
    node: Node,
}

/// The square that holds `leaves`, which lie `depth` levels below it.
fn assemble(factory: &mut Factory, leaves: &mut [Placed], depth: u32) -> Result<Node, Stop> {
    match leaves {
        [] => return Ok(Node::Empty),
        [Placed { at: [x, y], node }] => {
            let quadrants = (0..depth).map(|bit| (2 * (*y >> bit & 1) + (*x >> bit & 1)) as usize);
            return Ok(quadrants.fold(std::mem::take(node), Node::within));
        }
        _ => {}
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
