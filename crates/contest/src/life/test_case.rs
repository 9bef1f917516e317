//! How a Life case is written, checked and shrunk.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use gridwright_base::Control;
use gridwright_base::text::TextError;
use gridwright_base::words::Words;

use super::{CLOSING, Cell, STATEMENT, TestCase, draw, evolve, read_case, shapes};
use crate::case::{Case, Shape, Shrinker, Shrunk};

/// A cell's row or its column.
type Axis = fn(&mut Cell) -> &mut i64;
const AXES: [Axis; 2] = [|cell| &mut cell.0, |cell| &mut cell.1];

impl TestCase {
    /// Starts the same run later.
    fn skip(&mut self, steps: u64) {
        if let Ok(cells) = evolve(&self.cells, steps, &Control::default()) {
            *self = Self { cells, steps: self.steps - steps };
        }
    }

    /// Moves the first cell along `axis` to 0, and narrows every gap to at most `widest`.
    fn gather(&mut self, axis: Axis, widest: i64) {
        let places: BTreeSet<i64> = self.cells.iter_mut().map(|cell| *axis(cell)).collect();
        for place in self.cells.iter_mut().map(axis) {
            let gaps = places.iter().zip(places.range(..=*place).skip(1));
            *place = gaps.map(|(before, after)| widest.min(after - before)).sum();
        }
    }
}

impl fmt::Display for TestCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.cells.len())?;
        self.cells.iter().try_for_each(|(row, column)| writeln!(f, "{row} {column}"))?;
        writeln!(f, "{}", self.steps)
    }
}

impl Case for TestCase {
    const CLOSING: Option<&str> = Some(CLOSING);
    const CASES: [usize; 5] = [10, 10, 5, 2, 1];
    const SHAPES: &[Shape<Self>] = shapes::ALL;

    fn read(words: &mut Words) -> Result<Option<Self>, TextError> {
        let mut listed = HashSet::new();
        read_case(words, STATEMENT, |(row, column), line| {
            let repeat = || TextError::at(line, format!("the cell {row} {column} is listed twice"));
            listed.insert((row, column)).then_some(()).ok_or_else(repeat)
        })
    }

    fn simplify(shrinker: &mut Shrinker<Self>) -> Shrunk {
        let spare_steps = |case: &Self| case.steps as usize - 1;
        shrinker.remove_runs(|it| it.cells.len(), |it, cells| drop(it.cells.drain(cells)))?;
        shrinker.remove_runs(spare_steps, |it, steps| it.steps -= steps.len() as u64)?;
        shrinker.remove_runs(spare_steps, |it, steps| {
            let count = it.cells.len();
            it.skip(steps.len() as u64);
            it.cells.truncate(count);
        })?;
        for (axis, widest) in AXES.into_iter().flat_map(|it| [(it, i64::MAX), (it, 16), (it, 3)]) {
            shrinker.attempt(|case| case.gather(axis, widest))?;
        }
        shrinker.attempt(|case| case.cells.sort_unstable()).map(drop)
    }

    fn draw(&self, expected: &[&str], actual: &[&str]) -> Vec<String> {
        draw::difference(self, expected, actual)
    }

    fn is_reordered(expected: &[&str], actual: &[&str]) -> bool {
        fn sorted<'a>(answer: &[&'a str]) -> Vec<[&'a str; 2]> {
            let mut cells = answer[1..].as_chunks().0.to_vec();
            cells.sort_unstable();
            cells
        }
        actual.get(..expected.len()).is_some_and(|actual| {
            actual != expected && actual[0] == expected[0] && sorted(actual) == sorted(expected)
        })
    }
}
