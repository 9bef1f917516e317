//! What the viewer shows, and what each key does to it.

use gridwright_life::{BigUint, Bounds, Control, Error, Stop, Universe, View};
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

pub const HELP: &str = "space play  n step  [ ] speed  arrows pan  + - zoom  f fit  q quit";
const FASTEST: u16 = 1000;
const FARTHEST: u16 = 1100;
/// The most half characters to a cell's side.
const CLOSEST: usize = 4;

pub struct Viewer {
    pub universe: Universe,
    pub view: View,
    /// Half characters to a dot's side.
    pub magnification: usize,
    /// A step is two to this power.
    pub speed: u16,
    pub playing: bool,
    /// Why the run stopped by itself.
    pub trouble: Option<String>,
    /// Where the step under way ends.
    target: BigUint,
    wants_fit: bool,
}

impl Viewer {
    pub fn new(universe: Universe) -> Self {
        let (view, target) = (View::of(&Bounds::new(0, 0, 1, 1), (2, 2)), BigUint::ZERO);
        Self {
            universe,
            view,
            magnification: 1,
            speed: 0,
            playing: false,
            trouble: None,
            target,
            wants_fit: true,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.target > *self.universe.generation()
    }

    /// Says whether the viewer stays open.
    pub fn handle(&mut self, event: &Event) -> bool {
        let Some(key) = event.as_key_event().filter(|key| key.kind != KeyEventKind::Release) else {
            return true;
        };
        let (width, height) = self.view.size();
        let (across, down) = ((width / 8).max(1) as isize, (height / 8).max(1) as isize);
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return false,
            KeyCode::Char('q') | KeyCode::Esc => return false,
            KeyCode::Char(' ') if self.playing || self.is_busy() => self.pause(),
            KeyCode::Char(' ') => self.playing = true,
            KeyCode::Char('n') | KeyCode::Enter => {
                self.playing = false;
                self.add_step();
            }
            KeyCode::Char(']') => self.speed = FASTEST.min(self.speed + 1),
            KeyCode::Char('[') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Left | KeyCode::Char('h') => self.view.pan(-across, 0),
            KeyCode::Right | KeyCode::Char('l') => self.view.pan(across, 0),
            KeyCode::Up | KeyCode::Char('k') => self.view.pan(0, -down),
            KeyCode::Down | KeyCode::Char('j') => self.view.pan(0, down),
            KeyCode::Char('+' | '=') => match self.view.zoom_out() {
                0 => self.magnification = CLOSEST.min(2 * self.magnification),
                far => self.view.set_zoom_out(far - 1),
            },
            KeyCode::Char('-' | '_') => match self.magnification {
                1 => self.view.set_zoom_out(FARTHEST.min(self.view.zoom_out() + 1)),
                _ => self.magnification /= 2,
            },
            KeyCode::Char('f') => self.wants_fit = true,
            _ => {}
        }
        true
    }

    /// Works on the step under way, or on a new one if playing.
    pub fn work(&mut self, control: &Control) {
        if !self.is_busy() {
            self.add_step();
        }
        self.trouble = None;
        match self.universe.advance(&(&self.target - self.universe.generation()), control) {
            Ok(()) | Err(Error::Stopped(Stop::Cancelled)) => {}
            Err(error) => {
                self.trouble = Some(error.to_string());
                self.pause();
            }
        }
    }

    /// Makes the view fill this many half characters.
    pub fn lay_out(&mut self, width: usize, height: usize) {
        if std::mem::take(&mut self.wants_fit) {
            let bounds = self.universe.bounds().unwrap_or(Bounds::new(0, 0, 1, 1));
            self.view = View::of(&bounds, (width, height));
            let (across, down) = self.view.size();
            let has_room = self.view.zoom_out() == 0 && 2 * across <= width && 2 * down <= height;
            self.magnification = if has_room { 2 } else { 1 };
        }
        self.view.resize((width.div_ceil(self.magnification), height.div_ceil(self.magnification)));
    }

    fn add_step(&mut self) {
        self.target =
            (&self.target).max(self.universe.generation()) + (BigUint::from(1u8) << self.speed);
    }

    fn pause(&mut self) {
        (self.playing, self.target) = (false, BigUint::ZERO);
    }
}
