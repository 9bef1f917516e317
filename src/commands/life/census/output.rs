//! A census's formats, and its table for people.

use std::io::{self, Write};

use gridwright_life::census::{Census, CensusFormat};

use crate::commands::life::summary::{Summary, describe};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum FormatName {
    /// For people
    Table,
    /// A row for each object
    Csv,
    /// One object, which --resume and --merge read
    Json,
    /// The log that apgsearch writes for a haul
    Apgsearch,
}

impl FormatName {
    /// The library has all but the table.
    pub fn for_programs(self) -> Option<CensusFormat> {
        match self {
            Self::Table => None,
            Self::Csv => Some(CensusFormat::Csv),
            Self::Json => Some(CensusFormat::Json),
            Self::Apgsearch => Some(CensusFormat::Apgsearch),
        }
    }
}

pub fn write_table(census: &Census, mut out: impl Write) -> io::Result<()> {
    let (soups, mut summary) = (census.soups(), Summary::default());
    summary.line("rule", soups.rule());
    summary.line("symmetry", soups.symmetry());
    summary.text("seed", Some(soups.root()));
    summary.line("soups", census.soup_count());
    summary.line("objects", census.object_count());
    writeln!(out, "{}\n\n{:>12}{:>12}  object", summary.into_text(), "count", "first soup")?;
    for (apgcode, tally) in census.tallies() {
        let first = tally.samples.first().map(u64::to_string).unwrap_or_default();
        writeln!(out, "{:>12}{first:>12}  {}", tally.count, describe(apgcode, &soups.rule()))?;
    }
    Ok(())
}
