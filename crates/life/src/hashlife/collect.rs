//! Garbage collection. Numbers only point one level down, so marks go down the levels in one
//! sweep each, and new numbers come back up.

use gridwright_base::{Control, Stop};

use super::{HashLife, Id, Level, Nodes, Sizes};
use crate::memory::let_engine_grow;

impl HashLife {
    /// Frees a good part of the memory, and renumbers everything. The `pending` nodes and their
    /// results survive.
    pub(super) fn collect(
        &mut self,
        pending: &[(Id, Level)],
        control: &Control,
    ) -> Result<(), Stop> {
        // Results save work, so they go only if too little else would.
        let mut marks = self.mark(pending, true);
        if self.bytes_marked(&marks) > self.bytes() / 2 {
            marks = self.mark(pending, false);
        }
        let before = self.bytes();
        self.work.scans += marks.iter().map(|marks| marks.len() as u64).sum::<u64>();
        self.sizes = Sizes::default();
        self.keep(&marks);
        drop(marks);
        // With less to spare, the run would do little but collect.
        let_engine_grow(self.bytes(), self.bytes() / 2, control)?;
        if self.bytes() < before {
            Ok(())
        } else {
            Err(Stop::OutOfMemory { needed: self.bytes() / 2 * 3, limit: before })
        }
    }

    pub(super) fn keep_only_pattern(&mut self) {
        self.keep(&self.mark(&[], false));
    }

    /// What to keep, from the leaves up.
    fn mark(&self, pending: &[(Id, Level)], with_results: bool) -> Vec<Vec<bool>> {
        let counts = self.nodes.iter().map(|nodes| nodes.len());
        let mut marks: Vec<_> =
            [self.leaves.len()].into_iter().chain(counts).map(|count| vec![false; count]).collect();
        let mut mark =
            |id: Id, level: Level| marks[usize::from(level - self.leaf_level)][id as usize] = true;
        mark(self.root, self.level);
        self.fallback.iter().for_each(|&(root, level)| mark(root, level));
        for &(id, level) in pending {
            mark(id, level);
            mark(self.nodes(level)[id].result(), level - 1);
        }
        for (below, nodes) in self.nodes.iter().enumerate().rev() {
            let [below, marked] = marks.get_disjoint_mut([below, below + 1]).expect("two levels");
            for (node, _) in nodes.items().iter().zip(marked).filter(|(_, marked)| **marked) {
                node.quadrants().iter().for_each(|&id| below[id as usize] = true);
                below[node.result() as usize] |= with_results;
            }
        }
        marks
    }

    fn bytes_marked(&self, marks: &[Vec<bool>]) -> u64 {
        let count = |marks: &Vec<bool>| marks.iter().filter(|&&marked| marked).count();
        let nodes = marks[1..].iter().map(|marks| Nodes::bytes_for(count(marks)));
        self.leaves.bytes_for(count(&marks[0])) + nodes.sum::<u64>()
    }

    fn keep(&mut self, marks: &[Vec<bool>]) {
        let mut numbers = self.leaves.compact(&marks[0]);
        for ((level, nodes), marks) in (self.leaf_level + 1..).zip(&mut self.nodes).zip(&marks[1..])
        {
            numbers = nodes.compact(marks, |node| node.renumber(&numbers));
            if level == self.level {
                self.root = numbers[self.root as usize];
            }
            if let Some((root, _)) = self.fallback.as_mut().filter(|(_, at)| *at == level) {
                *root = numbers[*root as usize];
            }
        }
    }
}
