//! Sharing a pass among threads. A pass reads one buffer and writes the other, so once the tiles
//! are sorted, each thread can own a stretch of the slots: it steps them, and wakes them again.
//!
//! A tile that moves to another core's cache costs ten times its step. So the shares are few, and
//! much the same from pass to pass.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use fearless_simd::dispatch;
use gridwright_grid::{set_bits, simd};
use rayon::prelude::*;

use super::step::{Change, Steps};
use super::{MARGIN, Slot, TILE_SIZE, Tile, TileRows, VOID};
use crate::automaton::BlockKernel;
use crate::memory::prefetch;
use crate::work::{Cost, Work};

/// With less work for it in a pass, another thread costs more than it gives.
const MIN_SHARE: Cost = 12e3;
/// More work than this is cut finer, so that a slow thread holds no others up.
const MAX_SHARE: Cost = 500e3;
/// Fewer tiles are neither shared nor batched, and wake their readers one by one.
const FEW: usize = 8;
/// So many tiles overflow the nearer caches, and had better be read in order.
const WORTH_SORTING: usize = 256;
/// How often a thread that has ended its share gives way before it stops waiting for the others.
const PATIENCE: u32 = 500;

/// Some of a pass's tiles, with the stretch of slots that they lie in.
pub struct Share<'a> {
    pub slots: &'a [Slot],
    /// The stretch's first slot, its stale rows, and its part of the other buffer.
    pub first: Slot,
    pub stale: &'a mut [u64],
    pub out: &'a mut [TileRows],
}

/// What came of a share. Its memory serves pass after pass, and no two share a cache line.
#[derive(Clone, Default)]
#[repr(align(128))]
pub struct Outcome {
    pub work: Work,
    /// The tiles of the stretch that are awake for the next pass.
    pub woken: Vec<Slot>,
    /// The other changes: of a few tiles, or with a reader in another stretch or yet to be made.
    pub unread: Vec<(Slot, Change)>,
    changes: Vec<Change>,
}

/// How many shares a pass of so many `tiles` is worth, to judge by the `last` one.
pub fn count(tiles: usize, last: &[Outcome], row_weight: f64) -> usize {
    if tiles < FEW {
        return 1;
    }
    let total = |count: fn(Work) -> u64| last.iter().map(|it| count(it.work)).sum::<u64>();
    let rows = total(|work| work.rows).checked_div(total(|work| work.tile_steps));
    let rows = rows.unwrap_or((TILE_SIZE * MARGIN) as u64);
    let cost = tiles as f64 * Work { rows, tile_steps: 1, ..Work::default() }.cost(row_weight);
    let worth = ((cost / MIN_SHARE) as usize).min(tiles);
    // Asking for the number of threads starts them.
    if worth < 2 || rayon::current_num_threads() == 1 {
        return 1;
    }
    let threads = rayon::current_num_threads();
    worth.min(threads * ((cost / MAX_SHARE) as usize).div_ceil(threads).clamp(1, 16))
}

impl Share<'_> {
    /// Runs sorted tiles as a share for each of the `outcomes`, which tell how the last pass went.
    pub fn run_in_parallel(
        self,
        steps: &Steps<impl BlockKernel>,
        row_weight: f64,
        outcomes: &mut [Outcome],
    ) {
        let (count, shares) =
            (outcomes.len(), self.split(outcomes, row_weight, steps.kernel.planes()));
        let [started, ended] = [0, 0].map(AtomicUsize::new);
        shares.into_par_iter().zip(outcomes).with_max_len(1).for_each(|(share, outcome)| {
            started.fetch_add(1, Relaxed);
            share.run(steps, outcome);
            ended.fetch_add(1, Relaxed);
            // An idle thread of the pool soon sleeps, and wakes so late that the others then do.
            let others_run =
                |_: &u32| started.load(Relaxed) == count && ended.load(Relaxed) < count;
            (0..PATIENCE).take_while(others_run).for_each(|_| thread::yield_now());
        });
    }

    /// Cuts sorted tiles into a share for each of the `last` outcomes, of which there are no more
    /// than tiles. A share whose tiles were dear gets fewer.
    fn split(mut self, last: &[Outcome], row_weight: f64, planes: usize) -> Vec<Self> {
        let pace = |Outcome { work, .. }: &Outcome| {
            (work.tile_steps + 1) as f64 / (work.cost(row_weight) + 1.0)
        };
        let spare = (self.slots.len() - last.len()) as f64 / last.iter().map(pace).sum::<f64>();
        let counts =
            last[..last.len() - 1].iter().map(|outcome| 1 + (spare * pace(outcome)) as usize);
        let mut shares = Vec::from_iter(counts.map(|count| self.split_off_front(count, planes)));
        shares.push(self);
        shares
    }

    /// Parts with its first `count` tiles, which are not all.
    fn split_off_front(&mut self, count: usize, planes: usize) -> Self {
        let slots = self.slots.split_off(..count).expect("there are more");
        let first = std::mem::replace(&mut self.first, self.slots[0]);
        let length = (self.first - first) as usize;
        let stale = self.stale.split_off_mut(..length).expect("each slot has its rows");
        let out = self.out.split_off_mut(..length * planes).expect("each slot has its planes");
        Self { slots, first, stale, out }
    }

    pub fn run<K: BlockKernel>(mut self, steps: &Steps<K>, outcome: &mut Outcome) {
        outcome.changes.resize(self.slots.len(), Change::default());
        // Clearing a batch takes longer than a few tiles gain from it.
        let rows = match self.slots.len() {
            ..FEW => self.step(steps, &mut [K::Block::default()], &mut outcome.changes),
            _ => self.step(steps, K::Batch::default().as_mut(), &mut outcome.changes),
        };
        outcome.work = Work { rows, tile_steps: self.slots.len() as u64, ..Work::default() };
        self.wake_readers(steps.tiles, 1 - steps.buffer, outcome);
        if outcome.woken.len() >= WORTH_SORTING {
            self.sort(&mut outcome.woken);
        }
    }

    /// Returns the rows that the kernel swept.
    ///
    /// A step is one long chain of instructions that wait for each other, and for memory. So each
    /// of its stages is done for a batch of tiles in a row, and their waits overlap.
    fn step<K: BlockKernel>(
        &mut self,
        steps: &Steps<K>,
        blocks: &mut [K::Block],
        changes: &mut [Change],
    ) -> u64 {
        let Self { slots, first, stale, out } = self;
        let (first, stale, out) = (*first, &mut **stale, &mut **out);
        dispatch!(simd::level(), simd => {
            let planes = steps.kernel.planes();
            for (slots, changes) in slots.chunks(blocks.len()).zip(changes.chunks_mut(blocks.len())) {
                for (&slot, block) in slots.iter().zip(&mut *blocks) {
                    steps.gather(simd, slot, block);
                }
                for (&slot, block) in slots.iter().zip(&mut *blocks) {
                    let at = (slot - first) as usize;
                    prefetch(&out[at * planes]);
                    steps.advance(simd, slot, stale[at], block);
                }
                for ((&slot, block), change) in slots.iter().zip(&mut *blocks).zip(changes) {
                    let at = (slot - first) as usize;
                    let stale = std::mem::take(&mut stale[at]);
                    *change = steps.write(simd, stale, block, &mut out[at * planes..]);
                }
            }
        });
        blocks.iter().map(K::rows_swept).sum()
    }

    /// Wakes what reads the changes on `buffer`, with no branch on whether it was asleep.
    fn wake_readers(&mut self, tiles: &[Tile], buffer: usize, outcome: &mut Outcome) {
        /// Their four readers each have a bit in one word.
        const BATCH: usize = 16;
        let Outcome { woken, unread, changes, .. } = outcome;
        let (first, stale) = (self.first, &mut *self.stale);
        woken.clear();
        unread.clear();
        if self.slots.len() < FEW {
            let all = self.slots.iter().copied().zip(changes.iter().copied());
            return unread.extend(all.filter(|(_, change)| change.rows != 0));
        }
        for (slots, changes) in self.slots.chunks(BATCH).zip(changes.chunks(BATCH)) {
            let (mut met, mut were_asleep) = ([[VOID; 4]; BATCH], 0);
            for (index, (&slot, &change)) in slots.iter().zip(changes).enumerate().take(BATCH) {
                let [beside, vertical, diagonal] = tiles[slot as usize].neighbours[1 - buffer];
                let (own, [a, b, c]) = change.reach(buffer);
                let reader = |other, rows| (select_unpredictable(rows == 0, slot, other), rows);
                let readers =
                    [(slot, own), reader(beside, a), reader(vertical, b), reader(diagonal, c)];
                let place = |slot: Slot| slot.wrapping_sub(first) as usize;
                if readers.iter().any(|&(reader, _)| place(reader) >= stale.len()) {
                    unread.push((slot, change));
                    continue;
                }
                for (way, (reader, rows)) in readers.into_iter().enumerate() {
                    let before = stale[place(reader)];
                    (stale[place(reader)], met[index][way]) = (before | rows, reader);
                    were_asleep |= u64::from((before == 0) & (rows != 0)) << (4 * index + way);
                }
            }
            woken.extend(set_bits(were_asleep).map(|index| met.as_flattened()[index]));
        }
    }

    /// Sorts `slots` of this stretch by marking them, unless they are too few for that.
    fn sort(&self, slots: &mut Vec<Slot>) {
        let words = self.stale.len().div_ceil(64);
        if words > 8 * slots.len() {
            return slots.sort_unstable();
        }
        let mut marks = vec![0u64; words];
        for at in slots.drain(..).map(|slot| (slot - self.first) as usize) {
            marks[at / 64] |= 1 << (at % 64);
        }
        for (first, word) in (self.first..).step_by(64).zip(marks) {
            slots.extend(set_bits(word).map(|bit| first + bit as Slot));
        }
    }
}
