//! Censuses that never change, so that threads can share them.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::PathBuf;

use gridwright_base::output::WholeFile;
use gridwright_base::text::decoded;
use gridwright_life::census::{self, CensusFormat, Soups};
use pyo3::prelude::*;

use super::{Memory, Pattern};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::values::{Generations, Whole};

#[pyclass(frozen, module = "gridwright._native")]
pub struct Census(pub census::Census);

#[pymethods]
impl Census {
    /// Of no soups.
    #[staticmethod]
    fn empty(seed: Option<String>, rule: &str, symmetry: &str) -> Result<Self> {
        let rule = rule.parse().map_err(Error::invalid)?;
        let symmetry = symmetry.parse().map_err(Error::invalid)?;
        let soups = Soups::new(&seed.unwrap_or_else(Soups::random_root), rule, symmetry);
        Ok(Self(census::Census::new(soups.map_err(Error::invalid)?, 0..0)))
    }

    #[staticmethod]
    fn from_json(text: &str) -> Result<Self> {
        census::Census::from_json(text).map(Self).map_err(Error::invalid)
    }

    #[staticmethod]
    fn read(path: PathBuf) -> Result<Self> {
        let text = File::open(&path).and_then(|file| io::read_to_string(decoded(file)));
        text.map_err(Error::from)
            .and_then(|text| Self::from_json(&text))
            .map_err(|it| it.in_file(&path))
    }

    fn planned(&self, first: Whole<u64>, count: Generations) -> Result<Self> {
        let end = (count.0 + first.0).try_into();
        let mut census = self.0.clone();
        census.plan(first.0..end.map_err(|_| Error::invalid("soups are numbered below 2^64"))?);
        Ok(Self(census))
    }

    fn run(&self, py: Python, memory: Memory) -> Result<Self> {
        let mut census = self.0.clone();
        Job::LONG.within(memory).run(py, |control| Ok(census.run(control)?))?;
        Ok(Self(census))
    }

    fn merged(&self, other: &Self) -> Result<Self> {
        let mut census = self.0.clone();
        census.merge(&other.0).map_err(Error::invalid)?;
        Ok(Self(census))
    }

    fn soup(&self, number: Whole<u64>) -> Result<Pattern> {
        Ok(Pattern::new(self.0.soups().pattern(number.0)?))
    }

    /// The seed, the rule and the symmetry.
    fn series(&self) -> (&str, String, String) {
        let soups = self.0.soups();
        (soups.root(), soups.rule().to_string(), soups.symmetry().to_string())
    }

    fn counted(&self) -> Vec<(u64, u64)> {
        pairs(self.0.counted())
    }

    fn remaining(&self) -> Vec<(u64, u64)> {
        pairs(&self.0.remaining())
    }

    fn tallies(&self) -> Vec<(&str, u64, Vec<u64>)> {
        let tallies = self.0.tallies().into_iter();
        tallies.map(|(name, tally)| (name, tally.count, tally.samples.clone())).collect()
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn write(&self, path: PathBuf, as_json: bool) -> Result<()> {
        let format = if as_json { Ok(CensusFormat::Json) } else { CensusFormat::of_path(&path) };
        let format = format.map_err(Error::invalid)?;
        let written = WholeFile::create(&path).and_then(|mut file| {
            self.0.write(&mut file, format)?;
            file.finish()
        });
        written.map_err(|error| Error::from(error).in_file(&path))
    }
}

#[pyfunction]
pub fn common_name(apgcode: &str, rule: &str) -> Result<Option<&'static str>> {
    Ok(gridwright_life::common_name(apgcode, &rule.parse().map_err(Error::invalid)?))
}

fn pairs(ranges: &[Range<u64>]) -> Vec<(u64, u64)> {
    ranges.iter().map(|range| (range.start, range.end)).collect()
}
