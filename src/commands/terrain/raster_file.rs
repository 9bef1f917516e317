//! A raster that a subcommand writes, with what belongs beside it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};
use gridwright_terrain::raster::{self, Format, Header};

use super::input::Input;
use crate::files::{self, Output};

/// A path, and the format that its extension names.
#[derive(Clone)]
pub struct RasterPath {
    pub path: PathBuf,
    pub format: Format,
}

impl RasterPath {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| match Format::of(&path) {
            Some(format) => Ok(Self { path, format }),
            None => Err("expected a name that ends in .tif, .nc, .nc4, .png or .txt"),
        })
    }

    /// For cells that are more than bytes.
    pub fn parser_for_numbers() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| match Format::of(&path) {
            Some(format) if format.holds_numbers() => Ok(Self { path, format }),
            _ => Err("expected a name that ends in .tif, .nc or .nc4"),
        })
    }

    pub fn is_standard_output(&self) -> bool {
        files::named(Some(&self.path)).is_none()
    }

    /// Starts the file, before any long work.
    pub fn create(&self, input: &Input) -> anyhow::Result<RasterFile> {
        let out = input.output(Some(&self.path))?;
        // Without an extension it may be a stream, such as `-` or `/dev/stdout`.
        let has_sidecars = self.path.extension().is_some();
        let mut stale = Vec::new();
        if has_sidecars {
            stale = raster::stale_sidecars(&self.path);
            stale.retain(|sidecar| input.ensure_spared(Some(sidecar)).is_ok());
        }
        Ok(RasterFile { out, format: self.format, path: self.path.clone(), has_sidecars, stale })
    }
}

/// A raster that is being written.
pub struct RasterFile {
    pub out: Output,
    pub format: Format,
    path: PathBuf,
    has_sidecars: bool,
    /// What describes the file that this one replaces, and would mislead GDAL about it.
    stale: Vec<PathBuf>,
}

impl RasterFile {
    /// Puts the file in place, with the sidecar that `header` needs and without those of the last.
    pub fn finish(self, header: &Header) -> anyhow::Result<()> {
        let start = |xml: String| -> anyhow::Result<Output> {
            let mut aux = Output::create(Some(&raster::aux_path(&self.path)))?;
            aux.write_all(xml.as_bytes())?;
            Ok(aux)
        };
        let aux =
            self.format.aux_xml(header).filter(|_| self.has_sidecars).map(start).transpose()?;
        self.out.finish()?;
        self.stale.iter().try_for_each(|sidecar| remove(sidecar))?;
        Ok(aux.map_or(Ok(()), Output::finish)?)
    }
}

fn remove(sidecar: &Path) -> anyhow::Result<()> {
    let cause = || format!("cannot remove {}, which describes the old map", sidecar.display());
    fs::remove_file(sidecar).with_context(cause)
}
