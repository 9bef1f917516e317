//! Generations: the two-state kernel says where state 1 would be next, and a counter of a few gates
//! ages every other cell.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::adder::Bits;
use gridwright_grid::simd;

use super::plane_block::{PlaneBlock, Sweep};
use crate::kernel::{BLOCK_SIZE, Kernel, load, store};

/// The cells in state 1.
#[inline(always)]
pub fn live<B: Bits>(planes: &[B]) -> B {
    let mut live = planes[0];
    for &plane in &planes[1..] {
        live = live & !plane;
    }
    live
}

/// Takes cells a generation on, given where the rule `wants` life, and returns those that then
/// live. `last` is the highest state in every cell.
#[inline(always)]
pub fn decay<B: Bits>(planes: &mut [B], wants: B, last: &[B]) -> B {
    let (mut occupied, mut is_last) = (planes[0], planes[0] | !last[0]);
    for plane in 1..planes.len() {
        occupied = occupied | planes[plane];
        // No state is higher, so only the last has all of its bits.
        is_last = is_last & (planes[plane] | !last[plane]);
    }
    let lives = wants & (live(planes) | !occupied);
    let (mut carry, ends) = (occupied & !lives, is_last & !lives);
    for plane in planes.iter_mut() {
        (*plane, carry) = ((*plane ^ carry) & !ends, *plane & carry);
    }
    planes[0] = planes[0] | lives;
    lives
}

/// All ones or all zeros, as bit `plane` of the last of so many `states` is.
#[inline(always)]
pub fn last_state(states: u16, plane: usize) -> u64 {
    u64::from((states - 1) >> plane & 1).wrapping_neg()
}

pub fn advance(kernel: &Kernel, states: u16, block: &mut PlaneBlock, sweep: &Sweep) {
    dispatch!(simd::level(), simd => match states {
        ..=4 => advance_planes::<_, 2>(simd, kernel, states, block, sweep),
        5..=16 => advance_planes::<_, 4>(simd, kernel, states, block, sweep),
        _ => advance_planes::<_, 8>(simd, kernel, states, block, sweep),
    });
}

#[inline(always)]
fn advance_planes<S: Simd, const N: usize>(
    simd: S,
    kernel: &Kernel,
    states: u16,
    block: &mut PlaneBlock,
    sweep: &Sweep,
) {
    let lanes = S::u64s::LEN;
    let mut last = [S::u64s::splat(simd, 0); N];
    for (plane, last) in last.iter_mut().enumerate() {
        *last = S::u64s::splat(simd, last_state(states, plane));
    }
    for at in (0..BLOCK_SIZE).step_by(lanes) {
        store(simd, live(&block.load::<S, N>(simd, at)), &mut block.live.rows[at..]);
    }
    for done in 1..=sweep.generations {
        sweep.step(kernel, &mut block.live, done);
        let mut rows = sweep.rows(done, lanes);
        while rows.start < rows.end {
            let (at, mut cells) = (rows.start, block.load::<S, N>(simd, rows.start + 1));
            let lives = decay(&mut cells, load(simd, &block.live.rows[at..]), &last);
            store(simd, lives, &mut block.live.rows[at..]);
            block.store(simd, cells, at);
            rows.start += lanes;
        }
    }
}
