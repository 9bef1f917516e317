//! What a problem's test cases can do, and the tools that all three problems do it with. Nothing
//! here knows of any one problem.

mod panels;
mod read;
mod rng;
mod shape;
mod shrink;

use std::fmt::Display;

use gridwright_base::text::TextError;
use gridwright_base::words::Words;

pub use self::panels::side_by_side;
pub use self::read::{ensure_text, open_case};
pub use self::rng::Rng;
pub use self::shape::{Shape, Size};
pub use self::shrink::{Shrinker, Shrunk};

/// One case within a statement's bounds. It displays exactly as a judge's file has it.
pub trait Case: Clone + PartialEq + Display + 'static {
    /// The line that closes an input. Without one, an input is a single case.
    const CLOSING: Option<&str>;
    /// How many cases a generated input has at each [`Size`].
    const CASES: [usize; 5];
    const SHAPES: &[Shape<Self>];

    /// Reads the next case, if there is one, and holds it to the statement's bounds.
    fn read(words: &mut Words) -> Result<Option<Self>, TextError>;

    /// Tries once each way to make the case simpler.
    fn simplify(shrinker: &mut Shrinker<Self>) -> Shrunk;

    /// Shows how the words of an answer differ from the right ones, as lines with ANSI colours.
    fn draw(&self, expected: &[&str], actual: &[&str]) -> Vec<String>;

    /// Whether a wrong answer lists the right things, only in another order.
    fn is_reordered(_expected: &[&str], _actual: &[&str]) -> bool {
        false
    }

    /// The cases of one generated input.
    fn generate(shape: &Shape<Self>, seed: u64, size: Size) -> Vec<Self> {
        let mut rng = Rng::new(seed);
        (0..Self::CASES[size as usize]).map(|_| (shape.make)(&mut rng, size)).collect()
    }

    /// The input file of these cases.
    fn input_of(cases: &[Self]) -> String {
        let closing = Self::CLOSING.map(|line| format!("{line}\n"));
        cases.iter().map(Self::to_string).chain(closing).collect()
    }
}
