//! A census for other programs: as CSV, and as apgsearch's log.

use std::io::{self, Write};

use super::{Census, Tally};
use crate::ash::growth::md5_hex;
use crate::common_name;

impl Census {
    /// Writes a row for each object, under the heading `apgcode,count,name,samples`.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "apgcode,count,name,samples")?;
        for (apgcode, tally) in self.tallies() {
            let name = common_name(apgcode, &self.soups.rule()).unwrap_or_default();
            writeln!(out, "{apgcode},{},{name},{}", tally.count, samples(tally))?;
        }
        Ok(())
    }

    /// Writes the log of a haul, as apgsearch does in its testing mode.
    pub fn write_haul(&self, mut out: impl Write) -> io::Result<()> {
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
