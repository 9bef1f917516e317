//! The solver against a literal game: pieces fall a row at a time, and so do blocks.

use std::collections::BTreeSet;

use gridwright_grid::simd::at_every_level;
use gridwright_tetris::{Board, Cell, Piece, Placement, Play, Stage};

/// Rows from the floor up.
type Rows = Vec<Vec<bool>>;
type Shape = BTreeSet<(usize, usize)>;

/// The piece as the docs draw it, turned clockwise.
fn shape(piece: Piece, degrees: u16) -> Shape {
    let drawing = ["####", "#../###", "..#/###", "##/##", ".##/##.", ".#./###", "##./.##"];
    let mut rows: Vec<Vec<u8>> = drawing[piece as usize].split('/').map(Vec::from).collect();
    for _ in 0..degrees / 90 {
        rows = (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect();
    }
    let cells = (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y)));
    cells.filter(|&(x, y)| rows[rows.len() - 1 - y][x] == b'#').collect()
}

/// The board after each stage, and the points.
fn simulate(board: &Rows, shape: &Shape, column: usize) -> ([Rows; 3], usize) {
    let (width, mut level) = (board[0].len(), board.len());
    let mut rows = [board.clone(), vec![vec![false; width]; 4]].concat();
    while level > 0 && shape.iter().all(|(x, y)| !rows[level - 1 + y][column + x]) {
        level -= 1;
    }
    shape.iter().for_each(|(x, y)| rows[level + y][column + x] = true);
    let dropped = rows.clone();
    for (mut y, x) in (1..rows.len()).flat_map(|y| (0..width).map(move |x| (y, x))) {
        while y > 0 && rows[y][x] && !rows[y - 1][x] {
            (rows[y][x], rows[y - 1][x]) = (false, true);
            y -= 1;
        }
    }
    let mut cleared = rows.clone();
    cleared.retain(|row| row.contains(&false));
    let points = rows.len() - cleared.len();
    cleared.resize(rows.len(), vec![false; width]);
    ([dropped, rows, cleared], points)
}

/// Full enough for a piece to matter, with a few low columns near each other.
fn random_rows(rng: &mut fastrand::Rng, width: usize, height: usize) -> Rows {
    let mut rows = vec![vec![true; width]; height];
    let (spot, scattered) = (rng.usize(..width), rng.usize(..=width));
    for hole in 0..scattered / 4 + rng.usize(..12) {
        let x = if hole < scattered / 4 { rng.usize(..width) } else { spot + rng.usize(..4) };
        rows[rng.usize(..height)][x % width] = false;
    }
    rows
}

fn board_of(rows: &Rows) -> Board {
    let cells: Vec<bool> = rows.iter().rev().flatten().copied().collect();
    Board::from_cells(rows[0].len(), &cells).unwrap()
}

fn assert_replays(rows: &Rows, board: &Board, placement: Placement) {
    let shape = shape(placement.rotation.piece(), placement.rotation.degrees());
    let (stages, points) = simulate(rows, &shape, placement.column);
    assert_eq!(placement.points, points, "{placement:?} on {rows:?}");
    let play = Play::new(board, placement);
    for (stage, expected) in Stage::ALL.into_iter().zip(&stages) {
        let row = |y| (0..board.width()).map(|x| play.cell(stage, x, y) != Cell::Empty).collect();
        assert_eq!(&(0..expected.len()).map(row).collect::<Rows>(), expected, "{stage:?}");
    }
    assert!(play.limiting_columns().eq((0..board.width()).filter(|&x| !stages[2][0][x])));
}

#[test]
fn the_ranking_holds_every_placement_once_and_each_replays() {
    let mut rng = fastrand::Rng::with_seed(1);
    for piece in Piece::ALL.into_iter().cycle().take(700) {
        let (width, height) = (rng.usize(1..12), rng.usize(1..7));
        let rows = random_rows(&mut rng, width, height);
        let board = board_of(&rows);
        let mut expected = BTreeSet::new();
        for shape in [0, 90, 180, 270].map(|degrees| shape(piece, degrees)) {
            let fits = |column: &usize| shape.iter().all(|(x, _)| column + x < width);
            expected.extend((0..width).filter(fits).map(|column| (shape.clone(), column)));
        }
        let ranking = board.rank(&[piece], usize::MAX).unwrap_or_default();
        let ranked = ranking.iter().map(|it| (Shape::from(it.rotation.cells()), it.column));
        assert_eq!((ranking.len(), ranked.collect()), (expected.len(), expected));
        assert!(ranking.is_sorted_by_key(|it| (std::cmp::Reverse(it.points), it.column)));
        assert_eq!(board.columns().best_points(piece).ok(), ranking.first().map(|it| it.points));
        ranking.into_iter().for_each(|placement| assert_replays(&rows, &board, placement));
    }
}

#[test]
fn counts_and_best_moves_hold_around_vector_and_counter_edges() {
    let widths = [15, 16, 17, 31, 33, 63, 64, 65, 127, 129, 1023, 1025, 2050].map(|it| (it, 6));
    let heights = [254, 255, 256, 510, 511, 700].map(|height| (9, height));
    let mut rng = fastrand::Rng::with_seed(2);
    at_every_level(|| {
        for (width, height) in widths.into_iter().chain(heights) {
            let rows = random_rows(&mut rng, width, height);
            let board = board_of(&rows);
            let count = |x: usize| rows.iter().filter(|row| row[x]).count();
            assert!((0..width).all(|x| board.columns().count(x) == count(x)));
            board.compare_pieces().into_iter().for_each(|it| assert_replays(&rows, &board, it));
        }
    });
}

#[test]
fn a_png_decodes_to_the_cells_of_the_three_stages() {
    let board = Board::read("#.#.# #.### ..###".as_bytes()).unwrap();
    let play = Play::new(&board, board.rank(&[Piece::T], 1).unwrap()[0]);
    let mut bytes = Vec::new();
    play.write_png(&mut bytes).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut nibbles = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut nibbles).unwrap();
    let index = |x: usize, y: usize| nibbles[(16 * y + 8) * info.line_size + 8 * x + 4] >> 4;
    let floor = info.height as usize / 16 - 2;
    for (panel, stage) in Stage::ALL.into_iter().enumerate() {
        for (x, y) in (0..5).flat_map(|x| (0..floor - 1).map(move |y| (x, y))) {
            assert_eq!(index(8 * panel + 2 + x, floor - 1 - y), play.cell(stage, x, y) as u8);
        }
    }
}
