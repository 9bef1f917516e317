//! A rule file's transitions, looked up for each cell, over a byte for each cell.
//!
//! A look-up costs a hundred times what a cell of Life does. So after a block's first generation,
//! only the cells beside one that has just changed are looked up again.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::{set_bits, simd};

use super::plane_block::{PlaneBlock, Sweep};
use crate::kernel::BLOCK_SIZE;
use crate::patch::low_bits;
use crate::rule::{Masks, Transitions, planes_for};

/// What a block's bytes take to make and pack, and what a look-up takes at a scattered place, both
/// in look-ups of a square that is stepped whole.
const SETTING_UP: u64 = 400;
const SCATTERED: u64 = 2;

/// Transitions, for cells that lie in rows of bytes.
pub trait CellRule: Copy {
    /// The next state of the cell whose north-west neighbour is `cells[0]`. The array's length
    /// spares a check on every offset.
    fn next_state(&self, cells: &[u8; 256]) -> u8;
}

/// Evaluates `$body` with a [`CellRule`] for rows of `$pitch` bytes. A tree's walk is unrolled.
macro_rules! with_cell_rule {
    ($transitions:expr, $pitch:expr, $rule:ident => $body:expr) => {
        with_cell_rule!($transitions, $pitch, $rule => $body; 3, 5, 7, 9)
    };
    ($transitions:expr, $pitch:expr, $rule:ident => $body:expr; $($levels:literal),*) => {
        match (&$transitions.lookup, $transitions.inputs.len()) {
            $(($crate::rule::Lookup::Tree(edges), $levels) => {
                let $rule = $crate::automaton::Walker::<$levels>::new($transitions, edges, $pitch);
                $body
            })*
            ($crate::rule::Lookup::Tree(_), _) => unreachable!("there are 2, 4, 6 or 8 neighbours"),
            ($crate::rule::Lookup::Masks(masks), _) => {
                let $rule = $crate::automaton::Matcher::new($transitions, masks, $pitch);
                $body
            }
        }
    };
}
pub(crate) use with_cell_rule;

/// Of each input, from the north-west corner of the 3×3 square. Any that are left over are 0.
fn offsets<const N: usize>(transitions: &Transitions, pitch: usize) -> [u8; N] {
    let offset = |&(x, y): &(i32, i32)| ((y + 1) * pitch as i32 + x + 1) as u8;
    std::array::from_fn(|input| transitions.inputs.get(input).map_or(0, offset))
}

/// Walks a tree of `N` levels.
#[derive(Clone, Copy)]
pub struct Walker<'a, const N: usize> {
    edges: &'a [u32],
    root: u32,
    offsets: [u8; N],
}

impl<'a, const N: usize> Walker<'a, N> {
    pub fn new(transitions: &Transitions, edges: &'a [u32], pitch: usize) -> Self {
        let root = (edges.len() - usize::from(transitions.states)) as u32;
        Self { edges, root, offsets: offsets(transitions, pitch) }
    }
}

impl<const N: usize> CellRule for Walker<'_, N> {
    #[inline(always)]
    fn next_state(&self, cells: &[u8; 256]) -> u8 {
        let mut node = self.root;
        for offset in self.offsets {
            node = self.edges[node as usize + usize::from(cells[usize::from(offset)])];
        }
        node as u8
    }
}

/// Matches a table's lines.
#[derive(Clone, Copy)]
pub struct Matcher<'a> {
    masks: &'a [Masks],
    inputs: usize,
    offsets: [u8; 9],
}

impl<'a> Matcher<'a> {
    pub fn new(transitions: &Transitions, masks: &'a [Masks], pitch: usize) -> Self {
        Self { masks, inputs: transitions.inputs.len(), offsets: offsets(transitions, pitch) }
    }
}

impl CellRule for Matcher<'_> {
    #[inline(never)]
    fn next_state(&self, cells: &[u8; 256]) -> u8 {
        let states = self.offsets.map(|offset| cells[usize::from(offset)]);
        self.masks[usize::from(states[0])].next_state(self.masks.len(), &states[1..self.inputs])
    }
}

/// A block's cells, which stay in their rows, with room to read past the last.
#[repr(align(64))]
struct Bytes([u8; BLOCK_SIZE * BLOCK_SIZE + 256]);

pub fn advance(transitions: &Transitions, block: &mut PlaneBlock, sweep: &Sweep) {
    let planes = &mut block.planes[..planes_for(transitions.states)];
    let (mut cells, mut changed) = (Bytes([0; _]), [0; BLOCK_SIZE]);
    dispatch!(simd::level(), simd => {
        for row in sweep.rows(0, 1) {
            for (bit, plane) in planes.iter().enumerate() {
                spread(simd, plane.0[row], 1 << bit, &mut cells.0[row * BLOCK_SIZE..]);
                changed[row] |= plane.0[row];
            }
        }
    });
    let lookups =
        with_cell_rule!(transitions, BLOCK_SIZE, rule => run(rule, &mut cells, changed, sweep));
    block.live.rows_swept += SETTING_UP + SCATTERED * lookups;
    dispatch!(simd::level(), simd => {
        for row in sweep.rows(sweep.generations, 1) {
            let cells = &cells.0[(row + sweep.generations).min(BLOCK_SIZE) * BLOCK_SIZE..];
            for (bit, plane) in planes.iter_mut().enumerate() {
                plane.0[row] = collect(simd, cells, 1 << bit);
            }
        }
    });
}

/// Returns the number of look-ups.
fn run(
    rule: impl CellRule,
    cells: &mut Bytes,
    mut changed: [u64; BLOCK_SIZE],
    sweep: &Sweep,
) -> u64 {
    let (mut lookups, mut before) = (0, Bytes(cells.0));
    for done in 1..=sweep.generations {
        let rows = sweep.rows(done, 1);
        let rows = rows.start + done..(rows.end + done).min(BLOCK_SIZE - done);
        let columns = low_bits((BLOCK_SIZE - 2 * done) as u32) << done;
        let was_changed = std::mem::replace(&mut changed, [0; _]);
        for row in rows.clone() {
            let near = was_changed[row - 1] | was_changed[row] | was_changed[row + 1];
            let near = (near | near << 1 | near >> 1) & columns;
            lookups += u64::from(near.count_ones());
            let mut differs = 0;
            for column in set_bits(near) {
                let at = (row * BLOCK_SIZE + column) % (BLOCK_SIZE * BLOCK_SIZE);
                let square = before.0[at - BLOCK_SIZE - 1..].first_chunk().expect("there is room");
                cells.0[at] = rule.next_state(square);
                differs |= u64::from(cells.0[at] != before.0[at]) << column;
            }
            changed[row] = differs;
        }
        if changed == [0; _] {
            break;
        }
        let bytes = rows.start * BLOCK_SIZE..rows.end * BLOCK_SIZE;
        before.0[bytes.clone()].copy_from_slice(&cells.0[bytes]);
    }
    lookups
}

/// Sets `bit` in the byte of each cell of `row`.
#[inline(always)]
fn spread<S: Simd>(simd: S, row: u64, bit: u8, bytes: &mut [u8]) {
    for (index, bytes) in bytes[..BLOCK_SIZE].chunks_exact_mut(S::u8s::LEN).enumerate() {
        let old = S::u8s::from_slice(simd, bytes);
        let cells = S::mask8s::from_bitmask(simd, row >> (index * S::u8s::LEN));
        cells.select(old | bit, old).store_slice(bytes);
    }
}

/// The row of the cells whose bytes have `bit`.
#[inline(always)]
fn collect<S: Simd>(simd: S, bytes: &[u8], bit: u8) -> u64 {
    let mut row = 0;
    for (index, bytes) in bytes[..BLOCK_SIZE].chunks_exact(S::u8s::LEN).enumerate() {
        row |= (S::u8s::from_slice(simd, bytes) & bit).simd_eq(bit).to_bitmask()
            << (index * S::u8s::LEN);
    }
    row
}
