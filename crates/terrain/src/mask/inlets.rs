//! Fills the dead ends of the ocean: the cells that have land on three sides, again and again.
//!
//! Such a cell is on the way to nowhere, so filling it cuts nothing off. A strait one cell wide
//! stays, and so does the basin behind it.
//!
//! ```text
//! # # # # # # # #       # # # # # # # #
//! # . . # . # # #       # . . # # # # #
//! # . . . . . . .   →   # . . . . . . .
//! # # # # # # # #       # # # # # # # #
//! ```

use gridwright_base::{Control, Stop};
use gridwright_grid::{Beyond, BitGrid, TILE_SIZE, Wrap, set_bits};

use super::cells::{Cell, STEPS, Walker};

/// Fills every dead end that is not `kept`, and says how many cells that was.
pub fn fill(
    wet: &mut BitGrid,
    kept: &BitGrid,
    walker: Walker,
    control: &Control,
) -> Result<u64, Stop> {
    let (shape, mut filled) = (wet.shape(), 0);
    control.begin(shape.strips() as u64);
    for strip in 0..shape.strips() {
        control.advance(1)?;
        for column in 0..shape.across() {
            let mut ends = hemmed_in(wet, column, strip, walker);
            while let Some(cell @ (x, y)) = ends.pop() {
                if wet.get(x, y) && !kept.get(x, y) && is_dead_end(wet, cell, walker) {
                    control.checkpoint()?;
                    wet.flip(x, y);
                    filled += 1;
                    ends.extend(walker.steps().iter().filter_map(|&step| walker.step(cell, step)));
                }
            }
        }
    }
    Ok(filled)
}

/// The wet cells of a tile that have land on three sides or more.
fn hemmed_in(wet: &BitGrid, column: usize, strip: usize, walker: Walker) -> Vec<Cell> {
    let wrap = if walker.topology.wrap { Wrap::EastWest } else { Wrap::None };
    if wet.strip(strip)[column].uniform().is_some() {
        return Vec::new();
    }
    let [north, south, west, east] = wet.as_slice().neighbours(column, strip, Beyond::Same, wrap);
    let rows = wet.strip(strip)[column].rows().iter().enumerate().flat_map(|(y, row)| {
        let (north, south, west, east) = (!north[y], !south[y], !west[y], !east[y]);
        let hemmed = row & (north & south & (west | east) | west & east & (north | south));
        set_bits(hemmed).map(move |bit| (column * TILE_SIZE + bit, strip * TILE_SIZE + y))
    });
    rows.collect()
}

/// The map's edge is an open boundary, and no shore.
fn is_dead_end(wet: &BitGrid, cell: Cell, walker: Walker) -> bool {
    let is_wet = |step| walker.step(cell, step).map(|(x, y)| wet.get(x, y));
    let dry_sides = STEPS[..4].iter().filter(|&&side| is_wet(side) == Some(false)).count();
    let mut ways = walker.steps().iter().filter(|&&step| is_wet(step) == Some(true));
    // Where water passes diagonally, each other way out must lie beside the first.
    let Some(&(x, y)) = ways.next() else { return false };
    dry_sides >= 3 && ways.all(|way| way.0.abs_diff(x) + way.1.abs_diff(y) == 1)
}
