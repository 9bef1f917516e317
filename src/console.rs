//! Everything that goes to standard error, and the Ctrl-C that comes back.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::thread;
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use gridwright_base::Control;
use gridwright_base::text::printable;
use indicatif::{ProgressBar, ProgressStyle};

pub use crate::interrupt::cancel as cancel_on_interrupt;

/// Prints an error and its causes.
pub fn report(error: &anyhow::Error) {
    say("error", AnsiColor::Red.on_default().bold(), &format!("{error:#}"));
}

/// Prints something that the user should know and that is not a result.
pub fn note(message: impl Display) {
    say("note", AnsiColor::Cyan.on_default().bold(), &message.to_string());
}

fn say(label: &str, style: Style, message: &str) {
    let lines: Vec<_> = message.split('\n').map(printable).collect();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", lines.join("\n"));
}

/// Runs `work`, with a bar of its progress if it lasts and a terminal is there to show it.
pub fn with_progress<T>(label: &str, control: &Control, work: impl FnOnce() -> T) -> T {
    const PATIENCE: Duration = Duration::from_millis(500);
    const REDRAW: Duration = Duration::from_millis(100);
    const STEPS: u64 = 1000;
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            if finished.recv_timeout(PATIENCE) != Err(Timeout) {
                return;
            }
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}");
            let bar = ProgressBar::new(STEPS).with_message(label.to_owned());
            bar.set_style(style.expect("the template is valid"));
            while finished.recv_timeout(REDRAW) == Err(Timeout) {
                bar.set_position((control.progress() * STEPS as f64) as u64);
            }
            bar.finish_and_clear();
        });
        work()
    })
}
