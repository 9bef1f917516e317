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

use super::access::Access;
use super::byte_leaf::ByteLeaf;
use super::leaf_cells::{LeafCells, LeafTable, Step};
use super::plane_leaf::PlaneLeaf;
use super::step_size::StepSize;
use super::table::{Growth, Id, NoRoom};
use crate::Rule;
use crate::leaf::{Leaf, Level};
use crate::rule::{CellKind, Family};

/// The new leaves that wait to be looked up, which stay in the nearest cache.
const BATCH_BYTES: usize = 1 << 14;

/// A [`LeafTable`] of any kind.
pub trait Leaves: Send + Sync {
    fn level(&self) -> Level;
    fn len(&self) -> usize;
    fn blanks(&self) -> usize;
    fn bytes(&self) -> u64;
    fn bytes_for(&self, count: usize) -> u64;
    fn grow(&mut self, growth: Growth, control: &Control) -> Result<(), Stop>;
    fn compact(&mut self, wanted: &[bool]) -> Vec<Id>;
    fn free_index(&mut self);
    fn boxed_clone(&self) -> Box<dyn Leaves>;

    fn population(&self, id: Id, kind: CellKind) -> u32;
    fn as_plane(&self, id: Id) -> Option<&Leaf>;
    fn import(&mut self, planes: &[&Leaf], corner: (usize, usize)) -> Id;
    fn export(&self, id: Id, planes: &mut [Leaf], corner: (usize, usize));
    /// Fills `ids` with the leaf where each of `fours` meet, after `step` if there is one.
    fn middles(&self, fours: &[[Id; 4]], step: Option<Step>, ids: &mut [Id]) -> Result<(), NoRoom>;
    /// The same with no other thread about.
    fn middles_alone(
        &mut self,
        fours: &[[Id; 4]],
        step: Option<Step>,
        ids: &mut [Id],
    ) -> Result<(), NoRoom>;
    fn rows_in(&self, step_size: StepSize) -> u64;
}

/// An empty table of the leaves that suit `rule`.
pub fn for_rule(rule: &Rule) -> Box<dyn Leaves> {
    match (rule.family, rule.cell_kind().planes) {
        (Family::File(_), _) => Box::new(LeafTable::<ByteLeaf>::default()),
        (_, 1) => Box::new(LeafTable::<PlaneLeaf<1>>::default()),
        (_, 2) => Box::new(LeafTable::<PlaneLeaf<2>>::default()),
        (_, 3) => Box::new(LeafTable::<PlaneLeaf<3>>::default()),
        (_, 4 | 5) => Box::new(LeafTable::<PlaneLeaf<5>>::default()),
        _ => Box::new(LeafTable::<PlaneLeaf<8>>::default()),
    }
}

impl Clone for Box<dyn Leaves> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

impl<L: LeafCells> Leaves for LeafTable<L> {
    fn level(&self) -> Level {
        L::LEVEL
    }

    fn len(&self) -> usize {
        self.len()
    }

    fn blanks(&self) -> usize {
        self.blanks()
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }

    fn bytes_for(&self, count: usize) -> u64 {
        Self::bytes_for(count)
    }

    fn grow(&mut self, growth: Growth, control: &Control) -> Result<(), Stop> {
        self.grow(growth, control)
    }

    fn compact(&mut self, wanted: &[bool]) -> Vec<Id> {
        self.compact(wanted, |_| {})
    }

    fn free_index(&mut self) {
        self.free_index();
    }

    fn boxed_clone(&self) -> Box<dyn Leaves> {
        Box::new(self.clone())
    }

    fn population(&self, id: Id, kind: CellKind) -> u32 {
        self.leaf(id).population(kind)
    }

    fn as_plane(&self, id: Id) -> Option<&Leaf> {
        self.leaf(id).as_plane()
    }

    fn import(&mut self, planes: &[&Leaf], corner: (usize, usize)) -> Id {
        self.intern(&L::cut(planes, corner))
    }

    fn export(&self, id: Id, planes: &mut [Leaf], corner: (usize, usize)) {
        self.leaf(id).paste(planes, corner);
    }

    fn middles(&self, fours: &[[Id; 4]], step: Option<Step>, ids: &mut [Id]) -> Result<(), NoRoom> {
        middles(Access::Shared(self), fours, step, ids)
    }

    fn middles_alone(
        &mut self,
        fours: &[[Id; 4]],
        step: Option<Step>,
        ids: &mut [Id],
    ) -> Result<(), NoRoom> {
        middles(Access::Sole(self), fours, step, ids)
    }

    fn rows_in(&self, step_size: StepSize) -> u64 {
        L::rows_in(step_size)
    }
}

fn middles<L: LeafCells>(
    mut table: Access<LeafTable<L>>,
    fours: &[[Id; 4]],
    step: Option<Step>,
    ids: &mut [Id],
) -> Result<(), NoRoom> {
    let size = BATCH_BYTES / size_of::<L>();
    let mut batch = Vec::with_capacity(size.min(fours.len()));
    for (fours, ids) in fours.chunks(size).zip(ids.chunks_mut(size)) {
        batch.clear();
        match step {
            None => batch.extend(fours.iter().map(|&four| L::middle(table.four(four)))),
            Some(step) => L::advance(&table, fours, step, &mut batch),
        }
        dispatch!(simd::level(), simd => table.intern_all(simd, &batch, ids))?;
    }
    Ok(())
}
