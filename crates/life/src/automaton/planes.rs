//! The families whose cells have several bits and look at a 3×3 square, behind one kernel.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::plane_block::{PlaneBlock, Sweep};
use super::{BlockKernel, generations, history, lookup, super_marks};
use crate::kernel::{BLOCK_SIZE, Kernel, occupied_rows};
use crate::patch::low_bits;
use crate::rule::table::Square;
use crate::rule::{Transitions, planes_for};

#[derive(Clone)]
pub enum PlaneKernel {
    Generations {
        live: Kernel,
        states: u16,
    },
    /// History and Super, whose first seven states are the same.
    Marks {
        live: Kernel,
        neighbours: Square,
        planes: usize,
    },
    File(&'static Transitions),
}

impl PlaneKernel {
    pub fn row_weight(&self) -> f64 {
        match self {
            Self::Generations { live, .. } => live.row_weight() + 0.5 + 0.5 * self.planes() as f64,
            Self::Marks { live, .. } => live.row_weight() + 1.5,
            // It counts cells, not rows.
            Self::File(transitions) => 0.8 * transitions.inputs.len() as f64,
        }
    }
}

impl BlockKernel for PlaneKernel {
    type Block = PlaneBlock;
    type Batch = [PlaneBlock; 1];

    #[inline]
    fn planes(&self) -> usize {
        match *self {
            Self::Generations { states, .. } | Self::File(&Transitions { states, .. }) => {
                planes_for(states)
            }
            Self::Marks { planes, .. } => planes,
        }
    }

    #[inline(always)]
    fn rows(block: &mut PlaneBlock, plane: usize) -> &mut [u64] {
        &mut block.planes[plane].0
    }

    fn rows_swept(block: &PlaneBlock) -> u64 {
        block.live.rows_swept
    }

    /// Each family dispatches for itself, and so is compiled once for all callers.
    #[inline(always)]
    fn advance<S: Simd>(
        &self,
        simd: S,
        block: &mut PlaneBlock,
        wanted: Range<usize>,
        generations: usize,
        odd: bool,
    ) {
        let mut occupied = 0;
        for plane in &block.planes[..self.planes()] {
            occupied |= occupied_rows(simd, &plane.0[..BLOCK_SIZE]);
        }
        occupied &=
            low_bits((wanted.end + 2 * generations) as u32) & !low_bits(wanted.start as u32);
        if occupied == 0 {
            return;
        }
        let sweep = Sweep { occupied, wanted, generations, odd };
        match self {
            Self::Generations { live, states } => {
                generations::advance(live, *states, block, &sweep)
            }
            Self::Marks { live, .. } if history::suffices(block) => {
                history::advance(live, block, &sweep)
            }
            Self::Marks { live, neighbours, .. } => {
                super_marks::advance(live, *neighbours, block, &sweep)
            }
            Self::File(transitions) => lookup::advance(transitions, block, &sweep),
        }
    }
}
