//! A temporary file on its way to its destination, which a dying process can still remove.

use std::fs::{File, Metadata};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The temporary file of every [`PendingMove`].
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

#[derive(Debug)]
pub struct PendingMove {
    from: PathBuf,
    to: PathBuf,
    arrival: Arrival,
}

/// How the finished bytes get to their destination.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Arrival {
    /// Nothing is there.
    Create,
    /// The new file reaches the disk before the old one goes, or a crash could leave neither.
    Replace,
    /// Only the old file itself can keep its owner, so it is filled with the new bytes.
    #[cfg_attr(not(unix), allow(dead_code))]
    Overwrite,
}

impl PendingMove {
    /// Starts the file that will be at `to`, with the owner and mode of the one that is there now.
    pub fn start(to: PathBuf, existing: Option<&Metadata>) -> io::Result<(File, Self)> {
        let mut unfinished = unfinished();
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".gridwright-")
            .make_in(to.parent().unwrap_or(Path::new(".")), |path| File::create_new(path))?
            .into_parts();
        let arrival = existing.map_or(Ok(Arrival::Create), |existing| inherit(&file, existing))?;
        let from = temporary.to_path_buf();
        unfinished.push(temporary);
        Ok((file, Self { from, to, arrival }))
    }

    pub fn finish(self, mut file: File) -> io::Result<()> {
        if self.arrival != Arrival::Create {
            file.sync_all()?;
        }
        let mut unfinished = unfinished();
        let temporary = unfinished.extract_if(.., |path| **path == *self.from).next();
        let temporary = temporary.ok_or(io::ErrorKind::Interrupted)?;
        if self.arrival != Arrival::Overwrite {
            drop(file);
            return Ok(temporary.persist(&self.to)?);
        }
        let mut old = File::create(&self.to)?;
        let copied = file.rewind().and_then(|()| io::copy(&mut file, &mut old));
        copied.and_then(|_| old.sync_all()).or_else(|error| {
            let kept = temporary.keep()?;
            Err(io::Error::new(error.kind(), format!("{error}; see {}", kept.display())))
        })
    }
}

impl Drop for PendingMove {
    fn drop(&mut self) {
        unfinished().retain(|path| **path != *self.from);
    }
}

#[cfg(unix)]
fn inherit(file: &File, existing: &Metadata) -> io::Result<Arrival> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let (new, uid, gid) = (file.metadata()?, existing.uid(), existing.gid());
    let has_owner =
        (new.uid(), new.gid()) == (uid, gid) || fchown(file, Some(uid), Some(gid)).is_ok();
    // New contents do not inherit setuid or setgid, and another group does not inherit access.
    let mode = existing.mode() & if has_owner { 0o777 } else { 0o700 };
    file.set_permissions(PermissionsExt::from_mode(mode))?;
    Ok(if has_owner { Arrival::Replace } else { Arrival::Overwrite })
}

#[cfg(not(unix))]
fn inherit(file: &File, existing: &Metadata) -> io::Result<Arrival> {
    file.set_permissions(existing.permissions())?;
    Ok(Arrival::Replace)
}
