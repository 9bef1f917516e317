//! What the three formats share: an input is some cases and then, perhaps, a closing line of zeros.

use std::fmt::Display;
use std::ops::RangeInclusive;

use gridwright_base::Control;
use gridwright_base::text::TextError;
use gridwright_base::words::Words;

use crate::generate::Shape;
use crate::stress::{Shrinker, Shrunk};
use crate::{Error, PieceOrder, Problem};

/// One case within a statement's bounds. It displays exactly as a judge's file has it.
pub trait Case: Clone + PartialEq + Display + 'static {
    const PROBLEM: Problem;
    /// The line that closes an input. Without one, an input is a single case.
    const CLOSING: Option<&str>;
    /// How many cases a generated input has at each [`Size`](crate::Size).
    const CASES: [usize; 5];
    const SHAPES: &[Shape<Self>];

    /// Reads the next case, if there is one, and holds it to the statement's bounds.
    fn read(words: &mut Words) -> Result<Option<Self>, TextError>;

    /// Tries once each way to make the case simpler.
    fn simplify(shrinker: &mut Shrinker<Self>) -> Shrunk;

    /// Shows how the words of an answer differ from the right ones, as lines with ANSI colours.
    fn draw(&self, expected: &[&str], actual: &[&str]) -> Vec<String>;
}

/// The input file of these cases.
pub fn input_of<C: Case>(cases: &[C]) -> String {
    cases.iter().map(C::to_string).chain(C::CLOSING.map(|line| format!("{line}\n"))).collect()
}

/// The right output for an input.
pub fn answer_to(problem: Problem, input: &str) -> Result<String, Error> {
    let mut answer = Vec::new();
    problem.solve(input.as_bytes(), &mut answer, PieceOrder::default(), &Control::default())?;
    Ok(String::from_utf8_lossy(&answer).into())
}

/// Refuses an input of nothing, which is more likely a mistake than a list of no cases.
pub fn ensure_text(words: &mut Words) -> Result<(), TextError> {
    words.peek()?.map(drop).ok_or_else(|| TextError::at(1, "the input is empty"))
}

/// Reads the number that opens a case, or `None` at the `closing` zeros or the end of the input.
pub fn open_case(
    words: &mut Words,
    what: &str,
    range: RangeInclusive<i64>,
    closing: &str,
) -> Result<Option<usize>, TextError> {
    let Some(first) = words.read()? else { return Ok(None) };
    if first.bytes != b"0" {
        return Ok(Some(first.integer(what, range)? as usize));
    }
    let mut zeros_left = closing.split(' ').count() - 1;
    while let Some(word) = words.read()? {
        match (zeros_left, word.bytes) {
            (0, _) => {
                return Err(word.unexpected(&format!("nothing after the closing `{closing}`")));
            }
            (_, b"0") => zeros_left -= 1,
            _ => return Err(word.unexpected(&format!("the rest of the closing `{closing}`"))),
        }
    }
    Ok(None)
}
