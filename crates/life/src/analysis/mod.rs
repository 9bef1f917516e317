//! What becomes of a pattern: whether it dies, repeats, settles or grows, and into what.

mod cycle;
mod engine;
mod fate;
mod growth;
mod repetition;
mod settling;
mod statistics;
mod stretch;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gridwright_base::Control;

pub use self::fate::{Cycle, Fate, Growth};
pub use self::statistics::Statistics;
use crate::Pattern;
use crate::ash::Track;
use crate::error::Result;

/// Apgcodes with their counts, the commonest first.
pub type Objects = Vec<(String, u64)>;

/// All that [`Pattern::analyse`] finds out.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// What becomes of the pattern.
    pub fate: Fate,
    /// What it settles into, if it does. There is none under B0, on a bounded grid, or with more
    /// states or a wider range than Life has.
    pub ash: Option<Ash>,
    /// Of a still life, an oscillator or a spaceship, unless it is very large or under B0.
    pub statistics: Option<Statistics>,
    /// If the fate is unknown and the population has kept growing, Catagolue's name for its trend,
    /// such as `zz_LINEAR` for a chaotic puffer or `zz_QUADRATIC` for a breeder. It is only a fit.
    pub trend: Option<&'static str>,
    /// The track and the population of each cluster of the ash, from the pattern's top left corner.
    pub(crate) objects: Vec<(Track, u32)>,
}

/// The objects that a pattern leaves.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ash {
    /// The generations until the population is periodic.
    pub lifespan: u64,
    /// The population at the end of the lifespan.
    pub population: u64,
    /// Its objects as Catagolue counts them, escaping ships included.
    pub census: Objects,
}

impl From<Fate> for Analysis {
    fn from(fate: Fate) -> Self {
        Self { fate, ash: None, statistics: None, trend: None, objects: Vec::new() }
    }
}

impl Pattern {
    /// Runs the pattern until it is clear what becomes of it, for at most `generations`. `None`
    /// means as far as about a second's work goes.
    ///
    /// ```
    /// use gridwright_life::{Control, Fate, Pattern};
    ///
    /// let r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
    /// let ash = r_pentomino.analyse(None, &Control::default())?.ash.unwrap();
    /// assert_eq!((ash.lifespan, ash.population), (1103, 116));
    /// assert_eq!(ash.census[..2], [("xs4_33".into(), 8), ("xq4_153".into(), 6)]);
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn analyse(&self, generations: Option<u64>, control: &Control) -> Result<Analysis> {
        if self.rule.has_marks() && !self.has_walls(control)? {
            // Marks would only hide that a ship is back in its shape.
            return self
                .clone()
                .with_rule(self.rule.without_marks())?
                .analyse(generations, control);
        }
        match settling::cells_of(self, control)? {
            Some(cells) => settling::analyse(self, &cells, generations, control),
            None => repetition::analyse(self, generations, control),
        }
    }

    /// The [`Fate`] alone of what [`analyse`](Self::analyse) finds.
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
        Ok(self.analyse(generations, control)?.fate)
    }
}

fn count<'a>(names: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, u64> {
    let mut counts = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    counts
}

fn commonest_first(counts: BTreeMap<&str, u64>) -> Objects {
    let mut objects: Objects = counts.into_iter().map(|(name, n)| (name.to_owned(), n)).collect();
    objects.sort_by_key(|&(_, count)| Reverse(count));
    objects
}

/// The least first, and each as often as it divides `number`.
fn prime_factors(mut number: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let small = (2..=number.isqrt()).find(|&factor| number.is_multiple_of(factor));
        let factor = small.or((number > 1).then_some(number))?;
        number /= factor;
        Some(factor)
    })
}
