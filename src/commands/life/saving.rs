//! Writing a pattern to a file or a pipe.

use std::path::Path;

use gridwright_life::{Bounds, Compression, Control, Error, Format, Pattern};

use crate::files::Output;

/// Writes and finishes `output`, gzipped if its `path` says so.
pub fn write_pattern(
    pattern: &Pattern,
    mut output: Output,
    format: Format,
    path: Option<&Path>,
    control: &Control,
) -> anyhow::Result<()> {
    let compression = path.map(Compression::of_path).unwrap_or_default();
    pattern.write_with(&mut output, format, compression, control).map_err(unwrapped)?;
    Ok(output.finish()?)
}

/// An I/O error as itself, so that a closed pipe is known for one.
pub fn unwrapped(error: Error) -> anyhow::Error {
    if let Error::Io(error) = error { error.into() } else { error.into() }
}

/// Golly takes an RLE's coordinates as 32-bit numbers.
pub fn golly_reads_as_rle(pattern: &Pattern) -> bool {
    let bits = |at: Bounds| [at.x.bits(), at.y.bits(), at.width.bits(), at.height.bits()];
    pattern.occupied_bounds().into_iter().flat_map(bits).all(|bits| bits <= 30)
}
