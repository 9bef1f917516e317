//! Writing a tree as a macrocell file.

use std::io::{self, Write};

use gridwright_base::Control;
use rustc_hash::FxHashMap;

use super::PICTURE_LEVEL;
use crate::Pattern;
use crate::error::Result;
use crate::format::write::HASH_MARKERS;
use crate::leaf::{LEAF_LEVEL, Leaf, Level};
use crate::memory::make_room;
use crate::quadtree::{Address, NodeRef};

/// A line's number, or 0 for empty space.
type Number = u32;

pub fn write(pattern: &Pattern, out: &mut impl Write, control: &Control) -> Result<()> {
    writeln!(out, "[M2] (gridwright {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule)?;
    if pattern.generation.bits() > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    pattern.metadata().write(out, HASH_MARKERS)?;
    let (pictures, nodes, shared) = Default::default();
    let mut writer = Writer { out, control, written: 0, pictures, nodes, shared };
    let (root, level) = pattern.cells.root();
    writer.square(root, level).map(drop)
}

struct Writer<'a, W> {
    out: &'a mut W,
    control: &'a Control,
    written: Number,
    pictures: FxHashMap<[u8; 8], Number>,
    /// By their quadrants, whose numbers imply the level.
    nodes: FxHashMap<[Number; 4], Number>,
    shared: FxHashMap<Address, Number>,
}

impl<W: Write> Writer<'_, W> {
    fn square(&mut self, node: NodeRef, level: Level) -> Result<Number> {
        let key = node.is_shared().then(|| node.address());
        if node.is_empty() {
            return Ok(0);
        } else if let Some(&number) = key.and_then(|key| self.shared.get(&key)) {
            return Ok(number);
        }
        let mut quadrants = [0; 4];
        for (index, number) in quadrants.iter_mut().enumerate() {
            *number = match level {
                LEAF_LEVEL => self.sixteen(node.leaf(), index)?,
                _ => self.square(node.quadrants()[index], level - 1)?,
            };
        }
        let number = self.node(level, quadrants)?;
        if let Some(key) = key {
            make_room(&self.shared, self.control)?;
            self.shared.insert(key, number);
        }
        Ok(number)
    }

    /// One quadrant of a leaf.
    fn sixteen(&mut self, leaf: &Leaf, quadrant: usize) -> Result<Number> {
        let mut pictures = [0; 4];
        for (index, number) in pictures.iter_mut().enumerate() {
            let (left, top) =
                (quadrant % 2 * 16 + index % 2 * 8, quadrant / 2 * 16 + index / 2 * 8);
            *number =
                self.picture(std::array::from_fn(|row| (leaf.rows[top + row] >> left) as u8))?;
        }
        self.node(PICTURE_LEVEL + 1, pictures)
    }

    fn picture(&mut self, rows: [u8; 8]) -> Result<Number> {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return Ok(0) };
        if let Some(&number) = self.pictures.get(&rows) {
            return Ok(number);
        }
        for row in &rows[..=last] {
            let cells: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
            self.out.write_all(&cells[..8 - row.leading_zeros() as usize])?;
            self.out.write_all(b"$")?;
        }
        let number = self.end_line()?;
        make_room(&self.pictures, self.control)?;
        self.pictures.insert(rows, number);
        Ok(number)
    }

    fn node(&mut self, level: Level, quadrants: [Number; 4]) -> Result<Number> {
        if quadrants == [0; 4] {
            return Ok(0);
        } else if let Some(&number) = self.nodes.get(&quadrants) {
            return Ok(number);
        }
        let mut digits = itoa::Buffer::new();
        self.out.write_all(digits.format(level).as_bytes())?;
        for number in quadrants {
            self.out.write_all(b" ")?;
            self.out.write_all(digits.format(number).as_bytes())?;
        }
        let number = self.end_line()?;
        make_room(&self.nodes, self.control)?;
        self.nodes.insert(quadrants, number);
        Ok(number)
    }

    fn end_line(&mut self) -> io::Result<Number> {
        self.written += 1;
        self.out.write_all(b"\n").map(|()| self.written)
    }
}
