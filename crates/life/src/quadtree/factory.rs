//! Making the squares of a new tree, each distinct one once.

use gridwright_base::{Control, Stop};
use rustc_hash::FxHashMap;

use super::{Node, NodeRef};
use crate::leaf::Leaf;
use crate::memory::make_room;

/// A result with fewer squares has too little to share to pay for a table.
const WORTH_A_TABLE: u64 = 32;

pub struct Factory<'a> {
    pub control: &'a Control,
    made: u64,
    /// By their hashes. Of two that collide, one is merely not shared.
    known: FxHashMap<u64, Node>,
}

impl<'a> Factory<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { control, made: 0, known: FxHashMap::default() }
    }

    pub fn leaf(&mut self, leaf: &Leaf) -> Result<Node, Stop> {
        if leaf.is_empty() {
            return Ok(Node::Empty);
        }
        let hash = leaf.hash();
        match self.known.get(&hash) {
            Some(known) if known.view().leaf() == leaf => Ok(known.clone()),
            _ => self.keep(hash, Node::leaf(leaf)),
        }
    }

    pub fn join(&mut self, quadrants: [Node; 4]) -> Result<Node, Stop> {
        if quadrants.iter().filter(|node| !node.is_empty()).count() < 2 {
            return Ok(Node::join(quadrants));
        }
        let hash = Node::hash_of_quadrants(&quadrants);
        let addresses = quadrants.each_ref().map(|node| node.view().address());
        match self.known.get(&hash) {
            Some(known) if known.view().quadrants().map(NodeRef::address) == addresses => {
                Ok(known.clone())
            }
            _ => self.keep(hash, Node::join(quadrants)),
        }
    }

    /// The square whose quadrants `make` gives by their numbers.
    #[inline]
    pub fn build(
        &mut self,
        mut make: impl FnMut(&mut Self, usize) -> Result<Node, Stop>,
    ) -> Result<Node, Stop> {
        let quadrants = [make(self, 0)?, make(self, 1)?, make(self, 2)?, make(self, 3)?];
        self.join(quadrants)
    }

    fn keep(&mut self, hash: u64, node: Node) -> Result<Node, Stop> {
        self.made += 1;
        if self.made > WORTH_A_TABLE {
            make_room(&self.known, self.control)?;
            self.known.insert(hash, node.clone());
        }
        Ok(node)
    }
}
