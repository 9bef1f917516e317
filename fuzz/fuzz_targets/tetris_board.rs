//! A plain Tetris board, read, ranked and drawn.

#![no_main]

use gridwright_tetris::{Board, Play};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(board) = Board::read(input) {
        let ranking = board.compare_pieces();
        let play = Play::new(&board, ranking[input.len() % ranking.len()]);
        assert!(play.limiting_columns().count() > 0 && play.lines().len() > 2);
    }
});
