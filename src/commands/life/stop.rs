//! Ending a run early without losing it.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::time::Duration;
use std::{iter, thread};

use anyhow::Context;
use gridwright_life::{BigUint, Bounds, Control, Format, Pattern};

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
    let cells = pattern.states(&machine::control()).map(|it| it.into_values().sum::<BigUint>());
    let is_flat = cells.is_ok_and(|cells| cells <= (pattern.bytes().max(1 << 20) * 8).into());
    let (format, extension) = if is_flat && golly_reads_as_rle(pattern) {
        (Format::Rle, "rle")
    } else {
        (Format::Macrocell, "mc")
    };
    let unzipped = if is_gzip(requested) { requested.with_extension("") } else { requested.into() };
    // The first of these names can be the input's, when a run that went on from it stops at once.
    let copies = iter::once(String::new()).chain((2_u64..).map(|copy| format!(".{copy}")));
    let mut paths =
        copies.map(|copy| unzipped.with_extension(format!("stopped-at-{label}{copy}.{extension}")));
    let path = paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers do not end");

    let mut output = Output::create(Some(&path))?;
    pattern
        .write_with(&mut output, format, false, &machine::control())
        .context("cannot save the run so far")?;
    output.finish()?;
    console::note(format_args!(
        "{} holds generation {reached}; go on from it with -g {}",
        path.display(),
        goal - reached
    ));
    Ok(())
}

pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Golly takes an RLE's coordinates as 32-bit numbers.
pub fn golly_reads_as_rle(pattern: &Pattern) -> bool {
    let bits = |at: Bounds| [at.x.bits(), at.y.bits(), at.width.bits(), at.height.bits()];
    pattern.occupied_bounds().into_iter().flat_map(bits).all(|bits| bits <= 30)
}
