//! The bottom of the recursion: from four leaves to the leaf where they meet.

use fearless_simd::{Simd, dispatch};
use gridwright_grid::simd;
use rayon::prelude::*;

use super::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Stride, Tree};
use crate::kernel::{Block, Kernel};

const HALF: usize = LEAF_SIDE / 2;
/// With fewer blocks, waking a thread costs more than it gives.
const WORTH_THREADS: usize = 96;
const BLOCKS_PER_TASK: usize = 16;

impl Tree {
    #[inline(always)]
    pub(super) fn middle_leaf(&self, [nw, ne, sw, se]: [Id; 4]) -> Leaf {
        let [nw, ne, sw, se] = [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)];
        let mut leaf = Leaf::default();
        for row in 0..HALF {
            leaf[row] = nw[HALF + row] >> HALF | ne[HALF + row] << HALF;
            leaf[HALF + row] = sw[row] >> HALF | se[row] << HALF;
        }
        leaf
    }

    /// Works out the future of each of the smallest `nodes`.
    pub(super) fn future_leaves(
        &self,
        nodes: &[Id],
        kernel: &Kernel,
        stride: Stride,
        futures: &mut [Leaf],
    ) {
        let run = |(nodes, futures): (&[Id], &mut [Leaf])| {
            let mut block = Block::default();
            dispatch!(simd::level(), simd => {
                for (&id, future) in nodes.iter().zip(futures) {
                    self.future_leaf(simd, id, (kernel, stride), &mut block, future);
                }
            });
        };
        if nodes.len() < WORTH_THREADS || rayon::current_num_threads() == 1 {
            run((nodes, futures));
        } else {
            nodes
                .par_chunks(BLOCKS_PER_TASK)
                .zip(futures.par_chunks_mut(BLOCKS_PER_TASK))
                .for_each(run);
        }
    }

    #[inline(always)]
    fn future_leaf<S: Simd>(
        &self,
        simd: S,
        id: Id,
        (kernel, stride): (&Kernel, Stride),
        block: &mut Block,
        future: &mut Leaf,
    ) {
        let [nw, ne, sw, se] = self.quadrants(id, LEAF_LEVEL + 1);
        for (top, west, east) in [(0, nw, ne), (LEAF_SIDE, sw, se)] {
            let (west, east) = (self.leaf(west), self.leaf(east));
            for row in 0..LEAF_SIDE {
                block.rows[top + row] = u64::from(west[row]) | u64::from(east[row]) << LEAF_SIDE;
            }
        }
        let top = HALF - stride.in_a_block();
        kernel.advance(simd, block, top..top + LEAF_SIDE, stride.in_a_block(), stride.is_odd());
        for (out, row) in future.iter_mut().zip(&block.rows[top..top + LEAF_SIDE]) {
            *out = (row >> HALF) as u32;
        }
    }
}
