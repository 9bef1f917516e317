//! Two labellings of a map side by side, cropped to the land and to where they differ.

use gridwright_picture::color::{BLUE, GREEN, GREY, ORANGE, PURPLE, SKY, VERMILION};
use gridwright_picture::{Glyph, Picture};

use super::{HEIGHT, TestCase, WIDTH};
use crate::case::side_by_side;

const GLYPHS: [Glyph; 11] = [
    Glyph::colored('?', VERMILION),
    Glyph::colored('^', VERMILION),
    Glyph::colored('.', GREY),
    Glyph::colored('S', GREEN),
    Glyph::colored('V', BLUE),
    Glyph::colored('O', BLUE),
    Glyph::colored('J', SKY),
    Glyph::colored('E', PURPLE),
    Glyph::plain('K'),
    Glyph::colored('R', GREEN),
    Glyph::colored('P', ORANGE),
];

/// The echoed map and the four words of its totals come before the labelled rows.
const FIRST_ROW: usize = HEIGHT + 4;

pub fn difference(map: &TestCase, expected: &[&str], actual: &[&str]) -> Vec<String> {
    let label = |words: &[&str], x: usize, y: usize| {
        words.get(FIRST_ROW + y).and_then(|row| row.chars().nth(x)).unwrap_or('?')
    };
    let differs = |x, y| label(expected, x, y) != label(actual, x, y);
    let cells = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    let (xs, ys): (Vec<_>, Vec<_>) = cells.filter(|&(x, y)| map.0[y][x] || differs(x, y)).unzip();
    let around = |places: Vec<usize>, size: usize| {
        let (first, last) = (places.iter().min(), places.iter().max());
        first.map_or(0, |it| it.saturating_sub(1))..size.min(last.map_or(0, |it| it + 2))
    };
    let (xs, ys) = (around(xs, WIDTH), around(ys, HEIGHT));
    if xs.is_empty() {
        return Vec::new();
    }
    let panel = |symbol: &dyn Fn(usize, usize) -> char| {
        Picture::from_fn(xs.len(), ys.len(), |x, y| {
            let symbol = symbol(xs.start + x, ys.start + y);
            GLYPHS.iter().position(|glyph| glyph.symbol == symbol).unwrap_or(0) as u8
        })
    };
    let panels = [
        ("input", panel(&|x, y| if map.0[y][x] { 'S' } else { 'V' })),
        ("expected", panel(&|x, y| label(expected, x, y))),
        ("actual", panel(&|x, y| label(actual, x, y))),
        ("differs", panel(&|x, y| if differs(x, y) { '^' } else { '.' })),
    ];
    let (left, top) = (xs.start + 1, ys.start + 1);
    let caption = format!("Rows {top} to {}, columns {left} to {}:", ys.end, xs.end);
    [vec![caption], side_by_side(&panels, &GLYPHS)].concat()
}
