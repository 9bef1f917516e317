//! Makes an input for each problem, checks it against the statement, and answers it.

use gridwright::Control;
use gridwright::contest::{Error, PieceOrder, Problem, Size};

fn main() -> Result<(), Error> {
    for problem in Problem::ALL {
        let input = problem.generate(7, None, Size::Small)?;
        let cases = problem.validate(input.as_bytes())?;
        let mut answer = Vec::new();
        problem.solve(input.as_bytes(), &mut answer, PieceOrder::default(), &Control::default())?;
        println!("{problem}: {cases} in {} bytes, answered in {}", input.len(), answer.len());
        assert!(answer.ends_with(b"\n"));
    }
    Ok(())
}
