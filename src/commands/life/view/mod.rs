//! `gridwright life view`.
//!
//! One thread steps and draws. Another waits for keys, and cancels the step under way when one
//! comes. A cancelled step loses next to nothing, so it simply goes on after the key is handled.

mod camera;
mod field;
mod keys;
mod player;
mod prompt;
mod ruler;
mod screen;
mod state;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anyhow::ensure;
use gridwright_life::Control;
use ratatui::Terminal;
use ratatui::backend::Backend;
use ratatui::crossterm::event::{self, Event};

use super::Input;
use crate::{console, machine};
use field::Inks;
use state::Viewer;

const FRAME: Duration = Duration::from_millis(40);
/// How often a long step stops to show how far it is.
const GLANCE: Duration = Duration::from_millis(400);

/// The handles of the work under way.
#[derive(Clone, Default)]
struct Work {
    /// Of a step, which also stops for a [`GLANCE`].
    step: Control,
    /// Of saving and of snapshots, which only a key stops.
    errand: Control,
}

impl Work {
    fn fresh() -> Self {
        Self { step: machine::control(), errand: machine::control() }
    }
}

pub fn run(input: &Input) -> anyhow::Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "the viewer needs a terminal; `life render` draws to a file"
    );
    let (pattern, control) = input.load()?;
    console::cancel_on_interrupt(&control)?;
    let inks = match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => Inks::plain(pattern.rule()),
        _ => Inks::colored(pattern.rule()),
    };
    let viewer = Viewer::new(input.universe(pattern), input.path(), inks)?;
    let (sender, events) = mpsc::channel();
    let work = Arc::<Mutex<Work>>::default();
    let mut terminal = ratatui::try_init().inspect_err(|_| ratatui::restore())?;
    thread::spawn({
        let work = work.clone();
        // Whatever ends this thread ends the viewer, as the channel closes.
        move || {
            let mut is_open = true;
            while is_open {
                let event = event::poll(GLANCE).and_then(|is| is.then(event::read).transpose());
                let is_key = matches!(event, Ok(Some(Event::Key(_))));
                is_open = event.is_ok_and(|event| event.is_none_or(|it| sender.send(it).is_ok()))
                    && !control.is_cancelled();
                let work = work.lock().unwrap_or_else(PoisonError::into_inner);
                work.step.cancel();
                if is_key || !is_open {
                    work.errand.cancel();
                }
            }
        }
    });
    let outcome = show(&mut terminal, viewer, &events, || {
        let fresh = Work::fresh();
        *work.lock().unwrap_or_else(PoisonError::into_inner) = fresh.clone();
        fresh
    });
    // Dropping the terminal brings the cursor back.
    drop(terminal);
    ratatui::restore();
    outcome
}

fn show<B: Backend<Error: Send + Sync + 'static>>(
    terminal: &mut Terminal<B>,
    mut viewer: Viewer,
    events: &Receiver<Event>,
    mut fresh_work: impl FnMut() -> Work,
) -> anyhow::Result<()> {
    loop {
        let next_frame = Instant::now() + FRAME;
        terminal.draw(|frame| screen::draw(frame, &mut viewer))?;
        // Made before the keys are read, so that a key that comes after them cancels it.
        let work = fresh_work();
        let wait = match (viewer.is_busy(), viewer.player.is_playing()) {
            (true, _) => Duration::ZERO,
            (false, true) => next_frame.saturating_duration_since(Instant::now()),
            (false, false) => Duration::MAX,
        };
        match events.recv_timeout(wait) {
            Ok(first) => {
                let mut events = std::iter::once(first).chain(events.try_iter());
                if events.any(|event| viewer.handle(&event).is_break()) {
                    return Ok(());
                }
            }
            Err(RecvTimeoutError::Timeout) => viewer.work(&work),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

#[cfg(test)]
mod tests;
