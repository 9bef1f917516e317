//! Ending a run early without losing it.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use gridwright_base::output::first_unused;
use gridwright_life::{BigUint, Compression, Control, Format, Pattern};

use super::saving::{golly_reads_as_rle, write_pattern};
use crate::files::Output;
use crate::{console, machine};

/// Runs `work`, cancels it if it outlasts `limit`, and says whether it did.
pub fn with_deadline<T>(
    limit: Option<Duration>,
    control: &Control,
    work: impl FnOnce() -> T,
) -> (T, bool) {
    let Some(limit) = limit else { return (work(), false) };
    thread::scope(|scope| {
        let (working, finished) = mpsc::channel::<()>();
        let timer = scope.spawn(move || {
            (finished.recv_timeout(limit) == Err(Timeout)).then(|| control.cancel())
        });
        let outcome = work();
        drop(working);
        (outcome, matches!(timer.join(), Ok(Some(()))))
    })
}

/// Saves the pattern beside `requested`, under a name that no file has, and says how to
/// get from there to generation `goal`.
pub fn save_partial(pattern: &Pattern, goal: &BigUint, requested: &Path) -> anyhow::Result<()> {
    if requested.exists() && !requested.is_file() {
        // A device or a pipe has no place beside it.
        return Ok(());
    }
    let reached = pattern.generation();
    let label = match reached.bits() {
        ..=128 => reached.to_string(),
        bits => format!("past-2p{}", bits - 1),
    };
    // RLE needs no memory to write, but spells out what a tree has folded up.
    let is_flat = pattern.occupied_population() <= (pattern.bytes().max(1 << 20) * 8).into();
    let (format, extension) = if is_flat && golly_reads_as_rle(pattern) {
        (Format::Rle, "rle")
    } else {
        (Format::Macrocell, "mc")
    };
    let unzipped = match Compression::of_path(requested) {
        Compression::Gzip => requested.with_extension(""),
        Compression::None => requested.into(),
    };
    // The first of these names can be the input's, when a run that went on from it stops at once.
    let [path] = first_unused(|copy| {
        let copy = if copy == 1 { String::new() } else { format!(".{copy}") };
        [unzipped.with_extension(format!("stopped-at-{label}{copy}.{extension}"))]
    });

    write_pattern(pattern, Output::create(Some(&path))?, format, Some(&path), &machine::control())
        .context("cannot save the run so far")?;
    console::note(format_args!(
        "{} holds generation {reached}; go on from it with -g {}",
        path.display(),
        goal - reached
    ));
    Ok(())
}
