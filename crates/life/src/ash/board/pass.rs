//! Four generations of a board.
//!
//! A generation is a long chain of gates, and a pass cannot begin before the last has ended. To
//! keep the processor busy, tiles are stepped two at a time, and boards can take turns.

use std::mem;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd;

use super::Board;
use crate::ash::observers::{Observer, Visit};
use crate::ash::tile::{self, CORE, Change, PASS};
use crate::kernel::Kernel;
use crate::kernel::square::{CircuitStepper, ConwayStepper, Square, Stepper};

/// An observer is shown this many visits at a time.
const VISITS: usize = 32;
/// So many generations, or a pass over so many tiles, take less than a millisecond.
const QUICK: usize = 1024;

/// Makes passes until each board is at its generation, or until one has widened its hull. The
/// boards must have one rule.
pub fn advance_all(
    runs: &mut [(&mut Board, u64)],
    observer: &mut dyn Observer,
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
    observer: &mut dyn Observer,
    control: &Control,
) -> Result<(), Stop> {
    let (mut has_widened, mut idle, mut turn) = (false, 0, 0);
    while idle < runs.len() {
        let (board, goal) = &mut runs[turn];
        has_widened |= board.end_pass(simd, control)?;
        if board.generation < *goal && !has_widened {
            board.begin_pass(simd, stepper, observer);
            idle = 0;
        } else {
            idle += 1;
        }
        turn = if turn + 1 < runs.len() { turn + 1 } else { 0 };
    }
    Ok(())
}

impl Board {
    /// Makes passes until generation `goal`, or until one of them has widened the hull.
    pub fn advance(
        &mut self,
        goal: u64,
        observer: &mut dyn Observer,
        control: &Control,
    ) -> Result<(), Stop> {
        advance_all(&mut [(self, goal)], observer, control)
    }

    /// Draws up the next agenda, if a pass has begun. Returns whether the hull has widened.
    #[inline(always)]
    fn end_pass<S: Simd>(&mut self, simd: S, control: &Control) -> Result<bool, Stop> {
        if self.generation.is_multiple_of(QUICK as u64) || self.tiles.len() > QUICK {
            control.checkpoint()?;
        }
        Ok(mem::take(&mut self.is_in_pass) && self.spread_changes(simd, control)?)
    }

    /// Steps the tiles on the agenda, and notes how they change.
    #[inline(always)]
    fn begin_pass<S: Simd>(
        &mut self,
        simd: S,
        stepper: &mut impl Stepper<S>,
        observer: &mut dyn Observer,
    ) {
        let tiles = &self.tiles[..];
        let (next, places) = (&mut self.spare_tiles[..tiles.len()], &self.places[..tiles.len()]);
        let (core, is_observed) = (Square::load(simd, &CORE), observer.wants_phases());
        self.changes.clear();
        for pair in self.agenda.tiles().chunks(2) {
            // Stepping an odd tile twice is quicker than a branch for it.
            let (first, second) = (pair[0], pair[pair.len() - 1]);
            let (a, b) = (&places[first as usize], &places[second as usize]);
            let (a0, b0) = (tile::gather(simd, tiles, a), tile::gather(simd, tiles, b));
            let (a1, b1) = (stepper.step(a0), stepper.step(b0));
            let (a2, b2) = (stepper.step(a1), stepper.step(b1));
            let (a3, b3) = (stepper.step(a2), stepper.step(b2));
            let (a4, b4) = (stepper.step(a3) & core, stepper.step(b3) & core);
            // Storing both before any branch keeps the compiler from stepping one after the other.
            (next[first as usize], next[second as usize]) = (a4.rows(), b4.rows());
            let changes = [Change::of(a4 ^ (a0 & core)), Change::of(b4 ^ (b0 & core))];
            if is_observed {
                self.visits.push(Visit::new(first, a, [a0, a1, a2, a3], core));
                if second != first {
                    self.visits.push(Visit::new(second, b, [b0, b1, b2, b3], core));
                }
                if self.visits.len() >= VISITS {
                    observer.see(&self.visits, tiles.len());
                    self.visits.clear();
                }
            }
            // A third of the tiles have not changed, and a branch would guess wrong about them.
            for (tile, change, is_new) in
                [(first, changes[0], true), (second, changes[1], second != first)]
            {
                let kept = self.changes.len() + usize::from(change.is_any() & is_new);
                self.changes.push((tile, change));
                self.changes.truncate(kept);
            }
        }
        if is_observed {
            observer.see(&self.visits, tiles.len());
            self.visits.clear();
            observer.end_pass(self.generation);
        }
        let work = self.agenda.tiles().len() as u64;
        self.agenda.clear();
        mem::swap(&mut self.tiles, &mut self.spare_tiles);
        self.generation += PASS;
        self.work += work;
        self.charge(work);
        self.is_in_pass = true;
    }
}
