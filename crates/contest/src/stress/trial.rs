//! One run of the program, judged.

use super::program::{Execution, Fault, Program, Usage};
use crate::case::Case;
use crate::error::Error;
use crate::problem::Problem;

pub struct Trial<C> {
    pub cases: Vec<C>,
    pub run: Execution,
    pub fault: Option<Fault>,
}

impl<C: Case> Trial<C> {
    pub fn new(
        problem: Problem,
        cases: Vec<C>,
        program: &Program,
        limits: Usage,
    ) -> Result<Self, Error> {
        let input = C::input_of(&cases);
        let expected = problem.answer(&input)?;
        let run = program.run(&input, limits)?;
        let actual = String::from_utf8_lossy(&run.output);
        let is_right = actual.split_ascii_whitespace().eq(expected.split_ascii_whitespace());
        let fault = run.fault.or((!is_right).then_some(Fault::WrongAnswer));
        Ok(Self { cases, run, fault })
    }
}
