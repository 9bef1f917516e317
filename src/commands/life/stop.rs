//! Ending a run early without losing it.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use gridwright_life::{Control, Format, Pattern};

use crate::console;
use crate::files::Output;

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

/// Saves the pattern beside `requested`, under a name that no finished run has.
pub fn save_partial(pattern: &Pattern, requested: &Path, control: &Control) -> anyhow::Result<()> {
    const LARGEST_RLE: u32 = 100_000_000;
    let generation = match pattern.generation().bits() {
        ..=128 => pattern.generation().to_string(),
        bits => format!("past-2p{}", bits - 1),
    };
    // Golly reads no RLE that reaches past a billion cells from the origin.
    let is_near = pattern.bounds().is_none_or(|at| {
        at.x.bits().max(at.y.bits()).max(at.width.bits()).max(at.height.bits()) < 29
    });
    let (format, extension) = match is_near && pattern.population() <= LARGEST_RLE.into() {
        true => (Format::Rle, "rle"),
        false => (Format::Macrocell, "mc"),
    };
    let mut name = requested.file_prefix().unwrap_or_default().to_owned();
    name.push(format!(".stopped-at-{generation}.{extension}"));
    let path = requested.with_file_name(name);
    let mut output = Output::create(Some(&path))?;
    pattern
        .write_with(&mut output, format, false, control)
        .context("cannot save the run so far")?;
    output.finish()?;
    console::note(format_args!(
        "generation {} is saved in {}",
        pattern.generation(),
        path.display()
    ));
    Ok(())
}
