//! Ctrl-C and every other signal that asks a process to end. Nothing listens for them until there
//! is something to tidy up.

use std::io;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use gridwright_base::{Control, output};

/// One request often arrives twice, as when `timeout` signals its child and then its whole group.
const ECHO: Duration = Duration::from_millis(250);

enum State {
    /// There is nothing to save.
    Idle,
    /// A job can end in its own way.
    Running(Control),
    /// It has been doing so since then.
    Stopping(Instant),
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State::Idle);
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, an interrupt removes unfinished output files before it ends the process.
pub fn tidy_up() -> io::Result<()> {
    static LISTENING: OnceLock<()> = OnceLock::new();
    if LISTENING.set(()).is_ok() { listen() } else { Ok(()) }
}

/// Makes the next interrupt cancel `control` instead, so that the job can end in its own way. A
/// second Ctrl-C still ends the process. Do not call this before waiting for standard input.
pub fn cancel(control: &Control) -> io::Result<()> {
    *state() = State::Running(control.clone());
    tidy_up()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sender {
    /// Someone who would rather not wait, if they ask again.
    User,
    /// A closing terminal, a timer or a quota, which repeats itself and means nothing by it.
    #[cfg_attr(not(unix), allow(dead_code))]
    System,
}

fn respond(sender: Sender, end_process: impl FnOnce()) {
    let mut state = state();
    match &*state {
        State::Running(control) => {
            control.cancel();
            *state = State::Stopping(Instant::now());
        }
        State::Stopping(since) if sender == Sender::System || since.elapsed() < ECHO => {}
        State::Idle | State::Stopping(_) => output::abandon_all(end_process),
    }
}

#[cfg(unix)]
fn listen() -> io::Result<()> {
    use signal_hook::consts::signal::*;
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    const FROM_A_USER: [i32; 3] = [SIGINT, SIGQUIT, SIGTERM];
    // Batch schedulers warn of a job's end with the first four.
    const FROM_THE_SYSTEM: [i32; 6] = [SIGUSR1, SIGUSR2, SIGXCPU, SIGALRM, SIGVTALRM, SIGHUP];
    // A job under `nohup` must go on ignoring a hang-up.
    let heeded = FROM_THE_SYSTEM.into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(heeded.chain(FROM_A_USER).chain([SIGXFSZ]))?;
    let listener = move || {
        // Once it is caught, a file past `ulimit -f` fails like one on a full disk.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let sender = if FROM_A_USER.contains(&signal) { Sender::User } else { Sender::System };
            respond(sender, || drop(emulate_default_handler(signal)));
        }
    };
    std::thread::Builder::new().spawn(listener).map(drop)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no library asks for a signal's action without changing it")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    let handler = || respond(Sender::User, || std::process::exit(130));
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
