//! What the readers of all formats share: the lines that are no cells, and a place for the cells.

use gridwright_base::Control;
use gridwright_grid::set_bits;
use num_bigint::{BigInt, BigUint};

use super::lines::Lines;
use super::rule_reader::RuleReader;
use crate::error::Result;
use crate::metadata::Metadata;
use crate::patch::is_within_reach;
use crate::quadtree::{Layers, QuadtreeBuilder};
use crate::rule::{CellKind, MAX_PLANES, StatedRule};
use crate::text::{after, numbers};

use crate::{Pattern, ReadOptions, parse_generations};

/// A pattern being read.
pub struct PatternBuilder<'a> {
    pub control: &'a Control,
    planes: [QuadtreeBuilder; MAX_PLANES],
    pub metadata: Metadata,
    /// Where the next rows start, if the file has said.
    pub position: Option<[BigInt; 2]>,
    /// Whether a line that starts a file has come, and whether that of Life 1.05 or 1.06.
    pub has_heading: bool,
    pub is_life_10x: bool,
    /// An RLE's header has named the rule, which no later line changes.
    pub is_rule_final: bool,
    pub generation: BigUint,
    pub rule: RuleReader<'a>,
}

impl<'a> PatternBuilder<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        let (planes, metadata, position, generation) = Default::default();
        let (has_heading, is_life_10x, is_rule_final) = Default::default();
        let (control, rule) = (&options.control, RuleReader::new(options));
        Self {
            control,
            planes,
            metadata,
            position,
            generation,
            has_heading,
            is_life_10x,
            is_rule_final,
            rule,
        }
    }

    pub fn finish(self, cells: Layers) -> Result<Pattern> {
        let [read_in, rule] = self.rule.finish()?;
        let (cells, metadata) = (cells.with_kind(read_in.cell_kind()), Some(self.metadata.into()));
        Pattern { cells, rule: read_in, generation: self.generation, metadata }.with_rule(rule)
    }

    pub fn add_comment(&mut self, line: &[u8]) -> Result<()> {
        self.metadata.add(line);
        Ok(self.control.ensure_memory_beside(self.metadata.bytes(), 0)?)
    }

    /// Takes in the line if it starts with `#` or `!`, and says whether it did.
    pub fn take_remark(&mut self, lines: &Lines) -> Result<bool> {
        let line = lines.line();
        self.has_heading |= is_heading(line) || after(line, "#N ").is_some();
        let tagged =
            |tag| after(line, tag).filter(|_| !line.get(2).is_some_and(u8::is_ascii_alphabetic));
        if !matches!(line.first(), Some(b'#' | b'!')) {
            return Ok(false);
        } else if let Some(fields) = after(line, "#CXRLE") {
            self.take_extensions(fields, lines)?;
        } else if let Some(position) = tagged("#P") {
            let position =
                if position.is_empty() { Some(Default::default()) } else { numbers(position) };
            self.position = Some(position.ok_or_else(|| lines.expected("`#P x y`"))?);
        } else if let Some(text) = tagged("#R") {
            match numbers(text) {
                Some(position) => self.position = Some(position),
                None => self.state_rule(text, lines),
            }
        } else if let Some(generation) = tagged("#G") {
            self.state_generation(generation, lines)?;
        } else if let Some(rule) = loosely_stated_rule(line) {
            self.state_rule(rule, lines);
        } else if after(line, "#Life 1.0").is_some() {
            self.is_life_10x = true;
        } else {
            self.add_comment(line)?;
        }
        Ok(true)
    }

    fn take_extensions(&mut self, fields: &[u8], lines: &Lines) -> Result<()> {
        let fields = fields.to_ascii_lowercase();
        let value = |key: &[u8]| {
            let start = memchr::memmem::find(&fields, key)? + key.len();
            let rest = fields[start..].trim_ascii_start().strip_prefix(b"=")?;
            // Only an exponent's `e` belongs to a value.
            rest.split(|&byte| byte.is_ascii_alphabetic() && byte != b'e').next()
        };
        if let Some(position) = value(b"pos") {
            self.position = Some(numbers(position).ok_or_else(|| lines.expected("`Pos=x,y`"))?);
        }
        value(b"gen").map_or(Ok(()), |generation| self.state_generation(generation, lines))
    }

    fn state_generation(&mut self, text: &[u8], lines: &Lines) -> Result<()> {
        let generation = parse_generations(&String::from_utf8_lossy(text));
        self.generation =
            generation.map_err(|error| lines.fault(format!("the generation {error}")))?;
        Ok(())
    }

    pub fn state_rule(&mut self, text: &[u8], lines: &Lines) {
        if !self.is_rule_final {
            self.rule.state(&String::from_utf8_lossy(text), lines.number());
        }
    }

    /// Brings a word of cells to life.
    #[inline]
    pub fn paint(&mut self, x: i64, y: i64, bits: u64, lines: &Lines) -> Result<()> {
        self.paint_plane(0, x, y, bits, lines)
    }

    /// Brings words of cells to life that lie side by side, within reach.
    pub fn paint_row(&mut self, x: i64, y: i64, words: &[u64]) -> Result<()> {
        Ok(self.planes[0].paint_row(x, y, words, self.control)?)
    }

    /// Puts a word of empty cells in `state`.
    pub fn paint_state(
        &mut self,
        x: i64,
        y: i64,
        bits: u64,
        state: u8,
        lines: &Lines,
    ) -> Result<()> {
        set_bits(state.into()).try_for_each(|plane| self.paint_plane(plane, x, y, bits, lines))
    }

    /// Sets one bit of the state in a word of cells.
    #[inline]
    pub fn paint_plane(
        &mut self,
        plane: usize,
        x: i64,
        y: i64,
        bits: u64,
        lines: &Lines,
    ) -> Result<()> {
        if !is_within_reach(x, y) {
            return Err(lines.fault("a cell is more than 2^61 from the origin"));
        }
        Ok(self.planes[plane].paint_row(x, y, &[bits], self.control)?)
    }

    /// The cells painted so far, where they were painted.
    pub fn cells(&mut self) -> Result<Layers> {
        let planes = std::mem::take(&mut self.planes);
        Ok(Layers::from_builders(planes, CellKind::ANY_STATE, self.control)?)
    }

    /// The cells of a format that gives no position: on a bounded grid, in its middle.
    pub fn unplaced_cells(&mut self) -> Result<Layers> {
        let cells = self.cells()?;
        match self.rule.topology()?.and_then(|_| cells.occupied().bounds()) {
            Some(bounds) => {
                let shift = |at: BigInt, size: BigUint| -at - BigInt::from(size >> 1);
                let (x, y) = (shift(bounds.x, bounds.width), shift(bounds.y, bounds.height));
                Ok(cells.shifted(&x, &y, self.control)?)
            }
            _ => Ok(cells),
        }
    }
}

/// The rule in a line such as `#RB36/S23` or `!Rule: B36/S23`, which is otherwise a comment.
fn loosely_stated_rule(line: &[u8]) -> Option<&[u8]> {
    let text = ["!Rule:", "#Rule", "#R"].iter().find_map(|marker| after(line, marker))?;
    let text = text.strip_prefix(b":").or(text.strip_prefix(b"=")).unwrap_or(text);
    StatedRule::new(str::from_utf8(text).ok()?, &[]).ok()?.built_in().map(|_| text)
}

/// Whether a line is the first of a plaintext or Life 1.0x file.
pub fn is_heading(line: &[u8]) -> bool {
    ["!Name:", "#Life 1.0"].iter().any(|heading| after(line, heading).is_some())
}
