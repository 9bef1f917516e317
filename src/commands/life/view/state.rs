//! All that the viewer holds.

use std::path::{Path, PathBuf};

use gridwright_life::{Error, Universe};

use super::Work;
use super::camera::Camera;
use super::field::Inks;
use super::player::Player;
use crate::machine;

pub struct Viewer {
    pub player: Player,
    pub camera: Camera,
    pub inks: Inks,
    pub mode: Mode,
    /// What has just happened, or gone wrong. The next key clears it.
    pub message: Option<String>,
    /// The file that was opened, which saving never replaces.
    pub source: Option<PathBuf>,
}

/// What the keys are for.
pub enum Mode {
    Watching,
    Help,
    Asking(Prompt),
    /// Whether to replace this file.
    Confirming(PathBuf),
    Saving(PathBuf),
}

#[derive(Clone, Copy)]
pub enum Question {
    Generation,
    Cell,
    File,
}

pub struct Prompt {
    pub question: Question,
    /// What has been typed so far.
    pub text: String,
}

impl Viewer {
    pub fn new(universe: Universe, source: Option<&Path>, inks: Inks) -> Result<Self, Error> {
        Ok(Self {
            player: Player::new(universe, &machine::control())?,
            camera: Camera::new(),
            inks,
            mode: Mode::Watching,
            message: None,
            source: source.map(Path::to_owned),
        })
    }

    pub fn is_busy(&self) -> bool {
        self.player.is_busy() || matches!(self.mode, Mode::Saving(_))
    }

    /// Does the next piece of whatever is under way.
    pub fn work(&mut self, work: &Work) {
        if let Mode::Saving(path) = &self.mode {
            let saved = self.save(path, &work.errand);
            self.message = Some(saved.unwrap_or_else(|error| format!("not saved: {error:#}")));
            self.mode = Mode::Watching;
        } else if let Err(error) = self.player.work(&work.step) {
            self.message = Some(error.to_string());
        } else {
            self.player.remember(&work.errand);
        }
    }
}
