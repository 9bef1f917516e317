//! Recognising a format by its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::lines::Lines;
use super::{ReadOptions, apgcode, scan};
use crate::error::Result;
use crate::{Error, Pattern};

impl Pattern {
    /// Reads a file in any supported format. An apgcode, or the address of its page on Catagolue, may
    /// stand in place of the path.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &ReadOptions::default())
    }

    /// [`open`](Self::open), with options.
    pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let name = path.as_ref().as_os_str().as_encoded_bytes();
        match File::open(&path) {
            Err(_) if apgcode::is_address(name) => Self::read(name, options),
            Err(_) if name.starts_with(b"http:") || name.starts_with(b"https:") => Err(Error::Unsupported(
                "nothing is downloaded: an address must be Catagolue's, with an xs, xp or xq apgcode in it".into(),
            )),
            file => Self::read(file?, &options.clone().beside(path.as_ref())),
        }
    }

    /// Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode, gzipped or not.
    /// The pattern may stand among words, tags, quote marks or fences, as it does in a post.
    pub fn read(bytes: impl Read, options: &ReadOptions) -> Result<Self> {
        let pattern = scan::read(&mut Lines::new(bytes, &options.control)?, options)?;
        Ok(Self { cells: pattern.cells.shared(), ..pattern })
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), &ReadOptions::default())
    }
}
