//! What can be wrong with a census.

use std::ops::Range;
use std::path::PathBuf;

use gridwright_base::text::quoted;

use super::layout::LAYOUTS;
use crate::Rule;

/// Why a census could not be set up, read or merged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The name is none of [`SoupSymmetry::names`](super::SoupSymmetry::names).
    #[error(
        "there is no symmetry {}; expected one of {}, after at most six i's",
        quoted(.0),
        LAYOUTS.map(|(name, _)| name).join(", ")
    )]
    UnknownSymmetry(String),
    /// The rule has B0 or a bounded grid, or is of another family.
    #[error(
        "a census needs a Life-like rule without B0 on the unbounded plane, and {0} is not one"
    )]
    UnsupportedRule(Box<Rule>),
    /// The root holds a line break or another control character.
    #[error("the seed {} has a control character", quoted(.0))]
    BadRoot(String),
    /// Two censuses differ in their root, rule or symmetry, which these spell.
    #[error("one census is of {}, and the other of {}", .0[0], .0[1])]
    OtherSoups([String; 2]),
    /// Two censuses have both counted these soups.
    #[error("soups {} to {} would be counted twice", .0.start, .0.end - 1)]
    Overlap(Range<u64>),
    /// A file's name does not tell its format.
    #[error("{} does not end in .json, .csv, or .txt for apgsearch's log", .0.display())]
    UnknownFormat(PathBuf),
    /// The text is not what [`Census::to_json`](super::Census::to_json) writes.
    #[error("this is not a census saved as JSON: {0}")]
    Malformed(String),
    /// The text has a later version of the format.
    #[error("this census has format version {0}, which needs a later Gridwright")]
    LaterVersion(u64),
}
