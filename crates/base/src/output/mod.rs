//! Output files that appear whole or not at all.

mod pending;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use self::pending::PendingMove;
pub use self::pending::abandon_all;

/// A file being written. Until [`finish`](Self::finish) it is a temporary file beside its
/// destination, so dropping it leaves what was there untouched. A symbolic link is followed, and a
/// file that is replaced keeps its owner and mode.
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

impl WholeFile {
    /// Starts the file. Call this before long work, so that an unwritable path fails at once.
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            // A rename would ignore that the file is read-only.
            let in_place = File::options().write(true).open(path)?;
            if !existing.is_file() {
                return Ok(Self::new(in_place, None));
            }
        }
        let (file, pending_move) = PendingMove::start(follow_links(path)?, existing.as_ref())?;
        Ok(Self::new(file, Some(pending_move)))
    }

    fn new(file: File, pending_move: Option<PendingMove>) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, file), pending_move }
    }

    /// Puts the finished file in place.
    pub fn finish(self) -> io::Result<()> {
        let file = self.writer.into_inner()?;
        self.pending_move.map_or(Ok(()), |pending_move| pending_move.finish(file))
    }
}

/// The paths that `numbered` gives for the least number, from 1 up, at which none of them exists.
pub fn first_unused<const N: usize>(numbered: impl FnMut(u64) -> [PathBuf; N]) -> [PathBuf; N] {
    // A dangling link is in use too: a write would go through it.
    let is_unused = |paths: &[PathBuf; N]| paths.iter().all(|it| it.symlink_metadata().is_err());
    (1..).map(numbered).find(is_unused).expect("the numbers do not end")
}

/// Where a write to `path` would land. Unlike a canonical path, it need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let mut chain = std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS);
    let end = chain.find(|path| !path.is_symlink());
    end.ok_or_else(|| io::Error::other("too many levels of symbolic links"))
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
