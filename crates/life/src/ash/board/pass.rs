//! Four generations of a board.
//!
//! A generation is a long chain of gates, and a pass cannot begin before the last has ended. To
//! keep the processor busy, tiles are stepped two at a time, and boards can take turns.

use std::hint::black_box;
use std::mem;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd;

use super::Board;
use super::agenda::{Calls, MAX_CALLED};
use crate::ash::observers::Observer;
use crate::ash::tile::{self, CORE, Change, PASS, Place};
use crate::kernel::Kernel;
use crate::kernel::square::{
    CircuitStepper, ConwayStepper, Interleaved, Square, SquareRows, Stepper,
};

/// An observer is shown this many pairs of tiles at a time.
const PAIRS_SHOWN: usize = 16;
/// So many generations, or a pass over so many tiles, take less than a millisecond.
const QUICK: usize = 1024;

/// Makes passes until each board is at its generation, or until one has widened its hull. The
/// boards must have one rule.
pub fn advance_all(
    runs: &mut [(&mut Board, u64)],
    observer: Option<&mut (dyn Observer + '_)>,
    control: &Control,
) -> Result<(), Stop> {
    dispatch!(simd::level(), simd => match runs[0].0.kernel.clone() {
        Kernel::Conway => take_turns(simd, &mut ConwayStepper, runs, observer, control),
        Kernel::Circuits(circuits, _) => {
            take_turns(simd, &mut CircuitStepper::new(simd, &circuits[0]), runs, observer, control)
        }
    })
}

#[inline(always)]
fn take_turns<S: Simd>(
    simd: S,
    stepper: &mut impl Stepper<S>,
    runs: &mut [(&mut Board, u64)],
    mut observer: Option<&mut (dyn Observer + '_)>,
    control: &Control,
) -> Result<(), Stop> {
    loop {
        let (mut is_over, mut has_widened) = (true, false);
        for (board, goal) in runs.iter_mut() {
            if board.generation < *goal {
                board.touched = board.agenda.take(simd, &mut board.list);
                if board.touched == 0 && observer.is_none() {
                    board.generation = goal.next_multiple_of(PASS);
                }
            }
        }
        for (board, goal) in runs.iter_mut() {
            if board.generation < *goal {
                has_widened |= board.pass(simd, stepper, observer.as_deref_mut(), control)?;
                is_over &= board.generation >= *goal;
            }
        }
        if is_over || has_widened {
            return Ok(());
        }
    }
}

impl Board {
    /// Makes passes until generation `goal`, or until one of them has widened the hull.
    pub fn advance(
        &mut self,
        goal: u64,
        observer: Option<&mut (dyn Observer + '_)>,
        control: &Control,
    ) -> Result<(), Stop> {
        advance_all(&mut [(self, goal)], observer, control)
    }

    /// Steps the listed tiles, and draws up the next agenda. Returns whether the hull has widened.
    #[inline(always)]
    fn pass<S: Simd>(
        &mut self,
        simd: S,
        stepper: &mut impl Stepper<S>,
        observer: Option<&mut (dyn Observer + '_)>,
        control: &Control,
    ) -> Result<bool, Stop> {
        // Stepping the absent tile with an odd one is quicker than a branch for it.
        let pairs = &self.list.as_chunks().0[..self.touched.div_ceil(2)];
        let changes = &mut self.changes.as_chunks_mut().0[..pairs.len()];
        let mut pass = Pass {
            tiles: &self.tiles,
            next: &mut self.spare_tiles[..self.tiles.len()],
            places: &self.places[..self.tiles.len()],
            calls: Calls::new(simd, self.hull),
            generations: black_box(PASS as usize),
        };
        if let Some(observer) = observer {
            self.visits.resize(PAIRS_SHOWN, Default::default());
            for (pairs, changes) in pairs.chunks(PAIRS_SHOWN).zip(changes.chunks_mut(PAIRS_SHOWN)) {
                for ((&pair, changes), [a, b]) in pairs.iter().zip(changes).zip(&mut self.visits) {
                    [a.tile, b.tile] = [pair[0] as usize, pair[1] as usize];
                    *changes = pass.step(
                        simd,
                        stepper,
                        pair,
                        #[inline(always)]
                        |phase, [first, second]| {
                            a.squares[phase] = first.in_order().rows();
                            b.squares[phase] = second.in_order().rows();
                        },
                    );
                }
                observer.see(self.visits[..pairs.len()].as_flattened(), pass.places);
            }
            observer.end_pass(self.generation);
        } else {
            for (&pair, changes) in pairs.iter().zip(changes) {
                *changes = pass.step(simd, stepper, pair, |_, _| ());
            }
        }
        let (needs_room, calls) = (pass.calls.needs_room(), pass.calls);
        if self.tiles.len() <= MAX_CALLED {
            self.agenda.add_all(calls);
        } else {
            self.wake_neighbours(simd);
        }
        mem::swap(&mut self.tiles, &mut self.spare_tiles);
        self.generation += PASS;
        self.work += self.touched as u64;
        self.charge(self.touched as u64);
        let has_widened = needs_room && self.make_room_for_changes(simd, control)?;
        if self.generation.is_multiple_of(QUICK as u64) || self.tiles.len() > QUICK {
            control.checkpoint()?;
        }
        Ok(has_widened)
    }
}

/// The tiles before and after a pass.
struct Pass<'a, S: Simd> {
    tiles: &'a [SquareRows],
    next: &'a mut [SquareRows],
    places: &'a [Place],
    calls: Calls<S>,
    /// Hidden from the compiler, which would unroll them and then step one tile after the other.
    generations: usize,
}

impl<S: Simd> Pass<'_, S> {
    /// Steps two tiles, and shows `see` their squares in each generation.
    #[inline(always)]
    fn step(
        &mut self,
        simd: S,
        stepper: &mut impl Stepper<S>,
        [first, second]: [u32; 2],
        mut see: impl FnMut(usize, [Interleaved<S>; 2]),
    ) -> [Change; 2] {
        let (first, second, core) = (first as usize, second as usize, Square::load(simd, &CORE));
        let (a, b) = (&self.places[first], &self.places[second]);
        let (a0, b0) = (tile::gather(simd, self.tiles, a), tile::gather(simd, self.tiles, b));
        let (a0, b0) = (Interleaved::new(a0), Interleaved::new(b0));
        let (mut a, mut b) = (a0, b0);
        for phase in 0..self.generations {
            see(phase, [a, b]);
            (a, b) = (stepper.step(a), stepper.step(b));
        }
        see(PASS as usize, [a, b]);
        (self.next[first], self.next[second]) =
            ((a.in_order() & core).rows(), (b.in_order() & core).rows());
        let changes = [Change::between(a0, a), Change::between(b0, b)];
        self.calls.add(simd, &self.places[first], changes[0]);
        self.calls.add(simd, &self.places[second], changes[1]);
        changes
    }
}
