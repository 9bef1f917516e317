//! Rules of every family, on the plane or on a bounded grid.

mod aliases;
mod colors;
mod family;
mod file;
mod generations;
mod hensel;
mod interned;
pub(crate) mod larger;
mod notation;
mod stated;
pub(crate) mod table;
mod topology;
mod wolfram;

use std::fmt;
use std::str::FromStr;

use gridwright_base::text::quoted;
use gridwright_picture::color::Color;

use crate::Symmetry;
pub(crate) use family::{CellKind, Family, MAX_PLANES, no_such_state, planes_for};
pub(crate) use file::{Lookup, MAX_BYTES as MAX_RULE_BYTES, Masks, RuleFile, Transitions};
pub(crate) use stated::StatedRule;
use table::{FULL, HEXAGONAL, MOORE, Table};
pub(crate) use topology::Topology;

/// How cells change, and on what grid.
///
/// A name that is no notation is looked up as a `.rule` file where Golly keeps its rules; see also
/// [`find`](Self::find). Each distinct rule file and Larger than Life rule stays in memory until the
/// process ends.
///
/// ```
/// use gridwright_life::Rule;
///
/// assert_eq!("23/3".parse::<Rule>()?, Rule::CONWAY);
/// assert_eq!("tlife:t64".parse::<Rule>()?.to_string(), "B3/S2-i34q:T64,64");
/// assert_eq!("B2/S345/C4".parse::<Rule>()?.to_string(), "345/2/4");
/// assert_eq!("WireWorld".parse::<Rule>()?.states(), 4);
/// # Ok::<(), gridwright_life::RuleError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// For the cells that count as neighbours. Larger than Life and rule files have no use for it.
    pub(crate) table: Table,
    pub(crate) family: Family,
    pub(crate) topology: Option<Topology>,
}

/// A rule that is misspelled, or whose file is missing or damaged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule {}: {cause}", quoted(name))]
pub struct RuleError {
    name: String,
    cause: String,
}

impl Rule {
    /// B3/S23 on the unbounded plane.
    pub const CONWAY: Self =
        Self { table: Table::CONWAY, family: Family::LifeLike, topology: None };

    /// Whether the rule names a bounded grid.
    pub fn is_bounded(&self) -> bool {
        self.topology.is_some()
    }

    /// Whether the hash engine can run it: on the unbounded plane, in any family but Larger than Life.
    pub fn can_be_hashed(&self) -> bool {
        !self.is_bounded() && !self.is_larger_than_life()
    }

    /// Whether it is of that family, whatever its range.
    pub fn is_larger_than_life(&self) -> bool {
        matches!(self.family, Family::LargerThanLife(_))
    }

    /// How many states a cell has, from 2 to 256.
    pub fn states(&self) -> u16 {
        self.family.states()
    }

    /// The red, green and blue of each state, from 0 on. A two-state rule has none of its own,
    /// unless its rule file gives them.
    ///
    /// ```
    /// use gridwright_life::Rule;
    ///
    /// assert_eq!("LifeHistory".parse::<Rule>()?.colors().unwrap()[1], [0, 255, 0]);
    /// assert_eq!(Rule::CONWAY.colors(), None);
    /// # Ok::<(), gridwright_life::RuleError>(())
    /// ```
    pub fn colors(&self) -> Option<Vec<Color>> {
        self.family.colors()
    }

    /// Whether it has two states, and is no more than a table of the 3×3 neighbourhood.
    pub fn is_life_like(&self) -> bool {
        self.family == Family::LifeLike
    }

    /// Whether it is a History or Super rule, whose odd states live and whose even ones mark dead
    /// cells. In any other rule, every state but 0 counts as alive.
    pub fn has_marks(&self) -> bool {
        self.family.has_marks()
    }

    /// The two-state rule under a History or Super rule. Any other rule is itself.
    #[must_use]
    pub fn without_marks(self) -> Self {
        if self.has_marks() { Self { family: Family::LifeLike, ..self } } else { self }
    }

    /// The same rule, whose `.rule` file, if it has one, is written into each pattern's file. A rule
    /// that was read from inside a pattern is so already.
    #[must_use]
    pub fn embedded(self) -> Self {
        let Family::File(file) = self.family else { return self };
        Self { family: Family::File(file.embedded()), ..self }
    }

    /// The text that a pattern's file has to carry.
    pub(crate) fn embedded_text(&self) -> Option<&'static str> {
        match self.family {
            Family::File(file) if file.is_embedded => Some(&file.source),
            _ => None,
        }
    }

    /// Whether a pattern that is moved by an odd number of cells evolves in another way.
    pub(crate) fn is_triangular(&self) -> bool {
        matches!(self.family, Family::LargerThanLife(rule) if rule.neighbourhood.is_triangular)
    }

    pub(crate) fn cell_kind(&self) -> CellKind {
        self.family.cell_kind()
    }

    /// Whether it is known that a turned or mirrored pattern evolves as the original does.
    pub(crate) fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        match self.family {
            Family::History { neighbours: HEXAGONAL } | Family::Super { neighbours: HEXAGONAL }
                if symmetry.of_square(HEXAGONAL) != HEXAGONAL =>
            {
                false
            }
            Family::LargerThanLife(rule) => rule.neighbourhood.has_symmetry(symmetry),
            Family::File(_) => symmetry == Symmetry::Identity,
            _ => self.table.has_symmetry(symmetry),
        }
    }

    /// Whether empty space is alive in an even or odd generation. That happens under B0, and a
    /// pattern then holds the dead cells, as in Golly.
    pub(crate) fn background_lives(&self, odd: bool) -> bool {
        match self.family {
            Family::LargerThanLife(rule) => {
                rule.uniform_plane_lives(0) && (odd || rule.uniform_plane_lives(1))
            }
            _ => self.table.holds(0) && (odd || self.table.holds(FULL)),
        }
    }

    /// What to apply in an even or odd generation to the cells that differ from the background.
    pub(crate) fn emulated(&self, odd: bool) -> Table {
        if !self.table.holds(0) {
            return self.table;
        }
        let flip = if self.background_lives(odd) { FULL } else { 0 };
        Table::from_fn(|square| self.table.holds(square ^ flip) != self.background_lives(!odd))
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
        StatedRule::new(text, &[])?.find(&[])
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let under_marks = |neighbours| match (self.table, neighbours) {
            (Table::CONWAY, MOORE) => "Life".into(),
            _ => notation::spell_on(&self.table, neighbours),
        };
        f.write_str(&match self.family {
            Family::LifeLike => {
                wolfram::spell(&self.table).unwrap_or_else(|| notation::spell(&self.table))
            }
            Family::Generations { states } => generations::spell(&self.table, states),
            Family::History { neighbours } => under_marks(neighbours) + "History",
            Family::Super { neighbours } => under_marks(neighbours) + "Super",
            Family::LargerThanLife(rule) => rule.name.clone(),
            Family::File(file) => file.name.clone(),
        })?;
        self.topology.iter().try_for_each(|topology| write!(f, ":{topology}"))
    }
}
