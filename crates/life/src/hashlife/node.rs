//! A square above the leaves, and picking squares out of one level's nodes.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};

use gridwright_grid::set_bits;

use super::access::Access;
use super::step_size::StepSize;
use super::table::{EMPTY, Id, Item, NodeTable};
use crate::patch::mix;

/// Two threads may work out the same result, and then they write the same values.
#[derive(Default)]
pub struct Node {
    quadrants: [AtomicU64; 2],
    result: AtomicU32,
    /// The step size that `result` is the answer for.
    step_size: AtomicU16,
    /// Where it was last put in a list of nodes that lack their result. Only the list knows
    /// whether that still holds.
    listed_at: AtomicU16,
}

pub type Nodes = NodeTable<Node>;

impl Node {
    #[inline(always)]
    pub fn quadrants(&self) -> [Id; 4] {
        bytemuck::cast([self.quadrants[0].load(Relaxed), self.quadrants[1].load(Relaxed)])
    }

    #[inline(always)]
    pub fn result(&self) -> Id {
        self.result.load(Acquire)
    }

    #[inline(always)]
    fn has_result(&self, step_size: StepSize) -> bool {
        self.step_size.load(Acquire) == step_size.code()
    }

    /// Takes the new `numbers` of the level below, and forgets a result that has none.
    pub fn renumber(&mut self, numbers: &[Id]) {
        self.fill(&self.quadrants().map(|id| numbers[id as usize]));
        let result = self.result.get_mut();
        if *result != EMPTY && numbers[*result as usize] == EMPTY {
            self.step_size = AtomicU16::default();
        }
        *result = numbers[*result as usize];
    }
}

impl Clone for Node {
    fn clone(&self) -> Self {
        let step_size = self.step_size.load(Relaxed).into();
        let node = Self { result: self.result().into(), step_size, ..Self::default() };
        node.fill(&self.quadrants());
        node
    }
}

impl Item for Node {
    type Key = [Id; 4];

    #[inline(always)]
    fn fill(&self, &quadrants: &[Id; 4]) {
        let [north, south]: [u64; 2] = bytemuck::cast(quadrants);
        self.quadrants[0].store(north, Relaxed);
        self.quadrants[1].store(south, Relaxed);
    }

    #[inline(always)]
    fn holds(&self, &quadrants: &[Id; 4]) -> bool {
        bytemuck::cast::<_, u128>(self.quadrants()) == bytemuck::cast(quadrants)
    }

    #[inline(always)]
    fn stored_hash(&self) -> Option<u64> {
        (!self.holds(&[EMPTY; 4])).then(|| Self::hash(&self.quadrants()))
    }

    #[inline(always)]
    fn hash(&quadrants: &[Id; 4]) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(quadrants);
        mix(north, south).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Nodes {
    /// Replaces `lacking` with those of `ids` that lack their result. Each comes once, unless
    /// another thread lists it meanwhile.
    pub fn list_lacking(&self, ids: &[Id], step_size: StepSize, lacking: &mut Vec<Id>) {
        lacking.resize(ids.len(), EMPTY);
        let (list, mut count) = (&mut lacking[..], 0);
        for ids in ids.chunks(64) {
            let lacks = |&id: &Id| !self[id].has_result(step_size) & (id != EMPTY);
            let mask = ids.iter().rfold(0, |mask, id| 2 * mask + u64::from(lacks(id)));
            for id in set_bits(mask).map(|at| ids[at]) {
                // Whether it is listed is anyone's guess, so nothing branches on that.
                let listed_at = &self[id].listed_at;
                let at = usize::from(listed_at.load(Relaxed)).min(count);
                list[count] = id;
                let at = select_unpredictable(list[at] == id, at, count);
                listed_at.store(at as u16, Relaxed);
                count += usize::from(at == count);
            }
        }
        lacking.truncate(count);
    }

    #[inline(always)]
    pub fn results<const N: usize>(&self, mut ids: [Id; N]) -> [Id; N] {
        ids.iter_mut().for_each(|id| *id = self[*id].result());
        ids
    }

    /// The quadrants of the square where four nodes meet.
    #[inline(always)]
    pub fn middle(&self, four: [Id; 4]) -> [Id; 4] {
        let [_, [_, nw, ne, _], [_, sw, se, _], _] = self.grid(four);
        [nw, ne, sw, se]
    }

    /// The quadrants of four quadrants, row by row.
    #[inline(always)]
    pub fn grid(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 4] {
        let ([a, b, e, f], [c, d, g, h]) = (self[nw].quadrants(), self[ne].quadrants());
        let ([i, j, m, n], [k, l, o, p]) = (self[sw].quadrants(), self[se].quadrants());
        [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p]]
    }
}

impl Access<'_, Nodes> {
    /// Returns whether the result is news.
    #[inline(always)]
    pub fn set_result(&self, id: Id, step_size: StepSize, result: Id) -> bool {
        let node = &self[id];
        node.result.store(result, Release);
        if self.is_sole() {
            let is_news = !node.has_result(step_size);
            node.step_size.store(step_size.code(), Release);
            return is_news;
        }
        node.step_size.swap(step_size.code(), Release) != step_size.code()
    }
}

/// Every 2×2 part of a grid, row by row.
#[inline(always)]
pub fn overlapping<const N: usize, const PARTS: usize>(grid: &[[Id; N]; N]) -> [[Id; 4]; PARTS] {
    let mut parts = [[EMPTY; 4]; PARTS];
    for (at, part) in parts.iter_mut().enumerate() {
        let (upper, lower, column) = (&grid[at / (N - 1)], &grid[at / (N - 1) + 1], at % (N - 1));
        *part = [upper[column], upper[column + 1], lower[column], lower[column + 1]];
    }
    parts
}
