//! What the engine asks of a kind of leaf.

use std::sync::OnceLock;

use super::step_size::StepSize;
use super::table::{Id, Item, NodeTable};
use crate::automaton::Automaton;
use crate::leaf::{Leaf, Level};
use crate::rule::CellKind;

/// A square of cells that is not split any further.
pub trait LeafCells: Copy + Default + PartialEq + Send + Sync + 'static {
    const LEVEL: Level;

    fn hash(&self) -> u64;
    fn population(&self, kind: CellKind) -> u32;
    /// The leaf whose top left cell is `(x, y)` in these planes of a quadtree's leaf.
    fn cut(planes: &[&Leaf], corner: (usize, usize)) -> Self;
    fn paste(&self, planes: &mut [Leaf], corner: (usize, usize));
    /// The cells, if they are a quadtree's leaf as they stand.
    fn as_plane(&self) -> Option<&Leaf>;
    /// The leaf where four meet.
    fn middle(four: [&Self; 4]) -> Self;
    /// Appends the same after a step, for each of `fours`.
    fn advance(table: &LeafTable<Self>, fours: &[[Id; 4]], step: Step, out: &mut Vec<Self>);
    /// About how many of the kernel's rows one such step takes.
    fn rows_in(step_size: StepSize) -> u64;
}

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub automaton: &'a Automaton,
    pub size: StepSize,
}

pub type LeafTable<L> = NodeTable<OnceLock<L>>;

impl<L: LeafCells> Item for OnceLock<L> {
    type Key = L;

    #[inline(always)]
    fn fill(&self, leaf: &L) {
        self.get_or_init(|| *leaf);
    }

    #[inline(always)]
    fn holds(&self, leaf: &L) -> bool {
        self.get() == Some(leaf)
    }

    #[inline(always)]
    fn stored_hash(&self) -> Option<u64> {
        self.get().map(L::hash)
    }

    #[inline(always)]
    fn hash(leaf: &L) -> u64 {
        leaf.hash()
    }
}

impl<L: LeafCells> LeafTable<L> {
    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &L {
        self[id].get().expect("a number is given out after its leaf is filled")
    }

    #[inline(always)]
    pub fn four(&self, [nw, ne, sw, se]: [Id; 4]) -> [&L; 4] {
        [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)]
    }
}
