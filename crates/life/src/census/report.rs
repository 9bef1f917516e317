//! A census for other programs.

use std::io::{self, Write};
use std::path::Path;

use super::{Census, CensusError, Tally};
use crate::ash::growth::md5_hex;
use crate::common_name;

/// A way to write a census.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CensusFormat {
    /// What [`Census::to_json`] gives. It alone can be read back.
    Json,
    /// A row for each object, under the heading `apgcode,count,name,samples`.
    Csv,
    /// The log of a haul, as apgsearch writes it in its testing mode.
    Apgsearch,
}

impl CensusFormat {
    /// The format of a file that ends in `.json`, `.csv` or `.txt`.
    pub fn of_path(path: &Path) -> Result<Self, CensusError> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => Ok(Self::Json),
            Some("csv") => Ok(Self::Csv),
            Some("txt") => Ok(Self::Apgsearch),
            _ => Err(CensusError::UnknownFormat(path.into())),
        }
    }
}

impl Census {
    /// Writes the soups that have been counted so far.
    pub fn write(&self, mut out: impl Write, format: CensusFormat) -> io::Result<()> {
        match format {
            CensusFormat::Json => writeln!(out, "{}", self.to_json()),
            CensusFormat::Csv => self.write_csv(out),
            CensusFormat::Apgsearch => self.write_haul(out),
        }
    }

    fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "apgcode,count,name,samples")?;
        for (apgcode, tally) in self.tallies() {
            let name = common_name(apgcode, &self.soups.rule()).unwrap_or_default();
            writeln!(out, "{apgcode},{},{name},{}", tally.count, samples(tally))?;
        }
        Ok(())
    }

    fn write_haul(&self, mut out: impl Write) -> io::Result<()> {
        let (root, tallies) = (self.soups.root(), self.tallies());
        let mut rule = self.soups.rule().to_string();
        // Case matters in the base64 digits of a MAP rule.
        if !rule.starts_with("MAP") {
            rule = rule.to_lowercase().replace('/', "");
        }
        writeln!(out, "testing\n@VERSION gridwright-{}", env!("CARGO_PKG_VERSION"))?;
        writeln!(out, "@MD5 {}\n@ROOT {root}", md5_hex(root))?;
        writeln!(out, "@RULE {rule}\n@SYMMETRY {}", self.soups.symmetry())?;
        writeln!(out, "@NUM_SOUPS {}\n@NUM_OBJECTS {}", self.soup_count(), self.object_count())?;
        writeln!(out, "\n@CENSUS TABLE")?;
        tallies.iter().try_for_each(|(name, tally)| writeln!(out, "{name} {}", tally.count))?;
        writeln!(out, "\n@SAMPLE_SOUPIDS")?;
        tallies.iter().try_for_each(|(name, tally)| writeln!(out, "{name} {}", samples(tally)))
    }
}

fn samples(tally: &Tally) -> String {
    tally.samples.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}
