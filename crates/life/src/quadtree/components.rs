//! Connected components, by union-find over the runs of live cells.
//!
//! Only which leaves touch matters here. So every stretch of empty columns or rows of leaves is
//! squeezed to one, and 64-bit coordinates do however far apart the cells are.

use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_grid::UnionFind;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Quadtree, QuadtreeBuilder};
use crate::leaf::{LEAF_SIZE, Leaf};
use crate::patch::{Patch, is_within_reach, low_bits};

/// Cells that are farther apart cannot be asked to connect: one empty leaf must part them.
pub const MAX_DISTANCE: u32 = LEAF_SIZE as u32;

/// A leaf's top left cell, truly and squeezed.
struct Placed<'a> {
    corner: [BigInt; 2],
    squeezed: [i64; 2],
    cells: &'a Leaf,
}

/// Live cells side by side in one leaf, in squeezed coordinates.
struct Run {
    y: i64,
    columns: Range<i64>,
    leaf: u32,
}

impl Quadtree {
    /// The groups in which steps of up to `distance` columns and rows lead from any cell to any
    /// other, in the reading order of their first cells.
    pub fn components(&self, distance: u32, control: &Control) -> Result<Vec<Self>, Stop> {
        let leaves = self.placed_leaves(control)?;
        let runs = runs(&leaves, control)?;
        let (labels, count) = connect(&runs, distance.into(), control)?.into_numbers();
        control
            .ensure_memory((runs.len() * size_of::<u32>() + count * size_of::<Self>()) as u64)?;
        let mut order = Vec::from_iter(0..runs.len() as u32);
        order.sort_by_key(|&run| labels[run as usize]);
        let mut components = Vec::with_capacity(count);
        for members in order.chunk_by(|&a, &b| labels[a as usize] == labels[b as usize]) {
            let first = &leaves[runs[members[0] as usize].leaf as usize];
            components.push(rebuild(
                members.iter().map(|&run| &runs[run as usize]),
                first,
                control,
            )?);
        }
        Ok(components)
    }

    /// In reading order.
    fn placed_leaves(&self, control: &Control) -> Result<Vec<Placed<'_>>, Stop> {
        control.ensure_memory(self.size().leaves.saturating_mul(size_of::<Placed>() as u64))?;
        let mut leaves = Vec::with_capacity(self.size().leaves as usize);
        self.each_leaf(|x, y, cells| {
            leaves.push(Placed { corner: [x, y], squeezed: [0; 2], cells });
            control.checkpoint()
        })?;
        for axis in [0, 1] {
            leaves.sort_by(|a, b| a.corner[axis].cmp(&b.corner[axis]));
            control.checkpoint()?;
            for index in 1..leaves.len() {
                let step = &leaves[index].corner[axis] - &leaves[index - 1].corner[axis];
                let step = step.to_i64().unwrap_or(i64::MAX).min(2 * LEAF_SIZE as i64);
                leaves[index].squeezed[axis] = leaves[index - 1].squeezed[axis] + step;
            }
        }
        Ok(leaves)
    }
}

/// In reading order.
fn runs(leaves: &[Placed], control: &Control) -> Result<Vec<Run>, Stop> {
    let starts = |leaf: &Placed| Leaf::from_fn(|y| leaf.cells.rows[y] & !(leaf.cells.rows[y] << 1));
    let count: u64 = leaves.iter().map(|leaf| u64::from(starts(leaf).population())).sum();
    // With their labels, which are numbered in 32 bits.
    let needed = count * (size_of::<Run>() + size_of::<u32>()) as u64;
    control.ensure_memory(if count > u32::MAX.into() { u64::MAX } else { needed })?;
    let (mut runs, mut first_leaf) = (Vec::with_capacity(count as usize), 0);
    for abreast in leaves.chunk_by(|a, b| a.squeezed[1] == b.squeezed[1]) {
        control.checkpoint()?;
        for row in 0..LEAF_SIZE {
            for (leaf, Placed { squeezed: [x, y], cells, .. }) in (first_leaf..).zip(abreast) {
                let mut bits = u64::from(cells.rows[row]);
                while bits != 0 {
                    let start = bits.trailing_zeros();
                    let end = start + (bits >> start).trailing_ones();
                    let columns = x + i64::from(start)..x + i64::from(end);
                    runs.push(Run { y: y + row as i64, columns, leaf });
                    bits &= !low_bits(end);
                }
            }
        }
        first_leaf += abreast.len() as u32;
    }
    Ok(runs)
}

fn connect(runs: &[Run], distance: i64, control: &Control) -> Result<UnionFind, Stop> {
    let mut sets = UnionFind::default();
    sets.grow_to(runs.len() as u32);
    // For this row and each one above it, the first run that is not yet behind.
    let mut cursors = [0; MAX_DISTANCE as usize + 1];
    for (index, run) in runs.iter().enumerate() {
        control.checkpoint()?;
        for (y, cursor) in (run.y - distance..=run.y).zip(&mut cursors) {
            let is_behind =
                |other: &Run| (other.y, other.columns.end + distance) <= (y, run.columns.start);
            while is_behind(&runs[*cursor]) {
                *cursor += 1;
            }
            let is_near = |other: &usize| {
                (runs[*other].y, runs[*other].columns.start) < (y, run.columns.end + distance)
            };
            (*cursor..index)
                .take_while(is_near)
                .for_each(|other| sets.join(other as u32, index as u32));
        }
    }
    Ok(sets)
}

/// Nothing was squeezed out within a component, so `first` of its leaves places all of it.
fn rebuild<'a>(
    runs: impl Iterator<Item = &'a Run>,
    first: &Placed,
    control: &Control,
) -> Result<Quadtree, Stop> {
    let [x, y] = [0, 1].map(|axis| &first.corner[axis] - first.squeezed[axis]);
    let near = x.to_i64().zip(y.to_i64()).filter(|&(x, y)| is_within_reach(x, y));
    let ((dx, dy), mut builder) = (near.unwrap_or_default(), QuadtreeBuilder::default());
    for Run { y, columns, .. } in runs {
        let bits = low_bits((columns.end - columns.start) as u32);
        builder.paint(Patch { x: columns.start + dx, y: y + dy, rows: &[bits] }, control)?;
    }
    let cells = builder.finish(control)?;
    if near.is_some() { Ok(cells) } else { cells.shifted(&x, &y, control) }
}
