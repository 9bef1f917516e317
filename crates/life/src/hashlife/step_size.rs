//! How far one step of the tree goes.

use crate::leaf::{LEAF_LEVEL, Level};

/// The most generations that a node of 64×64 cells can take, and its logarithm.
const BLOCK_EXPONENT: u16 = LEAF_LEVEL - 1;
const BLOCK_GENERATIONS: u16 = 1 << BLOCK_EXPONENT;

/// Any number of generations up to 16, or a higher power of two; and whether the kernel starts
/// with its circuit for odd generations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StepSize(u16);

impl StepSize {
    /// With leaves of 4×4 cells, it must be a power of two.
    pub fn short(generations: u16, odd: bool) -> Self {
        debug_assert!((1..=BLOCK_GENERATIONS).contains(&generations));
        Self(generations << 1 | u16::from(odd))
    }

    pub fn power(exponent: u16, odd: bool) -> Self {
        if exponent < BLOCK_EXPONENT {
            return Self::short(1 << exponent, odd);
        }
        Self((exponent - BLOCK_EXPONENT + BLOCK_GENERATIONS) << 1 | u16::from(odd))
    }

    /// Never 0, which a node without a result has.
    pub(super) fn code(self) -> u16 {
        self.0
    }

    /// The lowest level that can take all of this step size.
    pub(super) fn level(self) -> Level {
        let within_block = self.in_a_block().next_power_of_two().ilog2() as Level;
        (self.0 >> 1).saturating_sub(BLOCK_GENERATIONS) + within_block + 2
    }

    /// What a node of `level` can take of this step size.
    pub(super) fn at(self, level: Level) -> Self {
        Self(self.0.min(Self::power(level - 2, self.is_odd()).0))
    }

    /// The generations that a node of 64×64 cells takes.
    pub(super) fn in_a_block(self) -> usize {
        (self.0 >> 1).min(BLOCK_GENERATIONS).into()
    }

    pub(super) fn is_odd(self) -> bool {
        self.0 & 1 == 1
    }
}
