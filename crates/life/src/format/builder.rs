//! What the readers of all formats share: the lines that are no cells, and a place for the cells.

use gridwright_base::Control;
use gridwright_base::text::TextError;
use num_bigint::{BigInt, BigUint};

use super::lines::Lines;
use crate::error::Result;
use crate::metadata::Metadata;
use crate::patch::{Patch, is_within_reach};
use crate::quadtree::{Quadtree, QuadtreeBuilder};
use crate::text::{after, numbers};

use crate::{Pattern, ReadOptions, Rule, parse_generations};

/// A pattern being read.
pub struct PatternBuilder<'a> {
    pub control: &'a Control,
    cells: QuadtreeBuilder,
    pub metadata: Metadata,
    /// Where the next rows start, if the file has said.
    pub position: Option<[BigInt; 2]>,
    /// A comment could be a row with `#` for live cells.
    pub has_row_of_hashes: bool,
    generation: BigUint,
    chosen_rule: Option<Rule>,
    /// The file's rule, or the line and the reason why it cannot be run.
    stated_rule: Result<Rule, (u64, String)>,
}

impl<'a> PatternBuilder<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        let (cells, metadata, position, generation) = Default::default();
        let (control, chosen_rule) = (&options.control, options.rule);
        Self {
            control,
            cells,
            metadata,
            position,
            generation,
            has_row_of_hashes: false,
            chosen_rule,
            stated_rule: Ok(Rule::CONWAY),
        }
    }

    pub fn finish(self, cells: Quadtree) -> Result<Pattern> {
        let rule = self.rule()?;
        Pattern {
            generation: self.generation,
            metadata: Some(self.metadata.into()),
            ..Pattern::new(cells)
        }
        .with_rule(rule)
    }

    /// Takes in the line if it starts with `#` or `!`, and says whether it did.
    pub fn take_remark(&mut self, lines: &Lines) -> Result<bool> {
        let line = lines.line();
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
        } else if after(line, "#Life 1.0").is_none() {
            self.has_row_of_hashes |=
                line.len() > 1 && line.iter().all(|byte| b"#.".contains(byte));
            self.metadata.add(line);
            self.control.beside(self.metadata.bytes()).ensure_memory(0)?;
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
        let parsed = Rule::parse_with_history(&String::from_utf8_lossy(text));
        self.metadata.had_history = parsed.as_ref().is_ok_and(|&(_, history)| history);
        self.stated_rule =
            parsed.map(|(rule, _)| rule).map_err(|why| (lines.number(), why.to_string()));
    }

    /// The rule to run. Ask before reading cells, so that a foreign rule is refused by its name.
    pub fn rule(&self) -> Result<Rule> {
        match (self.chosen_rule, &self.stated_rule) {
            (Some(rule), _) | (None, &Ok(rule)) => Ok(rule),
            (None, Err((line, cause))) => Err(TextError::at(*line, cause).into()),
        }
    }

    /// Whether a cell in `state` is alive, or why that state cannot be run.
    pub fn lives(&self, state: u32) -> Result<bool, String> {
        match state {
            0 | 1 => Ok(state == 1),
            2..=5 if self.metadata.had_history => Ok(state % 2 == 1),
            6 if self.metadata.had_history => {
                Err("state 6 of a History rule changes the evolution, and is not supported".into())
            }
            _ => Err(format!("a two-state rule has no state {state}")),
        }
    }

    /// Brings a word of cells to life.
    #[inline]
    pub fn paint(&mut self, x: i64, y: i64, bits: u64, lines: &Lines) -> Result<()> {
        if !is_within_reach(x, y) {
            return Err(lines.fault("a cell is more than 2^61 from the origin"));
        }
        let painted = self.cells.paint(Patch { x, y, rows: &[bits] }, self.control);
        Ok(painted?)
    }

    /// The cells painted so far, where they were painted.
    pub fn cells(&mut self) -> Result<Quadtree> {
        Ok(std::mem::take(&mut self.cells).finish(self.control)?)
    }

    /// The cells of a format that gives no position: on a bounded grid, in its middle.
    pub fn unplaced_cells(&mut self) -> Result<Quadtree> {
        let cells = self.cells()?;
        match self.rule()?.topology.and_then(|_| cells.bounds()) {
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
    str::from_utf8(text).ok()?.parse::<Rule>().is_ok().then_some(text)
}
