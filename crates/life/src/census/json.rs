//! A census as JSON, which is both a result and the state to go on from.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::ranges::Ranges;
use super::{Census, CensusError, Soups, Tally};

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// What is read back. The totals follow from it.
#[derive(Deserialize)]
struct Saved {
    rule: String,
    symmetry: String,
    seed: String,
    counted: Vec<[u64; 2]>,
    remaining: Vec<[u64; 2]>,
    census: BTreeMap<String, u64>,
    samples: BTreeMap<String, Vec<u64>>,
}

impl Census {
    /// One line of JSON, which [`from_json`](Self::from_json) reads.
    pub fn to_json(&self) -> String {
        let pairs = |ranges: &[std::ops::Range<u64>]| -> Value {
            ranges.iter().map(|range| json!([range.start, range.end])).collect()
        };
        let tallies = self.tallies();
        let by_name = |value: fn(&Tally) -> Value| -> Map<_, _> {
            tallies.iter().map(|&(name, tally)| (name.to_owned(), value(tally))).collect()
        };
        json!({
            "version": VERSION,
            "rule": self.soups.rule().to_string(),
            "symmetry": self.soups.symmetry().to_string(),
            "seed": self.soups.root(),
            "soups": self.soup_count(),
            "objects": self.object_count(),
            "counted": pairs(self.counted()),
            "remaining": pairs(&self.remaining()),
            "census": by_name(|tally| tally.count.into()),
            "samples": by_name(|tally| tally.samples.clone().into()),
        })
        .to_string()
    }

    /// The census that [`to_json`](Self::to_json) wrote.
    pub fn from_json(text: &str) -> Result<Self, CensusError> {
        let malformed = |error: &dyn std::fmt::Display| CensusError::Malformed(error.to_string());
        match serde_json::from_str(text).map_err(|error| malformed(&error))? {
            Versioned { version: ..=VERSION } => {}
            Versioned { version } => return Err(CensusError::LaterVersion(version)),
        }
        let mut saved: Saved = serde_json::from_str(text).map_err(|error| malformed(&error))?;
        let rule = saved.rule.parse().map_err(|error| malformed(&error))?;
        let soups = Soups::new(&saved.seed, rule, saved.symmetry.parse()?)?;

        let mut counted = Ranges::default();
        counted.extend(saved.counted.iter().map(|&[start, end]| start..end));
        let mut planned = counted.clone();
        planned.extend(saved.remaining.iter().map(|&[start, end]| start..end));
        let mut census = Self { soups, planned, counted, tallies: BTreeMap::new() };
        for (name, count) in saved.census {
            // Names go into tables and logs as they are.
            let is_name = name.starts_with(char::is_alphabetic)
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if !is_name {
                return Err(malformed(&format_args!("{name:?} is not an apgcode")));
            }
            let samples = saved.samples.remove(&name).unwrap_or_default();
            census.tallies.entry(name).or_default().merge(&Tally { count, samples });
        }
        Ok(census)
    }
}
