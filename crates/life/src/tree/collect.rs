//! Garbage collection. Numbers only point one level down, so marks go down the levels in one
//! sweep each, and new numbers come back up.

use gridwright_base::{Control, Stop};

use super::{EMPTY, Id, LEAF_LEVEL, Leaves, Level, Node, Nodes, Stride, Tree};

impl Tree {
    /// Frees a good part of the memory, and renumbers everything. The `pending` nodes and their
    /// futures survive.
    pub(super) fn collect(
        &mut self,
        pending: &[(Id, Level)],
        control: &Control,
    ) -> Result<(), Stop> {
        // Futures save work, so they go only if too little else would.
        let mut marks = self.mark(pending, true);
        if self.bytes_marked(&marks) > self.bytes() / 2 {
            marks = self.mark(pending, false);
        }
        let before = self.bytes();
        self.keep(&marks);
        // With less to spare, the run would do little but collect.
        let needed = self.bytes() / 2 * 3;
        control.beside(self.bytes()).ensure_memory(needed - self.bytes())?;
        if self.bytes() < before {
            Ok(())
        } else {
            Err(Stop::OutOfMemory { needed, limit: before })
        }
    }

    /// Frees all but the pattern itself, and forgets every future.
    pub fn forget_futures(&mut self) {
        self.keep(&self.mark(&[], false));
        for nodes in &mut self.nodes {
            (1..nodes.items().len() as Id).for_each(|id| nodes[id].forget());
        }
    }

    /// What to keep, from the leaves up.
    fn mark(&self, pending: &[(Id, Level)], with_futures: bool) -> Vec<Vec<bool>> {
        let counts = self.nodes.iter().map(|nodes| nodes.items().len());
        let mut marks: Vec<_> = [self.leaves.items().len()]
            .into_iter()
            .chain(counts)
            .map(|count| vec![false; count])
            .collect();
        let mut mark =
            |id: Id, level: Level| marks[usize::from(level - LEAF_LEVEL)][id as usize] = true;
        mark(self.root, self.level);
        for &(id, level) in pending {
            mark(id, level);
            mark(self.nodes(level)[id].future, level - 1);
        }
        for (below, nodes) in self.nodes.iter().enumerate().rev() {
            let [below, marked] = marks.get_disjoint_mut([below, below + 1]).expect("two levels");
            for (node, _) in nodes.items().iter().zip(marked).filter(|(_, marked)| **marked) {
                node.quadrants.iter().for_each(|&id| below[id as usize] = true);
                below[node.future as usize] |= with_futures;
            }
        }
        marks
    }

    fn bytes_marked(&self, marks: &[Vec<bool>]) -> u64 {
        let count = |marks: &Vec<bool>| marks.iter().filter(|&&marked| marked).count();
        let nodes = marks[1..].iter().map(|marks| Nodes::bytes_for(count(marks)));
        Leaves::bytes_for(count(&marks[0])) + nodes.sum::<u64>()
    }

    fn keep(&mut self, marks: &[Vec<bool>]) {
        let mut numbers = self.leaves.compact(&marks[0], |_| {});
        for ((level, nodes), marks) in (LEAF_LEVEL + 1..).zip(&mut self.nodes).zip(&marks[1..]) {
            numbers = nodes.compact(marks, |node| {
                node.quadrants = node.quadrants.map(|id| numbers[id as usize]);
                match numbers[node.future as usize] {
                    EMPTY if node.future != EMPTY => node.forget(),
                    future => node.future = future,
                }
            });
            if level == self.level {
                self.root = numbers[self.root as usize];
            }
        }
    }
}

impl Node {
    fn forget(&mut self) {
        (self.stride, self.future) = (Stride::NONE, EMPTY);
    }
}
