//! `gridwright.life`.

pub mod algebra;
pub mod boards;
pub mod census;
pub mod draw;
pub mod info;
mod pattern;
pub mod universe;

use gridwright_life::{BigUint, Engine};

use crate::error::Result;
use crate::values::{Whole, not_one_of};
pub use pattern::Pattern;

type Memory = Option<Whole<u64>>;

fn saturated(count: &BigUint) -> u64 {
    count.try_into().unwrap_or(u64::MAX)
}

fn engine_named(name: &str) -> Result<Engine> {
    match name {
        "auto" => Ok(Engine::Auto),
        "tiles" => Ok(Engine::Tiles),
        "hash" => Ok(Engine::Hash),
        _ => Err(not_one_of("engine", &["auto", "tiles", "hash"], name)),
    }
}
