//! Writing a tree as a macrocell file.

use std::io::{self, Write};

use gridwright_base::Control;
use rustc_hash::FxHashMap;

use super::PICTURE_LEVEL;
use crate::Pattern;
use crate::error::Result;
use crate::format::write::HASH_MARKERS;
use crate::tree::{EMPTY, Id, LEAF_LEVEL, Leaf, Level, Tree};

/// A line's number, or 0 for empty space.
type Number = u32;

pub fn write(pattern: &Pattern, out: &mut impl Write, control: &Control) -> Result<()> {
    let tree = pattern.cells.to_tree(control)?;
    writeln!(out, "[M2] (gridwright {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule)?;
    if pattern.generation.bits() > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    pattern.notes.write(out, HASH_MARKERS)?;
    let (pictures, sixteens, squares) = Default::default();
    let mut writer = Writer { out, control, tree: &tree, written: 0, pictures, sixteens, squares };
    let (root, level) = tree.root();
    writer.square(root, level).map(drop)
}

struct Writer<'a, W> {
    out: &'a mut W,
    control: &'a Control,
    tree: &'a Tree,
    written: Number,
    pictures: FxHashMap<[u8; 8], Number>,
    sixteens: FxHashMap<[Number; 4], Number>,
    squares: FxHashMap<(Id, Level), Number>,
}

impl<W: Write> Writer<'_, W> {
    fn square(&mut self, id: Id, level: Level) -> Result<Number> {
        if id == EMPTY {
            return Ok(0);
        } else if let Some(&number) = self.squares.get(&(id, level)) {
            return Ok(number);
        }
        self.control.checkpoint()?;
        let mut quadrants = [0; 4];
        for (index, number) in quadrants.iter_mut().enumerate() {
            *number = match level {
                LEAF_LEVEL => self.sixteen(self.tree.leaf(id), index)?,
                _ => self.square(self.tree.quadrants(id, level)[index], level - 1)?,
            };
        }
        let number = self.node(level, quadrants)?;
        self.squares.insert((id, level), number);
        Ok(number)
    }

    /// One quadrant of a leaf.
    fn sixteen(&mut self, leaf: &Leaf, quadrant: usize) -> io::Result<Number> {
        let mut pictures = [0; 4];
        for (index, number) in pictures.iter_mut().enumerate() {
            let (left, top) =
                (quadrant % 2 * 16 + index % 2 * 8, quadrant / 2 * 16 + index / 2 * 8);
            *number = self.picture(std::array::from_fn(|row| (leaf[top + row] >> left) as u8))?;
        }
        if pictures == [0; 4] {
            return Ok(0);
        } else if let Some(&number) = self.sixteens.get(&pictures) {
            return Ok(number);
        }
        let number = self.node(PICTURE_LEVEL + 1, pictures)?;
        self.sixteens.insert(pictures, number);
        Ok(number)
    }

    fn picture(&mut self, rows: [u8; 8]) -> io::Result<Number> {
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
        self.pictures.insert(rows, number);
        Ok(number)
    }

    fn node(&mut self, level: Level, quadrants: [Number; 4]) -> io::Result<Number> {
        let mut digits = itoa::Buffer::new();
        self.out.write_all(digits.format(level).as_bytes())?;
        for number in quadrants {
            self.out.write_all(b" ")?;
            self.out.write_all(digits.format(number).as_bytes())?;
        }
        self.end_line()
    }

    fn end_line(&mut self) -> io::Result<Number> {
        self.written += 1;
        self.out.write_all(b"\n").map(|()| self.written)
    }
}
