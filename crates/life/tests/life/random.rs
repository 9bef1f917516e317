//! Seeded soups, rules and grids.

use std::ops::Range;

use base64::Engine;
use fastrand::Rng;
use gridwright_life::Pattern;

use crate::naive::{Cell, Grid, Table, life_like};

/// Runs `test` for each of the first `count` seeds, and names the one that fails.
pub fn for_seeds(count: u64, mut test: impl FnMut(&mut Rng)) {
    for seed in 0..count {
        println!("seed {seed}");
        test(&mut Rng::with_seed(seed));
    }
}

pub fn soup(rng: &mut Rng, columns: Range<i64>, rows: Range<i64>) -> Vec<Cell> {
    let density = 0.15 + rng.f32() / 2.0;
    let cells = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    cells.filter(|_| rng.f32() < density).collect()
}

/// A few small soups, across the edges of words, tiles and leaves.
pub fn scattered_soups(rng: &mut Rng) -> Vec<Cell> {
    let mut cells = Vec::new();
    for _ in 0..rng.u8(1..4) {
        let [x, y] = [(); 2].map(|()| rng.i64(-100..100));
        let [width, height] = [(); 2].map(|()| rng.i64(1..24));
        cells.extend(soup(rng, x..x + width, y..y + height));
    }
    cells
}

pub fn with_rule(cells: &[Cell], rule: &str) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap().with_rule(rule.parse().unwrap()).unwrap()
}

pub fn map_name(table: &Table) -> String {
    let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| 2 * byte + u8::from(bit));
    let bytes: Vec<u8> = table.chunks(8).map(byte).collect();
    format!("MAP{}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(bytes))
}

/// A rule of any family.
pub fn table(rng: &mut Rng, with_b0: bool) -> Table {
    let coins: Table = std::array::from_fn(|_| rng.f32() < 0.35);
    let totalistic = |neighbours: usize| {
        std::array::from_fn(|square| {
            coins[(square & 16) + (square & neighbours).count_ones() as usize]
        })
    };
    let moved =
        |square: usize, to: [usize; 9]| (0..9).map(|bit| (square >> bit & 1) << to[bit]).sum();
    let least_image = |mut square: usize| {
        let moves = [[2, 1, 0, 5, 4, 3, 8, 7, 6], [0, 3, 6, 1, 4, 7, 2, 5, 8]];
        let images = (0..8).map(|turn| {
            square = moved(square, moves[turn % 2]);
            square
        });
        images.min().unwrap()
    };
    let mut table = match rng.u8(..7) {
        0 => life_like(&[3], &[2, 3]),
        1 => totalistic(0o757),
        2 => totalistic(0o252),
        3 => totalistic(0o653),
        4 | 5 => std::array::from_fn(|square| coins[least_image(square)]),
        _ => coins,
    };
    table[0] &= with_b0;
    table
}

/// A finite grid of any kind, as its rule suffix and as the diagrams in Golly's help join it.
pub fn grid(rng: &mut Rng) -> (String, Grid) {
    let [w, h] = [(); 2].map(|()| if rng.bool() { rng.i64(1..12) } else { rng.i64(12..70) });
    let (shift, even_w, even_h) = (rng.i64(-5..6), w + w % 2, h + h % 2);
    let grid = |name: String, (w, h): Cell, join: fn(Cell, Cell, Cell, i64) -> Option<Cell>| {
        let source = move |(x, y): Cell| {
            let (x, y) = join((x, y), (x.div_euclid(w), y.div_euclid(h)), (w, h), shift)?;
            Some((x.rem_euclid(w), y.rem_euclid(h)))
        };
        (name, Grid { size: (w, h), source: Box::new(source) })
    };
    match rng.u8(..9) {
        0 => grid(format!("P{w},{h}"), (w, h), |_, _, _, _| None),
        1 => grid(format!("T{w}{shift:+},{h}"), (w, h), |(x, y), past, _, s| {
            Some((x + past.1 * s, y))
        }),
        2 => grid(format!("T{w},{h}{shift:+}"), (w, h), |(x, y), past, _, s| {
            Some((x, y + past.0 * s))
        }),
        3 => grid(format!("K{w}*,{h}"), (w, h), |(x, y), past, _, _| {
            Some((if past.1 == 0 { x } else { -1 - x }, y))
        }),
        4 => grid(format!("K{w},{h}*"), (w, h), |(x, y), past, _, _| {
            Some((x, if past.0 == 0 { y } else { -1 - y }))
        }),
        5 => grid(format!("K{even_w}*+1,{h}"), (even_w, h), |(x, y), past, _, _| {
            Some((if past.1 == 0 { x } else { -2 - x }, y))
        }),
        6 => grid(format!("K{w},{even_h}*+1"), (w, even_h), |(x, y), past, _, _| {
            Some((x, if past.0 == 0 { y } else { -2 - y }))
        }),
        7 => grid(format!("C{w},{h}"), (w, h), |(x, y), past, _, _| {
            Some((if past.1 == 0 { x } else { -1 - x }, if past.0 == 0 { y } else { -1 - y }))
        }),
        _ => grid(format!("S{w}"), (w, w), |(x, y), past, (w, _), _| {
            let (x, y) = (x.clamp(0, w - 1), y.clamp(0, w - 1));
            Some(if past.0 != 0 && past.1 != 0 { (x, y) } else { (y, x) })
        }),
    }
}

pub fn grid_soup(rng: &mut Rng, grid: &Grid) -> Vec<Cell> {
    let (width, height) = grid.size;
    soup(rng, -(width / 2)..width - width / 2, -(height / 2)..height - height / 2)
}
