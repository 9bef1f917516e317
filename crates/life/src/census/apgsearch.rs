//! When and how apgsearch counts a soup of Conway's Life that holds a switch engine.
//!
//! The engine leaves debris without end, so the count depends on where the search stops. That
//! follows from the program's schedule and from the size of its tiles, here those of its AVX-512
//! build. Stopping at the same place makes the counts the same.

use rustc_hash::FxHashSet;

use crate::ash::Cell;

/// After its first thousand checks it makes this many more, this far apart.
pub const LATE_CHECKS: u64 = 4000;
pub const LATE_INTERVAL: u64 = 30;

/// It stops once nothing changes within this many tiles of the origin.
const RADIUS: f64 = 120.0;
/// A switch engine takes longer than this to get a tile farther out.
const GENERATIONS_PER_TILE: f64 = 240.0;

/// The generation of its thousandth check of a population that does not repeat, or else a
/// generation whose population it takes to tell. Two intervals take turns while that changes.
pub fn end_of_early_checks(populations: &[u32]) -> Result<u64, u64> {
    const CHECKS: [(usize, [u64; 2]); 4] =
        [(400, [12, 8]), (100, [18, 22]), (100, [24, 28]), (400, [30, 26])];
    const EARLIEST_END: u64 = 17_800;
    let (mut generation, mut last) = (0, 0);
    for (checks, mut intervals) in CHECKS {
        for _ in 0..checks {
            generation += intervals[0];
            let &now = populations.get(generation as usize).ok_or(generation.max(EARLIEST_END))?;
            if std::mem::replace(&mut last, now) != now {
                intervals.reverse();
            }
        }
    }
    Ok(generation)
}

/// Its tiles of 28×44 cells, laid like bricks.
#[derive(Debug, Clone, Copy)]
pub struct Tiling {
    /// Where it has our origin. Its soups are the mirror images of ours.
    pub origin: Cell,
}

impl Tiling {
    fn tile(self, cell: Cell) -> Cell {
        let row = (self.origin.y + cell.y).div_euclid(44);
        Cell::new((self.origin.x - cell.x - 14 * row).div_euclid(28), row)
    }

    /// How many late checks it is sure to go on for, given the cells at two in a row.
    pub fn checks_to_come(self, before: &[Cell], after: &[Cell]) -> u64 {
        let only_in = |ours: &[Cell], theirs: &[Cell]| {
            let changed = ours.iter().filter(|cell| theirs.binary_search(cell).is_err());
            let tiles = changed.map(|&cell| <(i64, i64)>::from(self.tile(cell)));
            tiles.map(|(x, y)| ((x * x + x * y + y * y) as f64).sqrt()).fold(RADIUS, f64::min)
        };
        match RADIUS - only_in(before, after).min(only_in(after, before)) {
            0.0 => 0,
            tiles => {
                (((tiles - 2.0).min(30.0) * GENERATIONS_PER_TILE) as u64 / LATE_INTERVAL).max(1)
            }
        }
    }

    /// Tells the cells whose past it keeps: those of the tiles that still hold one of `live`.
    pub fn remembers(self, live: &[Cell]) -> impl Fn(Cell) -> bool + use<> {
        let occupied: FxHashSet<_> = live.iter().map(|&cell| self.tile(cell)).collect();
        move |cell| occupied.contains(&self.tile(cell))
    }
}
