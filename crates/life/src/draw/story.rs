//! What is worth showing of a pattern, going by its fate.

use gridwright_base::Control;
use num_bigint::BigUint;

use super::camera::Velocity;
use crate::error::Result;
use crate::{Bounds, Cycle, Fate, Pattern, Universe};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// It is back at its start.
    Loops,
    /// Nothing new happens any more.
    Settles,
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Story {
    /// In generations.
    pub length: u64,
    pub ending: Ending,
    /// Of the camera.
    pub velocity: Velocity,
}

impl Story {
    pub const UNKNOWN: Self =
        Self { length: 100, ending: Ending::Unknown, velocity: Velocity::REST };

    pub fn of(pattern: &Pattern, control: &Control) -> Result<Self> {
        let settles = |length| Self { length, ending: Ending::Settles, ..Self::UNKNOWN };
        Ok(match pattern.fate(None, control)? {
            Fate::Repeats(Cycle { after: 0, period, displacement, .. }) => {
                let velocity = Velocity { displacement: displacement.into(), period };
                Self { length: period, ending: Ending::Loops, velocity }
            }
            Fate::Repeats(Cycle { after, period, .. }) => settles(after + period),
            Fate::Dies { after } | Fate::Settles { after } => settles(after),
            Fate::Grows(_) | Fate::Unknown { .. } => Self::UNKNOWN,
        })
    }

    pub fn subject(&self, now: &Universe, _: &BigUint, _: &Control) -> Result<Option<Bounds>> {
        Ok(now.occupied_bounds())
    }
}

pub fn subject_of(pattern: &Pattern, _: &Control) -> Result<Option<Bounds>> {
    Ok(pattern.occupied_bounds())
}
