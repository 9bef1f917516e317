//! A census in each of its formats.

use std::io::{self, Write};
use std::path::Path;

use anyhow::bail;
use gridwright_life::census::Census;
use gridwright_life::common_name;

use crate::commands::life::summary::Summary;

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
    pub fn of_path(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path else { return Ok(Self::Table) };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("csv") => Self::Csv,
            Some("json") => Self::Json,
            Some("txt") => Self::Apgsearch,
            _ => bail!("{} does not end in .json, .csv or .txt; give --format", path.display()),
        })
    }

    pub fn write(self, census: &Census, mut out: impl Write) -> io::Result<()> {
        match self {
            Self::Table => write_table(census, out),
            Self::Csv => census.write_csv(out),
            Self::Json => writeln!(out, "{}", census.to_json()),
            Self::Apgsearch => census.write_haul(out),
        }
    }
}

fn write_table(census: &Census, mut out: impl Write) -> io::Result<()> {
    let (soups, mut summary) = (census.soups(), Summary::default());
    summary.line("rule", soups.rule());
    summary.line("symmetry", soups.symmetry());
    summary.text("seed", Some(soups.root()));
    summary.line("soups", census.soup_count());
    summary.line("objects", census.object_count());
    writeln!(out, "{}\n\n{:>12}{:>12}  object", summary.into_text(), "count", "first soup")?;
    for (apgcode, tally) in census.tallies() {
        let first = tally.samples.first().map(u64::to_string).unwrap_or_default();
        writeln!(out, "{:>12}{first:>12}  {}", tally.count, describe(apgcode, census))?;
    }
    Ok(())
}

/// An apgcode, and the object's name if it has one.
pub fn describe(apgcode: &str, census: &Census) -> String {
    match common_name(apgcode, &census.soups().rule()) {
        Some(name) => format!("{apgcode} ({name})"),
        None => apgcode.into(),
    }
}
