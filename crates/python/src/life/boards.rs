//! Batches of boards, array to array.

use gridwright_life::{Boards, Edges};
use numpy::prelude::*;
use numpy::{PyReadonlyArray3, PyReadwriteArray3};
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::job::Job;
use crate::values::Generations;

/// Stepping this many cells takes about a millisecond.
const FEW_CELL_STEPS: u64 = 1 << 27;
/// Writing a cell of a new array takes as long as this many generations, mostly for its fresh page.
const GENERATIONS_TO_WRITE: u64 = 48;

#[pyfunction]
pub fn step_boards(
    cells: PyReadonlyArray3<u8>,
    mut out: PyReadwriteArray3<u8>,
    generations: Generations,
    rule: &str,
    wrap: bool,
) -> Result<()> {
    let (py, height, width) = (cells.py(), cells.shape()[1], cells.shape()[2]);
    let edges = if wrap { Edges::Wrapped } else { Edges::Dead };
    let boards = Boards { width, height, edges, rule: rule.parse().map_err(Error::invalid)? };
    let too_many =
        |_| Error::invalid("step takes fewer than 2^64 generations; a Pattern goes further");
    let generations: u64 = generations.0.try_into().map_err(too_many)?;
    let (cells, out) =
        (cells.as_slice().map_err(Error::invalid)?, out.as_slice_mut().map_err(Error::invalid)?);
    // A narrow board costs as much as one that fills its words.
    let cell_steps = ((cells.len() / width.clamp(1, 32) * 32) as u64)
        .saturating_mul(generations.saturating_add(GENERATIONS_TO_WRITE));
    Job::short_if(cell_steps <= FEW_CELL_STEPS)
        .run(py, |control| Ok(boards.step(cells, out, generations, control)?))
}
