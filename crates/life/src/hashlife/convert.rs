//! A pattern's quadtrees into the store, and out again. `N` is 1 or the most planes, so that two
//! states pay nothing for the others.

use std::{array, mem};

use gridwright_base::{Control, Stop};
use rustc_hash::FxHashMap;

use super::{EMPTY, HashLife, Id};
use crate::leaf::{LEAF_LEVEL, Leaf, Level, quadrant_corner};
use crate::memory::make_room;
use crate::quadtree::{Address, Layers, Node, Quadtree, Stack};
use crate::rule::MAX_PLANES;

impl HashLife {
    /// Replaces the pattern. What the store remembers of other squares stays.
    pub fn load(&mut self, cells: &Layers, control: &Control) -> Result<(), Stop> {
        let roots = cells.roots();
        let root = match cells.planes().len() {
            1 => self.import::<1>(roots.stack(), roots.level, &mut FxHashMap::default(), control),
            _ => self.import::<MAX_PLANES>(
                roots.stack(),
                roots.level,
                &mut FxHashMap::default(),
                control,
            ),
        }?;
        self.set_root(root, roots.level);
        Ok(())
    }

    fn import<const N: usize>(
        &mut self,
        square: Stack<N>,
        level: Level,
        known: &mut FxHashMap<[Address; N], Id>,
        control: &Control,
    ) -> Result<Id, Stop> {
        let key = square.shared_address().filter(|_| level > self.leaf_level);
        if square.is_empty() {
            return Ok(EMPTY);
        } else if let Some(&id) = key.and_then(|key| known.get(&key)) {
            return Ok(id);
        }
        let id = if level == LEAF_LEVEL {
            self.import_part(&square.leaves()[..self.kind.planes.min(N)], (0, 0), level, control)?
        } else {
            control.checkpoint()?;
            self.import_node(level, control, |store, index| {
                store.import(square.quadrant(index), level - 1, known, control)
            })?
        };
        if let Some(key) = key {
            make_room(known, control)?;
            known.insert(key, id);
        }
        Ok(id)
    }

    /// The square of `level` that starts at `corner` in the planes of a quadtree's leaf.
    fn import_part(
        &mut self,
        planes: &[&Leaf],
        corner: (usize, usize),
        level: Level,
        control: &Control,
    ) -> Result<Id, Stop> {
        if level > self.leaf_level {
            return self.import_node(level, control, |store, index| {
                store.import_part(planes, quadrant_corner(index, level, corner), level - 1, control)
            });
        }
        self.work.lookups += 2;
        self.make_room(1, level, control)?;
        Ok(self.leaves.import(planes, corner))
    }

    fn import_node(
        &mut self,
        level: Level,
        control: &Control,
        mut quadrant: impl FnMut(&mut Self, usize) -> Result<Id, Stop>,
    ) -> Result<Id, Stop> {
        let quadrants =
            [quadrant(self, 0)?, quadrant(self, 1)?, quadrant(self, 2)?, quadrant(self, 3)?];
        self.work.lookups += 2;
        self.make_room(1, level, control)?;
        Ok(self.join(quadrants, level))
    }

    pub fn to_layers(&self, control: &Control) -> Result<Layers, Stop> {
        let roots = match self.kind.planes {
            1 => self
                .export::<1>(self.root, self.level, &mut FxHashMap::default(), control)?
                .to_vec(),
            _ => self
                .export::<MAX_PLANES>(self.root, self.level, &mut FxHashMap::default(), control)?
                .to_vec(),
        };
        let planes = roots.into_iter().map(|root| Quadtree::new(root, self.level));
        Layers::from_planes(planes.collect(), self.kind, control)
    }

    fn export<const N: usize>(
        &self,
        id: Id,
        level: Level,
        known: &mut FxHashMap<(Id, Level), [Node; N]>,
        control: &Control,
    ) -> Result<[Node; N], Stop> {
        if id == EMPTY {
            return Ok([const { Node::Empty }; N]);
        } else if let Some(nodes) = known.get(&(id, level)) {
            return Ok(nodes.clone());
        }
        let nodes = if level == LEAF_LEVEL {
            let mut planes = [Leaf::EMPTY; N];
            self.export_part(id, (0, 0), level, &mut planes);
            planes.each_ref().map(Node::leaf)
        } else {
            let mut quadrants = [const { [const { Node::Empty }; N] }; 4];
            for (nodes, id) in quadrants.iter_mut().zip(self.quadrants(id, level)) {
                *nodes = self.export(id, level - 1, known, control)?;
            }
            array::from_fn(|plane| {
                Node::join(quadrants.each_mut().map(|nodes| mem::take(&mut nodes[plane])))
            })
        };
        // A step of a path costs nothing to make again.
        if nodes.iter().any(|node| !node.is_empty() && node.view().only_quadrant().is_none()) {
            make_room(known, control)?;
            known.insert((id, level), nodes.clone());
        }
        Ok(nodes)
    }

    fn export_part(&self, id: Id, corner: (usize, usize), level: Level, planes: &mut [Leaf]) {
        if level == self.leaf_level {
            return self.leaves.export(id, planes, corner);
        }
        for (index, id) in
            self.quadrants(id, level).into_iter().enumerate().filter(|it| it.1 != EMPTY)
        {
            self.export_part(id, quadrant_corner(index, level, corner), level - 1, planes);
        }
    }
}
