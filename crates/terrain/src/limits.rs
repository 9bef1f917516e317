//! The largest maps, and the memory that a map will need.

use gridwright_base::{Control, Stop};
use gridwright_grid::{Shape, Tile};

/// The most cells in a map.
pub const MOST_CELLS: u64 = 100_000_000_000;

/// The most cells in a row or a column.
pub const MOST_CELLS_A_SIDE: usize = 1 << 24;

/// The largest radius, in cells.
pub const MOST_RADIUS: u32 = 65_000;

/// How many grids like a map's own its classes and features need. A radius needs twice as many.
pub(crate) const GRIDS_AT_ONCE: u64 = 9;

/// Says why a map cannot have this size, if it cannot.
pub(crate) fn check_shape(shape: Shape) -> Result<(), String> {
    let Shape { width, height } = shape;
    let limit = if width == 0 || height == 0 {
        "it needs at least one".to_owned()
    } else if width.max(height) > MOST_CELLS_A_SIDE {
        format!("the limit is {MOST_CELLS_A_SIDE} a side")
    } else if shape.cells() > MOST_CELLS {
        format!("the limit is {MOST_CELLS} in all")
    } else {
        return Ok(());
    };
    Err(format!("the map has {width} × {height} cells, and {limit}"))
}

/// Refuses a map whose land alone takes `grid_bytes`, if there is no room to classify it.
pub(crate) fn ensure_room(grid_bytes: u64, control: &Control) -> Result<(), Stop> {
    control.ensure_memory(GRIDS_AT_ONCE * grid_bytes)
}

/// The memory of a grid of this size with no mixed tile.
pub(crate) fn least_grid_bytes(shape: Shape) -> u64 {
    (shape.across() * shape.bands() * size_of::<Tile>()) as u64
}
