//! The generations of a cycle, as the first and the changes from each to the next.
//!
//! Most of a large oscillator stands still, so what is asked of every phase costs only its heat.

use super::cell::{Cell, toggled};

/// Phases are kept while they have no more cells than this together.
pub const MAX_KEPT_CELLS: usize = 1 << 22;

/// All lists are in reading order.
#[derive(Debug, Clone, Default)]
pub struct Phases {
    pub first: Vec<Cell>,
    /// For each generation, the cells that are born or die on the way to the next.
    pub changes: Vec<Vec<Cell>>,
}

impl Phases {
    pub fn period(&self) -> usize {
        self.changes.len()
    }

    /// Each generation's cells, over one period.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Cell>> {
        let mut changes = self.changes[..self.period() - 1].iter();
        let next = move |cells: &Vec<Cell>| Some(toggled(cells, changes.next()?));
        std::iter::successors(Some(self.first.clone()), next)
    }

    pub fn at(&self, generation: usize) -> Vec<Cell> {
        let changes = self.changes[..generation].iter();
        changes.fold(self.first.clone(), |cells, changes| toggled(&cells, changes))
    }

    pub fn bytes(&self) -> u64 {
        let lists = self.changes.iter().chain([&self.first]);
        lists.map(|list| (size_of::<Cell>() * (list.capacity() + 5)) as u64).sum()
    }
}
