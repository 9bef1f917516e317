//! Writing a tree as a macrocell file.

use std::io::{self, Write};

use gridwright_base::Control;
use rustc_hash::FxHashMap;

use super::{PICTURE_LEVEL, RULE_MARKER};
use crate::Pattern;
use crate::error::Result;
use crate::format::spelling::HASH_MARKERS;
use crate::leaf::{LEAF_LEVEL, Leaf, Level, quadrant_corner};
use crate::memory::make_room;
use crate::quadtree::{Address, Stack, state_in};
use crate::rule::MAX_PLANES;

/// A line's number, or 0 for empty space.
type Number = u32;

pub fn write(pattern: &Pattern, out: &mut impl Write, control: &Control) -> Result<()> {
    writeln!(out, "[M2] (gridwright {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule)?;
    if pattern.generation.bits() > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    pattern.metadata().write(out, HASH_MARKERS)?;
    for line in pattern.rule.embedded_text().into_iter().flat_map(str::lines) {
        writeln!(out, "{RULE_MARKER}{line}")?;
    }
    let (pictures, fours, nodes) = Default::default();
    let mut writer = Writer { out, control, written: 0, pictures, fours, nodes };
    let roots = pattern.cells.roots();
    if pattern.rule.is_life_like() {
        writer.square::<1>(roots.stack(), roots.level, &mut FxHashMap::default())?;
    } else {
        writer.square::<MAX_PLANES>(roots.stack(), roots.level, &mut FxHashMap::default())?;
    }
    Ok(())
}

struct Writer<'a, W> {
    out: &'a mut W,
    control: &'a Control,
    written: Number,
    pictures: FxHashMap<[u8; 8], Number>,
    /// Those of level 1, by their states.
    fours: FxHashMap<[Number; 4], Number>,
    /// By their quadrants, whose numbers imply the level.
    nodes: FxHashMap<[Number; 4], Number>,
}

impl<W: Write> Writer<'_, W> {
    /// With one plane, the lowest lines are pictures.
    fn square<const N: usize>(
        &mut self,
        square: Stack<N>,
        level: Level,
        shared: &mut FxHashMap<[Address; N], Number>,
    ) -> Result<Number> {
        let key = square.shared_address();
        if square.is_empty() {
            return Ok(0);
        } else if let Some(&number) = key.and_then(|key| shared.get(&key)) {
            return Ok(number);
        }
        let mut quadrants = [0; 4];
        for (index, number) in quadrants.iter_mut().enumerate() {
            *number = match level {
                LEAF_LEVEL if N == 1 => self.sixteen(square.leaves()[0], index)?,
                LEAF_LEVEL => {
                    self.states(&square.leaves(), quadrant_corner(index, level, (0, 0)), level - 1)?
                }
                _ => self.square(square.quadrant(index), level - 1, shared)?,
            };
        }
        let number = self.node(level, quadrants)?;
        if let Some(key) = key {
            make_room(shared, self.control)?;
            shared.insert(key, number);
        }
        Ok(number)
    }

    /// The square of `level` that starts at `(x, y)` in the planes of a leaf.
    fn states(&mut self, planes: &[&Leaf], (x, y): (usize, usize), level: Level) -> Result<Number> {
        if level == 0 {
            return Ok(state_in(planes, x, y).into());
        }
        let (size, mut quadrants) = (1 << level, [0; 4]);
        let rows = planes.iter().flat_map(|plane| &plane.rows[y..y + size]);
        if (rows.fold(0, |any, row| any | row) >> x).trailing_zeros() as usize >= size {
            return Ok(0);
        }
        for (index, number) in quadrants.iter_mut().enumerate() {
            *number = self.states(planes, quadrant_corner(index, level, (x, y)), level - 1)?;
        }
        self.node(level, quadrants)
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
        } else if let Some(&number) = self.known(level).get(&quadrants) {
            return Ok(number);
        }
        let mut digits = itoa::Buffer::new();
        self.out.write_all(digits.format(level).as_bytes())?;
        for number in quadrants {
            self.out.write_all(b" ")?;
            self.out.write_all(digits.format(number).as_bytes())?;
        }
        let number = self.end_line()?;
        let control = self.control;
        make_room(self.known(level), control)?;
        self.known(level).insert(quadrants, number);
        Ok(number)
    }

    fn known(&mut self, level: Level) -> &mut FxHashMap<[Number; 4], Number> {
        if level == 1 { &mut self.fours } else { &mut self.nodes }
    }

    fn end_line(&mut self) -> io::Result<Number> {
        self.written += 1;
        self.out.write_all(b"\n").map(|()| self.written)
    }
}
