//! Making the squares of a new tree, each distinct one once.

use std::ops::Deref;

use gridwright_base::{Control, Stop};

use super::Node;
use crate::leaf::Leaf;
use crate::memory::Memo;

pub struct Factory<'a> {
    pub control: &'a Control,
    /// By their hashes. Of two that collide, one is merely not shared.
    known: Memo<u64, Node>,
}

impl<'a> Factory<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { control, known: Memo::default() }
    }

    pub fn leaf(&mut self, leaf: &Leaf) -> Result<Node, Stop> {
        if leaf.is_empty() {
            Ok(Node::Empty)
        } else {
            self.occupied_leaf(leaf, |leaf| Box::new(*leaf))
        }
    }

    /// The same for a leaf that has live cells, and is `boxed` only if it is new.
    pub fn occupied_leaf<L: Deref<Target = Leaf>>(
        &mut self,
        leaf: L,
        boxed: impl FnOnce(L) -> Box<Leaf>,
    ) -> Result<Node, Stop> {
        let hash = leaf.hash();
        match self.known.get(Some(hash)) {
            Some(known) if known.view().leaf() == &*leaf => Ok(known.clone()),
            _ => self.known.keep(Some(hash), Node::hashed_leaf(boxed(leaf), hash), self.control),
        }
    }

    #[inline(always)]
    pub fn join(&mut self, quadrants: [Node; 4]) -> Result<Node, Stop> {
        if quadrants.iter().filter(|node| !node.is_empty()).count() < 2 {
            return Ok(Node::join(quadrants));
        }
        self.branch(quadrants)
    }

    fn branch(&mut self, quadrants: [Node; 4]) -> Result<Node, Stop> {
        let hash = Node::hash_of_quadrants(&quadrants);
        match self.known.get(Some(hash)) {
            Some(known)
                if known
                    .view()
                    .quadrants()
                    .iter()
                    .zip(&quadrants)
                    .all(|(a, b)| a.address() == b.view().address()) =>
            {
                Ok(known.clone())
            }
            _ => self.known.keep(Some(hash), Node::join(quadrants), self.control),
        }
    }

    /// The square whose quadrants `make` gives by their numbers.
    #[inline(always)]
    pub fn build(
        &mut self,
        mut make: impl FnMut(&mut Self, usize) -> Result<Node, Stop>,
    ) -> Result<Node, Stop> {
        let quadrants = [make(self, 0)?, make(self, 1)?, make(self, 2)?, make(self, 3)?];
        self.join(quadrants)
    }
}
