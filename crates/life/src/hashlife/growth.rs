//! When the store's tables grow, and by how much.

use gridwright_base::{Control, Stop};

use super::HashLife;
use super::table::Growth;
use crate::leaf::Level;

/// A store of fewer bytes stays in the caches, where a second core only gets in the first's way.
const WORTH_THREADS: u64 = 24 << 20;

impl HashLife {
    /// Makes sure that `more` squares of `level` can be added within the memory limit.
    #[inline]
    pub(super) fn make_room(
        &mut self,
        more: usize,
        level: Level,
        control: &Control,
    ) -> Result<(), Stop> {
        let (len, blanks) = self.fill_of(level);
        if blanks >= more { Ok(()) } else { self.grow(more.max(len / 32).max(16), level, control) }
    }

    /// Gives every table a good share of blanks, since threads have to stop for each such call.
    pub(super) fn top_up(&mut self, control: &Control) -> Result<(), Stop> {
        for level in self.leaf_level..=self.level {
            let (len, blanks) = self.fill_of(level);
            let wanted = (len / 8).max(len.min(1 << 14)).max(64);
            if blanks < wanted / 2 {
                self.grow(wanted - blanks, level, control)?;
            }
        }
        Ok(())
    }

    pub(super) fn is_worth_threads(&self) -> bool {
        self.bytes() >= WORTH_THREADS && rayon::current_num_threads() > 1
    }

    /// The squares that a table has, and its blanks.
    #[inline]
    fn fill_of(&mut self, level: Level) -> (usize, usize) {
        if level == self.leaf_level {
            return (self.leaves.len(), self.leaves.blanks());
        }
        let nodes = self.nodes_mut(level);
        (nodes.len(), nodes.blanks())
    }

    #[cold]
    fn grow(&mut self, count: usize, level: Level, control: &Control) -> Result<(), Stop> {
        let held = self.bytes();
        self.is_tight |= control.ensure_memory_beside(held, 3 * held).is_err();
        let growth = Growth { count, held, on_threads: self.is_worth_threads() };
        if level == self.leaf_level {
            self.leaves.grow(growth, control)
        } else {
            self.nodes_mut(level).grow(growth, control)
        }
    }
}
