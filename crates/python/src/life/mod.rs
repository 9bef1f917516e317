//! `gridwright.life`.

pub mod info;
mod pattern;

use gridwright_life::BigUint;

use crate::values::Whole;
pub use pattern::Pattern;

type Memory = Option<Whole<u64>>;

fn saturated(count: &BigUint) -> u64 {
    count.try_into().unwrap_or(u64::MAX)
}
