//! What can go wrong.

use std::io;

use gridwright_base::Stop;
use gridwright_base::text::TextError;

use crate::{Bounds, Rule, RuleError};

/// Why a pattern could not be read, run or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes did not arrive, or could not leave.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A text does not hold a pattern.
    #[error(transparent)]
    Text(TextError),
    /// The rule is not one that can be run.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The work was cancelled, or would pass the memory limit.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The pattern fits in memory, but the hash engine has too little room to get anywhere.
    #[error("the memory limit is too tight: the hash engine keeps having to forget its work")]
    Thrashing,
    /// Live cells lie outside the rule's bounded grid.
    #[error("the pattern, {bounds}, does not lie inside the grid of {rule}")]
    OffGrid {
        /// Where the live cells are.
        bounds: Box<Bounds>,
        /// The rule with the grid.
        rule: Box<Rule>,
    },
    /// The text holds several patterns and none was picked, or fewer than the one that was.
    #[error("the text holds {count} pattern{}", if *count == 1 { "" } else { "s" })]
    WhichPattern {
        /// How many it holds.
        count: usize,
    },
    /// Two patterns that are to be combined do not have the same rule.
    #[error("the patterns have different rules, {} and {}", .0[0], .0[1])]
    DifferentRules(Box<[Rule; 2]>),
    /// Under a rule that flashes, one is at an even generation and the other at an odd one.
    #[error("one pattern's background is alive in its generation, and the other's is dead")]
    DifferentBackgrounds,
    /// The request passes one of the documented limits, or cannot be met for this pattern.
    #[error("{0}")]
    Unsupported(String),
}

impl Error {
    pub(crate) fn out_of_reach() -> Self {
        Self::Unsupported("some cells are more than 2^61 from the origin".into())
    }
}

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        match error {
            TextError::Io(error) => Self::Io(error),
            invalid => Self::Text(invalid),
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
