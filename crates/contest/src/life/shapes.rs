//! Cases that aim at real mistakes. Each scatters copies of something until it has its cells.

use std::collections::BTreeSet;

use super::{Cell, STATEMENT, TestCase};
use crate::case::{Rng, Shape, Size};

pub const ALL: &[Shape<TestCase>] = &[
    Shape { name: "soup", aim: "dense random cells around the origin", make: soup },
    Shape { name: "border", aim: "cells that leave the coordinate range", make: border },
    Shape { name: "ships", aim: "small ships scattered over the whole range", make: ships },
    Shape { name: "methuselahs", aim: "few cells that become many", make: methuselahs },
    Shape { name: "extinction", aim: "cells that all die", make: extinction },
    Shape { name: "oscillators", aim: "a population that hardly changes", make: oscillators },
    Shape { name: "aliases", aim: "groups a power of two apart, as if one", make: aliases },
    Shape { name: "line", aim: "one long row or column: the most work", make: line },
    Shape { name: "fan", aim: "a line stopped at its fullest: the longest answer", make: fan },
];

const REACH: i64 = STATEMENT.reach;

/// The glider and the lightweight spaceship.
const SHIPS: &[&str] = &[".#./..#/###", ".#..#/#..../#...#/####."];
/// The R-pentomino, the acorn and the pi-heptomino.
const METHUSELAHS: &[&str] = &[".##/##./.#.", ".#...../...#.../##..###", "###/#.#/#.#"];
/// The blinker, the toad and the block.
const OSCILLATORS: &[&str] = &["###", ".###/###.", "##/##"];
const DOOMED: &[&str] = &["#", "##", "#../.#./..#", "#..../.#.../..#../...#./....#"];

/// Adds `group(rng, wanted)` until the valid cells among them are as many as `size` calls for.
fn gather(rng: &mut Rng, size: Size, group: impl Fn(&mut Rng, usize) -> Vec<Cell>) -> TestCase {
    let wanted = size.choose(rng, [1, 7, 20, 120, 600, STATEMENT.cells as usize]);
    let (mut cells, mut listed) = (Vec::new(), BTreeSet::new());
    while cells.len() < wanted {
        let is_in_range = |&(row, column): &Cell| row.abs().max(column.abs()) <= REACH;
        let group = group(rng, wanted).into_iter().filter(is_in_range);
        cells.extend(group.filter(|&cell| listed.insert(cell)));
    }
    cells.truncate(wanted);
    rng.shuffle(&mut cells);
    TestCase { cells, steps: size.choose(rng, [1, 3, 10, 40, 100, 100]) as u64 }
}

/// One of the `drawings`, turned at random, up to `reach` from the origin.
fn stamp(rng: &mut Rng, drawings: &[&str], reach: i64) -> Vec<Cell> {
    let (top, left) = (rng.around_zero(reach), rng.around_zero(reach));
    let (down, right, is_transposed) = (rng.pick(&[-1, 1]), rng.pick(&[-1, 1]), rng.percent(50));
    let rows = (0..).zip(rng.pick(drawings).split('/'));
    let cells = rows.flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (y, x as i64)));
    let turned = cells.map(|(y, x)| if is_transposed { (x, y) } else { (y, x) });
    turned.map(|(y, x)| (top + down * y, left + right * x)).collect()
}

/// A cell of a square that `cells` would fill about half of.
fn in_square(rng: &mut Rng, cells: usize) -> Cell {
    let reach = (2 * cells).isqrt().div_ceil(2) as i64;
    (rng.around_zero(reach), rng.around_zero(reach))
}

fn soup(rng: &mut Rng, size: Size) -> TestCase {
    gather(rng, size, |rng, wanted| vec![in_square(rng, wanted)])
}

fn border(rng: &mut Rng, size: Size) -> TestCase {
    let (ends, anywhere) = ([-REACH, REACH], rng.around_zero(REACH));
    let (end, other) = (rng.pick(&ends), rng.pick(&[-REACH, anywhere, REACH]));
    let (top, left) = rng.pick(&[(end, other), (other, end)]);
    gather(rng, size, |rng, wanted| {
        let (row, column) = in_square(rng, 3 * wanted);
        vec![(top + row, left + column)]
    })
}

fn ships(rng: &mut Rng, size: Size) -> TestCase {
    gather(rng, size, |rng, _| stamp(rng, SHIPS, REACH))
}

fn methuselahs(rng: &mut Rng, size: Size) -> TestCase {
    gather(rng, size, |rng, _| stamp(rng, METHUSELAHS, REACH))
}

fn extinction(rng: &mut Rng, size: Size) -> TestCase {
    gather(rng, size, |rng, wanted| stamp(rng, DOOMED, 50 * wanted as i64))
}

fn oscillators(rng: &mut Rng, size: Size) -> TestCase {
    gather(rng, size, |rng, wanted| stamp(rng, OSCILLATORS, 2 * wanted as i64))
}

/// A key such as `row << 20 | column`, or a short integer, takes one group for another.
fn aliases(rng: &mut Rng, size: Size) -> TestCase {
    let stride = 1 << rng.pick(&[8, 10, 12, 16, 20, 20]);
    gather(rng, size, |rng, wanted| {
        let (row, column) = in_square(rng, wanted / 2 + 1);
        let (down, right) = rng.pick(&[(0, 0), (0, 0), (stride, 0), (0, stride), (0, -stride)]);
        vec![(row + down, column + right)]
    })
}

/// A line of 1000 fans out into tens of thousands of cells, 1.6 million over 100 steps.
fn line(rng: &mut Rng, size: Size) -> TestCase {
    line_about(0, rng, size)
}

/// A line has most cells just before a power of two: 85,188 at step 63. Far from the origin, each
/// takes the most digits.
fn fan(rng: &mut Rng, size: Size) -> TestCase {
    let line = line_about(STATEMENT.cells - REACH, rng, size);
    TestCase { steps: (1 << (line.steps + 1).ilog2()) - 1, ..line }
}

/// A row or a column whose middle cell is at `middle` on both axes.
fn line_about(middle: i64, rng: &mut Rng, size: Size) -> TestCase {
    let (down, right) = rng.pick(&[(0, 1), (1, 0)]);
    gather(rng, size, |_, wanted| {
        let places = (-(wanted as i64) / 2..).take(wanted);
        places.map(|at| (middle + down * at, middle + right * at)).collect()
    })
}
