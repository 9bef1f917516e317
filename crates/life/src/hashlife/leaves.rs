//! The bottom of the recursion, and all of the engine that depends on the kind of cell.
//!
//! | Rule | A leaf | Why |
//! |---|---|---|
//! | A vector kernel's | 32×32 cells in each plane | Stepping a block costs little more than finding it |
//! | A rule file | 4×4 bytes | Every cell costs a look-up of its own, so as few as can be are stepped |
//!
//! The engine asks for a whole batch at a time, so the kind is chosen once for each batch.

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd;
use rayon::prelude::*;

use super::byte_leaf::ByteLeaf;
use super::plane_leaf::PlaneLeaf;
use super::table::{Item, NodeTable};
use super::{Id, StepSize};
use crate::Rule;
use crate::automaton::Automaton;
use crate::leaf::{Leaf, Level};
use crate::rule::{CellKind, Family};

/// A square of cells that is not split any further.
pub trait LeafCells: Copy + Default + PartialEq + Send + Sync + 'static {
    const LEVEL: Level;
    /// With fewer results to work out, waking a thread costs more than it gives.
    const WORTH_THREADS: usize;

    fn hash(&self) -> u64;
    fn population(&self, kind: CellKind) -> u32;
    /// The leaf whose top left cell is `(x, y)` in these planes of a quadtree's leaf.
    fn cut(planes: &[&Leaf], corner: (usize, usize)) -> Self;
    fn paste(&self, planes: &mut [Leaf], corner: (usize, usize));
    /// The cells, if they are a quadtree's leaf as they stand.
    fn as_plane(&self) -> Option<&Leaf>;
    /// The leaf where four meet.
    fn middle(four: [&Self; 4]) -> Self;
    /// The same after a step, for each of `fours`. Returns the rows that the kernel counted.
    fn advance(table: &NodeTable<Self>, fours: &[[Id; 4]], step: Step, out: &mut [Self]) -> u64;
}

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub automaton: &'a Automaton,
    pub size: StepSize,
}

impl<L: LeafCells> Item for L {
    type Key = Self;

    #[inline(always)]
    fn new(leaf: &Self) -> Self {
        *leaf
    }

    #[inline(always)]
    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn hash(leaf: &Self) -> u64 {
        leaf.hash()
    }
}

/// A table of leaves of any kind.
pub trait Leaves: Send + Sync {
    fn level(&self) -> Level;
    fn len(&self) -> usize;
    fn bytes(&self) -> u64;
    fn bytes_for(&self, count: usize) -> u64;
    fn has_room(&self, more: usize) -> bool;
    /// Makes room for `more`, in an engine that holds `held` bytes.
    fn grow(&mut self, more: usize, held: u64, control: &Control) -> Result<(), Stop>;
    /// As [`NodeTable::compact`].
    fn compact(&mut self, wanted: &[bool]) -> Vec<Id>;
    fn free_index(&mut self);
    fn boxed_clone(&self) -> Box<dyn Leaves>;

    fn population(&self, id: Id, kind: CellKind) -> u32;
    fn as_plane(&self, id: Id) -> Option<&Leaf>;
    fn import(&mut self, planes: &[&Leaf], corner: (usize, usize)) -> Id;
    fn export(&self, id: Id, planes: &mut [Leaf], corner: (usize, usize));
    /// Replaces `ids` with the leaf where each of `fours` meet, after `step` if there is one.
    /// Returns the rows that the kernel counted.
    fn middles(&mut self, fours: &[[Id; 4]], step: Option<Step>, ids: &mut Vec<Id>) -> u64;
}

/// An empty table of the leaves that suit `rule`.
pub fn for_rule(rule: &Rule) -> Box<dyn Leaves> {
    match (rule.family, rule.cell_kind().planes) {
        (Family::File(_), _) => Box::new(Table::<ByteLeaf>::default()),
        (_, 1) => Box::new(Table::<PlaneLeaf<1>>::default()),
        (_, 2) => Box::new(Table::<PlaneLeaf<2>>::default()),
        (_, 3) => Box::new(Table::<PlaneLeaf<3>>::default()),
        (_, 4 | 5) => Box::new(Table::<PlaneLeaf<5>>::default()),
        _ => Box::new(Table::<PlaneLeaf<8>>::default()),
    }
}

impl Clone for Box<dyn Leaves> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

#[derive(Clone, Default)]
struct Table<L: LeafCells> {
    known: NodeTable<L>,
    /// The next ones to look up.
    batch: Vec<L>,
}

impl<L: LeafCells> Leaves for Table<L> {
    fn level(&self) -> Level {
        L::LEVEL
    }

    fn len(&self) -> usize {
        self.known.items().len()
    }

    fn bytes(&self) -> u64 {
        self.known.bytes()
    }

    fn bytes_for(&self, count: usize) -> u64 {
        NodeTable::<L>::bytes_for(count)
    }

    fn has_room(&self, more: usize) -> bool {
        self.known.has_room(more)
    }

    fn grow(&mut self, more: usize, held: u64, control: &Control) -> Result<(), Stop> {
        super::grow(&mut self.known, more, held, control)
    }

    fn compact(&mut self, wanted: &[bool]) -> Vec<Id> {
        self.known.compact(wanted, |_| {})
    }

    fn free_index(&mut self) {
        self.known.free_index();
        self.batch = Vec::new();
    }

    fn boxed_clone(&self) -> Box<dyn Leaves> {
        Box::new(self.clone())
    }

    fn population(&self, id: Id, kind: CellKind) -> u32 {
        self.known[id].population(kind)
    }

    fn as_plane(&self, id: Id) -> Option<&Leaf> {
        self.known[id].as_plane()
    }

    fn import(&mut self, planes: &[&Leaf], corner: (usize, usize)) -> Id {
        self.known.intern(&L::cut(planes, corner))
    }

    fn export(&self, id: Id, planes: &mut [Leaf], corner: (usize, usize)) {
        self.known[id].paste(planes, corner);
    }

    fn middles(&mut self, fours: &[[Id; 4]], step: Option<Step>, ids: &mut Vec<Id>) -> u64 {
        let Self { known, batch } = self;
        batch.resize(fours.len(), L::default());
        let rows = match step {
            None => {
                for (out, &four) in batch.iter_mut().zip(fours) {
                    *out = L::middle(known.four(four));
                }
                0
            }
            Some(step) if fours.len() < L::WORTH_THREADS || rayon::current_num_threads() == 1 => {
                L::advance(known, fours, step, batch)
            }
            Some(step) => {
                let task = L::WORTH_THREADS / 6;
                let tasks = fours.par_chunks(task).zip(batch.par_chunks_mut(task));
                tasks.map(|(fours, out)| L::advance(known, fours, step, out)).sum()
            }
        };
        dispatch!(simd::level(), _ => known.intern_all(batch, ids));
        rows
    }
}

impl<L: LeafCells> NodeTable<L> {
    #[inline(always)]
    pub(super) fn four(&self, [nw, ne, sw, se]: [Id; 4]) -> [&L; 4] {
        [&self[nw], &self[ne], &self[sw], &self[se]]
    }
}
