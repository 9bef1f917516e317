//! Recognising a format by its content.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use gridwright_base::Control;
use num_bigint::BigInt;

use super::builder::PatternBuilder;
use super::lines::Lines;
use super::{apgcode, life106, macrocell, mcell, plaintext, rle};
use crate::error::Result;
use crate::quadtree::Layers;
use crate::text::{after, numbers};
use crate::{Error, Pattern, Rule};

/// How to read a pattern.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// Replaces the file's rule.
    pub rule: Option<Rule>,
    /// Where to look for a `.rule` file that is neither in the pattern nor beside it, before looking
    /// where Golly keeps its rules.
    pub rule_folders: Vec<PathBuf>,
    /// Limits the memory, and can cancel the reading.
    pub control: Control,
}

impl ReadOptions {
    /// The options for the pattern at `path`, whose own folder is searched for its rule first.
    #[must_use]
    pub fn beside(mut self, path: &Path) -> Self {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        self.rule_folders.retain(|other| other != folder);
        self.rule_folders.insert(0, folder.into());
        self
    }
}

impl Pattern {
    /// Reads a file in any supported format. An apgcode may stand in place of the path.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &ReadOptions::default())
    }

    /// [`open`](Self::open), with options.
    pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let name = path.as_ref().as_os_str().as_encoded_bytes();
        match File::open(&path) {
            Err(_) if apgcode::is_one(name) => Self::read(name, options),
            file => Self::read(file?, &options.clone().beside(path.as_ref())),
        }
    }

    /// Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode, gzipped or not.
    pub fn read(bytes: impl Read, options: &ReadOptions) -> Result<Self> {
        let mut lines = Lines::new(bytes, &options.control)?;
        let mut builder = PatternBuilder::new(options);
        let cells = read_cells(&mut lines, &mut builder)?;
        builder.finish(cells)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), &ReadOptions::default())
    }
}

fn read_cells(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<Layers> {
    let mut is_life_10x = false;
    while lines.advance()? {
        let line = lines.line();
        is_life_10x |= after(line, "#Life 1.0").is_some();
        if after(line, "[M2]").is_some() {
            return macrocell::read(lines, builder);
        } else if after(line, "#MCell").is_some() {
            return mcell::read(lines, builder);
        } else if line.starts_with(b"PK\x03\x04") {
            return Err(lines.fault("zip files are not supported: unpack the pattern and its rule"));
        } else if line.is_empty() || builder.take_remark(lines)? {
            continue;
        }
        let read = if numbers::<BigInt, 2>(line).is_some() {
            life106::read
        } else if apgcode::is_one(line) {
            apgcode::read
        } else if plaintext::is_row(line) {
            plaintext::read
        } else if rle::is_start(line) {
            rle::read
        } else {
            return Err(
                lines.expected("a pattern in RLE, plaintext, Life 1.05, Life 1.06 or macrocell")
            );
        };
        lines.put_back();
        return read(lines, builder);
    }
    if is_life_10x { builder.cells() } else { Err(lines.fault("the file holds no pattern")) }
}
