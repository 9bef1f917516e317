//! All 26 states of a Super rule, as gates. Odd states live.
//!
//! ```text
//! 1, 2        a cell, and its trail        7, 8         marked, and ends a trail
//! 3, 4, 5     marked                       9 to 12      two more cells, each with its trail
//! 6           a wall: kills what it meets  13, 15, …    cells that leave no trail
//!                                          14, 16, …    labels, which neighbours switch
//! ```
//!
//! A newborn takes its parents' state if they agree on one from 9 up.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::adder::Bits;
use gridwright_grid::simd;

use super::plane_block::{PlaneBlock, Sweep};
use crate::kernel::{BLOCK_SIZE, Kernel, load};
use crate::rule::table::{MOORE, Square, VON_NEUMANN};

const PLANES: usize = 5;
/// The number of things that a cell needs to know whether any neighbour is.
const FACTS: usize = 18;

/// A row takes about as long as this many of History's.
const ROW_WEIGHT: u64 = 16;

#[derive(Clone, Copy)]
struct States<B>([B; PLANES]);

pub fn advance(kernel: &Kernel, neighbours: Square, block: &mut PlaneBlock, sweep: &Sweep) {
    dispatch!(simd::level(), simd => advance_with(simd, kernel, neighbours, block, sweep));
}

#[inline(always)]
fn advance_with<S: Simd>(
    simd: S,
    kernel: &Kernel,
    neighbours: Square,
    block: &mut PlaneBlock,
    sweep: &Sweep,
) {
    // Whether the corners on each diagonal are neighbours.
    let falling = S::u64s::splat(simd, u64::from(neighbours != VON_NEUMANN).wrapping_neg());
    let rising = S::u64s::splat(simd, u64::from(neighbours == MOORE).wrapping_neg());
    for done in 1..=sweep.generations {
        block.live.rows[..BLOCK_SIZE].copy_from_slice(&block.planes[0].0[..BLOCK_SIZE]);
        sweep.step(kernel, &mut block.live, done);
        block.live.rows_swept += ROW_WEIGHT * sweep.rows(done, 1).len() as u64;
        for at in sweep.rows(done, S::u64s::LEN).step_by(S::u64s::LEN) {
            let cells = States(block.load(simd, at + 1));
            let (above, below) =
                (States(block.load(simd, at)).facts(), States(block.load(simd, at + 2)).facts());
            let mut near = cells.facts();
            for fact in 0..FACTS {
                let (above, level, below) = (above[fact], near[fact], below[fact]);
                let west = level | (above & falling) | (below & rising);
                let east = level | (above & rising) | (below & falling);
                near[fact] = above | below | (west << 1) | (east >> 1);
            }
            block.store(simd, cells.next(load(simd, &block.live.rows[at..]), near).0, at);
        }
    }
}

impl<B: Bits> States<B> {
    #[inline(always)]
    fn are(self, state: u8) -> B {
        let mut are = self.0[0] | !self.0[0];
        for plane in 0..PLANES {
            are = are & if state >> plane & 1 == 1 { self.0[plane] } else { !self.0[plane] };
        }
        are
    }

    #[inline(always)]
    fn are_above_12(self) -> B {
        let [ones, twos, fours, eights, sixteens] = self.0;
        sixteens | (eights & fours & (twos | ones))
    }

    #[inline(always)]
    fn set(&mut self, cells: B, state: u8) {
        for (plane, bits) in self.0.iter_mut().enumerate() {
            *bits = if state >> plane & 1 == 1 { *bits | cells } else { *bits & !cells };
        }
    }

    /// In the order that [`next`](Self::next) names them.
    #[inline(always)]
    #[rustfmt::skip]
    fn facts(self) -> [B; FACTS] {
        let [lives, twos, fours, eights, sixteens] = self.0;
        let heritable = lives & (eights | sixteens);
        [
            self.are(1) | self.are(5), self.are(3), self.are(7), self.are(9) | self.are(11),
            lives & self.are_above_12(),
            self.are(6), self.are(14), self.are(18), self.are(20), self.are(22),
            heritable & twos, heritable & fours, heritable & eights, heritable & sixteens,
            heritable & !twos, heritable & !fours, heritable & !eights, heritable & !sixteens,
        ]
    }

    /// The next states, given where the two-state rule `wants` life and which facts hold `near`.
    #[inline(always)]
    fn next(self, wants: B, near: [B; FACTS]) -> Self {
        let [plain, three, seven, trailing, trailless, wall, n14, n18, n20, n22, bits @ ..] = near;
        let (lives, mut next) = (self.0[0], self);

        let dies = lives & (wall | !wants);
        next.set(dies, 0);
        for (state, trail) in [(1, 2), (3, 4), (5, 4), (7, 8), (9, 10), (11, 12)] {
            next.set(dies & self.are(state), trail);
        }

        let born = wants & !lives & !self.are(6);
        let disagree =
            (bits[0] & bits[4]) | (bits[1] & bits[5]) | (bits[2] & bits[6]) | (bits[3] & bits[7]);
        // State 3 gives way to a parent that leaves no trail, and state 7 to one that does.
        let resisted = plain | (three & (seven | trailing)) | (seven & trailless);
        let inherits = born & (trailing | trailless) & !disagree & !resisted;
        next.set(born, 1);
        next.set(born & !inherits & (seven | trailless) & !(plain | three | trailing), 13);
        for plane in 1..PLANES {
            next.0[plane] = next.0[plane] | (inherits & bits[plane - 1]);
        }
        next.set(born & self.are(4), 3);
        next.set(born & self.are(8), 7);

        let touched = plain | three | seven | trailing | trailless | n14;
        next.set(!wants & self.are(14), 0);
        next.set(!wants & self.are(16) & touched, 14);
        next.set(!wants & self.are(18) & n22, 22);
        next.set(!wants & self.are(20) & n18, 18);
        next.set(!wants & self.are(22) & n20, 20);
        next.set(!wants & self.are(24) & (touched | n18), 18);

        next.set(wall & (self.are(7) | self.are(8) | self.are_above_12()), 0);
        next
    }
}
