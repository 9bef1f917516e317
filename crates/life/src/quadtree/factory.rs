//! Making the squares of a new tree, each distinct one once.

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
            return Ok(Node::Empty);
        }
        let hash = leaf.hash();
        match self.known.get(Some(hash)) {
            Some(known) if known.view().leaf() == leaf => Ok(known.clone()),
            _ => self.known.keep(Some(hash), Node::leaf(leaf), self.control),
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
