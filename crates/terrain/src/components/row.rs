//! The runs of one row, and where they touch those of the row above.
//!
//! Runs are never listed. The number of the run at a cell is the count of run starts up to it,
//! and the contacts between two rows are a mask too.
//!
//! ```text
//! above     . # # . # # # .
//! below     # # # # # . # #
//! starts    1 . . . . . 1 .
//! contacts  . 1 . . 1 . 1 .
//! ```

use std::hint::select_unpredictable;

use gridwright_grid::{TILE_SIZE, set_bits};

use super::Topology;

/// 64 cells of a row.
#[derive(Clone, Copy, Default)]
pub struct RunBits {
    pub cells: u64,
    /// The first cell of each run.
    pub starts: u64,
    /// The cell after each run.
    pub ends: u64,
    /// How many runs start in earlier words.
    pub runs_before: usize,
}

impl RunBits {
    /// How many runs of the row start no later than at `bit`.
    #[inline(always)]
    pub fn runs_to(&self, bit: usize) -> usize {
        self.runs_before + (self.starts << (TILE_SIZE - 1 - bit)).count_ones() as usize
    }
}

#[derive(Default)]
pub struct Row {
    /// A clear word follows the last, so that every run ends.
    pub words: Vec<RunBits>,
    pub runs: usize,
    /// Whether a run touches the map's west edge, and its east edge.
    pub at_edges: (bool, bool),
}

impl Row {
    /// Makes this the row of `cells`, in a map `width` cells wide.
    #[inline(always)]
    pub fn load(&mut self, cells: impl Iterator<Item = u64>, width: usize) {
        let (mut runs, mut carry) = (0, 0);
        self.words.clear();
        for cells in cells {
            let west = cells << 1 | carry;
            let starts = cells & !west;
            self.words.push(RunBits { cells, starts, ends: west & !cells, runs_before: runs });
            runs += starts.count_ones() as usize;
            carry = cells >> (TILE_SIZE - 1);
        }
        let last = self.words[self.words.len() - 1].cells >> ((width - 1) % TILE_SIZE);
        self.at_edges = (self.words[0].cells & 1 == 1, last & 1 == 1);
        self.words.push(RunBits { cells: 0, starts: 0, ends: carry, runs_before: runs });
        self.runs = runs;
    }

    /// Calls `join` with the numbers of a run above and a run of this row, wherever they touch.
    /// Contacts at the bits of `known` are left out.
    #[inline(always)]
    pub fn contacts(
        &self,
        above: &Self,
        known: impl Iterator<Item = u64>,
        topology: Topology,
        mut join: impl FnMut(usize, usize),
    ) {
        for ((up, down), known) in above.words.iter().zip(&self.words).zip(known) {
            let mut contacts = up.cells & down.cells & (up.starts | down.starts) & !known;
            if topology.diagonal {
                contacts |= up.starts & down.ends | up.ends & down.starts;
            }
            for bit in set_bits(contacts) {
                join(up.runs_to(bit) - 1, down.runs_to(bit) - 1);
            }
        }
        if topology.diagonal && topology.wrap {
            if above.at_edges.0 && self.at_edges.1 {
                join(0, self.runs - 1);
            }
            if above.at_edges.1 && self.at_edges.0 {
                join(above.runs - 1, 0);
            }
        }
    }
}

/// Gives each run of `row` the label of the first run above that it touches, or else a fresh one,
/// and marks those first contacts in `inherited`. Four contacts in five are settled this way.
#[inline(always)]
pub fn inherit(
    above: &Row,
    row: &Row,
    upper: &[u32],
    lower: &mut [u32],
    fresh: &mut u32,
    inherited: &mut [u64],
) {
    let upper = if upper.is_empty() { &[0] } else { upper };
    let (mut labels, mut next, mut carry) = (lower.iter_mut(), *fresh, false);
    for ((up, down), inherited) in above.words.iter().zip(&row.words).zip(inherited) {
        // A carry from each run's start stops at its first contact, or else just past its end.
        let uncovered = down.cells & !up.cells;
        let sum;
        (sum, carry) = uncovered.carrying_add(down.starts, carry);
        let stops = sum & !uncovered;
        *inherited = stops & down.cells;
        for (bit, label) in set_bits(stops).zip(&mut labels) {
            let touches = down.cells >> bit & 1 == 1;
            *label = select_unpredictable(touches, upper[up.runs_to(bit).max(1) - 1], next);
            next += u32::from(!touches);
        }
    }
    *fresh = next;
}
