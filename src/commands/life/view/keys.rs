//! What each key does.

use std::mem;
use std::ops::ControlFlow;

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

use super::Work;
use super::state::{Mode, Question, Viewer};

pub const HINT: &str = "space play  n step  b back  [ ] speed  + - zoom  f fit  ? help  q quit";

pub const HELP: [[&str; 2]; 12] = [
    ["space", "play or pause"],
    ["n  b", "one step on, or back"],
    ["[  ]", "halve or double the step"],
    ["r", "reset to the start"],
    ["g", "go to a generation"],
    ["arrows", "pan; also h j k l"],
    ["+  -", "zoom"],
    ["f", "fit the pattern"],
    ["F", "follow it, or stop following"],
    ["c", "centre on a cell"],
    ["s", "save the pattern, or a PNG"],
    ["q", "quit"],
];

impl Viewer {
    /// Breaks if the viewer is to close.
    pub fn handle(&mut self, event: &Event) -> ControlFlow<()> {
        let Some(key) = event.as_key_event().filter(|key| key.kind != KeyEventKind::Release) else {
            return ControlFlow::Continue(());
        };
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
        if is_control && key.code == KeyCode::Char('c') {
            return ControlFlow::Break(());
        }
        // A file is saved before any key that was typed ahead can close the viewer.
        if matches!(self.mode, Mode::Saving(_)) {
            self.work(&Work::fresh());
        }
        self.message = None;
        match (mem::replace(&mut self.mode, Mode::Watching), key.code) {
            (Mode::Watching, code) => return self.command(code),
            (Mode::Asking(prompt), KeyCode::Enter) => self.answer(&prompt),
            (Mode::Asking(mut prompt), code) if code != KeyCode::Esc => {
                match code {
                    KeyCode::Char('u') if is_control => prompt.text.clear(),
                    KeyCode::Char(letter) if !is_control => prompt.text.push(letter),
                    KeyCode::Backspace => _ = prompt.text.pop(),
                    _ => {}
                }
                self.mode = Mode::Asking(prompt);
            }
            (Mode::Confirming(path), KeyCode::Char('y' | 'Y')) => self.mode = Mode::Saving(path),
            (Mode::Confirming(_), _) => self.message = Some("not saved".into()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn command(&mut self, key: KeyCode) -> ControlFlow<()> {
        let Self { player, camera, .. } = self;
        match key {
            KeyCode::Char('q') | KeyCode::Esc => return ControlFlow::Break(()),
            KeyCode::Char(' ') => player.play_or_pause(),
            KeyCode::Char('n') | KeyCode::Enter => player.step(),
            KeyCode::Char('b') | KeyCode::Backspace => player.step_back(),
            KeyCode::Char(']') => player.faster(),
            KeyCode::Char('[') => player.slower(),
            KeyCode::Char('r') => player.reset(),
            KeyCode::Left | KeyCode::Char('h') => camera.pan(-1, 0),
            KeyCode::Right | KeyCode::Char('l') => camera.pan(1, 0),
            KeyCode::Up | KeyCode::Char('k') => camera.pan(0, -1),
            KeyCode::Down | KeyCode::Char('j') => camera.pan(0, 1),
            KeyCode::Char('+' | '=') => camera.zoom_in(),
            KeyCode::Char('-' | '_') => camera.zoom_out(),
            KeyCode::Char('f') => camera.fit(),
            KeyCode::Char('F') => camera.follow_or_stay(),
            KeyCode::Char('g') => self.ask(Question::Generation),
            KeyCode::Char('c') => self.ask(Question::Cell),
            KeyCode::Char('s') => self.ask(Question::File),
            KeyCode::Char('?') => self.mode = Mode::Help,
            _ => {}
        }
        ControlFlow::Continue(())
    }
}
