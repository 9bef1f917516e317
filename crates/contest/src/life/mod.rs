//! The Life problem: live cells and a number of steps in, the live cells after them out.

mod draw;
mod pipeline;
mod shapes;
mod test_case;

use std::io::{Read, Write};
use std::iter;
use std::ops::RangeInclusive;

use gridwright_base::Control;
use gridwright_base::text::TextError;
use gridwright_base::words::Words;
use gridwright_life::Universe;

use crate::case::{ensure_text, open_case};
use crate::error::Error;

const CLOSING: &str = "0";

/// A row and a column.
type Cell = (i64, i64);

#[derive(Clone, PartialEq)]
pub struct TestCase {
    cells: Vec<Cell>,
    steps: u64,
}

struct Constraints {
    cells: i64,
    /// The largest row or column, and the negative of the smallest.
    reach: i64,
    steps: RangeInclusive<i64>,
}

const STATEMENT: Constraints = Constraints { cells: 1000, reach: (1 << 20) - 1, steps: 1..=100 };
const LIMITS: Constraints =
    Constraints { cells: 10_000_000, reach: 10_i64.pow(18), steps: 0..=1_000_000_000 };

/// Reads a case, and shows each cell and its line to `inspect` on the way.
fn read_case(
    words: &mut Words,
    constraints: Constraints,
    mut inspect: impl FnMut(Cell, u64) -> Result<(), TextError>,
) -> Result<Option<TestCase>, TextError> {
    let Some(count) = open_case(words, "the number of cells", 1..=constraints.cells, CLOSING)?
    else {
        return Ok(None);
    };
    let mut cells = Vec::with_capacity(count.min(STATEMENT.cells as usize));
    for _ in 0..count {
        let row = words.integer("a cell's row", -constraints.reach..=constraints.reach)?;
        let column = words.integer("a cell's column", -constraints.reach..=constraints.reach)?;
        inspect((row, column), words.last_line())?;
        cells.push((row, column));
    }
    let steps = words.integer("the number of steps", constraints.steps)? as u64;
    Ok(Some(TestCase { cells, steps }))
}

pub fn solve(
    mut input: impl Read + Send,
    out: &mut (dyn Write + Send),
    control: &Control,
) -> Result<(), Error> {
    const BYTES_WORTH_THREADS: usize = 1 << 14;
    let mut start = Vec::new();
    let read = input.by_ref().take(BYTES_WORTH_THREADS as u64).read_to_end(&mut start);
    let mut write = |text: Vec<u8>| Ok(out.write_all(&text)?);
    if read.map_err(TextError::from)? < BYTES_WORTH_THREADS {
        return batches(&start[..])?.try_for_each(|batch| write(answer(&batch?, control)?));
    }
    let work = |batch: &Vec<TestCase>, control: &Control| answer(batch, control);
    rayon::scope(|_| pipeline::run(batches(start.chain(input))?, &work, write, control))
}

fn batches<'a>(
    input: impl Read + 'a,
) -> Result<impl Iterator<Item = Result<Vec<TestCase>, Error>> + 'a, Error> {
    let mut words = Words::new(input);
    ensure_text(&mut words)?;
    let batches = iter::repeat_with(move || read_batch(&mut words));
    Ok(batches.take_while(|batch| !batch.as_ref().is_ok_and(Vec::is_empty)))
}

/// Reads enough cases to be worth handing to another thread.
fn read_batch(words: &mut Words) -> Result<Vec<TestCase>, Error> {
    /// In units of about one cell's cost.
    const WORK: usize = 1000;
    const SETTING_UP: usize = 16;
    let (mut batch, mut work) = (Vec::new(), 0);
    while work < WORK
        && let Some(case) = read_case(words, LIMITS, |_, _| Ok(()))?
    {
        work += SETTING_UP + case.cells.len() + case.steps as usize / 8;
        batch.push(case);
    }
    Ok(batch)
}

/// The live cells after `steps`, sorted.
fn evolve(cells: &[Cell], steps: u64, control: &Control) -> Result<Vec<Cell>, Error> {
    let mut universe = Universe::default();
    universe.load_cells(cells.iter().map(|&(row, column)| (column, row)), control)?;
    universe.advance(&steps.into(), control)?;
    Ok(universe.cells(control)?.into_iter().map(|(x, y)| (y, x)).collect())
}

fn answer(batch: &[TestCase], control: &Control) -> Result<Vec<u8>, Error> {
    const MAX_COUNT_BYTES: usize = 21;
    let (mut text, mut digits) = (Vec::new(), itoa::Buffer::new());
    for case in batch {
        let cells = evolve(&case.cells, case.steps, control)?;
        let farthest = cells.iter().fold(1, |all, cell| all | cell.0.abs() | cell.1.abs());
        // Each number has its digits, a sign and a space.
        let bytes = 2 * (farthest.ilog10() as usize + 3) * cells.len() + MAX_COUNT_BYTES;
        control.ensure_memory(bytes as u64)?;
        text.reserve(bytes);
        let mut push = |number: i64, then: u8| {
            text.extend_from_slice(digits.format(number).as_bytes());
            text.push(then);
        };
        push(cells.len() as i64, b'\n');
        for (row, column) in cells {
            push(row, b' ');
            push(column, b'\n');
        }
    }
    Ok(text)
}
