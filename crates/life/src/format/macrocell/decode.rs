//! Reading a macrocell file straight into a tree.

use std::array;

use gridwright_base::{Control, Stop};

use super::timeline::Timeline;
use super::{PICTURE_LEVEL, RULE_MARKER};
use crate::error::Result;
use crate::format::builder::PatternBuilder;
use crate::format::lines::Lines;
use crate::format::prose::ends_rows;
use crate::generations::GENERATION_BITS;
use crate::leaf::{LEAF_LEVEL, Leaf, Level};
use crate::patch::Patch;
use crate::quadtree::QuadtreeBuilder;
use crate::quadtree::{CENTRE_Y, Layers, Node, Quadtree};
use crate::rule::CellKind;

/// Room for a pattern that has grown for as long as any can.
const MAX_LEVEL: Level = GENERATION_BITS as Level + 64;
/// Lines between two looks at the memory.
const BETWEEN_CHECKS: usize = 1024;

/// A square below a leaf's size, in its top left corner.
type Small = [u16; 16];

/// One plane of the file's lines so far.
struct Squares {
    /// For each line, its level and its index in `nodes`, or below a leaf's level in `smalls`.
    lines: Vec<(Level, u32)>,
    /// The first of each is empty.
    nodes: Vec<Node>,
    smalls: Vec<Small>,
}

pub fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<Layers> {
    let (mut planes, mut timeline) = (vec![Squares::empty([0])], Timeline::default());
    while lines.advance()? {
        let line = lines.line();
        if let Some(text) = line.strip_prefix(RULE_MARKER.as_bytes()) {
            builder.rule.take_section_line(text, lines.number())?;
            continue;
        } else if line.is_empty()
            || line[0] == b'#' && timeline.take(lines, planes[0].lines.len() - 1)?
            || builder.take_remark(lines)?
        {
            continue;
        }
        if planes[0].lines.len() % BETWEEN_CHECKS == 1 {
            builder.rule.topology()?;
            builder.control.ensure_memory_beside(planes.iter().map(Squares::bytes).sum(), 0)?;
        }
        if matches!(line[0], b'.' | b'*' | b'$') {
            let picture = picture(line).ok_or_else(|| {
                lines.expected("at most 8 rows of 8 `.` or `*`, each ending in `$`")
            })?;
            let id = push(&mut planes[0].smalls, picture);
            planes[0].lines.push((PICTURE_LEVEL, id));
            planes[1..].iter_mut().for_each(|plane| plane.lines.push((PICTURE_LEVEL, 0)));
            continue;
        }
        let Some(node) = node_numbers(line) else {
            if !ends_rows(line) {
                return Err(lines.expected("a level and four node numbers"));
            }
            lines.put_back();
            break;
        };
        if let [1, states @ ..] = node {
            let highest = builder.rule.allow(states.into_iter().fold(0, u32::max), lines.number());
            let highest = highest.map_err(|cause| lines.fault(cause))?;
            while u32::from(highest) >> planes.len() != 0 {
                planes.push(Squares::empty(planes[0].lines.iter().map(|line| line.0)));
            }
        }
        for (bit, plane) in planes.iter_mut().enumerate() {
            let square = plane.add_node(node, bit).map_err(|cause| lines.fault(cause))?;
            plane.lines.push(square);
        }
    }

    let Some((&(level, _), others)) = planes[0].lines.split_last() else { unreachable!() };
    if timeline.is_empty() && others.iter().any(|other| other.0 >= level) {
        return Err(
            lines.fault("the file is cut short: its last node is not the root of the others")
        );
    }
    let root = timeline.root(&builder.generation, lines)?.unwrap_or(others.len());
    let planes = planes.into_iter().map(|plane| plane.finish(root, builder.control));
    Ok(Layers::from_planes(
        planes.collect::<Result<_, _>>()?,
        CellKind::ANY_STATE,
        builder.control,
    )?)
}

pub fn is_node(line: &[u8]) -> bool {
    node_numbers(line).is_some()
}

/// A large file is millions of these lines, so they do not go through `str`.
fn node_numbers(line: &[u8]) -> Option<[u32; 5]> {
    let (mut numbers, mut count, mut in_number) = ([0u32; 5], 0, false);
    for &byte in line {
        if byte.is_ascii_digit() {
            count += usize::from(!in_number);
            let number = numbers.get_mut(count - 1)?;
            *number = number.checked_mul(10)?.checked_add((byte - b'0').into())?;
        } else if !b" \t,".contains(&byte) {
            return None;
        }
        in_number = byte.is_ascii_digit();
    }
    (count == numbers.len()).then_some(numbers)
}

/// Returns the item's index.
fn push<T>(items: &mut Vec<T>, item: T) -> u32 {
    items.push(item);
    (items.len() - 1) as u32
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
    /// A plane that has no cell in lines of these `levels`.
    fn empty(levels: impl IntoIterator<Item = Level>) -> Self {
        let lines = levels.into_iter().map(|level| (level, 0)).collect();
        Self { lines, nodes: vec![Node::Empty], smalls: vec![[0; 16]] }
    }

    /// The tree whose root is this `line`.
    fn finish(mut self, line: usize, control: &Control) -> Result<Quadtree, Stop> {
        let (level, root) = self.lines[line];
        let rows = match level {
            ..LEAF_LEVEL => self.smalls[root as usize].map(u64::from).to_vec(),
            LEAF_LEVEL => self.nodes[root as usize].view().leaf().words().to_vec(),
            _ => return Ok(Quadtree::new(self.nodes.swap_remove(root as usize), level)),
        };
        let (corner, mut cells) = (-(1 << level >> 1), QuadtreeBuilder::default());
        cells.paint(Patch { x: corner, y: corner + CENTRE_Y, rows: &rows }, control)?;
        cells.finish(control)
    }

    fn bytes(&self) -> u64 {
        (size_of_val(&self.lines[..]) + size_of_val(&self.smalls[..])) as u64
            + self.nodes.len() as u64 * Node::BYTES
    }

    fn add_node(
        &mut self,
        [level, numbers @ ..]: [u32; 5],
        bit: usize,
    ) -> Result<(Level, u32), String> {
        let level = Level::try_from(level).ok().filter(|level| (1..=MAX_LEVEL).contains(level));
        let level = level.ok_or_else(|| format!("a node's level is from 1 to {MAX_LEVEL}"))?;
        if level == 1 {
            // Files of rules with more states go down to single cells.
            let mut rows = [0; 16];
            for (index, state) in numbers.into_iter().enumerate() {
                rows[index / 2] |= ((state >> bit & 1) as u16) << (index % 2);
            }
            return Ok((level, push(&mut self.smalls, rows)));
        }
        let mut quadrants = [0; 4];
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
            let node = Node::join(quadrants.map(|index| self.nodes[index as usize].clone()));
            return Ok((level, push(&mut self.nodes, node)));
        }
        let (mut rows, half) = (Leaf::EMPTY.rows, 1 << (level - 1));
        for (index, id) in quadrants.into_iter().enumerate() {
            for (row, &bits) in rows[index / 2 * half..].iter_mut().zip(&self.smalls[id as usize]) {
                *row |= u32::from(bits) << (index % 2 * half);
            }
        }
        Ok(match level {
            LEAF_LEVEL => (level, push(&mut self.nodes, Node::leaf(&Leaf { rows }))),
            _ => (level, push(&mut self.smalls, array::from_fn(|row| rows[row] as u16))),
        })
    }
}
