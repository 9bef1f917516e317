//! The largest radius, and the memory that a stage will need.

use gridwright_base::{Control, Stop};
use gridwright_grid::BitGrid;

/// The largest radius, in cells.
pub const MAX_RADIUS: u32 = 65_000;

/// Refuses to make `count` grids whose shores are those of `like`, if there is no room.
pub(crate) fn ensure_grids(count: u64, like: &BitGrid, control: &Control) -> Result<(), Stop> {
    control.ensure_memory(count * like.bytes())
}
