//! Colonies that aim at real mistakes. Each scatters copies of something until it has its cells.

use std::collections::BTreeSet;

use super::{Cell, Colony, STATEMENT};
use crate::generate::{Dice, Shape, Size};

pub const ALL: &[Shape<Colony>] = &[
    Shape { name: "soup", aim: "dense random cells around the origin", make: soup },
    Shape { name: "border", aim: "cells that leave the coordinate range", make: border },
    Shape { name: "ships", aim: "small ships scattered over the whole range", make: ships },
    Shape { name: "methuselahs", aim: "few cells that become many", make: methuselahs },
    Shape { name: "extinction", aim: "cells that all die", make: extinction },
    Shape { name: "oscillators", aim: "a population that hardly changes", make: oscillators },
    Shape { name: "aliases", aim: "groups a power of two apart, as if one", make: aliases },
    Shape { name: "line", aim: "one long row or column", make: line },
];

const REACH: i64 = STATEMENT.reach;

/// The glider and the lightweight spaceship.
const SHIPS: &[&str] = &[".#./..#/###", ".#..#/#..../#...#/####."];
/// The R-pentomino, the acorn and the pi-heptomino.
const METHUSELAHS: &[&str] = &[".##/##./.#.", ".#...../...#.../##..###", "###/#.#/#.#"];
/// The blinker, the toad and the block.
const OSCILLATORS: &[&str] = &["###", ".###/###.", "##/##"];
const DOOMED: &[&str] = &["#", "##", "#../.#./..#", "#..../.#.../..#../...#./....#"];

/// Adds `group(dice, wanted)` until the valid cells among them are as many as `size` calls for.
fn gather(dice: &mut Dice, size: Size, group: impl Fn(&mut Dice, usize) -> Vec<Cell>) -> Colony {
    let wanted = dice.sized(size, [1, 7, 20, 120, 600, STATEMENT.cells as usize]);
    let (mut cells, mut listed) = (Vec::new(), BTreeSet::new());
    while cells.len() < wanted {
        let is_in_range = |&(row, column): &Cell| row.abs().max(column.abs()) <= REACH;
        let group = group(dice, wanted).into_iter().filter(is_in_range);
        cells.extend(group.filter(|&cell| listed.insert(cell)));
    }
    cells.truncate(wanted);
    dice.shuffle(&mut cells);
    Colony { cells, steps: dice.sized(size, [1, 3, 10, 40, 100, 100]) as u64 }
}

/// One of the `drawings`, turned at random, up to `reach` from the origin.
fn stamp(dice: &mut Dice, drawings: &[&str], reach: i64) -> Vec<Cell> {
    let (top, left) = (dice.around_zero(reach), dice.around_zero(reach));
    let (down, right, is_transposed) = (dice.pick(&[-1, 1]), dice.pick(&[-1, 1]), dice.percent(50));
    let rows = (0..).zip(dice.pick(drawings).split('/'));
    let cells = rows.flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (y, x as i64)));
    let turned = cells.map(|(y, x)| if is_transposed { (x, y) } else { (y, x) });
    turned.map(|(y, x)| (top + down * y, left + right * x)).collect()
}

/// A cell of a square that `cells` would fill about half of.
fn in_square(dice: &mut Dice, cells: usize) -> Cell {
    let reach = (2 * cells).isqrt().div_ceil(2) as i64;
    (dice.around_zero(reach), dice.around_zero(reach))
}

fn soup(dice: &mut Dice, size: Size) -> Colony {
    gather(dice, size, |dice, wanted| vec![in_square(dice, wanted)])
}

fn border(dice: &mut Dice, size: Size) -> Colony {
    let (ends, anywhere) = ([-REACH, REACH], dice.around_zero(REACH));
    let (end, other) = (dice.pick(&ends), dice.pick(&[-REACH, anywhere, REACH]));
    let (top, left) = dice.pick(&[(end, other), (other, end)]);
    gather(dice, size, |dice, wanted| {
        let (row, column) = in_square(dice, 3 * wanted);
        vec![(top + row, left + column)]
    })
}

fn ships(dice: &mut Dice, size: Size) -> Colony {
    gather(dice, size, |dice, _| stamp(dice, SHIPS, REACH))
}

/// Mostly filler, so that a slow language can still answer the largest in time.
fn methuselahs(dice: &mut Dice, size: Size) -> Colony {
    gather(dice, size, |dice, wanted| {
        let drawings = if dice.below(wanted) < 40 { METHUSELAHS } else { DOOMED };
        stamp(dice, drawings, REACH)
    })
}

fn extinction(dice: &mut Dice, size: Size) -> Colony {
    gather(dice, size, |dice, wanted| stamp(dice, DOOMED, 50 * wanted as i64))
}

fn oscillators(dice: &mut Dice, size: Size) -> Colony {
    gather(dice, size, |dice, wanted| stamp(dice, OSCILLATORS, 2 * wanted as i64))
}

/// A key such as `row << 20 | column`, or a short integer, takes one group for another.
fn aliases(dice: &mut Dice, size: Size) -> Colony {
    let stride = 1 << dice.pick(&[8, 10, 12, 16, 20, 20]);
    gather(dice, size, |dice, wanted| {
        let (row, column) = in_square(dice, wanted / 2 + 1);
        let (down, right) = dice.pick(&[(0, 0), (0, 0), (stride, 0), (0, stride), (0, -stride)]);
        vec![(row + down, column + right)]
    })
}

/// A line fans out into tens of thousands of cells, so it is stopped early.
fn line(dice: &mut Dice, size: Size) -> Colony {
    let (down, right) = dice.pick(&[(0, 1), (1, 0)]);
    let colony = gather(dice, size, |_, wanted| {
        (-(wanted as i64) / 2..).take(wanted).map(|at| (down * at, right * at)).collect()
    });
    Colony { steps: colony.steps.min(15), ..colony }
}
