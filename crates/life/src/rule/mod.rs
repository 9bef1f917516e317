//! Two-state rules on the 3×3 neighbourhood, on the plane or on a bounded grid.

mod hensel;
mod notation;
pub(crate) mod table;
mod topology;

use std::fmt;
use std::str::FromStr;

use gridwright_base::text::quoted;

use table::{FULL, Table};
pub(crate) use topology::Topology;

/// Which cells are born and which survive, and on what grid.
///
/// ```
/// use gridwright_life::Rule;
///
/// assert_eq!("23/3".parse::<Rule>()?, Rule::CONWAY);
/// assert_eq!("tlife:t64".parse::<Rule>()?.to_string(), "B3/S2-i34q:T64,64");
/// assert!("345/2/4".parse::<Rule>().is_err());
/// # Ok::<(), gridwright_life::RuleError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) table: Table,
    pub(crate) topology: Option<Topology>,
}

/// A rule that is misspelled, or of a family that this crate does not run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule {}: {cause}", quoted(name))]
pub struct RuleError {
    name: String,
    cause: String,
}

impl Rule {
    /// B3/S23 on the unbounded plane.
    pub const CONWAY: Self = Self { table: Table::CONWAY, topology: None };

    /// Whether the rule names a bounded grid.
    pub fn is_bounded(&self) -> bool {
        self.topology.is_some()
    }

    /// Whether empty space is alive in an even or odd generation. That happens under B0, and a
    /// pattern then holds the dead cells, as in Golly.
    pub(crate) fn background_lives(&self, odd: bool) -> bool {
        self.table.holds(0) && (odd || self.table.holds(FULL))
    }

    /// What to apply in an even or odd generation to the cells that differ from the background.
    pub(crate) fn emulated(&self, odd: bool) -> Table {
        if !self.table.holds(0) {
            return self.table;
        }
        let flip = if self.background_lives(odd) { FULL } else { 0 };
        Table::from_fn(|square| self.table.holds(square ^ flip) != self.background_lives(!odd))
    }

    /// Also accepts a `…History` rule as the rule under it, and says whether it was one.
    pub(crate) fn parse_with_history(text: &str) -> Result<(Self, bool), RuleError> {
        let error = |cause: String| RuleError { name: text.trim().to_owned(), cause };
        let (name, grid) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let name = name.trim();
        let history = name.to_ascii_lowercase().ends_with("history");
        let name = if history { &name[..name.len() - "history".len()] } else { name };
        let table = notation::parse(name).map_err(error)?;
        let topology = grid.map_or(Ok(None), Topology::parse).map_err(|why| error(why.into()))?;
        Ok((Self { table, topology }, history))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Ok(Self::parse_with_history(text)?.0)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&notation::spell(&self.table))?;
        self.topology.iter().try_for_each(|topology| write!(f, ":{topology}"))
    }
}
