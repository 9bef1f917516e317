//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file being written. Until [`finish`](Self::finish) it is a temporary file beside its
/// destination, so dropping it leaves what was there untouched.
///
/// ```
/// use std::io::Write;
/// use gridwright_base::output::WholeFile;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("answer.txt");
/// let mut file = WholeFile::create(&path)?;
/// writeln!(file, "42")?;
/// assert!(!path.exists());
/// file.finish()?;
/// assert_eq!(std::fs::read(&path)?, b"42\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct WholeFile {
    writer: BufWriter<File>,
    /// `None` for a device or a pipe, which can only be written in place.
    pending_move: Option<(TempPath, PathBuf)>,
}

impl WholeFile {
    /// Starts the file. Call this before long work, so that an unwritable path fails at once.
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let mut destination = path.to_owned();
        if let Some(existing) = &existing {
            // A rename would ignore that the file is read-only.
            let in_place = File::options().write(true).open(path)?;
            if !existing.is_file() {
                return Ok(Self::new(in_place, None));
            }
            destination = fs::canonicalize(path)?;
        }
        let folder = destination.parent().unwrap_or(Path::new("."));
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".gridwright-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self::new(file, Some((temporary, destination))))
    }

    fn new(file: File, pending_move: Option<(TempPath, PathBuf)>) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, file), pending_move }
    }

    /// Puts the finished file in place.
    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()?;
        match self.pending_move {
            Some((temporary, destination)) => Ok(temporary.persist(destination)?),
            None => Ok(()),
        }
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl io::Seek for WholeFile {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.writer.seek(to)
    }
}
