//! Maps of the whole Earth whose last column lies on the meridian of their first.
//!
//! The repeat is cut off, so that the map closes as any other does, and put back on the result.

use gridwright_base::Control;
use gridwright_grid::{BitGrid, Shape, TILE_SIZE, Tile};

use crate::classify::{Context, classify_in};
use crate::{Classes, Error, Rules, limits};

/// Whether the last column holds what the first does.
pub fn is_repeated(land: &BitGrid) -> bool {
    let Shape { width, height } = land.shape();
    (0..height).all(|y| land.get(0, y) == land.get(width - 1, y))
}

pub fn classify(
    land: &BitGrid,
    rules: &Rules,
    mut context: Context,
    control: &Control,
) -> Result<Classes, Error> {
    let period = land.shape().width - 1;
    limits::ensure_grids(2, land, control)?;
    let nodata = context.nodata.take();
    context.nodata = nodata.as_ref().map(|(cells, role)| (with_width(cells, period), *role));
    let ocean_at = rules.ocean_at.iter().map(|&(x, y)| (x % period, y)).collect();
    let rules = &Rules { ocean_at, ..rules.clone() };
    let mut classes = classify_in(with_width(land, period), rules, context, control)?;
    for grid in classes.grids_mut() {
        limits::ensure_grids(1, grid, control)?;
        *grid = with_width(grid, period + 1);
    }
    Ok(classes)
}

/// The grid with a column fewer, or with its first column again after its last.
pub fn with_width(grid: &BitGrid, width: usize) -> BitGrid {
    let (shape, grows) = (Shape { width, ..grid.shape() }, width > grid.shape().width);
    BitGrid::from_strips(shape, |strip| {
        let (old, last) = (grid.strip(strip), shape.across() - 1);
        let mut rows = shape.inside(last, strip);
        for (y, row) in rows.iter_mut().enumerate() {
            let repeat = (old[0].rows()[y] & u64::from(grows)) << ((width - 1) % TILE_SIZE);
            *row &= old.get(last).map_or(0, |tile| tile.rows()[y]) | repeat;
        }
        old[..last].iter().cloned().chain([Tile::new(&rows)]).collect()
    })
}
