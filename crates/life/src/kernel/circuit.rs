//! Any rule but Conway's, as a list of two-way switches over the fixed [signals](super::signals).
//!
//! Each switch works on a thousand cells at a time, which hides the cost of looking it up.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::signals::{self, Window};
use super::synthesis::{Switch, synthesise};
use super::{Block, SIDE, load, store, window};
use crate::rule::table::{MOORE, Table};

/// Rows in a wire.
pub const ROWS: usize = 16;

/// One signal, for [`ROWS`] rows of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Wire([u64; ROWS]);

/// The wires are: always off, always on, the five totals, any [`Details`], and then the switches.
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
    switches: Vec<Switch>,
    output: usize,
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
        let (switches, output) = synthesise(table, &inputs);
        Self { details, inputs: inputs.len(), switches, output }
    }

    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, block: &mut Block, rows: Range<usize>) {
        let needed = self.inputs + self.switches.len();
        if block.wires.len() < needed {
            block.wires.resize(needed, Wire([0; ROWS]));
            block.wires[1] = Wire([u64::MAX; ROWS]);
        }
        let wires = &mut block.wires[..];
        for top in (rows.start..rows.end.min(SIDE)).step_by(ROWS) {
            let rows = &mut block.rows[top..top + 2 * ROWS];
            for at in (0..ROWS).step_by(S::u64s::LEN) {
                let window = window(simd, &rows[at..]);
                feed(simd, signals::totals(&window), &mut wires[TOTALS..], at);
                match self.details {
                    Details::None => {}
                    Details::Shapes => {
                        feed(simd, signals::shapes(&window), &mut wires[DETAILS..], at)
                    }
                    Details::Ring => feed(simd, signals::ring(&window), &mut wires[DETAILS..], at),
                }
            }
            for (index, switch) in self.switches.iter().enumerate() {
                let (known, unknown) = wires.split_at_mut(self.inputs + index);
                let (test, on, off) = (&known[switch.test], &known[switch.on], &known[switch.off]);
                for at in (0..ROWS).step_by(S::u64s::LEN) {
                    let (on, off) = (load(simd, &on.0[at..]), load(simd, &off.0[at..]));
                    let chosen = off ^ (load(simd, &test.0[at..]) & (on ^ off));
                    store(simd, chosen, &mut unknown[0].0[at..]);
                }
            }
            rows[..ROWS].copy_from_slice(&wires[self.output].0);
        }
    }
}

#[inline(always)]
fn feed<S: Simd, const N: usize>(simd: S, signals: [S::u64s; N], wires: &mut [Wire], at: usize) {
    for (index, wire) in wires[..N].iter_mut().enumerate() {
        store(simd, signals[index], &mut wire.0[at..]);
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
