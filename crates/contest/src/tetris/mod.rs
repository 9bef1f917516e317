//! The Tetris problem: boards and piece numbers in, the most points for each out.

mod order;
mod shapes;
mod split;
mod test_case;

use std::fs::File;
use std::io::{Read, Write};
use std::ops::RangeInclusive;

use gridwright_base::Control;
use gridwright_base::text::TextError;
use gridwright_base::words::{LONGEST_WORD, Word, Words};
use gridwright_tetris::{Columns, MAX_ROWS};
use rayon::prelude::*;

pub use self::order::PieceOrder;
use crate::case::{ensure_text, open_case};
use crate::error::Error;

const CLOSING: &str = "0 0 0";

/// How many rows at the top the statement keeps empty.
const HEADROOM: usize = 4;

/// A case held whole, which solving never needs.
#[derive(Clone, PartialEq)]
pub struct TestCase {
    /// From 1 to 7.
    piece: usize,
    /// Of `.` and `#`, from the top.
    rows: Vec<Vec<u8>>,
}

struct Constraints {
    rows: RangeInclusive<i64>,
    columns: RangeInclusive<i64>,
}

const STATEMENT: Constraints = Constraints { rows: 5..=50, columns: 4..=100_000 };
const LIMITS: Constraints =
    Constraints { rows: 1..=MAX_ROWS as i64, columns: 1..=LONGEST_WORD as i64 };
/// Wider boards are read one at a time, so that threads add little to the memory.
const IN_PARTS: Constraints = Constraints { columns: 1..=1 << 20, ..LIMITS };

/// Reads a case's piece number and block counts, and shows each row to `inspect` on the way.
fn read_case<E: From<TextError>>(
    words: &mut Words,
    constraints: &Constraints,
    mut inspect: impl FnMut(Word) -> Result<(), E>,
) -> Result<Option<(usize, Columns)>, E> {
    let Some(rows) = open_case(words, "the number of rows", constraints.rows.clone(), CLOSING)?
    else {
        return Ok(None);
    };
    let width = words.integer("the number of columns", constraints.columns.clone())?;
    let piece = words.integer("a piece number", 1..=7)?;
    let mut columns = Columns::new(width as usize);
    for _ in 0..rows {
        inspect(columns.read_row(words)?)?;
    }
    Ok(Some((piece as usize, columns)))
}

pub fn solve(
    input: impl Read,
    out: &mut dyn Write,
    pieces: PieceOrder,
    control: &Control,
) -> Result<(), Error> {
    solve_within(&LIMITS, input, out, pieces, control)
}

fn solve_within(
    constraints: &Constraints,
    input: impl Read,
    out: &mut dyn Write,
    pieces: PieceOrder,
    control: &Control,
) -> Result<(), Error> {
    let mut words = Words::new(input);
    ensure_text(&mut words)?;
    let checkpoint = |_: Word| control.checkpoint().map_err(Error::from);
    while let Some((number, columns)) = read_case(&mut words, constraints, checkpoint)? {
        let points = columns.best_points(pieces.piece(number));
        let points = points.map_err(|cause| TextError::at(words.last_line(), cause.to_string()))?;
        out.write_all(itoa::Buffer::new().format(points).as_bytes())?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// Solving is faster than reading, so each thread reads a part of the file.
pub fn solve_file(
    input: &File,
    out: &mut dyn Write,
    pieces: PieceOrder,
    control: &Control,
) -> Result<(), Error> {
    let solve_part = |part| {
        let mut answers = Vec::new();
        solve_within(&IN_PARTS, part, &mut answers, pieces, control).ok().map(|()| answers)
    };
    // The answers wait in memory, and take at most a quarter of the input's bytes.
    let has_room =
        |_: &_| input.metadata().is_ok_and(|it| control.ensure_memory(it.len() / 2).is_ok());
    let parts = split::into_parts(input).filter(has_room);
    match parts.and_then(|parts| parts.into_par_iter().map(solve_part).collect::<Option<Vec<_>>>())
    {
        Some(answers) => Ok(answers.iter().try_for_each(|answers| out.write_all(answers))?),
        // Also when a part is at fault, since only a reading from the start knows the line.
        None => solve(input, out, pieces, control),
    }
}
