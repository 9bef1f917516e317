//! The families and sizes of generated cases.

use super::rng::Rng;

/// How large a generated input is. It parses from and prints as its name in lower case.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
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

    /// A quantity between two successive `steps`, or exactly the last at the largest size.
    pub(crate) fn choose(self, rng: &mut Rng, steps: [usize; 6]) -> usize {
        match self {
            Self::Max => steps[5],
            _ => rng.within(steps[self as usize]..=steps[self as usize + 1]),
        }
    }
}

/// A family of cases that aims at a kind of mistake.
pub struct Shape<C> {
    pub name: &'static str,
    pub aim: &'static str,
    pub make: fn(&mut Rng, Size) -> C,
}
