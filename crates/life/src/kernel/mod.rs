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
//!
//! | | AVX-512 | Narrower vectors |
//! |---|---|---|
//! | Conway's rule | Its fixed gates on [`strips`] in registers | The same gates on the rows that matter |
//! | Any other | A [`lookup`] by byte shuffles | A [`circuit`], or the look-up if that is long |

mod circuit;
mod lookup;
mod signals;
pub mod small_objects;
pub mod square;
mod strips;
mod synthesis;

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};
use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::prelude::*;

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

    /// About how many times as long it takes for a row as Conway's rule does outside the registers.
    /// It is measured on AVX-512.
    pub fn row_weight(&self) -> f64 {
        match self {
            Self::Conway => 0.55,
            Self::Circuits(..) => 2.0,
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
        let occupied = occupied_rows(simd, &block.rows[..BLOCK_SIZE]);
        let relevant = occupied
            & low_bits((wanted.end + 2 * generations) as u32)
            & !low_bits(wanted.start as u32);
        if relevant == 0 {
            return;
        }
        if generations == small_objects::GENERATIONS
            && !odd
            && let Some(object) = SmallObject::find(simd, block, occupied)
            && object.advance_from_cache(simd, block, self)
        {
            return;
        }
        self.sweep(simd, block, relevant, wanted, generations, odd);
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

    /// [`advance`](Self::advance) with no short cut. It is compiled once for all callers.
    #[inline(never)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        block: &mut Block,
        occupied: u64,
        wanted: Range<usize>,
        generations: usize,
        odd: bool,
    ) {
        let Range { start: top, end: bottom } = span(occupied);
        let rows = |done: usize| {
            let end = bottom.min(wanted.end + 2 * (generations - done));
            top.saturating_sub(2 * done).max(wanted.start)..end
        };
        block.rows_swept += (rows(generations.div_ceil(2)).len() * generations) as u64;
        simd.vectorize(
            #[inline(always)]
            || match self {
                Self::Conway if strips::suit::<S>(generations) => {
                    strips::advance(simd, &mut block.rows, generations);
                }
                Self::Conway => {
                    for done in 0..generations {
                        step_conway(simd, &mut block.rows, aligned::<S>(rows(done + 1)), 1);
                    }
                }
                Self::Circuits(circuits, _) => {
                    for done in 0..generations {
                        let circuit = &circuits[(usize::from(odd) + done) & (circuits.len() - 1)];
                        let (words, rows) = (&mut block.rows, rows(done + 1));
                        match circuit.lookup::<S>() {
                            Some(lookup) => lookup.step(simd, words, rows),
                            None => {
                                circuit.step(simd, words, aligned::<S>(rows), 1, &mut block.wires)
                            }
                        }
                    }
                }
            },
        );
    }
}

/// From the first of some `rows` to the last.
#[inline(always)]
pub fn span(rows: u64) -> Range<usize> {
    rows.trailing_zeros() as usize..rows.ilog2() as usize + 1
}

/// `rows`, from the start of the vector that holds the first.
#[inline(always)]
fn aligned<S: Simd>(rows: Range<usize>) -> Range<usize> {
    rows.start - rows.start % S::u64s::LEN..rows.end
}

#[inline(always)]
fn step_conway<S: Simd>(simd: S, words: &mut [u64], rows: Range<usize>, pitch: usize) {
    let mut rest =
        &mut words[rows.start..][..rows.len().next_multiple_of(S::u64s::LEN) + 2 * pitch];
    while rest.len() >= S::u64s::LEN + 2 * pitch {
        store(simd, signals::conway(&window(simd, rest, pitch)), rest);
        rest = &mut rest[S::u64s::LEN..];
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

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn gate<const TABLE: i32>(
        &self,
        inputs: [S::u64s; 3],
        gates: impl Fn([S::u64s; 3]) -> S::u64s,
    ) -> S::u64s {
        let simd = inputs[0].token();
        let Some(avx512) = simd.level().as_avx512() else { return gates(inputs) };
        let [a, b, c] = inputs;
        let (a, b, c) = (a.as_slice(), b.as_slice(), c.as_slice());
        let (a, b, c) = (load(avx512, a), load(avx512, b), load(avx512, c));
        let output = ternary::<TABLE>(avx512, a.into(), b.into(), c.into());
        load(simd, fearless_simd::u64x8::simd_from(avx512, output).as_slice())
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary<const TABLE: i32>(_avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
    }
);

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
    vector.simd_ne(0).to_bitmask()
}

/// A bit for each of `rows` that is not empty.
#[inline(always)]
pub fn occupied_rows<S: Simd>(simd: S, rows: &[u64]) -> u64 {
    let mut mask = 0;
    // The compiler would gather independent shifts into a vector, which takes twice as long.
    for vector in rows.chunks_exact(S::u64s::LEN).rev() {
        mask = mask << S::u64s::LEN | occupied(simd, load(simd, vector));
    }
    mask
}
