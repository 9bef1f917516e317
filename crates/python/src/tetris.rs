//! The best drops on a board of text or of cells.

use std::io::{self, Read};

use gridwright_base::Control;
use gridwright_tetris::{Board, MAX_RANKED, Piece, Play};
use numpy::PyReadonlyArray2;
use numpy::prelude::*;
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::job::Job;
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
    let pieces = if piece.is_some() { piece.as_slice() } else { &Piece::ALL };
    let drops = |board: Board, control: &Control| {
        control.checkpoint()?;
        let ranking = board.rank(pieces, top.0).map_err(Error::invalid)?;
        let drops = ranking.into_iter().map(|it| {
            control.checkpoint()?;
            let (turned, landed) = (it.rotation, Play::new(&board, it).landed());
            Ok((it.points, turned.piece().to_string(), turned.degrees(), it.column, landed))
        });
        drops.collect()
    };
    let job = |cells: usize| Job::short_if(cells.saturating_mul(top.0) <= 1 << 24);
    if let Ok(cells) = board.extract::<PyReadonlyArray2<bool>>() {
        let (width, cells) = (cells.shape()[1], cells.as_slice().map_err(Error::invalid)?);
        job(cells.len()).run(py, |control| {
            let rows = cells.chunks(width.max(1)).take_while(|_| !control.is_cancelled());
            drops(Board::from_rows(rows)?, control)
        })
    } else {
        let text = board.extract::<&str>()?.as_bytes();
        job(text.len())
            .run(py, |control| drops(Board::read(UntilCancelled { text, control })?, control))
    }
}

/// Text that ends early once its job is cancelled.
struct UntilCancelled<'a> {
    text: &'a [u8],
    control: &'a Control,
}

impl Read for UntilCancelled<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.control.is_cancelled() { Ok(0) } else { self.text.read(buffer) }
    }
}
