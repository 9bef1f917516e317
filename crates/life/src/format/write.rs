//! Choosing a format, and writing in it.

use std::io::{BufWriter, Write};
use std::path::Path;

use flate2::write::GzEncoder;
use gridwright_base::Control;
use gridwright_base::output::WholeFile;
use gridwright_base::text::quoted;
use num_traits::Zero;

use super::{life106, macrocell, plaintext, rle};
use crate::error::Result;
use crate::{Error, Pattern, Rule};

/// A format that patterns can be written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    /// Golly's Extended RLE, `.rle`. It keeps everything.
    Rle,
    /// Rows of `.` and `O`, `.cells` or `.txt`. It keeps the name and comments.
    Plaintext,
    /// A list of coordinates, `.lif` or `.life`. It keeps the position.
    Life106,
    /// Golly's quadtree, `.mc`. It keeps everything, for patterns of any size.
    Macrocell,
}

/// Whether a file is packed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Compression {
    /// It is plain text.
    #[default]
    None,
    /// `.gz`.
    Gzip,
}

impl Compression {
    /// What a file's last extension names.
    pub fn of_path(path: &Path) -> Self {
        let is_gzip =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        if is_gzip { Self::Gzip } else { Self::None }
    }
}

impl Format {
    /// The format that a file's extension names, before any `.gz`.
    pub fn of_path(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let lower = name.to_lowercase();
        let unzipped = lower.strip_suffix(".gz");
        let format = match unzipped.unwrap_or(&lower).rsplit_once('.') {
            Some((_, "rle")) => Self::Rle,
            Some((_, "cells" | "txt")) => Self::Plaintext,
            Some((_, "lif" | "life")) => Self::Life106,
            Some((_, "mc")) => Self::Macrocell,
            _ => {
                return Err(Error::Unsupported(format!(
                    "cannot tell the format of {}: end it in .rle, .mc, .cells or .lif, and .gz if you like",
                    quoted(&*name)
                )));
            }
        };
        Ok(format)
    }

    /// What of `pattern` a file in this format would not hold, such as `"rule"`.
    pub fn losses(self, pattern: &Pattern) -> Vec<&'static str> {
        let keeps_all = matches!(self, Self::Rle | Self::Macrocell);
        let moved = || pattern.bounds().is_some_and(|at| !at.x.is_zero() || !at.y.is_zero());
        let losses = [
            ("position", self == Self::Plaintext && moved()),
            ("generation", !keeps_all && !pattern.generation.is_zero()),
            ("rule", !keeps_all && pattern.rule != Rule::CONWAY),
            ("states", !keeps_all && pattern.cells.has_higher_states()),
            ("comments", self == Self::Life106 && !pattern.metadata().is_empty()),
        ];
        losses.into_iter().filter_map(|(what, lost)| lost.then_some(what)).collect()
    }
}

impl Pattern {
    /// Writes a file in the format that its extension names. It appears whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (format, compression) =
            (Format::of_path(path.as_ref())?, Compression::of_path(path.as_ref()));
        let mut file = WholeFile::create(path.as_ref())?;
        self.write_with(&mut file, format, compression, &Control::default())?;
        Ok(file.finish()?)
    }

    /// Writes the pattern in `format`.
    ///
    /// ```
    /// use gridwright_life::{Format, Pattern};
    ///
    /// let mut text = Vec::new();
    /// "xq4_153".parse::<Pattern>()?.write(&mut text, Format::Plaintext)?;
    /// assert_eq!(text, b"OOO\n..O\n.O.\n");
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn write(&self, out: impl Write, format: Format) -> Result<()> {
        self.write_with(out, format, Compression::None, &Control::default())
    }

    /// [`write`](Self::write), gzipped if asked, and open to cancellation.
    pub fn write_with(
        &self,
        mut out: impl Write,
        format: Format,
        compression: Compression,
        control: &Control,
    ) -> Result<()> {
        if compression == Compression::None {
            return self.write_text(&mut out, format, control);
        }
        let mut encoder = GzEncoder::new(out, flate2::Compression::new(3));
        self.write_text(&mut encoder, format, control)?;
        Ok(encoder.finish()?.flush()?)
    }

    fn write_text(&self, out: &mut dyn Write, format: Format, control: &Control) -> Result<()> {
        let out = &mut BufWriter::with_capacity(1 << 16, out);
        match format {
            Format::Rle => rle::write(self, out, control),
            Format::Plaintext => plaintext::write(self, out, control),
            Format::Life106 => life106::write(self, out, control),
            Format::Macrocell => macrocell::write(self, out, control),
        }?;
        Ok(out.flush()?)
    }
}
