//! Eight slots of a table's index, which threads read and fill without a lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};

use crate::hashlife::access::Access;

pub const SLOTS: usize = 8;

/// Fills from the front, and a slot is written once. A free one is 0.
#[derive(Default)]
#[repr(align(32))]
pub struct Bucket([AtomicU64; SLOTS / 2]);

/// A bucket as it was a moment ago.
#[derive(Clone, Copy)]
pub struct Slots<S: Simd>(u32x8<S>);

impl Access<'_, Bucket> {
    /// Whatever was written before a slot was claimed can be read after this.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S) -> Slots<S> {
        let pairs = match self {
            Self::Sole(Bucket([a, b, c, d])) => {
                [*a.get_mut(), *b.get_mut(), *c.get_mut(), *d.get_mut()]
            }
            Self::Shared(Bucket([a, b, c, d])) => {
                [a.load(Acquire), b.load(Acquire), c.load(Acquire), d.load(Acquire)]
            }
        };
        Slots(u64x4::simd_from(simd, pairs).bitcast())
    }

    /// Writes a slot, unless it is no longer free.
    #[inline(always)]
    pub fn claim(&self, at: usize, slot: u32) -> bool {
        let pair = &self.0[at / 2 % (SLOTS / 2)];
        let free = pair.load(Relaxed) & !(u64::from(u32::MAX) << shift(at));
        let claimed = free | u64::from(slot) << shift(at);
        if self.is_sole() {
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
    /// The least slot with `mark` taken out. If any has that mark, this is one, and just a number.
    #[inline(always)]
    pub fn least(self, mark: u32) -> u32 {
        (self.0 ^ mark).reduce_min()
    }

    #[inline(always)]
    pub fn get(self, at: usize) -> u32 {
        self.0[at % SLOTS]
    }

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
