//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The temporary file of every [`WholeFile`] that is being written.
fn unfinished() -> MutexGuard<'static, Vec<TempPath>> {
    static UNFINISHED: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished file, for a process that is about to end without running destructors.
/// No file starts or finishes until `end_process` returns.
pub fn abandon_all(end_process: impl FnOnce()) {
    let mut unfinished = unfinished();
    unfinished.clear();
    end_process();
}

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
    pending_move: Option<PendingMove>,
}

#[derive(Debug)]
struct PendingMove {
    from: PathBuf,
    to: PathBuf,
}

impl PendingMove {
    fn start(to: PathBuf) -> io::Result<(File, Self)> {
        let mut unfinished = unfinished();
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".gridwright-")
            .make_in(to.parent().unwrap_or(Path::new(".")), |path| File::create_new(path))?
            .into_parts();
        let from = temporary.to_path_buf();
        unfinished.push(temporary);
        Ok((file, Self { from, to }))
    }

    fn finish(self) -> io::Result<()> {
        let mut unfinished = unfinished();
        let temporary = unfinished.extract_if(.., |path| **path == *self.from).next();
        Ok(temporary.ok_or(io::ErrorKind::Interrupted)?.persist(&self.to)?)
    }
}

impl Drop for PendingMove {
    fn drop(&mut self) {
        unfinished().retain(|path| **path != *self.from);
    }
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
        let (file, pending_move) = PendingMove::start(destination)?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self::new(file, Some(pending_move)))
    }

    fn new(file: File, pending_move: Option<PendingMove>) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, file), pending_move }
    }

    /// Puts the finished file in place.
    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()?;
        self.pending_move.map_or(Ok(()), PendingMove::finish)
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
