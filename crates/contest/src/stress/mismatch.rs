//! Where an output first goes wrong.

use std::slice;

use crate::case::Case;
use crate::error::Error;
use crate::problem::Problem;

/// The first word of an output that is not the right one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Mismatch {
    /// Its case, from 1.
    pub case: usize,
    /// Its line in the right output, from 1.
    pub line: usize,
    /// The right word, or `None` for the end of the output.
    pub expected: Option<String>,
    /// The program's word, or `None` for the end of its output.
    pub actual: Option<String>,
    /// Whether the case's answer has the right cells, and only their order is wrong.
    pub is_reordered: bool,
}

/// Finds the first word that is wrong, and draws its case. If none is, draws the last case.
pub fn find<C: Case>(
    problem: Problem,
    cases: &[C],
    output: &str,
) -> Result<(Option<Mismatch>, Vec<String>), Error> {
    let words: Vec<_> = output.split_ascii_whitespace().collect();
    let (mut actual, mut first_line) = (&words[..], 1);
    for (number, case) in (1..).zip(cases) {
        let answer = problem.answer(&C::input_of(slice::from_ref(case)))?;
        let expected: Vec<_> = answer.split_ascii_whitespace().collect();
        let next_line = first_line + answer.lines().count();
        if number < cases.len() && actual.starts_with(&expected) {
            (actual, first_line) = (&actual[expected.len()..], next_line);
            continue;
        }
        let same = expected.iter().zip(actual).take_while(|(right, given)| right == given).count();
        let lines = (first_line..).zip(answer.lines());
        let mut line_of_each_word = lines.flat_map(|(at, text)| text.split(' ').map(move |_| at));
        let is_reordered = C::is_reordered(&expected, actual);
        let mismatch = (expected != actual).then(|| Mismatch {
            case: number,
            line: line_of_each_word.nth(same).unwrap_or(next_line),
            expected: expected.get(same).map(|&word| word.into()),
            actual: actual.get(same).map(|&word| word.into()),
            is_reordered,
        });
        // Two equal pictures would only mislead.
        return Ok((
            mismatch,
            if is_reordered { Vec::new() } else { case.draw(&expected, actual) },
        ));
    }
    Ok((None, Vec::new()))
}
