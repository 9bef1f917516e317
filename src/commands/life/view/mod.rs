//! `gridwright life view`.
//!
//! One thread steps and draws. Another waits for keys, and cancels the step under way when one
//! comes. A cancelled step loses next to nothing, so it simply goes on after the key is handled.

mod screen;
mod state;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::ensure;
use gridwright_life::Control;
use ratatui::Terminal;
use ratatui::backend::Backend;
use ratatui::crossterm::event::{self, Event};

use super::Input;
use crate::console;
use state::Viewer;

const FRAME: Duration = Duration::from_millis(40);
/// How often a long step stops to show how far it is.
const GLANCE: Duration = Duration::from_millis(400);

/// The handle of the step under way.
type Step = Arc<Mutex<Control>>;

pub fn run(input: &Input) -> anyhow::Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "the viewer needs a terminal; `life render` draws to a file"
    );
    let (pattern, control) = input.load()?;
    console::cancel_on_interrupt(&control)?;
    let (sender, events) = mpsc::channel();
    let step = Step::default();
    let mut terminal = ratatui::try_init().inspect_err(|_| ratatui::restore())?;
    thread::spawn({
        let step = step.clone();
        // Whatever ends this thread ends the viewer, as the channel closes.
        move || {
            while control.checkpoint().is_ok() {
                let sent = match event::poll(GLANCE) {
                    Ok(true) => event::read().is_ok_and(|event| sender.send(event).is_ok()),
                    other => other.is_ok(),
                };
                control_of(&step, |control| control.cancel());
                if !sent {
                    break;
                }
            }
        }
    });
    let outcome = show(&mut terminal, Viewer::new(input.universe(pattern)), &events, || {
        let fresh = crate::machine::control();
        control_of(&step, |control| *control = fresh.clone());
        fresh
    });
    // Dropping the terminal brings the cursor back.
    drop(terminal);
    ratatui::restore();
    outcome
}

fn control_of<T>(step: &Step, act: impl FnOnce(&mut Control) -> T) -> T {
    act(&mut step.lock().unwrap_or_else(PoisonError::into_inner))
}

fn show<B: Backend<Error: Send + Sync + 'static>>(
    terminal: &mut Terminal<B>,
    mut viewer: Viewer,
    events: &Receiver<Event>,
    mut fresh_control: impl FnMut() -> Control,
) -> anyhow::Result<()> {
    loop {
        let next_frame = Instant::now() + FRAME;
        // Made before the keys are read, so that a key that comes after them cancels it.
        let control = fresh_control();
        terminal.draw(|frame| screen::draw(frame, &mut viewer))?;
        let wait = match (viewer.is_busy(), viewer.playing) {
            (true, _) => Duration::ZERO,
            (false, true) => next_frame.saturating_duration_since(Instant::now()),
            (false, false) => Duration::MAX,
        };
        match events.recv_timeout(wait) {
            Ok(first) => {
                if !std::iter::once(first)
                    .chain(events.try_iter())
                    .all(|event| viewer.handle(&event))
                {
                    return Ok(());
                }
            }
            Err(RecvTimeoutError::Timeout) => viewer.work(&control),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

#[cfg(test)]
mod tests;
