//! Reading a macrocell file straight into a tree.

use std::array;

use super::PICTURE_LEVEL;
use crate::cells::Cells;
use crate::error::Result;
use crate::format::draft::Draft;
use crate::format::lines::{Lines, numbers};
use crate::generations::GENERATION_BITS;
use crate::tree::{CENTRE_Y, EMPTY, Id, LEAF_LEVEL, Leaf, Level, Tree};

/// Room for a pattern that has grown for as long as any can.
const HIGHEST_LEVEL: Level = GENERATION_BITS as Level + 64;
/// Lines between two looks at the memory.
const BATCH: usize = 1024;

/// A square below a leaf's size, in its top left corner.
type Small = [u16; 16];

struct Squares {
    tree: Tree,
    /// For each line, its level and its number in the tree or in `smalls`.
    lines: Vec<(Level, Id)>,
    smalls: Vec<Small>,
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<Cells> {
    let mut squares =
        Squares { tree: Tree::default(), lines: vec![(0, EMPTY)], smalls: vec![[0; 16]] };
    while lines.advance()? {
        let line = lines.line();
        if line.is_empty() || draft.take_remark(lines)? {
            continue;
        }
        if squares.lines.len() % BATCH == 1 {
            draft.rule()?;
            let held = size_of_val(&squares.lines[..]) + size_of_val(&squares.smalls[..]);
            draft.control.ensure_memory(squares.tree.bytes() + held as u64)?;
        }
        let square = if matches!(line[0], b'.' | b'*' | b'$') {
            let picture = picture(line).ok_or_else(|| {
                lines.expected("at most 8 rows of 8 `.` or `*`, each ending in `$`")
            })?;
            (PICTURE_LEVEL, squares.add_small(picture))
        } else {
            let node =
                numbers(line).ok_or_else(|| lines.expected("a level and four node numbers"))?;
            squares.add_node(node, draft).map_err(|cause| lines.fault(cause))?
        };
        if square.0 >= LEAF_LEVEL {
            squares.tree.make_room(1, square.0, draft.control)?;
        }
        squares.lines.push(square);
    }

    let Some((&(level, root), others)) = squares.lines.split_last() else { unreachable!() };
    if others.iter().any(|other| other.0 >= level) {
        return Err(
            lines.fault("the file is cut short: its last node is not the root of the others")
        );
    }
    if level > LEAF_LEVEL {
        squares.tree.set_root(root, level);
        return Ok(Cells::Tree(squares.tree));
    }
    let rows = match level {
        LEAF_LEVEL => squares.tree.leaf(root).map(u64::from).to_vec(),
        _ => squares.smalls[root as usize].map(u64::from).to_vec(),
    };
    let corner = -(1 << level >> 1);
    rows.iter()
        .zip(corner + CENTRE_Y..)
        .try_for_each(|(&row, y)| draft.paint(corner, y, row, lines))?;
    Ok(draft.cells())
}

fn picture(line: &[u8]) -> Option<Small> {
    let (mut rows, mut x, mut y) = ([0; 16], 0, 0);
    for &byte in line {
        match byte {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                rows[y] |= u16::from(byte == b'*') << x;
                x += 1;
            }
            _ => return None,
        }
    }
    (x == 0).then_some(rows)
}

impl Squares {
    fn add_small(&mut self, rows: Small) -> Id {
        self.smalls.push(rows);
        (self.smalls.len() - 1) as Id
    }

    fn add_node(
        &mut self,
        [level, numbers @ ..]: [u32; 5],
        draft: &Draft,
    ) -> Result<(Level, Id), String> {
        let level = Level::try_from(level).ok().filter(|level| (1..=HIGHEST_LEVEL).contains(level));
        let level = level.ok_or_else(|| format!("a node's level is from 1 to {HIGHEST_LEVEL}"))?;
        if level == 1 {
            // Files of rules with more states go down to single cells.
            let mut rows = [0; 16];
            for (index, state) in numbers.into_iter().enumerate() {
                rows[index / 2] |= u16::from(draft.lives(state)?) << (index % 2);
            }
            return Ok((level, self.add_small(rows)));
        }
        let mut quadrants = [EMPTY; 4];
        for (quadrant, number) in
            quadrants.iter_mut().zip(numbers).filter(|&(_, number)| number > 0)
        {
            *quadrant = match self.lines.get(number as usize) {
                Some(&(found, id)) if found + 1 == level => id,
                Some((found, _)) => {
                    return Err(format!(
                        "node {number} has level {found}, so it is no quadrant of level {level}"
                    ));
                }
                None => {
                    return Err(format!(
                        "node {number} is missing: only {} come before",
                        self.lines.len() - 1
                    ));
                }
            };
        }
        if level > LEAF_LEVEL {
            return Ok((level, self.tree.join(quadrants, level)));
        }
        let (mut rows, half) = (Leaf::default(), 1 << (level - 1));
        for (index, id) in quadrants.into_iter().enumerate() {
            for (row, &bits) in rows[index / 2 * half..].iter_mut().zip(&self.smalls[id as usize]) {
                *row |= u32::from(bits) << (index % 2 * half);
            }
        }
        Ok(match level {
            LEAF_LEVEL => (level, self.tree.add_leaf(&rows)),
            _ => (level, self.add_small(array::from_fn(|row| rows[row] as u16))),
        })
    }
}
