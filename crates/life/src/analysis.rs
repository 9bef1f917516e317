//! What a pattern does in the end: run it, and watch for a shape that it has had before.

use std::collections::hash_map::Entry;
use std::fmt;

use gridwright_base::Control;
use num_integer::gcd;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::format::apgcode;
use crate::patch::{Patches, mix};
use crate::{Bounds, Pattern, Symmetry, Universe};

/// By default: the most generations to watch, and the most live cells summed over them.
const DEFAULT_GENERATIONS: u64 = 20_000;
const DEFAULT_CELLS: u64 = 1 << 25;
/// Each generation watched takes this much memory, and time for each of its cells.
const BYTES_PER_GENERATION: u64 = 128;
const MAX_CELLS: u64 = 1 << 32;
/// An apgcode is made for sides up to the first, and live cells over a period up to the second.
const APGCODE_LIMITS: (u64, u64) = (10_000, 1 << 22);

/// What becomes of a pattern. Generations count from where it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fate {
    /// No cell lives `after` this many generations.
    Dies {
        /// 0 if the pattern is empty already.
        after: u64,
    },
    /// It is, or turns into, a still life, an oscillator or a spaceship.
    Repeats(Cycle),
    /// It does neither `within` this many generations.
    Unknown {
        /// How many were watched.
        within: u64,
    },
}

/// The states that a pattern goes through again and again.
#[derive(Debug, Clone, PartialEq, Eq)]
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

impl Pattern {
    /// Watches up to `generations` for the pattern to die or to repeat. `None` means 20,000, or
    /// fewer once their populations add up to 2^25.
    ///
    /// ```
    /// use gridwright_life::{Control, Fate, Pattern};
    ///
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// let Fate::Repeats(cycle) = glider.fate(None, &Control::default())? else { panic!() };
    /// assert_eq!((cycle.period, cycle.displacement), (4, (1, 1)));
    /// assert_eq!(cycle.speed().unwrap(), "c/4 diagonal");
    /// assert_eq!(cycle.apgcode.unwrap(), "xq4_153");
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn fate(&self, generations: Option<u64>, control: &Control) -> Result<Fate> {
        let (limit, budget) =
            generations.map_or((DEFAULT_GENERATIONS, DEFAULT_CELLS), |n| (n, u64::MAX));
        let (mut now, mut seen, mut spent) =
            (Universe::new(self.clone()), FxHashMap::default(), 0u64);
        let quiet = control.without_progress();
        control.begin(limit);
        for generation in 0..=limit {
            let Some(bounds) = now.bounds() else { return Ok(Fate::Dies { after: generation }) };
            let population = now.population().to_u64().unwrap_or(u64::MAX);
            spent = spent.saturating_add(population);
            if spent > budget || population > MAX_CELLS {
                return Ok(Fate::Unknown { within: generation.saturating_sub(1) });
            }
            let corner = bounds.wrapped_corner();
            // On a bounded grid, the same shape in another place has another future.
            let origin = if now.rule().is_bounded() { (0, 0) } else { corner };
            match seen.entry((now.fingerprint(origin), population, now.background_lives())) {
                Entry::Vacant(new) => new.insert((generation, corner)),
                Entry::Occupied(old) => {
                    let (after, (x, y)) = *old.get();
                    let displacement = (corner.0.wrapping_sub(x), corner.1.wrapping_sub(y));
                    let mut cycle =
                        Cycle { after, period: generation - after, displacement, apgcode: None };
                    cycle.apgcode = now.apgcode(&cycle, &quiet)?;
                    return Ok(Fate::Repeats(cycle));
                }
            };
            control.ensure_memory(generation * BYTES_PER_GENERATION)?;
            control.advance(1)?;
            now.advance(&1u8.into(), &quiet)?;
        }
        Ok(Fate::Unknown { within: limit })
    }
}

impl Universe {
    /// A 64-bit hash of the cells as seen from `origin`, however the words happen to hold them.
    fn fingerprint(&self, origin: (i64, i64)) -> u64 {
        let mut sum = 0u64;
        self.cells.each(origin, |x, y| {
            sum = sum.wrapping_add(mix(mix(x as u64, mix(y as u64, 0)), 0));
        });
        sum
    }

    /// The shortest and then first code over every phase, and every symmetry that the rule has.
    fn apgcode(mut self, cycle: &Cycle, control: &Control) -> Result<Option<String>> {
        let (max_side, max_cells) = APGCODE_LIMITS;
        if self.rule().is_bounded() || self.population() * cycle.period > max_cells.into() {
            return Ok(None);
        }
        let symmetries: Vec<_> =
            Symmetry::all().filter(|&s| self.rule().table.has_symmetry(s)).collect();
        let mut best: Option<(usize, String)> = None;
        for _ in 0..cycle.period {
            let small = |bounds: &Bounds| (&bounds.width).max(&bounds.height) <= &max_side.into();
            let Some(bounds) = self.bounds().filter(small) else { return Ok(None) };
            // A flashing rule's phases on a live background are not named.
            if !self.background_lives() || self.rule().background_lives(false) {
                let mut cells = Vec::new();
                self.cells.each(bounds.wrapped_corner(), |x, y| cells.push((x, y)));
                let codes = symmetries
                    .iter()
                    .map(|s| apgcode::encode(cells.iter().map(|&c| s.of_point(c))));
                best = codes.map(|code| (code.len(), code)).chain(best).min();
            }
            self.advance(&1u8.into(), control)?;
        }
        let prefix = match cycle {
            Cycle { displacement: (0, 0), period: 1, .. } => format!("xs{}", self.population()),
            Cycle { displacement: (0, 0), period, .. } => format!("xp{period}"),
            Cycle { period, .. } => format!("xq{period}"),
        };
        Ok(best.map(|(_, code)| format!("{prefix}_{code}")))
    }
}

impl Cycle {
    /// A spaceship's speed and direction, such as `2c/5 orthogonal` or `(2,1)c/6 oblique`.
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
    /// One word: `dies`, `still`, `oscillates`, `travels` or `unknown`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Dies { .. } => "dies",
            Self::Repeats(Cycle { displacement: (0, 0), period: 1, .. }) => "still",
            Self::Repeats(Cycle { displacement: (0, 0), .. }) => "oscillates",
            Self::Repeats(_) => "travels",
            Self::Unknown { .. } => "unknown",
        }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generations = |n: u64| format!("{n} generation{}", if n == 1 { "" } else { "s" });
        match *self {
            Self::Unknown { within } => {
                write!(f, "neither dies nor repeats within {}", generations(within))
            }
            Self::Dies { after: 0 } => f.write_str("empty"),
            Self::Repeats(Cycle { after: 0, .. }) => f.write_str(self.kind()),
            Self::Dies { after } | Self::Repeats(Cycle { after, .. }) => {
                write!(f, "{} after {}", self.kind(), generations(after))
            }
        }
    }
}
