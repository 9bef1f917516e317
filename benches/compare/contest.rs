//! The contest formats against tuned C++ solutions, both reading standard input from a file.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};
use fastrand::Rng;

use crate::harness::{Bench, Run};

type Input = fn(&mut Rng) -> String;

const WORKLOADS: &[(&str, &str, Input)] = &[
    ("life", "example", |_| include_str!("../../samples/life.in").into()),
    ("life", "500 soups", |rng| life(rng, 500, |rng| soup(rng, 1000, 50))),
    ("life", "100 ship fleets", |rng| life(rng, 100, |rng| scattered(rng, SHIPS))),
    ("life", "20 methuselah fields", |rng| life(rng, 20, |rng| scattered(rng, METHUSELAHS))),
    ("life", "20,000 cases of 10 cells", |rng| life(rng, 20_000, |rng| soup(rng, 10, 5))),
    ("tetris", "example", |_| include_str!("../../samples/tetris.in").into()),
    ("tetris", "40 boards of 50 × 100,000", |rng| tetris(rng, 40, 50, 100_000)),
    ("tetris", "100,000 boards of 22 × 10", |rng| tetris(rng, 100_000, 22, 10)),
    ("continents", "example", |_| include_str!("../../samples/continents.in").into()),
    ("continents", "4096² noise, 62% water", |rng| noise(rng, 4096, 0.62)),
    ("continents", "4096² noise, 65% water", |rng| noise(rng, 4096, 0.65)),
    ("continents", "4096² spiral", |_| spiral(4096)),
];

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let input = bench.scratch.join("contest.in");
    for (problem, workload, make) in WORKLOADS {
        let name = format!("contest/{problem}: {workload}");
        if bench.wants(&name) {
            fs::write(&input, make(&mut Rng::with_seed(1)))?;
            let ours = Run::gridwright().args(["contest", "solve", problem]).stdin(&input);
            let [ours, peer] =
                bench.race([&ours, &Run::new(baseline(bench, problem)?).stdin(&input)])?;
            ensure!(ours.stdout == peer.stdout, "{name}: the answers differ");
            bench.report(&name, &ours, "C++ baseline", &peer);
        }
    }
    Ok(())
}

/// A problem's C++ solution, compiled on first use.
pub fn baseline(bench: &Bench, problem: &str) -> anyhow::Result<PathBuf> {
    let source = format!("crates/contest/package/{problem}/baseline.cpp");
    let program = bench.scratch.join(format!("{problem}-baseline"));
    let modified = |path: &std::path::Path| fs::metadata(path).and_then(|it| it.modified()).ok();
    if modified(&program) <= modified(source.as_ref()) {
        let mut compiler = Command::new("g++");
        compiler.args(["-O3", "-march=native", &source, "-o"]).arg(&program);
        ensure!(compiler.status().context("cannot run g++")?.success(), "{compiler:?} failed");
    }
    Ok(program)
}

type Cells = BTreeSet<(i32, i32)>;

const SHIPS: &[&str] = &[".#./..#/###", ".#..#/#..../#...#/####."];
const METHUSELAHS: &[&str] = &[".##/##./.#.", ".#...../...#.../##..###"];

fn life(rng: &mut Rng, cases: usize, make: impl Fn(&mut Rng) -> Cells) -> String {
    let mut text = String::new();
    for _ in 0..cases {
        let mut cells = Vec::from_iter(make(rng));
        rng.shuffle(&mut cells);
        writeln!(text, "{}", cells.len()).unwrap();
        cells.iter().for_each(|(row, column)| writeln!(text, "{row} {column}").unwrap());
        text += "100\n";
    }
    text + "0\n"
}

fn anywhere(rng: &mut Rng) -> (i32, i32) {
    (rng.i32(-1_000_000..1_000_000), rng.i32(-1_000_000..1_000_000))
}

fn soup(rng: &mut Rng, count: usize, side: i32) -> Cells {
    let ((top, left), mut cells) = (anywhere(rng), Cells::new());
    while cells.len() < count {
        cells.insert((top + rng.i32(0..side), left + rng.i32(0..side)));
    }
    cells
}

fn scattered(rng: &mut Rng, drawings: &[&str]) -> Cells {
    let mut cells = Cells::new();
    while cells.len() < 991 {
        let ((top, left), drawing) = (anywhere(rng), drawings[rng.usize(..drawings.len())]);
        let [down, right] =
            [rng.bool(), rng.bool()].map(|is_flipped| if is_flipped { -1 } else { 1 });
        for (y, row) in (0..).zip(drawing.split('/')) {
            cells.extend(
                row.match_indices('#').map(|(x, _)| (top + down * y, left + right * x as i32)),
            );
        }
    }
    cells
}

fn push_row(text: &mut String, rng: &mut Rng, width: usize, letters: [char; 2], chance: f32) {
    text.extend((0..width).map(|_| letters[usize::from(rng.f32() < chance)]));
    text.push('\n');
}

fn tetris(rng: &mut Rng, boards: usize, rows: usize, width: usize) -> String {
    let mut text = String::new();
    for _ in 0..boards {
        writeln!(text, "{rows} {width} {}", rng.u8(1..=7)).unwrap();
        for row in 0..rows {
            push_row(&mut text, rng, width, ['.', '#'], if row < 4 { 0.0 } else { 0.7 });
        }
    }
    text + "0 0 0\n"
}

fn noise(rng: &mut Rng, side: usize, water: f32) -> String {
    let mut text = String::new();
    (0..side).for_each(|_| push_row(&mut text, rng, side, ['S', 'V'], water));
    text
}

/// One spit of land and one channel of water, each a cell wide, wound to the centre.
fn spiral(side: usize) -> String {
    let letter = |x: usize, y: usize| {
        let ring = x.min(y).min(side - 1 - x).min(side - 1 - y);
        let is_turn = (x, y) == (ring, ring + 1);
        if ring.is_multiple_of(2) != is_turn { 'S' } else { 'V' }
    };
    (0..side).flat_map(|y| (0..side).map(move |x| letter(x, y)).chain(['\n'])).collect()
}
