//! `gridwright.life`.

pub mod algebra;
pub mod boards;
pub mod census;
pub mod draw;
pub mod info;
mod pattern;
pub mod universe;

use gridwright_life::BigUint;

use crate::values::Whole;
pub use pattern::Pattern;

type Memory = Option<Whole<u64>>;

fn saturated(count: &BigUint) -> u64 {
    count.try_into().unwrap_or(u64::MAX)
}
