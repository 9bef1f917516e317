//! A case's cells beside two answers. Long empty stretches fold to one line, so far cells share a screen.

use std::collections::BTreeSet;

use gridwright_picture::color::{BLUE, GREY, ORANGE, VERMILION};
use gridwright_picture::{Glyph, Picture};

use super::{Cell, TestCase};
use crate::case::side_by_side;

const MAX_LINES: usize = 24;
const WIDEST_UNFOLDED: u64 = 5;

#[derive(Clone, Copy)]
enum Mark {
    Dead,
    Live,
    Missing,
    Extra,
    Fold,
}

const GLYPHS: [Glyph; 5] = [
    Glyph::colored('.', GREY),
    Glyph::colored('#', BLUE),
    Glyph::colored('-', VERMILION),
    Glyph::colored('+', ORANGE),
    Glyph::colored('~', GREY),
];

pub fn difference(case: &TestCase, expected: &[&str], actual: &[&str]) -> Vec<String> {
    let start: BTreeSet<Cell> = case.cells.iter().copied().collect();
    let (expected, actual) = (cells_of(expected), cells_of(actual));
    let focus = *expected.symmetric_difference(&actual).next().unwrap_or(&case.cells[0]);
    let axes = |reach: u64| {
        let is_near =
            |cell: &&Cell| cell.0.abs_diff(focus.0).max(cell.1.abs_diff(focus.1)) <= reach;
        let cells = start.iter().chain(&expected).chain(&actual).filter(is_near);
        let (rows, columns) = cells.copied().unzip();
        (axis(rows), axis(columns))
    };
    let whole = Some(axes(u64::MAX)).filter(|(ys, xs)| ys.len().max(xs.len()) <= MAX_LINES);
    let extent = if whole.is_some() { "" } else { "only " };
    let (rows, columns) = whole.unwrap_or_else(|| axes((MAX_LINES as u64 - 1) / 2));
    let panel = |right: &BTreeSet<Cell>, shown: &BTreeSet<Cell>| {
        Picture::from_fn(columns.len(), rows.len(), |x, y| {
            let cell = rows[y].zip(columns[x]);
            let mark = match cell.map(|cell| (right.contains(&cell), shown.contains(&cell))) {
                None => Mark::Fold,
                Some((false, false)) => Mark::Dead,
                Some((true, true)) => Mark::Live,
                Some((true, false)) => Mark::Missing,
                Some((false, true)) => Mark::Extra,
            };
            mark as u8
        })
    };
    let panels = [
        ("input", panel(&start, &start)),
        ("expected", panel(&expected, &expected)),
        ("actual", panel(&expected, &actual)),
    ];
    let span = |axis: &[Option<i64>]| {
        let places = || axis.iter().flatten();
        format!("{} to {}", places().min().unwrap_or(&0), places().max().unwrap_or(&0))
    };
    let (steps, rows, columns) = (case.steps, span(&rows), span(&columns));
    let caption =
        format!("K = {steps}, {extent}rows {rows}, columns {columns} (- missing, + extra):");
    [vec![caption], side_by_side(&panels, &GLYPHS)].concat()
}

/// The cells of the first answer among `words`, as far as they can be read.
fn cells_of(words: &[&str]) -> BTreeSet<Cell> {
    let Some((count, cells)) = words.split_first() else { return BTreeSet::new() };
    let pairs = cells.as_chunks().0.iter().take(count.parse().unwrap_or(0));
    pairs.filter_map(|[row, column]| row.parse().ok().zip(column.parse().ok())).collect()
}

/// The rows or columns to draw, with `None` for a fold.
fn axis(places: BTreeSet<i64>) -> Vec<Option<i64>> {
    let mut lines = Vec::new();
    for place in places {
        match lines.last() {
            Some(&Some(last)) if place.abs_diff(last) > WIDEST_UNFOLDED => lines.push(None),
            Some(&Some(last)) => lines.extend((last + 1..place).map(Some)),
            _ => {}
        }
        lines.push(Some(place));
    }
    lines
}
