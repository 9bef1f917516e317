//! Ctrl-C and its kin. Nothing listens for them until there is something to tidy up.

use std::io;
use std::sync::{Mutex, OnceLock, PoisonError};

use gridwright_base::{Control, output};

static JOB: Mutex<Option<Control>> = Mutex::new(None);

/// From now on, an interrupt removes unfinished output files before it ends the process.
pub fn tidy_up() -> io::Result<()> {
    static LISTENING: OnceLock<()> = OnceLock::new();
    if LISTENING.set(()).is_ok() { listen() } else { Ok(()) }
}

/// Makes the next interrupt cancel `control` instead, so that the job can end in its own way. A
/// second one still ends the process. Do not call this before waiting for standard input.
pub fn cancel(control: &Control) -> io::Result<()> {
    *JOB.lock().unwrap_or_else(PoisonError::into_inner) = Some(control.clone());
    tidy_up()
}

fn respond(end_process: impl FnOnce()) {
    match JOB.lock().unwrap_or_else(PoisonError::into_inner).take() {
        Some(control) => control.cancel(),
        None => output::abandon_all(end_process),
    }
}

#[cfg(unix)]
fn listen() -> io::Result<()> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    // A job under `nohup` has no terminal for its messages, and must go on ignoring a hang-up.
    let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hang_up))?;
    let listener = move || {
        // Once it is caught, a file past `ulimit -f` fails like one on a full disk.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            respond(|| drop(emulate_default_handler(signal)));
        }
    };
    std::thread::Builder::new().spawn(listener).map(drop)
}

#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    ctrlc::set_handler(|| respond(|| std::process::exit(130))).map_err(io::Error::other)
}
