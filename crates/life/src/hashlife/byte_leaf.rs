//! Leaves of 4×4 cells with a byte each, for rule files.

use std::array;

use super::leaf_cells::{LeafCells, LeafTable, Step};
use super::step_size::StepSize;
use super::table::Id;
use crate::automaton::{Automaton, CellRule, PlaneKernel, with_cell_rule};
use crate::leaf::{Leaf, Level};
use crate::patch::mix;
use crate::rule::CellKind;

const SIZE: usize = 4;
/// The side of the square that four leaves make.
const PITCH: usize = 2 * SIZE;

/// Row by row.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ByteLeaf([[u8; SIZE]; SIZE]);

impl LeafCells for ByteLeaf {
    const LEVEL: Level = SIZE.ilog2() as Level;

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(self.0);
        mix(mix(north, south), 0)
    }

    fn population(&self, _: CellKind) -> u32 {
        self.0.as_flattened().iter().map(|&state| u32::from(state != 0)).sum()
    }

    fn cut(planes: &[&Leaf], (left, top): (usize, usize)) -> Self {
        // The product puts each of four bits at the bottom of a byte.
        let spread = |bits: u32| (bits % (1 << SIZE) * 0x0020_4081) & 0x0101_0101;
        let row = |y: usize| {
            planes.iter().rfold(0, |row, plane| 2 * row + spread(plane.rows[top + y] >> left))
        };
        Self(array::from_fn(|y| row(y).to_le_bytes()))
    }

    fn paste(&self, planes: &mut [Leaf], (left, top): (usize, usize)) {
        let gather = |bytes: u32| (bytes & 0x0101_0101).wrapping_mul(0x1020_4080) >> 28;
        for (bit, plane) in planes.iter_mut().enumerate() {
            for (out, &row) in plane.rows[top..].iter_mut().zip(&self.0) {
                *out |= gather(u32::from_le_bytes(row) >> bit) << left;
            }
        }
    }

    fn as_plane(&self) -> Option<&Leaf> {
        None
    }

    #[inline(always)]
    fn middle([nw, ne, sw, se]: [&Self; 4]) -> Self {
        let row = |[_, _, a, b]: [u8; SIZE], [c, d, _, _]: [u8; SIZE]| [a, b, c, d];
        Self([
            row(nw.0[2], ne.0[2]),
            row(nw.0[3], ne.0[3]),
            row(sw.0[0], se.0[0]),
            row(sw.0[1], se.0[1]),
        ])
    }

    fn advance(table: &LeafTable<Self>, fours: &[[Id; 4]], step: Step, out: &mut Vec<Self>) {
        let Automaton::Planes(PlaneKernel::File(transitions)) = step.automaton else {
            unreachable!("the leaves were chosen for the rule")
        };
        let takes_two = step.size.in_a_block() > 1;
        fours.iter().flatten().for_each(|&id| table.prefetch(id));
        with_cell_rule!(transitions, PITCH, rule => {
            let [mut start, mut between] = [[0; PITCH * PITCH + 256]; 2];
            for &four in fours {
                for (index, leaf) in table.four(four).into_iter().enumerate() {
                    for (y, row) in leaf.0.iter().enumerate() {
                        start[(index / 2 * SIZE + y) * PITCH + index % 2 * SIZE..][..SIZE].copy_from_slice(row);
                    }
                }
                if takes_two {
                    step_square::<{ PITCH - 2 }>(rule, &start, &mut between, PITCH);
                }
                let before = if takes_two { &between[..] } else { &start[PITCH + 1..] };
                step_square::<SIZE>(rule, before, out.push_mut(Self::default()).0.as_flattened_mut(), SIZE);
            }
        });
    }

    fn rows_in(step_size: StepSize) -> u64 {
        (SIZE.pow(2) + usize::from(step_size.in_a_block() > 1) * (PITCH - 2).pow(2)) as u64
    }
}

/// Steps the square of `WIDTH` cells that starts one in from the corner of `cells`.
#[inline(always)]
fn step_square<const WIDTH: usize>(
    rule: impl CellRule,
    cells: &[u8],
    out: &mut [u8],
    out_pitch: usize,
) {
    for y in 0..WIDTH {
        for x in 0..WIDTH {
            let square = cells[y * PITCH + x..].first_chunk().expect("there is room");
            out[y * out_pitch + x] = rule.next_state(square);
        }
    }
}
