//! History without walls. A cell's mark depends only on the one that it had, and on whether the cell
//! has changed since. So the live cells run as plain Life, and the marks are settled once, at the end.
//!
//! ```text
//!                 never changed   changed, lives   changed, dead
//! 0, 1, 2             as it was         1                2
//! 3, 4, 5 (marked)    as it was         3                4
//! ```

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::simd;

use super::plane_block::{Plane, PlaneBlock, Sweep};
use crate::kernel::{BLOCK_SIZE, Kernel, load, store};

/// Whether the block has no state above 5.
#[inline(always)]
pub fn suffices(block: &PlaneBlock) -> bool {
    let [_, twos, fours, eights, sixteens, ..] = &block.planes;
    let higher = |row: usize| twos.0[row] & fours.0[row] | eights.0[row] | sixteens.0[row];
    (0..BLOCK_SIZE).fold(0, |any, row| any | higher(row)) == 0
}

pub fn advance(kernel: &Kernel, block: &mut PlaneBlock, sweep: &Sweep) {
    dispatch!(simd::level(), simd => advance_with(simd, kernel, block, sweep));
}

#[inline(always)]
fn advance_with<S: Simd>(simd: S, kernel: &Kernel, block: &mut PlaneBlock, sweep: &Sweep) {
    let (lanes, mut changed) = (S::u64s::LEN, Plane::EMPTY);
    block.live.rows[..BLOCK_SIZE].copy_from_slice(&block.planes[0].0[..BLOCK_SIZE]);
    for done in 1..=sweep.generations {
        sweep.step(kernel, &mut block.live, done);
        let mut rows = sweep.rows(done, lanes);
        while rows.start < rows.end.min(BLOCK_SIZE - done) {
            let at = rows.start;
            let differs =
                load(simd, &block.live.rows[at..]) ^ load(simd, &block.planes[0].0[at + done..]);
            store(simd, load(simd, &changed.0[at + 1..]) | differs, &mut changed.0[at..]);
            rows.start += lanes;
        }
    }
    let rows = sweep.rows(sweep.generations, lanes);
    for at in (rows.start..rows.end.min(BLOCK_SIZE - sweep.generations)).step_by(lanes) {
        let (lives, changed) = (load(simd, &block.live.rows[at..]), load(simd, &changed.0[at..]));
        let [ones, twos, fours] = block.load(simd, at + sweep.generations);
        let marked = fours | (twos & ones);
        let twos = (twos & !changed) | (changed & !(marked ^ lives));
        let fours = (fours & !changed) | (changed & marked & !lives);
        block.store(simd, [lives, twos, fours], at);
    }
}
