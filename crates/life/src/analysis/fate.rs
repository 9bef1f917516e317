//! What a pattern does in the end.

use std::fmt;

use num_integer::gcd;

use super::Objects;

/// What becomes of a pattern. Generations count from where it stands.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Fate {
    /// No cell lives `after` this many generations.
    Dies {
        /// 0 if the pattern is empty already.
        after: u64,
    },
    /// It is, or turns into, a still life, an oscillator or a spaceship.
    Repeats(Cycle),
    /// It falls apart into objects that never meet again, though as a whole it does not repeat.
    Settles {
        /// Its [lifespan](super::Ash::lifespan).
        after: u64,
    },
    /// It is, or turns into, a gun, a puffer or a wickstretcher.
    Grows(Growth),
    /// It does none of these `within` this many generations.
    Unknown {
        /// How many were watched.
        within: u64,
    },
}

/// The states that a pattern goes through again and again.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Cycle {
    /// Generations until the cycle starts.
    pub after: u64,
    /// 1 for a still life.
    pub period: u64,
    /// How far the pattern moves in a period.
    pub displacement: (i64, i64),
    /// Catagolue's name for the cycle, unless it is very large or on a bounded grid.
    pub apgcode: Option<String>,
}

/// An engine that repeats, and in every period leaves the same objects or the same length of wick.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Growth {
    /// The engine's cycle. It starts when the population's growth becomes periodic, and its apgcode
    /// is Catagolue's `yl` name. A gun has no displacement.
    pub cycle: Cycle,
    /// The objects that each period adds.
    pub output: Objects,
    /// The cells that each period adds, those of a wick included.
    pub gain: u64,
}

impl Cycle {
    /// A spaceship's or puffer's speed and direction, such as `2c/5 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = (self.displacement.0.unsigned_abs(), self.displacement.1.unsigned_abs());
        let common = gcd(gcd(dx, dy), self.period);
        let (far, near, period) = (dx.max(dy) / common, dx.min(dy) / common, self.period / common);
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        let direction = if near == 0 { "orthogonal" } else { "diagonal" };
        match far {
            0 => None,
            _ if near != 0 && near != far => Some(format!("({far},{near})c{per} oblique")),
            1 => Some(format!("c{per} {direction}")),
            _ => Some(format!("{far}c{per} {direction}")),
        }
    }
}

impl Fate {
    /// One word: `dies`, `still`, `oscillates`, `travels`, `settles`, `grows` or `unknown`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Dies { .. } => "dies",
            Self::Repeats(Cycle { displacement: (0, 0), period: 1, .. }) => "still",
            Self::Repeats(Cycle { displacement: (0, 0), .. }) => "oscillates",
            Self::Repeats(_) => "travels",
            Self::Settles { .. } => "settles",
            Self::Grows(_) => "grows",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// The cycle of the whole pattern, or of a gun's or puffer's engine.
    pub fn cycle(&self) -> Option<&Cycle> {
        match self {
            Self::Repeats(cycle) | Self::Grows(Growth { cycle, .. }) => Some(cycle),
            _ => None,
        }
    }

    /// The generations until it dies, settles or starts its cycle.
    pub fn after(&self) -> Option<u64> {
        match *self {
            Self::Dies { after } | Self::Settles { after } => Some(after),
            _ => self.cycle().map(|cycle| cycle.after),
        }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generations = |n: u64| format!("{n} generation{}", if n == 1 { "" } else { "s" });
        match (self, self.after()) {
            (&Self::Unknown { within }, _) => {
                write!(f, "neither dies nor repeats within {}", generations(within))
            }
            (Self::Dies { .. }, Some(0)) => f.write_str("empty"),
            (_, None | Some(0)) => f.write_str(self.kind()),
            (_, Some(after)) => write!(f, "{} after {}", self.kind(), generations(after)),
        }
    }
}
