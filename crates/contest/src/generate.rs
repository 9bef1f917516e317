//! Valid inputs from a seed, the same on every machine.

use std::ops::RangeInclusive;

use gridwright_base::text::quoted;

use crate::case::{Case, input_of};
use crate::problem::with_case;
use crate::{Error, Problem};

/// How large a generated input is. It parses from and prints as its name in lower case.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Size {
    /// Small enough to answer in one's head.
    Tiny,
    /// Small enough to answer on paper.
    Small,
    /// About a screen.
    Medium,
    /// Past the sizes that are usually tried.
    Large,
    /// At the statement's bounds.
    Max,
}

impl Size {
    /// From the smallest up.
    pub const ALL: [Self; 5] = [Self::Tiny, Self::Small, Self::Medium, Self::Large, Self::Max];
}

/// A family of cases that aims at a kind of mistake.
pub struct Shape<C> {
    pub name: &'static str,
    pub aim: &'static str,
    pub make: fn(&mut Dice, Size) -> C,
}

impl<C: Case> Shape<C> {
    pub fn cases(&self, seed: u64, size: Size) -> Vec<C> {
        let mut dice = Dice(seed);
        (0..C::CASES[size as usize]).map(|_| (self.make)(&mut dice, size)).collect()
    }
}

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
        Ok(with_case!(self, C => input_of(&C::SHAPES[index].cases(seed, size))))
    }
}

/// SplitMix64. A library's numbers may change with its version or the machine's word size.
pub struct Dice(u64);

impl Dice {
    /// A number from 0 to just below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(bits ^ (bits >> 31)) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// A number from `-reach` to `reach`.
    pub fn around_zero(&mut self, reach: i64) -> i64 {
        self.below(2 * reach as usize + 1) as i64 - reach
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// A quantity between two successive `steps`, or exactly the last at the largest size.
    pub fn sized(&mut self, size: Size, steps: [usize; 6]) -> usize {
        match size {
            Size::Max => steps[5],
            _ => self.within(steps[size as usize]..=steps[size as usize + 1]),
        }
    }
}
