//! Batches of boards against the naive stepper.

use gridwright_grid::simd::at_every_level;
use gridwright_life::{Boards, Control, Edges, Rule};

use crate::naive::Table;
use crate::random::{self, for_seeds};

fn naive_step(
    table: &Table,
    &Boards { width, height, edges, .. }: &Boards,
    board: &[u8],
) -> Vec<u8> {
    let (width, height) = (width as i64, height as i64);
    let lives = |x: i64, y: i64| {
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        (is_inside || edges == Edges::Wrapped)
            && board[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize] != 0
    };
    let square = |x, y| {
        (0..9).fold(0, |square, i| 2 * square + usize::from(lives(x + i % 3 - 1, y + i / 3 - 1)))
    };
    (0..width * height).map(|at| table[square(at % width, at / width)].into()).collect()
}

#[test]
fn every_shape_edge_and_rule_matches_the_naive_stepper() {
    for_seeds(150, |rng| {
        let table = random::table(rng, true);
        let width = [rng.usize(1..5), rng.usize(5..55), rng.usize(55..66), rng.usize(66..200)]
            [rng.usize(..4)];
        let (height, edges) = (rng.usize(1..12), [Edges::Wrapped, Edges::Dead][rng.usize(..2)]);
        let boards =
            Boards { width, height, edges, rule: random::map_name(&table).parse().unwrap() };
        let (count, generations) = (rng.usize(1..=(1500 / width).min(150)), rng.u64(..36));
        let cells = Vec::from_iter((0..count * width * height).map(|_| rng.u8(..2) * rng.u8(..)));
        let run = |board: &[u8]| {
            let start = board.iter().map(|&cell| cell.min(1)).collect();
            (0..generations).fold(start, |board: Vec<u8>, _| naive_step(&table, &boards, &board))
        };
        let expected = Vec::from_iter(cells.chunks(width * height).flat_map(run));
        at_every_level(|| {
            let mut out = vec![9; cells.len()];
            boards.step(&cells, &mut out, generations, &Control::default()).unwrap();
            assert!(out == expected, "{boards:?}, {count} for {generations}");
        });
    });
}

#[test]
fn a_batch_on_threads_gives_what_each_board_gives_alone() {
    let mut rng = fastrand::Rng::with_seed(0);
    let boards = Boards { width: 32, height: 32, edges: Edges::Wrapped, rule: Rule::CONWAY };
    let step = |cells: &[u8]| {
        let mut out = vec![0; cells.len()];
        boards.step(cells, &mut out, 50, &Control::default()).map(|()| out)
    };
    let cells = Vec::from_iter((0..300 * 1024).map(|_| rng.u8(..2)));
    assert!(
        step(&cells).unwrap()
            == Vec::from_iter(cells.chunks(1024).flat_map(|board| step(board).unwrap()))
    );
    assert!(step(&cells[..1000]).is_err() && step(&[]).is_ok());
}
