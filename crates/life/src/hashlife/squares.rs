//! Picking squares out of one level's nodes.

use std::mem;

use gridwright_grid::set_bits;

use super::{EMPTY, Id, Nodes, StepSize};

impl Nodes {
    /// Makes a batch of up to `max` nodes that lack their result, each once. Returns how many
    /// of `ids` it read.
    pub(super) fn gather(
        &mut self,
        ids: &[Id],
        step_size: StepSize,
        max: usize,
        batch: &mut Vec<Id>,
    ) -> usize {
        batch.clear();
        for (round, ids) in ids.chunks(64).enumerate() {
            let lacks = |&id: &Id| (self[id].step_size != step_size) & (id != EMPTY);
            let lacking = ids.iter().rfold(0, |lacking, id| 2 * lacking + u64::from(lacks(id)));
            for at in set_bits(lacking) {
                if batch.len() == max {
                    return 64 * round + at;
                }
                if mem::replace(&mut self[ids[at]].step_size, StepSize::QUEUED) != StepSize::QUEUED
                {
                    batch.push(ids[at]);
                }
            }
        }
        ids.len()
    }

    #[inline(always)]
    pub(super) fn results<const N: usize>(&self, mut ids: [Id; N]) -> [Id; N] {
        ids.iter_mut().for_each(|id| *id = self[*id].result);
        ids
    }

    /// The quadrants of the square where four nodes meet.
    #[inline(always)]
    pub(super) fn middle(&self, [nw, ne, sw, se]: [Id; 4]) -> [Id; 4] {
        [self[nw].quadrants[3], self[ne].quadrants[2], self[sw].quadrants[1], self[se].quadrants[0]]
    }

    /// The quadrants of four quadrants, row by row.
    #[inline(always)]
    pub(super) fn grid(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 4] {
        let ([a, b, e, f], [c, d, g, h]) = (self[nw].quadrants, self[ne].quadrants);
        let ([i, j, m, n], [k, l, o, p]) = (self[sw].quadrants, self[se].quadrants);
        [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p]]
    }
}

/// Replaces `out` with the `N` things that each of `inputs` makes.
#[inline(always)]
pub(super) fn fill<I, T: Copy, const N: usize>(
    out: &mut Vec<T>,
    inputs: &[I],
    mut make: impl FnMut(&I) -> [T; N],
) {
    out.clear();
    inputs.iter().for_each(|input| out.extend_from_slice(&make(input)));
}

/// Every 2×2 part of a grid, row by row.
#[inline(always)]
pub(super) fn overlapping<const N: usize, const PARTS: usize>(
    grid: &[[Id; N]; N],
) -> [[Id; 4]; PARTS] {
    let mut parts = [[EMPTY; 4]; PARTS];
    for (at, part) in parts.iter_mut().enumerate() {
        let (upper, lower, column) = (&grid[at / (N - 1)], &grid[at / (N - 1) + 1], at % (N - 1));
        *part = [upper[column], upper[column + 1], lower[column], lower[column + 1]];
    }
    parts
}
