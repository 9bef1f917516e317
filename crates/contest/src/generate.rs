//! Valid inputs from a seed, the same on every machine.

use gridwright_base::text::quoted;

use crate::case::{Case, Size};
use crate::error::Error;
use crate::problem::{Problem, with_case};

impl Problem {
    /// The name of each shape of input, and what it holds.
    pub fn shapes(self) -> Vec<(&'static str, &'static str)> {
        with_case!(self, C => C::SHAPES.iter().map(|shape| (shape.name, shape.aim)).collect())
    }

    /// A valid input. Without a `shape`, successive seeds take the shapes in turn.
    pub fn generate(self, seed: u64, shape: Option<&str>, size: Size) -> Result<String, Error> {
        let names: Vec<_> = self.shapes().into_iter().map(|(name, _)| name).collect();
        let index = match shape {
            None => (seed % names.len() as u64) as usize,
            Some(shape) => names.iter().position(|&name| name == shape).ok_or_else(|| {
                let (shape, names) = (quoted(shape), names.join(", "));
                Error::Request(format!("{self} has no shape {shape}; its shapes are {names}"))
            })?,
        };
        Ok(with_case!(self, C => C::input_of(&C::generate(&C::SHAPES[index], seed, size))))
    }
}
