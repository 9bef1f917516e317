//! The bottom of the recursion: from four leaves to the leaf where they meet.

use fearless_simd::{Simd, dispatch};
use gridwright_grid::simd;
use rayon::prelude::*;

use super::{HashLife, Id, LEAF_LEVEL, Leaf, StepSize};
use crate::kernel::{Block, Kernel};
use crate::leaf::LEAF_SIZE;

const HALF: usize = LEAF_SIZE / 2;
/// With fewer blocks, waking a thread costs more than it gives.
const WORTH_THREADS: usize = 96;
const BLOCKS_PER_TASK: usize = 16;

impl HashLife {
    #[inline(always)]
    pub(super) fn middle_leaf(&self, [nw, ne, sw, se]: [Id; 4]) -> Leaf {
        Leaf::window(
            [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)],
            HALF as u32,
            HALF,
        )
    }

    /// Works out the result of each of the smallest `nodes`, and returns the rows swept.
    pub(super) fn result_leaves(
        &self,
        nodes: &[Id],
        kernel: &Kernel,
        step_size: StepSize,
        results: &mut [Leaf],
    ) -> u64 {
        let run = |(nodes, results): (&[Id], &mut [Leaf])| {
            let mut block = Block::default();
            dispatch!(simd::level(), simd => {
                for (&id, result) in nodes.iter().zip(results) {
                    self.result_leaf(simd, id, (kernel, step_size), &mut block, result);
                }
            });
            block.rows_swept
        };
        if nodes.len() < WORTH_THREADS || rayon::current_num_threads() == 1 {
            run((nodes, results))
        } else {
            nodes
                .par_chunks(BLOCKS_PER_TASK)
                .zip(results.par_chunks_mut(BLOCKS_PER_TASK))
                .map(run)
                .sum()
        }
    }

    #[inline(always)]
    fn result_leaf<S: Simd>(
        &self,
        simd: S,
        id: Id,
        (kernel, step_size): (&Kernel, StepSize),
        block: &mut Block,
        result: &mut Leaf,
    ) {
        let [nw, ne, sw, se] = self.quadrants(id, LEAF_LEVEL + 1);
        Leaf::join([self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)], &mut block.rows);
        let top = HALF - step_size.in_a_block();
        kernel.advance(
            simd,
            block,
            top..top + LEAF_SIZE,
            step_size.in_a_block(),
            step_size.is_odd(),
        );
        for (out, row) in result.rows.iter_mut().zip(&block.rows[top..top + LEAF_SIZE]) {
            *out = (row >> HALF) as u32;
        }
    }
}
