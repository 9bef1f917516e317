//! The best drops on a board of text or of cells.

use gridwright_tetris::{Board, MAX_RANKED, Piece, Play};
use numpy::PyReadonlyArray2;
use numpy::prelude::*;
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::values::Whole;

/// Points, piece, degrees, column and landed blocks.
type Drop = (usize, String, u16, usize, [(usize, usize); 4]);

#[pyfunction]
pub fn rank(board: &Bound<PyAny>, piece: Option<&str>, top: Whole<usize>) -> Result<Vec<Drop>> {
    if !(1..=MAX_RANKED).contains(&(top.0 as u64)) {
        return Err(Error::Invalid(format!("top is from 1 to {MAX_RANKED}")));
    }
    let py = board.py();
    let piece: Option<Piece> = piece.map(str::parse).transpose().map_err(Error::invalid)?;
    let board = if let Ok(cells) = board.extract::<PyReadonlyArray2<bool>>() {
        let (width, cells) = (cells.shape()[1], cells.as_slice().map_err(Error::invalid)?);
        py.detach(|| Board::from_cells(width, cells))?
    } else {
        let text: &str = board.extract()?;
        py.detach(|| Board::read(text.as_bytes()))?
    };
    let pieces = if piece.is_some() { piece.as_slice() } else { &Piece::ALL };
    let ranking = board.rank(pieces, top.0).map_err(Error::invalid)?;
    let drops = ranking.into_iter().map(|it| {
        let (turned, landed) = (it.rotation, Play::new(&board, it).landed());
        (it.points, turned.piece().to_string(), turned.degrees(), it.column, landed)
    });
    Ok(py.detach(|| drops.collect()))
}
