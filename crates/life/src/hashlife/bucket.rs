//! Eight slots of a table's index, which threads read and fill without a lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};

pub const SLOTS: usize = 8;

/// Whether other threads may be writing too. If none is, plain stores do, which wait for nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Sole,
    Shared,
}

/// Fills from the front, and a slot is written once. A free one is 0.
#[derive(Default)]
#[repr(align(32))]
pub struct Bucket([AtomicU64; SLOTS / 2]);

/// A bucket as it was a moment ago.
#[derive(Clone, Copy)]
pub struct Slots<S: Simd>(u32x8<S>);

impl Bucket {
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S) -> Slots<S> {
        let [a, b, c, d] = &self.0;
        let pairs = [a.load(Relaxed), b.load(Relaxed), c.load(Relaxed), d.load(Relaxed)];
        Slots(u64x4::simd_from(simd, pairs).bitcast())
    }

    /// Whatever was written before the slot was claimed can be read after this.
    #[inline(always)]
    pub fn slot(&self, at: usize) -> u32 {
        (self.0[at / 2].load(Acquire) >> shift(at)) as u32
    }

    /// Writes a slot, unless it is no longer free.
    #[inline(always)]
    pub fn claim(&self, at: usize, slot: u32, access: Access) -> bool {
        let pair = &self.0[at / 2 % (SLOTS / 2)];
        let free = pair.load(Relaxed) & !(u64::from(u32::MAX) << shift(at));
        let claimed = free | u64::from(slot) << shift(at);
        if access == Access::Sole {
            pair.store(claimed, Release);
            return true;
        }
        pair.compare_exchange(free, claimed, Release, Relaxed).is_ok()
    }
}

/// Where a slot lies in its pair.
#[inline(always)]
fn shift(at: usize) -> usize {
    32 * ((at + usize::from(cfg!(target_endian = "big"))) % 2)
}

impl<S: Simd> Slots<S> {
    /// A bit for each slot that has `mark` in the bits above `id_mask`.
    #[inline(always)]
    pub fn marked(self, mark: u32, id_mask: u32) -> u64 {
        (self.0 & !id_mask).simd_eq(mark).to_bitmask()
    }

    #[inline(always)]
    pub fn first_free(self) -> Option<usize> {
        let free = self.0.simd_eq(0).to_bitmask();
        (free != 0).then(|| free.trailing_zeros() as usize)
    }
}

impl Clone for Bucket {
    fn clone(&self) -> Self {
        Self(self.0.each_ref().map(|pair| pair.load(Relaxed).into()))
    }
}
