//! Bounded grids on the tile engine. For the length of a pass, copies of the cells near the
//! edges stand just outside the grid; a step then keeps only what lies inside.

use std::mem;
use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_grid::set_bits;

use super::step::Change;
use super::wide::Reach;
use super::{MARGIN, Slot, TILE_SIZE, Tiles, corner, place, within};
use crate::patch::low_bits;
use crate::rule::Topology;
use crate::{Rule, Symmetry};

/// The most generations that a pass can take before the copies must be made again.
pub fn longest_pass(rule: &Rule) -> usize {
    let is_isotropic =
        || [Symmetry::FlipX, Symmetry::Transpose].iter().all(|&it| rule.has_symmetry(it));
    match rule.topology {
        _ if Reach::of(rule).is_some() => 1,
        // A mirrored or turned copy would evolve differently from its original.
        Some(topology) if topology.turns_copies() && !is_isotropic() => 1,
        Some(topology) => {
            let lengths =
                <[i64; 2]>::from(topology.size()).into_iter().filter(|&length| length > 0);
            lengths.fold(MARGIN as i64, i64::min) as usize
        }
        None => MARGIN,
    }
}

/// One bit of a cell that stands outside the grid.
#[derive(Clone, Copy, PartialEq)]
pub struct HaloCell {
    slot: Slot,
    plane: u8,
    row: u8,
    column: u8,
}

impl Tiles {
    /// Makes the present buffer's halo, and wakes what reads it if it has changed.
    pub(super) fn copy_across_edges(
        &mut self,
        topology: &Topology,
        depth: usize,
        control: &Control,
    ) -> Result<(), Stop> {
        if topology.is_walled() {
            return Ok(());
        }
        let cells = self.cells_past_edges(topology, depth as i64);
        let mut halo = Vec::with_capacity(cells.len());
        for (cell, plane) in cells {
            let (key, row, column) = place(cell, self.buffer);
            halo.push(HaloCell {
                slot: self.slot_to_paint(key, control)?,
                plane,
                row: row as u8,
                column: column as u8,
            });
        }
        let before = mem::replace(&mut self.halos[self.buffer], halo);
        if before != self.halos[self.buffer] {
            let mut changes = vec![Change::default(); self.tiles.len()];
            for cell in before.iter().chain(&self.halos[self.buffer]) {
                changes[cell.slot as usize].rows |= 1 << cell.row;
                changes[cell.slot as usize].columns |= 1 << cell.column;
            }
            (0..)
                .zip(changes)
                .try_for_each(|(slot, change)| self.wake_readers(slot, change, control))?;
        }
        self.toggle_halo();
        Ok(())
    }

    /// Adds the present buffer's halo, or takes it away again.
    pub(super) fn toggle_halo(&mut self) {
        for cell in &self.halos[self.buffer] {
            let plane = self.span(cell.slot).start + usize::from(cell.plane);
            self.cells[self.buffer][plane][usize::from(cell.row)] ^= 1 << cell.column;
        }
    }

    fn cells_past_edges(&self, topology: &Topology, depth: i64) -> Vec<((i64, i64), u8)> {
        let inner = |range: Range<i64>| range.start + depth..range.end - depth;
        let (columns, rows) = (inner(topology.columns()), inner(topology.rows()));
        let mut copies = Vec::with_capacity(self.halos[self.buffer].len());
        for (tile, planes) in
            self.tiles.iter().zip(self.cells[self.buffer].chunks(self.kind.planes))
        {
            let (left, top) = corner(tile.key, self.buffer);
            let (columns, rows) = (within(columns.clone(), left), within(rows.clone(), top));
            if !(columns & rows) & low_bits(TILE_SIZE as u32) == 0 {
                continue;
            }
            for (plane, cells) in (0..).zip(planes) {
                for (index, &row) in cells.iter().enumerate() {
                    let near_edge = if rows >> index & 1 == 1 { row & !columns } else { row };
                    for bit in set_bits(near_edge) {
                        let cell = (left + bit as i64, top + index as i64);
                        topology.copies(cell, depth, |x, y| copies.push(((x, y), plane)));
                    }
                }
            }
        }
        copies
    }
}
