//! What is worth showing of a run, going by the pattern's fate.

use gridwright_base::Control;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::camera::Velocity;
use super::escape::{Escape, analysis_of};
use crate::error::Result;
use crate::{Cycle, Fate, Growth, Pattern};

/// A run whose first pattern has more cells is looked at no farther than it is shown, if that is
/// no more generations than the second number.
const SHORT_RUN: [u32; 2] = [5000, 1000];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// It is back at its start.
    Loops,
    /// Its engine is, and so is the picture once the output has reached the edge.
    Flows,
    /// Nothing new happens any more.
    Settles,
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Story {
    /// The generations to skip, and those to show.
    pub prelude: u64,
    pub length: u64,
    pub ending: Ending,
    /// Of the camera.
    pub velocity: Velocity,
    pub escape: Option<Escape>,
}

impl Story {
    pub const UNKNOWN: Self = Self {
        prelude: 0,
        length: 100,
        ending: Ending::Unknown,
        velocity: Velocity::REST,
        escape: None,
    };

    /// The story of a run that may end where it is best.
    pub fn of(pattern: &Pattern, control: &Control) -> Result<Self> {
        let Some(analysis) = analysis_of(pattern, None, control)? else { return Ok(Self::UNKNOWN) };
        let cycle = |cycle: &Cycle, ending| Self {
            prelude: cycle.after,
            length: cycle.period,
            ending,
            velocity: Velocity::of(cycle),
            escape: None,
        };
        let settles = |length| Self { length, ending: Ending::Settles, ..Self::UNKNOWN };
        Ok(match &analysis.fate {
            // A few generations before a longer cycle are only sparks that the file lacks.
            Fate::Repeats(it) if it.after == 0 || it.after < it.period && it.period > 2 => {
                cycle(it, Ending::Loops)
            }
            Fate::Repeats(it) => settles(it.after + 2 * it.period),
            Fate::Grows(Growth { cycle: it, .. }) => cycle(it, Ending::Flows),
            &Fate::Dies { after } => settles(after),
            &Fate::Settles { after } => {
                Self { escape: Escape::of(pattern, &analysis), ..settles(after + 32) }
            }
            Fate::Unknown { .. } => Self::UNKNOWN,
        })
    }

    /// The story of so many `generations`, of which only the camera's part is left to choose.
    pub fn of_run(pattern: &Pattern, generations: &BigUint, control: &Control) -> Result<Self> {
        let is_short =
            pattern.population() > SHORT_RUN[0].into() && *generations <= SHORT_RUN[1].into();
        let limit = generations.to_u64().filter(|_| is_short);
        let Some(analysis) = analysis_of(pattern, limit, control)? else {
            return Ok(Self::UNKNOWN);
        };
        let velocity = match &analysis.fate {
            Fate::Repeats(cycle) if *generations >= (2 * cycle.after).into() => Velocity::of(cycle),
            _ => Velocity::REST,
        };
        Ok(Self { velocity, escape: Escape::of(pattern, &analysis), ..Self::UNKNOWN })
    }
}
