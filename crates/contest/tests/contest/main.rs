//! The library, held against the model answers, which read each statement literally.

mod answers;
mod package;
mod validate;

use gridwright_base::Control;
use gridwright_contest::{Error, PieceOrder, Problem, Size};

fn solve(problem: Problem, input: &str) -> Result<String, Error> {
    let mut answer = Vec::new();
    problem.solve(input.as_bytes(), &mut answer, PieceOrder::default(), &Control::default())?;
    Ok(String::from_utf8(answer).unwrap())
}

/// An input of each shape at each of these sizes.
fn generated(problem: Problem, sizes: &[Size]) -> Vec<String> {
    let shapes = problem.shapes().len();
    let sizes = sizes.iter().flat_map(|&size| std::iter::repeat_n(size, shapes));
    (0..).zip(sizes).map(|(seed, size)| problem.generate(seed, None, size).unwrap()).collect()
}
