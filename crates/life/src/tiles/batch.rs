//! Sharing a pass among threads. A pass reads one side and writes the other, so once the tiles
//! are sorted, each thread can own a stretch of the side that is written.

use fearless_simd::dispatch;
use gridwright_grid::simd;

use super::step::{Change, Steps};
use super::{Rows, Slot};
use crate::kernel::Block;

/// Tiles that one thread takes at a time, at least.
const LEAST_PART: usize = 32;

/// Some of a pass's tiles, with the stretch of the other side that they lie in.
pub struct Batch<'a> {
    pub slots: &'a [Slot],
    pub changes: &'a mut [Change],
    pub out: &'a mut [Rows],
    /// The slot of `out[0]`.
    pub first: Slot,
}

impl Batch<'_> {
    pub fn run(self, steps: &Steps) {
        let block = &mut Block::default();
        dispatch!(simd::level(), simd => {
            for (&slot, change) in self.slots.iter().zip(self.changes) {
                *change = steps.step(simd, slot, block, &mut self.out[(slot - self.first) as usize]);
            }
        });
    }

    /// Runs a sorted batch on all threads.
    pub fn share(self, steps: &Steps) {
        let part = LEAST_PART.max(self.slots.len() / (16 * rayon::current_num_threads()));
        self.halve(steps, part);
    }

    fn halve(self, steps: &Steps, part: usize) {
        if self.slots.len() < 2 * part {
            return self.run(steps);
        }
        let (low_slots, slots) = self.slots.split_at(self.slots.len() / 2);
        let (low_changes, changes) = self.changes.split_at_mut(low_slots.len());
        let (low_out, out) = self.out.split_at_mut((slots[0] - self.first) as usize);
        let low = Batch { slots: low_slots, changes: low_changes, out: low_out, first: self.first };
        let high = Batch { slots, changes, out, first: slots[0] };
        rayon::join(|| low.halve(steps, part), || high.halve(steps, part));
    }
}
