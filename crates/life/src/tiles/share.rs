//! Sharing a pass among threads. A pass reads one buffer and writes the other, so once the tiles
//! are sorted, each thread can own a stretch of the buffer that is written.

use fearless_simd::dispatch;
use gridwright_grid::simd;
use prefetch_index::prefetch_index;

use super::buffer::LINE;
use super::step::{Change, Steps};
use super::{Slot, TileRows};
use crate::automaton::BlockKernel;

/// Tiles that one thread takes at a time, at least.
const MIN_SHARE: usize = 32;

/// Some of a pass's tiles, with the stretch of the other buffer that they lie in.
pub struct Share<'a> {
    pub slots: &'a [Slot],
    pub changes: &'a mut [Change],
    pub out: &'a mut [TileRows],
    /// The slot of `out[0]`.
    pub first: Slot,
}

impl Share<'_> {
    /// Returns the rows that the kernel swept.
    ///
    /// A step is one long chain of instructions that wait for each other, and for memory. So each
    /// of its stages is done for a batch of tiles in a row, and their waits overlap.
    pub fn run<K: BlockKernel>(self, steps: &Steps<K>) -> u64 {
        if self.slots.is_empty() {
            return 0;
        }
        let mut batch = K::Batch::default();
        let place = |slot: Slot| (slot - self.first) as usize * steps.kernel.planes();
        dispatch!(simd::level(), simd => {
            let blocks = batch.as_mut();
            let size = blocks.len();
            for (slots, changes) in self.slots.chunks(size).zip(self.changes.chunks_mut(size)) {
                for (&slot, block) in slots.iter().zip(&mut *blocks) {
                    steps.gather(simd, slot, block);
                }
                for (&slot, block) in slots.iter().zip(&mut *blocks) {
                    prefetch(&self.out[place(slot)]);
                    steps.advance(simd, slot, block);
                }
                for ((&slot, block), change) in slots.iter().zip(&mut *blocks).zip(changes) {
                    *change = steps.write(simd, slot, block, &mut self.out[place(slot)..]);
                }
            }
        });
        batch.as_mut().iter().map(K::rows_swept).sum()
    }

    /// The same on all threads, for slots that are sorted.
    pub fn run_in_parallel(self, steps: &Steps<impl BlockKernel>) -> u64 {
        let part = MIN_SHARE.max(self.slots.len() / (16 * rayon::current_num_threads()));
        self.halve(steps, part)
    }

    fn halve(self, steps: &Steps<impl BlockKernel>, part: usize) -> u64 {
        if self.slots.len() < 2 * part {
            return self.run(steps);
        }
        let (low_slots, slots) = self.slots.split_at(self.slots.len() / 2);
        let (low_changes, changes) = self.changes.split_at_mut(low_slots.len());
        let (low_out, out) =
            self.out.split_at_mut((slots[0] - self.first) as usize * steps.kernel.planes());
        let low = Share { slots: low_slots, changes: low_changes, out: low_out, first: self.first };
        let high = Share { slots, changes, out, first: slots[0] };
        let (low, high) = rayon::join(|| low.halve(steps, part), || high.halve(steps, part));
        low + high
    }
}

#[inline(always)]
fn prefetch(rows: &TileRows) {
    (0..rows.len()).step_by(LINE).for_each(|row| prefetch_index(rows, row));
}
