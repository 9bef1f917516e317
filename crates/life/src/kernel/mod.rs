//! The one place where cells are born and die. Both engines step through it.
//!
//! A [`Block`] is 64×64 cells: a row is a word, with the leftmost cell in bit 0, and a vector
//! holds several rows. A block knows nothing of what surrounds it, so each generation spoils one
//! more ring of it. New row `i` comes from old rows `i..i + 3`, which lets the step work in
//! place: the good cells slide up as they shrink.
//!
//! ```text
//! a a a a a a      . b b b b .      . . c c . .
//! a a a a a a      . b b b b .      . . c c . .
//! a a a a a a  ->  . b b b b .  ->  . . . . . .
//! a a a a a a      . b b b b .      . . . . . .
//! a a a a a a      . . . . . .      . . . . . .
//! a a a a a a      . . . . . .      . . . . . .
//! ```

mod circuit;
mod signals;
mod small_objects;
pub mod square;
mod synthesis;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::simd;

use crate::Rule;
use crate::patch::low_bits;
use crate::rule::table::Table;
use circuit::Circuit;
pub use circuit::Wires;
use signals::Window;
use small_objects::SmallObject;

/// A block's width and height.
pub const BLOCK_SIZE: usize = 64;
/// A sweep may run past the last row by this many.
const SLACK: usize = 2 * circuit::ROWS;

/// [`Kernel::step_rows`] may run past its last word by this many.
pub const OVERRUN: usize = circuit::ROWS;

/// The cells being stepped, and room for the work.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Block {
    pub rows: [u64; BLOCK_SIZE + SLACK],
    /// A count of the work done here.
    pub rows_swept: u64,
    wires: Wires,
}

impl Default for Block {
    fn default() -> Self {
        Self { rows: [0; _], rows_swept: 0, wires: Wires::default() }
    }
}

/// A rule, compiled.
#[derive(Debug, Clone)]
pub enum Kernel {
    Conway,
    /// One circuit, or under a B0 rule that flashes, one for even and one for odd generations.
    /// No other kernel has the same number.
    Circuits(Arc<[Circuit]>, u64),
}

impl Kernel {
    /// For the cells that differ from the background.
    pub fn new(rule: &Rule) -> Self {
        Self::of_tables([false, true].map(|odd| rule.emulated(odd)))
    }

    /// For these tables in even and odd generations. Compiling takes longer than a short run, so
    /// each thread keeps its last kernel.
    pub fn of_tables(tables: [Table; 2]) -> Self {
        static COMPILED: AtomicU64 = AtomicU64::new(1);
        thread_local! {
            static LAST: RefCell<Option<([Table; 2], Kernel)>> = const { RefCell::new(None) };
        }
        if tables == [Table::CONWAY; 2] {
            return Self::Conway;
        }
        LAST.with_borrow_mut(|last| {
            last.take_if(|(known, _)| *known != tables);
            let compile = || {
                let distinct = &tables[..1 + usize::from(tables[0] != tables[1])];
                let circuits = distinct.iter().map(Circuit::new).collect();
                (tables, Self::Circuits(circuits, COMPILED.fetch_add(1, Relaxed)))
            };
            last.get_or_insert_with(compile).1.clone()
        })
    }

    /// About how many times as long as Conway's rule it takes for a row.
    pub fn row_weight(&self) -> f64 {
        match self {
            Self::Conway => 1.0,
            Self::Circuits(circuits, _) => circuits[0].weight(),
        }
    }

    /// Whether odd generations step differently from even ones.
    pub fn alternates(&self) -> bool {
        matches!(self, Self::Circuits(circuits, _) if circuits.len() == 2)
    }

    /// Advances a block that is at an `odd` or even generation. Only the rows that end up at
    /// `wanted` are sure to be right: work is spent on nothing else, nor on empty space.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &self,
        simd: S,
        block: &mut Block,
        wanted: Range<usize>,
        generations: usize,
        odd: bool,
    ) {
        let relevant =
            low_bits((wanted.end + 2 * generations) as u32) & !low_bits(wanted.start as u32);
        let occupied = occupied_rows(simd, &block.rows[..BLOCK_SIZE]) & relevant;
        if occupied == 0 {
            return;
        }
        if generations == small_objects::GENERATIONS
            && !odd
            && let Some(object) = SmallObject::find(block, occupied)
            && object.advance_from_cache(block, self.number(), |alone| self.advance_alone(alone))
        {
            return;
        }
        self.sweep(simd, block, occupied, wanted, generations, odd);
    }

    /// One generation of the first circuit on rows that are `pitch` words apart. Each of the first
    /// `count` words is replaced by what becomes of the word one row below it.
    #[inline(always)]
    pub fn step_rows<S: Simd>(
        &self,
        simd: S,
        words: &mut [u64],
        count: usize,
        pitch: usize,
        wires: &mut Wires,
    ) {
        match self {
            Self::Conway => step_conway(simd, words, 0..count, pitch),
            Self::Circuits(circuits, _) => circuits[0].step(simd, words, 0..count, pitch, wires),
        }
    }

    #[inline(always)]
    fn number(&self) -> u64 {
        match *self {
            Self::Conway => 0,
            Self::Circuits(_, number) => number,
        }
    }

    fn advance_alone(&self, block: &mut Block) -> u64 {
        dispatch!(simd::level(), simd => {
            let occupied = occupied_rows(simd, &block.rows[..BLOCK_SIZE]);
            self.sweep(simd, block, occupied, 0..BLOCK_SIZE, small_objects::GENERATIONS, false);
            occupied_rows(simd, &block.rows[..BLOCK_SIZE])
        })
    }

    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        block: &mut Block,
        occupied: u64,
        wanted: Range<usize>,
        generations: usize,
        odd: bool,
    ) {
        let (mut top, bottom) = (occupied.trailing_zeros() as usize, occupied.ilog2() as usize + 1);
        for done in 1..=generations {
            top = top.saturating_sub(2).max(wanted.start);
            let end = bottom.min(wanted.end + 2 * (generations - done));
            block.rows_swept += end.saturating_sub(top) as u64;
            let rows = top - top % S::u64s::LEN..end.min(BLOCK_SIZE);
            match self {
                Self::Conway => step_conway(simd, &mut block.rows, rows, 1),
                Self::Circuits(circuits, _) => {
                    let turn = (usize::from(odd) + done - 1) & (circuits.len() - 1);
                    circuits[turn].step(simd, &mut block.rows, rows, 1, &mut block.wires);
                }
            }
        }
    }
}

#[inline(always)]
fn step_conway<S: Simd>(simd: S, words: &mut [u64], rows: Range<usize>, pitch: usize) {
    let mut at = rows.start;
    while at < rows.end {
        let next = signals::conway(&window(simd, &words[at..], pitch));
        store(simd, next, &mut words[at..]);
        at += S::u64s::LEN;
    }
}

/// The surroundings of a vector of rows that starts at `rows[pitch]`.
#[inline(always)]
fn window<S: Simd>(simd: S, rows: &[u64], pitch: usize) -> RowWindow<S> {
    // Three overlapping loads are faster than two loads and two shuffles.
    RowWindow([load(simd, rows), load(simd, &rows[pitch..]), load(simd, &rows[2 * pitch..])])
}

struct RowWindow<S: Simd>([S::u64s; 3]);

impl<S: Simd> Window for RowWindow<S> {
    type Bits = S::u64s;

    #[inline(always)]
    fn column(&self) -> [S::u64s; 3] {
        self.0
    }

    #[inline(always)]
    fn west(&self, bits: S::u64s) -> S::u64s {
        bits << 1
    }

    #[inline(always)]
    fn east(&self, bits: S::u64s) -> S::u64s {
        bits >> 1
    }
}

/// The first rows of `rows`, as a vector.
#[inline(always)]
pub fn load<S: Simd>(simd: S, rows: &[u64]) -> S::u64s {
    S::u64s::from_slice(simd, &rows[..S::u64s::LEN])
}

#[inline(always)]
pub fn store<S: Simd>(_: S, vector: S::u64s, rows: &mut [u64]) {
    vector.store_slice(&mut rows[..S::u64s::LEN]);
}

/// A bit for each row of a vector that is not empty.
#[inline(always)]
pub fn occupied<S: Simd>(_: S, vector: S::u64s) -> u64 {
    vector.simd_eq(0).to_bitmask() ^ ((1 << S::u64s::LEN) - 1)
}

/// A bit for each of `rows` that is not empty.
#[inline(always)]
pub fn occupied_rows<S: Simd>(simd: S, rows: &[u64]) -> u64 {
    let mut mask = 0;
    for (index, vector) in rows.chunks_exact(S::u64s::LEN).enumerate() {
        mask |= occupied(simd, load(simd, vector)) << (index * S::u64s::LEN);
    }
    mask
}
