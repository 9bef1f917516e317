//! The Life problem: live cells and a number of steps in, the live cells after them out.

mod colony;
mod draw;
mod shapes;

use std::io::{Read, Write};
use std::ops::RangeInclusive;

use gridwright_base::Control;
use gridwright_base::text::TextError;
use gridwright_base::words::Words;
use gridwright_life::Pattern;
use rayon::prelude::*;

pub use self::colony::Colony;
use crate::Error;
use crate::case::{ensure_text, open_case};

const CLOSING: &str = "0";

/// A row and a column.
type Cell = (i64, i64);

struct Bounds {
    cells: i64,
    /// The largest row or column, and the negative of the smallest.
    reach: i64,
    steps: RangeInclusive<i64>,
}

const STATEMENT: Bounds = Bounds { cells: 1000, reach: (1 << 20) - 1, steps: 1..=100 };
const LIMITS: Bounds =
    Bounds { cells: 50_000_000, reach: 10_i64.pow(18), steps: 0..=1_000_000_000 };

/// Reads a case, and shows each cell and its line to `inspect` on the way.
fn read_case(
    words: &mut Words,
    bounds: Bounds,
    mut inspect: impl FnMut(Cell, u64) -> Result<(), TextError>,
) -> Result<Option<Colony>, TextError> {
    let Some(count) = open_case(words, "the number of cells", 1..=bounds.cells, CLOSING)? else {
        return Ok(None);
    };
    let mut cells = Vec::with_capacity(count.min(STATEMENT.cells as usize));
    for _ in 0..count {
        let row = words.integer("a cell's row", -bounds.reach..=bounds.reach)?;
        let column = words.integer("a cell's column", -bounds.reach..=bounds.reach)?;
        inspect((row, column), words.last_line())?;
        cells.push((row, column));
    }
    let steps = words.integer("the number of steps", bounds.steps)? as u64;
    Ok(Some(Colony { cells, steps }))
}

/// While the pool answers one batch of cases, this thread writes the last and reads the next.
pub fn solve(input: impl Read, out: &mut dyn Write, control: &Control) -> Result<(), Error> {
    const WORTH_A_THREAD: usize = 2000;
    const THREAD_SHARE: usize = 16_000;
    let mut words = Words::new(input);
    ensure_text(&mut words)?;
    let mut batch = read_batch(&mut words, WORTH_A_THREAD)?;
    if words.peek()?.is_none() {
        return batch.iter().try_for_each(|colony| Ok(out.write_all(&answer(colony, control)?)?));
    }
    let threads = rayon::current_num_threads();
    let control = control.clone().with_memory_limit(control.memory_limit() / threads as u64);
    let mut answers = Vec::new();
    while !(batch.is_empty() && answers.is_empty()) {
        let ready: Vec<Result<Vec<u8>, Error>> = std::mem::take(&mut answers);
        batch = rayon::in_place_scope(|scope| {
            scope.spawn(|_| answers = batch.par_iter().map(|it| answer(it, &control)).collect());
            ready.into_iter().try_for_each(|text| Ok::<_, Error>(out.write_all(&text?)?))?;
            Ok::<_, Error>(read_batch(&mut words, THREAD_SHARE * threads.min(8))?)
        })?;
    }
    Ok(())
}

/// Reads cases until they are about as much `work` as that many cells.
fn read_batch(words: &mut Words, mut work: usize) -> Result<Vec<Colony>, TextError> {
    const SETTING_UP: usize = 16;
    let mut batch = Vec::new();
    while work > 0
        && let Some(colony) = read_case(words, LIMITS, |_, _| Ok(()))?
    {
        work = work.saturating_sub(SETTING_UP + colony.cells.len() + colony.steps as usize / 8);
        batch.push(colony);
    }
    Ok(batch)
}

/// The live cells after `steps`, sorted.
fn evolve(cells: &[Cell], steps: u64, control: &Control) -> Result<Vec<Cell>, Error> {
    /// A cell and its longest line of text.
    const BYTES_A_CELL: u64 = 64;
    let mut pattern = Pattern::from_cells(cells.iter().map(|&(row, column)| (column, row)))?;
    pattern.advance_with(&steps.into(), control)?;
    let population = u64::try_from(pattern.population()).unwrap_or(u64::MAX);
    control.ensure_memory(population.saturating_mul(BYTES_A_CELL))?;
    Ok(pattern.cells()?.into_iter().map(|(x, y)| (y, x)).collect())
}

fn answer(colony: &Colony, control: &Control) -> Result<Vec<u8>, Error> {
    let cells = evolve(&colony.cells, colony.steps, control)?;
    let mut text = Vec::with_capacity(16 * (cells.len() + 1));
    let mut push = |number: i64, then: u8| {
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        text.push(then);
    };
    push(cells.len() as i64, b'\n');
    for (row, column) in cells {
        push(row, b' ');
        push(column, b'\n');
    }
    Ok(text)
}
