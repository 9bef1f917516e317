//! Leaves of 32×32 cells, so that four of them are one block of a vector kernel.

use std::array;

use fearless_simd::dispatch;
use gridwright_grid::simd;

use super::leaf_cells::{LeafCells, LeafTable, Step};
use super::step_size::StepSize;
use super::table::Id;
use crate::automaton::{Automaton, BlockKernel};
use crate::leaf::{LEAF_LEVEL, LEAF_SIZE, Leaf, Level};
use crate::patch::mix;
use crate::rule::CellKind;

const HALF: usize = LEAF_SIZE / 2;

/// `N` planes, of which a rule may leave the last few empty.
#[derive(Clone, Copy, PartialEq)]
pub struct PlaneLeaf<const N: usize>([Leaf; N]);

impl<const N: usize> Default for PlaneLeaf<N> {
    fn default() -> Self {
        Self([Leaf::EMPTY; N])
    }
}

impl<const N: usize> LeafCells for PlaneLeaf<N> {
    const LEVEL: Level = LEAF_LEVEL;

    #[inline(always)]
    fn hash(&self) -> u64 {
        self.0[1..].iter().fold(self.0[0].hash(), |hash, plane| mix(hash, plane.hash()))
    }

    fn population(&self, kind: CellKind) -> u32 {
        let others = &self.0[1..kind.live_planes.min(N)];
        let union = |all: Leaf, plane: &Leaf| Leaf::from_fn(|row| all.rows[row] | plane.rows[row]);
        others.iter().fold(self.0[0], union).population()
    }

    fn cut(planes: &[&Leaf], _: (usize, usize)) -> Self {
        Self(array::from_fn(|plane| planes.get(plane).map_or(Leaf::EMPTY, |&&leaf| leaf)))
    }

    fn paste(&self, planes: &mut [Leaf], _: (usize, usize)) {
        planes[..N].copy_from_slice(&self.0);
    }

    fn as_plane(&self) -> Option<&Leaf> {
        (N == 1).then_some(&self.0[0])
    }

    #[inline(always)]
    fn middle(four: [&Self; 4]) -> Self {
        Self(array::from_fn(|plane| Leaf::window(four.map(|it| &it.0[plane]), HALF as u32, HALF)))
    }

    fn advance(table: &LeafTable<Self>, fours: &[[Id; 4]], step: Step, out: &mut Vec<Self>) {
        match step.automaton {
            Automaton::TwoStates(kernel) if const { N == 1 } => {
                Self::advance_on(kernel, table, fours, step, out)
            }
            Automaton::Planes(kernel) if const { N > 1 } => {
                Self::advance_on(kernel, table, fours, step, out)
            }
            _ => unreachable!("the leaves were chosen for the rule"),
        }
    }

    fn rows_in(step_size: StepSize) -> u64 {
        (step_size.in_a_block() * LEAF_SIZE) as u64
    }
}

impl<const N: usize> PlaneLeaf<N> {
    fn advance_on<K: BlockKernel>(
        kernel: &K,
        table: &LeafTable<Self>,
        fours: &[[Id; 4]],
        step: Step,
        out: &mut Vec<Self>,
    ) {
        let (block, generations) = (&mut K::Block::default(), step.size.in_a_block());
        let wanted = HALF - generations..HALF - generations + LEAF_SIZE;
        dispatch!(simd::level(), simd => {
            for &four in fours {
                let [nw, ne, sw, se] = table.four(four);
                for plane in 0..N {
                    Leaf::join([&nw.0[plane], &ne.0[plane], &sw.0[plane], &se.0[plane]], K::rows(block, plane));
                }
                kernel.advance(simd, block, wanted.clone(), generations, step.size.is_odd());
                for (plane, result) in out.push_mut(Self::default()).0.iter_mut().enumerate() {
                    for (out, row) in result.rows.iter_mut().zip(&K::rows(block, plane)[wanted.clone()]) {
                        *out = (row >> HALF) as u32;
                    }
                }
            }
        });
    }
}
