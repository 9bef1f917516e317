//! What a reader of a format without a clear start makes of some lines.

use crate::error::Result;
use crate::quadtree::Layers;

/// How surely some lines are a pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    Plain,
    /// One row of marks or numbers, or no live cell.
    Slight,
    /// Nothing but `#`, as in a rule across a comment.
    Hashes {
        rows: u64,
    },
}

/// What a reader made of some lines. A fault counts only if they are taken for a pattern.
pub struct Reading {
    pub cells: Result<Layers>,
    pub evidence: Evidence,
}
