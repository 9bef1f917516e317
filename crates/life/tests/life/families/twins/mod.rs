//! Random rules of each family, each with what it means for one cell.

mod larger;
mod marks;
mod tables;

use fastrand::Rng;
use gridwright_life::{Pattern, Rule};

use super::{States, rule};
use crate::naive::{Cell, Grid, Table};
use crate::random;
pub use larger::{larger_than_life, old_larger_than_life};
pub use marks::{history, life_history, super_marks};
pub use tables::{intricate_table, table, tree};

/// Gives the state at an offset from a cell.
type Around<'a> = &'a dyn Fn(Cell) -> u8;

pub struct Twin {
    pub name: String,
    /// The text of its rule file, if it has one.
    pub file: Option<String>,
    pub states: u16,
    pub reach: i64,
    /// A cell's next state, by whether its x + y is odd and by what is around it.
    next: Box<dyn Fn(bool, Around) -> u8>,
}

impl Twin {
    fn new(name: String, states: u16, next: impl Fn(Around) -> u8 + 'static) -> Self {
        Self { name, file: None, states, reach: 1, next: Box::new(move |_, around| next(around)) }
    }

    /// The real rule, with a `grid` suffix such as `:T9,9`.
    pub fn rule(&self, grid: &str) -> Rule {
        let Some(file) = &self.file else { return rule(&format!("{}{grid}", self.name)) };
        let text = format!("x = 0, y = 0, rule = {}{grid}\n!\n{file}", self.name);
        *text.parse::<Pattern>().unwrap_or_else(|error| panic!("{error}\n{text}")).rule()
    }

    /// Cells go in and out as those that differ from the background.
    pub fn on_plane(&self, cells: &States, generations: u64) -> States {
        let uniform = |state: u8| (self.next)(false, &|_| state);
        let (mut cells, mut background) = (cells.clone(), uniform(0) & uniform(1));
        for _ in 0..generations {
            let span = |axis: fn(&Cell) -> i64| {
                let first = cells.keys().map(axis).min().unwrap_or(0) - self.reach;
                (first, cells.keys().map(axis).max().unwrap_or(0) + self.reach + 1 - first)
            };
            let ((left, width), (top, height)) = (span(|cell| cell.0), span(|cell| cell.1));
            let flips = [background, uniform(background)];
            cells = self.step(
                &cells,
                (left, top),
                (width, height),
                (left + top) % 2 != 0,
                flips,
                &|_| None,
            );
            background = flips[1];
        }
        cells
    }

    pub fn on_grid(&self, grid: &Grid, cells: &States, generations: u64) -> States {
        let (uniform, (width, height)) = (|state: u8| (self.next)(false, &|_| state), grid.size);
        let (mut cells, mut background) = (cells.clone(), uniform(0) & uniform(1));
        for _ in 0..generations {
            let flips = [background, uniform(background)];
            cells = self.step(
                &cells,
                (-(width / 2), -(height / 2)),
                grid.size,
                false,
                flips,
                &grid.source,
            );
            background = flips[1];
        }
        cells
    }

    /// Steps a rectangle. The background is `flips[0]` before and `flips[1]` after.
    fn step(
        &self,
        cells: &States,
        (left, top): Cell,
        (width, height): Cell,
        starts_odd: bool,
        flips: [u8; 2],
        source: &dyn Fn(Cell) -> Option<Cell>,
    ) -> States {
        let mut dense = vec![0; (width * height) as usize];
        cells
            .iter()
            .for_each(|(&(x, y), &state)| dense[((y - top) * width + x - left) as usize] = state);
        let state_at = |(x, y): Cell| {
            let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
            let cell = if is_inside { Some((x, y)) } else { source((x, y)) };
            cell.map_or(0, |(x, y)| dense[(y * width + x) as usize]) ^ flips[0]
        };
        let every = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
        let next = every.map(|(x, y)| {
            let is_odd = starts_odd != ((x + y) % 2 == 1);
            (
                (x + left, y + top),
                (self.next)(is_odd, &|(dx, dy)| state_at((x + dx, y + dy))) ^ flips[1],
            )
        });
        next.filter(|it| it.1 != 0).collect()
    }
}

/// What a two-state rule wants for a cell, when the states that `lives` count as alive.
fn wants(table: &Table, around: Around, lives: fn(u8) -> bool) -> bool {
    table[(0..9)
        .fold(0, |square, i| 2 * square + usize::from(lives(around((i % 3 - 1, i / 3 - 1)))))]
}

/// The next state of a cell in a rule whose states above 1 decay.
fn aged(state: u8, wants_life: bool, states: u16) -> u8 {
    match state {
        0 => wants_life.into(),
        1 if wants_life => 1,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

pub fn generations(rng: &mut Rng) -> Twin {
    let (table, states) = (random::table(rng, false), [3, 4, 5, 8, 17, 33, 256][rng.usize(..7)]);
    Twin::new(format!("{}/{states}", random::map_name(&table)), states, move |around| {
        aged(around((0, 0)), wants(&table, around, |state| state == 1), states)
    })
}

pub fn wolfram(rng: &mut Rng) -> Twin {
    let number = 2 * rng.u8(..128);
    Twin::new(format!("W{number}"), 2, move |around| {
        around((0, 0))
            | number >> (4 * around((-1, -1)) + 2 * around((0, -1)) + around((1, -1))) & 1
    })
}
