//! From a quadtree to patches. Coordinates wrap round at 64 bits, so their differences are right
//! wherever a small enough pattern lies.

use gridwright_base::Control;

use super::{CENTRE_Y, NodeRef, Quadtree};
use crate::error::{Error, Result};
use crate::leaf::{LEAF_LEVEL, LEAF_SIZE, Level};
use crate::patch::{Patch, Patches, REACH};

/// A few shared nodes can stand for a row of any length, so a longer one is never listed.
const LONGEST_LIST: usize = 1 << 12;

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
        let corner = size(self.level - 1).wrapping_neg();
        descend(self.root.view(), self.level, (corner, corner.wrapping_add(CENTRE_Y)), &mut visit)
    }

    fn patch_rows<E>(&self, mut visit: impl FnMut(&[Patch]) -> Result<(), E>) -> Result<(), E> {
        let corner = size(self.level - 1).wrapping_neg();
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
        let step = |at: i64, half: usize| at.wrapping_add(half as i64 * size(level));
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
        let quadrants = node.quadrants();
        quadrants.into_iter().for_each(NodeRef::prefetch);
        quadrants.into_iter().enumerate().try_for_each(|(index, node)| {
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
        _ if squares.len() > LONGEST_LIST => {
            return Strip { squares, level, path: Vec::new() }.scan(y, visit);
        }
        _ => {}
    }
    if level == LEAF_LEVEL {
        let rows = Vec::from_iter(squares.iter().map(|(_, node)| node.leaf().words()));
        let patches = squares.iter().zip(&rows).map(|(&(x, _), rows)| Patch { x, y, rows });
        return visit(&Vec::from_iter(patches));
    }
    let half = size(level - 1);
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

/// A row of squares that is too long to list, as a way down from a row that is not.
struct Strip<'a, 'tree> {
    squares: &'a [(i64, NodeRef<'tree>)],
    level: Level,
    /// At each level below, the western quadrant of the half that holds the strip.
    path: Vec<usize>,
}

impl<'tree> Strip<'_, 'tree> {
    /// Visits the strip's words one at a time, in reading order. `y` is its top.
    fn scan<E>(
        &mut self,
        y: i64,
        visit: &mut impl FnMut(&[Patch]) -> Result<(), E>,
    ) -> Result<(), E> {
        let level = self.level - self.path.len() as Level;
        let is_empty = self.each(&mut |_, _| Err(())).is_ok();
        if is_empty {
            return Ok(());
        }
        if level == LEAF_LEVEL {
            return (0..LEAF_SIZE).try_for_each(|row| {
                self.each(&mut |x, node| match node.leaf().rows[row] {
                    0 => Ok(()),
                    word => {
                        visit(&[Patch { x, y: y.wrapping_add(row as i64), rows: &[word.into()] }])
                    }
                })
            });
        }
        for (west, y) in [(0, y), (2, y.wrapping_add(size(level - 1)))] {
            self.path.push(west);
            self.scan(y, visit)?;
            self.path.pop();
        }
        Ok(())
    }

    /// Visits each square that has live cells with its left edge, from the left.
    fn each<E>(
        &self,
        visit: &mut impl FnMut(i64, NodeRef<'tree>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.squares
            .iter()
            .try_for_each(|&(x, node)| follow(node, x, self.level, &self.path, visit))
    }
}

fn follow<'tree, E>(
    node: NodeRef<'tree>,
    x: i64,
    level: Level,
    path: &[usize],
    visit: &mut impl FnMut(i64, NodeRef<'tree>) -> Result<(), E>,
) -> Result<(), E> {
    match path.split_first() {
        _ if node.is_empty() => Ok(()),
        None => visit(x, node),
        Some((&west, path)) => {
            let (quadrants, middle) = (node.quadrants(), x.wrapping_add(size(level - 1)));
            follow(quadrants[west], x, level - 1, path, visit)?;
            follow(quadrants[west + 1], middle, level - 1, path, visit)
        }
    }
}

fn size(level: Level) -> i64 {
    1i64.unbounded_shl(level.into())
}
