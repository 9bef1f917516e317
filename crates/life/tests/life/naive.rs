//! Life one cell at a time, from the definitions.

use std::collections::HashSet;

pub type Cell = (i64, i64);

/// A cell's next state for each 3×3 square, read row by row as a binary number.
pub type Table = [bool; 512];

/// A bounded grid's size, and for a cell just off it, the cell that it stands for. Here the top
/// left cell is (0, 0).
pub struct Grid {
    pub size: (i64, i64),
    pub source: Box<dyn Fn(Cell) -> Option<Cell>>,
}

pub fn life_like(births: &[u32], survivals: &[u32]) -> Table {
    std::array::from_fn(|square| {
        let counts = if square & 16 == 0 { births } else { survivals };
        counts.contains(&(square & !16).count_ones())
    })
}

fn around((x, y): Cell) -> impl Iterator<Item = Cell> {
    (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1))
}

fn next_state(table: &Table, cell: Cell, lives: impl Fn(Cell) -> bool) -> bool {
    table[around(cell).fold(0, |square, cell| 2 * square + usize::from(lives(cell)))]
}

fn sorted(cells: HashSet<Cell>) -> Vec<Cell> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_by_key(|&(x, y)| (y, x));
    cells
}

/// Cells go in and out as those that differ from the background.
pub fn on_plane(table: &Table, cells: &[Cell], generations: u64) -> Vec<Cell> {
    let mut cells = HashSet::from_iter(cells.iter().copied());
    let mut background = table[0] && table[511];
    for _ in 0..generations {
        let next_background = table[if background { 511 } else { 0 }];
        let candidates: HashSet<Cell> = cells.iter().flat_map(|&cell| around(cell)).collect();
        let lives = |cell| cells.contains(&cell) != background;
        let differs = |&cell: &Cell| next_state(table, cell, lives) != next_background;
        cells = candidates.into_iter().filter(differs).collect();
        background = next_background;
    }
    sorted(cells)
}

pub fn on_grid(table: &Table, grid: &Grid, cells: &[Cell], generations: u64) -> Vec<Cell> {
    let (width, height) = grid.size;
    let mut cells: HashSet<_> =
        cells.iter().map(|(x, y)| (x + width / 2, y + height / 2)).collect();
    for _ in 0..generations {
        let lives = |(x, y): Cell| {
            let inside = (0..width).contains(&x) && (0..height).contains(&y);
            let cell = if inside { Some((x, y)) } else { (grid.source)((x, y)) };
            cell.is_some_and(|cell| cells.contains(&cell))
        };
        let every = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        cells = every.filter(|&cell| next_state(table, cell, lives)).collect();
    }
    sorted(cells.iter().map(|(x, y)| (x - width / 2, y - height / 2)).collect())
}
