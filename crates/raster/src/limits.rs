//! The largest rasters.

use gridwright_grid::Shape;

/// The most cells in a raster.
pub const MAX_CELLS: u64 = 100_000_000_000;

/// The most cells in a row or a column.
pub const MAX_LENGTH: usize = 1 << 24;

pub(crate) fn broken_limit(Shape { width, height }: Shape) -> String {
    if width == 0 || height == 0 {
        "it needs at least one".into()
    } else if width.max(height) > MAX_LENGTH {
        format!("the limit is {MAX_LENGTH} a side")
    } else {
        format!("the limit is {MAX_CELLS} in all")
    }
}
