//! Any rule but Conway's, as a list of multiplexers over the fixed [`signals`].
//!
//! Each multiplexer works on a thousand cells at a time, which hides the cost of looking it up.
//! A block goes through a [`Lookup`] instead wherever that is faster.

use std::ops::Range;

use fearless_simd::prelude::*;
use gridwright_grid::adder::Bits;

use super::lookup::Lookup;
use super::signals::{self, Window};
use super::synthesis::{Multiplexer, synthesise};
use super::{RowWindow, load, store, window};
use crate::rule::table::{MOORE, Table};

/// Rows in a wire.
pub const ROWS: usize = 16;

/// Without AVX-512, a look-up takes as long as this many multiplexers.
const WORTH_A_LOOKUP: usize = 48;

/// One signal, for [`ROWS`] rows of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Wire([u64; ROWS]);

/// Room for a circuit's signals.
#[derive(Clone, Default)]
pub struct Wires(Vec<Wire>);

/// The wires are: always off, always on, the five totals, any [`Details`], and then the multiplexers.
const TOTALS: usize = 2;
const DETAILS: usize = TOTALS + 5;

/// What a rule needs to know besides the totals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Details {
    None,
    Shapes,
    Ring,
}

#[derive(Debug)]
pub struct Circuit {
    details: Details,
    inputs: usize,
    multiplexers: Vec<Multiplexer>,
    output: usize,
    lookup: Lookup,
}

impl Circuit {
    pub fn new(table: &Table) -> Self {
        let mut inputs = vec![Table::NONE, !Table::NONE];
        inputs.extend(signals::totals(&EverySquare));
        let details = if table.is_totalistic(MOORE) {
            Details::None
        } else if table.is_isotropic() {
            inputs.extend(signals::shapes(&EverySquare));
            Details::Shapes
        } else {
            inputs.extend(signals::ring(&EverySquare));
            Details::Ring
        };
        let (multiplexers, output) = synthesise(table, &inputs);
        Self { details, inputs: inputs.len(), multiplexers, output, lookup: Lookup::new(table) }
    }

    /// The look-up, if it beats the multiplexers on these vectors.
    #[inline(always)]
    pub fn lookup<S: Simd>(&self) -> Option<&Lookup> {
        (S::u8s::LEN == 64 || self.multiplexers.len() > WORTH_A_LOOKUP).then_some(&self.lookup)
    }

    /// Room for [`next_states`](Self::next_states), given a value with no bit set.
    #[inline(always)]
    pub fn wires<B: Bits>(&self, off: B) -> Vec<B> {
        let mut wires = vec![off; self.inputs + self.multiplexers.len()];
        wires[1] = !off;
        wires
    }

    /// What becomes of the cells of a window that holds many of them at once.
    #[inline(always)]
    pub fn next_states<W: Window>(&self, window: &W, wires: &mut [W::Bits]) -> W::Bits {
        wires[TOTALS..DETAILS].copy_from_slice(&signals::totals(window));
        match self.details {
            Details::None => {}
            Details::Shapes => wires[DETAILS..][..8].copy_from_slice(&signals::shapes(window)),
            Details::Ring => wires[DETAILS..][..8].copy_from_slice(&signals::ring(window)),
        }
        for (index, &Multiplexer { test, on, off }) in self.multiplexers.iter().enumerate() {
            wires[self.inputs + index] = wires[off] ^ (wires[test] & (wires[on] ^ wires[off]));
        }
        wires[self.output]
    }

    #[inline(always)]
    #[expect(clippy::redundant_closure, reason = "only a closure can be forced inline")]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        words: &mut [u64],
        rows: Range<usize>,
        pitch: usize,
        Wires(wires): &mut Wires,
    ) {
        let needed = self.inputs + self.multiplexers.len();
        if wires.len() < needed {
            wires.resize(needed, Wire([0; ROWS]));
            wires[1] = Wire([u64::MAX; ROWS]);
        }
        let wires = &mut wires[..];
        for top in rows.step_by(ROWS) {
            let rows = &mut words[top..top + ROWS + 2 * pitch];
            let (totals, details) = wires[TOTALS..].split_at_mut(DETAILS - TOTALS);
            feed(
                simd,
                rows,
                pitch,
                totals,
                #[inline(always)]
                |window| signals::totals(window),
            );
            match self.details {
                Details::None => {}
                Details::Shapes => feed(
                    simd,
                    rows,
                    pitch,
                    details,
                    #[inline(always)]
                    |window| signals::shapes(window),
                ),
                Details::Ring => feed(
                    simd,
                    rows,
                    pitch,
                    details,
                    #[inline(always)]
                    |window| signals::ring(window),
                ),
            }
            let Some((last, others)) = self.multiplexers.split_last() else {
                rows[..ROWS].copy_from_slice(&wires[self.output].0);
                continue;
            };
            for (index, multiplexer) in others.iter().enumerate() {
                let (known, unknown) = wires.split_at_mut(self.inputs + index);
                evaluate(simd, multiplexer, known, &mut unknown[0].0);
            }
            evaluate(simd, last, wires, rows);
        }
    }
}

#[inline(always)]
fn evaluate<S: Simd>(simd: S, multiplexer: &Multiplexer, wires: &[Wire], out: &mut [u64]) {
    let (test, on, off) =
        (&wires[multiplexer.test].0, &wires[multiplexer.on].0, &wires[multiplexer.off].0);
    for at in (0..ROWS).step_by(S::u64s::LEN) {
        let (on, off) = (load(simd, &on[at..]), load(simd, &off[at..]));
        store(simd, off ^ (load(simd, &test[at..]) & (on ^ off)), &mut out[at..]);
    }
}

#[inline(always)]
fn feed<S: Simd, const N: usize>(
    simd: S,
    rows: &[u64],
    pitch: usize,
    wires: &mut [Wire],
    signals: impl Fn(&RowWindow<S>) -> [S::u64s; N],
) {
    for at in (0..ROWS).step_by(S::u64s::LEN) {
        let signals = signals(&window(simd, &rows[at..], pitch));
        for (index, wire) in wires[..N].iter_mut().enumerate() {
            store(simd, signals[index], &mut wire.0[at..]);
        }
    }
}

/// The window whose 512 cells have the 512 possible surroundings.
struct EverySquare;

impl Window for EverySquare {
    type Bits = Table;

    fn column(&self) -> [Table; 3] {
        [0o200, 0o020, 0o002].map(|cell| Table::from_fn(|square| square & cell != 0))
    }

    fn west(&self, bits: Table) -> Table {
        Table::from_fn(|square| bits.holds(square >> 1 & 0o222))
    }

    fn east(&self, bits: Table) -> Table {
        Table::from_fn(|square| bits.holds(square << 1 & 0o222))
    }
}
