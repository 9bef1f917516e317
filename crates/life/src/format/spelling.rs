//! What the writers of all formats share.

use crate::error::Result;
use crate::{Bounds, Error, Pattern};

/// The most cells that a format without a tree is asked to spell out.
pub const MAX_CELLS: u64 = 1 << 32;
/// What marks a name, an author and a comment in RLE and macrocell.
pub const HASH_MARKERS: [&str; 3] = ["#N ", "#O ", "#C "];

/// The bounds of a pattern that is small enough to write cell by cell.
pub fn spelled_out(pattern: &Pattern) -> Result<Bounds> {
    let cells = pattern.cells.occupied();
    let bounds = cells.bounds().unwrap_or(Bounds::new(0, 0, 0, 0));
    if cells.population() > MAX_CELLS.into() || bounds.width.bits().max(bounds.height.bits()) > 60 {
        let cause = "only macrocell (.mc) holds more than 2^32 live cells, or cells 2^60 apart";
        return Err(Error::Unsupported(cause.into()));
    }
    Ok(bounds)
}
