//! The rules beyond Life's own family, each against a naive twin and against Golly.

mod algebra;
mod engines;
mod files;
mod golly;
mod notations;
mod pictures;
mod rule_files;
mod twins;

use std::collections::BTreeMap;

use fastrand::Rng;
use gridwright_life::{Control, Pattern, ReadOptions, Rule};

use crate::naive::Cell;

/// The cells that are not in state 0.
type States = BTreeMap<Cell, u8>;

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn pattern_of(cells: &States, rule: Rule) -> Pattern {
    let span = |axis: fn(&Cell) -> i64| {
        let first = cells.keys().map(axis).min().unwrap_or(0);
        (first, (cells.keys().map(axis).max().unwrap_or(0) - first + 1) as usize)
    };
    let ((left, width), (top, height)) = (span(|cell| cell.0), span(|cell| cell.1));
    let mut bytes = vec![0; width * height];
    for (&(x, y), &state) in cells {
        bytes[(y - top) as usize * width + (x - left) as usize] = state;
    }
    let options = ReadOptions { rule: Some(rule), ..ReadOptions::default() };
    Pattern::from_array(&bytes, width, Some((left, top)), &options).unwrap()
}

fn states_of(pattern: &Pattern) -> States {
    let Some(at) = pattern.occupied_bounds() else { return States::new() };
    let [width, height] = [&at.width, &at.height].map(|side| usize::try_from(side).unwrap());
    let [left, top] = [&at.x, &at.y].map(|edge| i64::try_from(edge).unwrap());
    let mut bytes = vec![0; width * height];
    pattern.paint(&mut bytes, width, (&at.x, &at.y), &Control::default()).unwrap();
    let cell = |index: usize| (left + (index % width) as i64, top + (index / width) as i64);
    bytes
        .into_iter()
        .enumerate()
        .filter(|it| it.1 != 0)
        .map(|(at, state)| (cell(at), state))
        .collect()
}

/// Gives the cells some of a rule's states, and state 1 most often.
fn coloured(rng: &mut Rng, cells: Vec<Cell>, states: u16) -> States {
    let palette = Vec::from_iter((0..rng.u8(1..9)).map(|_| rng.u16(1..states) as u8));
    let plain = rng.f32() * 0.8;
    let mut state = || if rng.f32() < plain { 1 } else { palette[rng.usize(..palette.len())] };
    cells.into_iter().map(|cell| (cell, state())).collect()
}
