//! A pattern's quadtree into the store, and out again.

use gridwright_base::{Control, Stop};
use rustc_hash::FxHashMap;

use super::{EMPTY, HashLife, Id};
use crate::leaf::{LEAF_LEVEL, Level};
use crate::memory::make_room;
use crate::quadtree::{Address, Node, NodeRef, Quadtree};

impl HashLife {
    /// Replaces the pattern. What the store remembers of other squares stays.
    pub fn load(&mut self, cells: &Quadtree, control: &Control) -> Result<(), Stop> {
        let (root, level) = cells.root();
        let root = self.import(root, level, &mut FxHashMap::default(), control)?;
        self.set_root(root, level);
        Ok(())
    }

    fn import(
        &mut self,
        node: NodeRef,
        level: Level,
        known: &mut FxHashMap<Address, Id>,
        control: &Control,
    ) -> Result<Id, Stop> {
        let key = (level > LEAF_LEVEL && node.is_shared()).then(|| node.address());
        if node.is_empty() {
            return Ok(EMPTY);
        } else if let Some(&id) = key.and_then(|key| known.get(&key)) {
            return Ok(id);
        }
        self.work.lookups += 2;
        if level == LEAF_LEVEL {
            self.make_room(1, level, control)?;
            return Ok(self.leaves.intern(node.leaf()));
        }
        control.checkpoint()?;
        let mut quadrants = [EMPTY; 4];
        for (id, node) in quadrants.iter_mut().zip(node.quadrants()) {
            *id = self.import(node, level - 1, known, control)?;
        }
        self.make_room(1, level, control)?;
        let id = self.join(quadrants, level);
        if let Some(key) = key {
            make_room(known, control)?;
            known.insert(key, id);
        }
        Ok(id)
    }

    pub fn to_quadtree(&self, control: &Control) -> Result<Quadtree, Stop> {
        let root = self.export(self.root, self.level, &mut FxHashMap::default(), control)?;
        Ok(Quadtree::new(root, self.level))
    }

    fn export(
        &self,
        id: Id,
        level: Level,
        known: &mut FxHashMap<(Id, Level), Node>,
        control: &Control,
    ) -> Result<Node, Stop> {
        if id == EMPTY {
            return Ok(Node::Empty);
        } else if let Some(node) = known.get(&(id, level)) {
            return Ok(node.clone());
        }
        let node = if level == LEAF_LEVEL {
            Node::leaf(self.leaf(id))
        } else {
            let mut quadrants: [Node; 4] = Default::default();
            for (node, id) in quadrants.iter_mut().zip(self.quadrants(id, level)) {
                *node = self.export(id, level - 1, known, control)?;
            }
            Node::join(quadrants)
        };
        // A step of a path costs nothing to make again.
        if node.view().only_quadrant().is_none() {
            make_room(known, control)?;
            known.insert((id, level), node.clone());
        }
        Ok(node)
    }
}
