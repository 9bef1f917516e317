//! The families of rules, and what a cell is in each.

use gridwright_picture::color::Color;

use super::colors;
use super::file::RuleFile;
use super::larger::LargerThanLife;
use super::table::Square;

/// The most bits that a state has.
pub const MAX_PLANES: usize = 8;

/// What a rule does besides its truth table, or in place of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    /// Two states, and nothing but the table.
    LifeLike,
    /// A cell that fails to survive counts up through the other states before it is empty.
    Generations {
        states: u16,
    },
    /// Odd states live, and the rest of a state is a mark. State 6 kills its `neighbours`.
    History {
        neighbours: Square,
    },
    /// History, with more marks.
    Super {
        neighbours: Square,
    },
    LargerThanLife(&'static LargerThanLife),
    File(&'static RuleFile),
}

/// All that storage has to know of a rule. A state is kept as its bits, each in a plane of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CellKind {
    pub planes: usize,
    /// The population counts the cells that have a bit in one of the first so many planes.
    pub live_planes: usize,
}

impl CellKind {
    pub const TWO_STATES: Self = Self { planes: 1, live_planes: 1 };
    pub const ANY_STATE: Self = Self { planes: MAX_PLANES, live_planes: MAX_PLANES };

    pub fn lives(self, state: u8) -> bool {
        (state.trailing_zeros() as usize) < self.live_planes
    }
}

impl Default for CellKind {
    fn default() -> Self {
        Self::TWO_STATES
    }
}

impl Family {
    pub fn states(self) -> u16 {
        match self {
            Self::LifeLike => 2,
            Self::Generations { states } => states,
            Self::History { .. } => 7,
            Self::Super { .. } => 26,
            Self::LargerThanLife(rule) => rule.states,
            Self::File(file) => file.transitions.states,
        }
    }

    /// Whether some states are dead cells with a mark.
    pub fn has_marks(self) -> bool {
        matches!(self, Self::History { .. } | Self::Super { .. })
    }

    pub fn colors(self) -> Option<Vec<Color>> {
        match self {
            Self::File(file) if file.colors.is_some() => file.colors.clone(),
            _ if self.states() == 2 => None,
            Self::History { .. } => Some(colors::history_colors()),
            Self::Super { .. } => Some(colors::super_colors()),
            Self::LargerThanLife(_) => Some(colors::larger_than_life_colors(self.states())),
            _ => Some(colors::default_colors(self.states())),
        }
    }

    pub fn cell_kind(self) -> CellKind {
        let planes = planes_for(self.states());
        CellKind { planes, live_planes: if self.has_marks() { 1 } else { planes } }
    }
}

/// The bits that the last of so many `states` has.
#[inline]
pub fn planes_for(states: u16) -> usize {
    (states - 1).ilog2() as usize + 1
}

pub fn no_such_state(states: u32, state: u32) -> String {
    match states {
        2 => format!("a two-state rule has no state {state}"),
        _ => format!("a rule of {states} states has no state {state}"),
    }
}
