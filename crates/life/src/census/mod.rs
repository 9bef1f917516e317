//! A soup census: run random soups until they settle, and count the objects that they leave.
//!
//! The soups and the objects' names are Catagolue's. The counts depend on nothing but the soups.
//!
//! ```
//! use gridwright_life::census::{Census, SoupSymmetry, Soups};
//! use gridwright_life::{Control, Rule};
//!
//! let soups = Soups::new("k_gridwright", Rule::CONWAY, SoupSymmetry::default())?;
//! let mut census = Census::new(soups, 0..100);
//! census.run(&Control::default())?;
//! let (name, tally) = census.tallies()[0];
//! assert_eq!((name, tally.count, tally.samples[0]), ("xs4_33", 747, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apgsearch;
mod error;
mod json;
mod layout;
mod ranges;
mod report;
mod run;
mod searcher;
mod slow;
mod soup;
mod tally;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

pub use error::CensusError;
use ranges::Ranges;
pub use report::CensusFormat;
pub use run::Progress;
pub use soup::{SoupSymmetry, Soups};
pub use tally::Tally;

/// The objects that some soups leave. It knows which soups it is to count and which it has, so it
/// can be stopped, saved and [run](Self::run) again.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Census {
    soups: Soups,
    planned: Ranges,
    counted: Ranges,
    tallies: BTreeMap<String, Tally>,
}

impl Census {
    /// A census of the soups with these numbers, none of which has been counted yet.
    pub fn new(soups: Soups, numbers: Range<u64>) -> Self {
        let (planned, counted, tallies) = Default::default();
        let mut census = Self { soups, planned, counted, tallies };
        census.plan(numbers);
        census
    }

    /// Adds soups to count. None is ever counted twice.
    pub fn plan(&mut self, numbers: Range<u64>) {
        self.planned.insert(numbers);
    }

    /// The series that the soups come from.
    pub fn soups(&self) -> &Soups {
        &self.soups
    }

    /// The numbers of the soups that have been counted.
    pub fn counted(&self) -> &[Range<u64>] {
        self.counted.as_slice()
    }

    /// The numbers of the soups that are still to be counted.
    pub fn remaining(&self) -> Vec<Range<u64>> {
        self.planned.without(&self.counted).as_slice().to_vec()
    }

    /// How many soups have been counted.
    pub fn soup_count(&self) -> u64 {
        self.counted.count()
    }

    /// The sum of all counts.
    pub fn object_count(&self) -> u64 {
        self.tallies.values().fold(0, |sum, tally| sum.saturating_add(tally.count))
    }

    /// What has been found of one object.
    pub fn tally(&self, apgcode: &str) -> Option<&Tally> {
        self.tallies.get(apgcode)
    }

    /// Every object by its apgcode, the commonest first. Equals are in apgsearch's order.
    pub fn tallies(&self) -> Vec<(&str, &Tally)> {
        let mut tallies: Vec<_> =
            self.tallies.iter().map(|(name, tally)| (&**name, tally)).collect();
        tallies.sort_unstable_by_key(|&(name, tally)| Reverse((tally.count, name)));
        tallies
    }

    /// Adds a census of other soups of the same series. On an error nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<(), CensusError> {
        if self.soups != other.soups {
            return Err(CensusError::OtherSoups([self, other].map(|one| one.soups.to_string())));
        }
        if let Some(both) =
            other.counted().iter().find_map(|theirs| self.counted.clipped(theirs).next())
        {
            return Err(CensusError::Overlap(both));
        }
        self.planned.extend(other.planned.as_slice().iter().cloned());
        self.counted.extend(other.counted().iter().cloned());
        for (name, tally) in &other.tallies {
            self.add(name, tally);
        }
        Ok(())
    }

    /// Returns whether the object is new.
    fn add(&mut self, name: &str, tally: &Tally) -> bool {
        match self.tallies.get_mut(name) {
            Some(known) => known.merge(tally),
            None => return self.tallies.insert(name.into(), tally.clone()).is_none(),
        }
        false
    }
}
