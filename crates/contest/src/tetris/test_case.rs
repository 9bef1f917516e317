//! How a Tetris case is written, checked, shrunk and drawn.

use std::fmt;

use gridwright_base::text::TextError;
use gridwright_base::words::{Word, Words};
use gridwright_tetris::{Board, Play};

use super::{CLOSING, HEADROOM, PieceOrder, STATEMENT, TestCase, read_case, shapes};
use crate::case::{Case, Shape, Shrinker, Shrunk};

impl TestCase {
    fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// A full row is worth a point to every placement, so removing it changes no choice.
    fn remove_full_rows(&mut self) {
        let empty = vec![b'.'; self.width()];
        self.rows.retain(|row| row.contains(&b'.'));
        self.rows.resize(self.rows.len().max(HEADROOM + 1), empty);
    }

    /// Takes one block from every column that has one, which also changes few choices.
    fn lower(&mut self) {
        for x in 0..self.width() {
            let highest = self.rows.iter_mut().map(|row| &mut row[x]).find(|cell| **cell == b'#');
            highest.into_iter().for_each(|cell| *cell = b'.');
        }
    }
}

impl fmt::Display for TestCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} {} {}", self.rows.len(), self.width(), self.piece)?;
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}

impl Case for TestCase {
    const CLOSING: Option<&str> = Some(CLOSING);
    const CASES: [usize; 5] = [20, 20, 10, 5, 1];
    const SHAPES: &[Shape<Self>] = shapes::ALL;

    fn read(words: &mut Words) -> Result<Option<Self>, TextError> {
        let mut rows = Vec::new();
        let case = read_case(words, &STATEMENT, |row: Word| {
            if rows.len() < HEADROOM && row.bytes.contains(&b'#') {
                return Err(row.error(format!("the top {HEADROOM} rows must be empty")));
            }
            if !row.bytes.contains(&b'.') {
                return Err(row.error("no row may be full"));
            }
            rows.push(row.bytes.to_vec());
            Ok(())
        })?;
        Ok(case.map(|(piece, _)| Self { piece, rows }))
    }

    fn simplify(shrinker: &mut Shrinker<Self>) -> Shrunk {
        let depth = |case: &Self| case.rows.len() - HEADROOM;
        shrinker.remove_runs(depth, |case, ys| {
            drop(case.rows.drain(HEADROOM + ys.start..HEADROOM + ys.end))
        })?;
        shrinker.remove_runs(Self::width, |case, xs| {
            case.rows.iter_mut().for_each(|row| drop(row.drain(xs.clone())));
            case.remove_full_rows();
        })?;
        while shrinker.attempt(Self::lower)? {}
        shrinker.remove_runs(
            |case| case.rows.len() * case.width(),
            |case, cells| {
                let cells = case.rows.iter_mut().flatten().skip(cells.start).take(cells.len());
                cells.for_each(|cell| *cell = b'.');
            },
        )
    }

    fn draw(&self, _: &[&str], _: &[&str]) -> Vec<String> {
        let piece = PieceOrder::default().piece(self.piece);
        let board = Board::read(&self.rows.join(&b'\n')[..]).expect("a valid case is a board");
        let best = board.rank(&[piece], 1).expect("every piece fits a valid case")[0];
        let play = Play::new(&board, best);
        let (columns, points) = (play.shown_columns(), best.points);
        let caption = format!(
            "Piece {} is {piece}, and this drop of it (@) scores {points}. Columns {} to {}:",
            self.piece,
            columns.start + 1,
            columns.end
        );
        [caption].into_iter().chain(play.lines()).collect()
    }
}
