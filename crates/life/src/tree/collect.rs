//! Garbage collection: mark what the pattern needs, and free the rest where it lies.

use gridwright_base::{Control, Stop};

use super::{EMPTY, Id, LEAF_LEVEL, Level, Stride, Tree};

struct Marks {
    leaves: Vec<bool>,
    nodes: Vec<bool>,
    /// Whether a node keeps its future alive.
    with_futures: bool,
}

impl Tree {
    /// Makes room for `more` leaves and nodes. The `pending` nodes and their futures survive.
    pub(super) fn collect(
        &mut self,
        pending: &[Id],
        more: usize,
        control: &Control,
    ) -> Result<(), Stop> {
        let limit = control.memory_limit().min(self.bytes().max(1 << 30));
        // Futures save work, so they go only if too little else does.
        self.keep_only(pending, true);
        if self.bytes_in_use() > limit / 2 || self.make_room(more, control).is_err() {
            self.keep_only(pending, false);
        }
        // With less to spare, the run would do little but collect.
        control.ensure_memory(self.bytes_in_use() / 2 * 3)?;
        self.make_room(more, control)
    }

    /// Forgets every future, as a change of rule must.
    pub fn forget_futures(&mut self) {
        (0..self.nodes.len() as Id).for_each(|id| self.forget_future(id));
    }

    fn forget_future(&mut self, id: Id) {
        (self.nodes[id].stride, self.nodes[id].future) = (Stride::NONE, EMPTY);
    }

    fn bytes_in_use(&self) -> u64 {
        self.leaves.bytes_in_use() + self.nodes.bytes_in_use()
    }

    fn keep_only(&mut self, pending: &[Id], with_futures: bool) {
        let (leaves, nodes) = (vec![false; self.leaves.len()], vec![false; self.nodes.len()]);
        let mut marks = Marks { leaves, nodes, with_futures };
        marks.mark(self, self.root, self.level);
        for &id in pending.iter().filter(|&&id| id != EMPTY) {
            let node = &self.nodes[id];
            marks.mark(self, id, node.level);
            marks.mark(self, node.future, node.level - 1);
        }
        for id in 1..self.nodes.len() as Id {
            let node = &self.nodes[id];
            if node.future != EMPTY && !*marks.of(node.future, node.level - 1) {
                self.forget_future(id);
            }
        }
        self.leaves.retain(|id| marks.leaves[id as usize]);
        self.nodes.retain(|id| marks.nodes[id as usize]);
    }
}

impl Marks {
    fn of(&mut self, id: Id, level: Level) -> &mut bool {
        if level == LEAF_LEVEL {
            &mut self.leaves[id as usize]
        } else {
            &mut self.nodes[id as usize]
        }
    }

    fn mark(&mut self, tree: &Tree, id: Id, level: Level) {
        if id == EMPTY || std::mem::replace(self.of(id, level), true) || level == LEAF_LEVEL {
            return;
        }
        let node = &tree.nodes[id];
        node.quadrants.iter().for_each(|&quadrant| self.mark(tree, quadrant, level - 1));
        if self.with_futures {
            self.mark(tree, node.future, level - 1);
        }
    }
}
