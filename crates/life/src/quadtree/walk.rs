//! From a quadtree to patches. Coordinates wrap round at 64 bits, so their differences are right
//! wherever a small enough pattern lies.

use gridwright_base::Control;

use super::{CENTRE_Y, NodeRef, Quadtree};
use crate::error::{Error, Result};
use crate::leaf::{LEAF_LEVEL, Level};
use crate::patch::{Patch, Patches, REACH};

impl Quadtree {
    /// Whether plain 64-bit arithmetic can handle every cell's coordinates.
    pub fn is_within_reach(&self) -> bool {
        u32::from(self.level) <= REACH.ilog2()
            || self.bounds().is_none_or(|bounds| bounds.is_within_reach())
    }

    /// Every live cell, row by row.
    pub fn to_cells(&self, control: &Control) -> Result<Vec<(i64, i64)>> {
        if !self.is_within_reach() {
            return Err(Error::out_of_reach());
        }
        Ok(self.list(self.size().population, control)?)
    }
}

impl Patches for Quadtree {
    fn patches<E>(&self, mut visit: impl FnMut(Patch) -> Result<(), E>) -> Result<(), E> {
        let corner = side(self.level - 1).wrapping_neg();
        descend(self.root.view(), self.level, (corner, corner.wrapping_add(CENTRE_Y)), &mut visit)
    }

    fn patch_rows<E>(&self, mut visit: impl FnMut(&[Patch]) -> Result<(), E>) -> Result<(), E> {
        let corner = side(self.level - 1).wrapping_neg();
        let root = [(corner, self.root.view())];
        let row = if self.is_empty() { &[] } else { &root[..] };
        split_row(row, self.level, corner.wrapping_add(CENTRE_Y), &mut visit)
    }
}

fn descend<E>(
    mut node: NodeRef,
    mut level: Level,
    mut corner: (i64, i64),
    visit: &mut impl FnMut(Patch) -> Result<(), E>,
) -> Result<(), E> {
    let quadrant = |(x, y): (i64, i64), index: usize, level: Level| {
        let step = |at: i64, half: usize| at.wrapping_add(half as i64 * side(level));
        (step(x, index % 2), step(y, index / 2))
    };
    while let Some((index, only)) = node.only_quadrant() {
        (node, level, corner) = (only, level - 1, quadrant(corner, index, level - 1));
    }
    if node.is_empty() {
        Ok(())
    } else if level == LEAF_LEVEL {
        visit(Patch { x: corner.0, y: corner.1, rows: &node.leaf().words() })
    } else {
        let mut quadrants = node.quadrants().into_iter().enumerate();
        quadrants.try_for_each(|(index, node)| {
            descend(node, level - 1, quadrant(corner, index, level - 1), visit)
        })
    }
}

/// Visits the leaves of squares that lie side by side, each with its left edge.
fn split_row<E>(
    squares: &[(i64, NodeRef)],
    level: Level,
    y: i64,
    visit: &mut impl FnMut(&[Patch]) -> Result<(), E>,
) -> Result<(), E> {
    match *squares {
        [] => return Ok(()),
        // Scattered cells have long paths, which need no lists.
        [(x, node)] if node.size().leaves == 1 => {
            return descend(node, level, (x, y), &mut |patch| visit(&[patch]));
        }
        _ => {}
    }
    if level == LEAF_LEVEL {
        let rows = Vec::from_iter(squares.iter().map(|(_, node)| node.leaf().words()));
        let patches = squares.iter().zip(&rows).map(|(&(x, _), rows)| Patch { x, y, rows });
        return visit(&Vec::from_iter(patches));
    }
    let half = side(level - 1);
    for (west, y) in [(0, y), (2, y.wrapping_add(half))] {
        let halves = squares.iter().flat_map(|&(x, node)| {
            let quadrants = node.quadrants();
            [(x, quadrants[west]), (x.wrapping_add(half), quadrants[west + 1])]
        });
        split_row(
            &Vec::from_iter(halves.filter(|(_, node)| !node.is_empty())),
            level - 1,
            y,
            visit,
        )?;
    }
    Ok(())
}

fn side(level: Level) -> i64 {
    1i64.unbounded_shl(level.into())
}
