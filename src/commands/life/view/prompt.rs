//! The questions that the viewer asks, and what it does with the answers.

use std::path::{Path, PathBuf};

use anyhow::Context;
use gridwright_life::draw::{Drawing, Framing};
use gridwright_life::{BigInt, Compression, Control, Format, parse_generations};

use super::ruler::short;
use super::state::{Mode, Prompt, Question, Viewer};
use crate::files::{self, Output};

impl Viewer {
    pub fn ask(&mut self, question: Question) {
        if let Question::File = question {
            self.player.pause();
        }
        self.mode = Mode::Asking(Prompt { question, text: String::new() });
    }

    pub fn wording(&self, question: Question) -> String {
        match question {
            Question::Generation => "generation (1103, 1e6, 2^40, +500, -500): ".into(),
            Question::Cell => "centre on x, y: ".into(),
            Question::File => format!("save as [{}]: ", self.default_file().display()),
        }
    }

    pub fn answer(&mut self, Prompt { question, text }: &Prompt) {
        let outcome = match (question, text.trim()) {
            (Question::File, "") => self.save_as(self.default_file()),
            (_, "") => Ok(()),
            (Question::File, name) => self.save_as(name.into()),
            (Question::Generation, text) => self.go_to(text),
            (Question::Cell, text) => self.centre_on(text),
        };
        self.message = outcome.err().map(|error| format!("{error:#}"));
    }

    fn go_to(&mut self, text: &str) -> anyhow::Result<()> {
        let now = self.player.universe().generation();
        let goal = match text.split_at_checked(1) {
            Some(("+", more)) => now + parse_generations(more)?,
            Some(("-", fewer)) => now - parse_generations(fewer)?.min(now.clone()),
            _ => parse_generations(text)?,
        };
        self.player.go_to(goal)
    }

    fn centre_on(&mut self, text: &str) -> anyhow::Result<()> {
        let coordinate = |text: &str| match text.trim().strip_prefix('-') {
            Some(distance) => parse_generations(distance).map(|it| -BigInt::from(it)).ok(),
            None => parse_generations(text.trim()).map(BigInt::from).ok(),
        };
        let fields = text.trim_matches(['(', ')']);
        let cell = fields.split_once(',').or_else(|| fields.split_once(' '));
        let cell = cell.and_then(|(x, y)| coordinate(x).zip(coordinate(y)));
        let (x, y) = cell.context("expected two numbers, as in -240, 1e6")?;
        self.camera.view.centre_on(&x, &y);
        Ok(())
    }

    /// In the current folder, named after the source and the generation.
    fn default_file(&self) -> PathBuf {
        let name = files::named(self.source.as_deref()).and_then(Path::file_prefix);
        let name = name.map_or("pattern".into(), |name| name.to_string_lossy());
        let universe = self.player.universe();
        let generation = short(universe.generation());
        // RLE spells out every cell, and Golly cannot place those that are far out from it.
        let is_large =
            self.player.last_population().bits() > 22 || universe.generation().bits() > 30;
        format!("{name}-{generation}.{}", if is_large { "mc" } else { "rle" }).into()
    }

    fn save_as(&mut self, path: PathBuf) -> anyhow::Result<()> {
        if !is_png(&path) {
            Format::of_path(&path)?;
        }
        files::ensure_distinct(self.source.as_deref(), Some(&path))?;
        self.mode = if path.exists() { Mode::Confirming(path) } else { Mode::Saving(path) };
        Ok(())
    }

    /// Writes the pattern, or a picture of what is in sight, and says what was done.
    pub fn save(&self, path: &Path, control: &Control) -> anyhow::Result<String> {
        let pattern = self.player.universe().to_pattern(control)?;
        let (mut output, mut done) =
            (Output::create(Some(path))?, format!("saved {}", path.display()));
        if is_png(path) {
            let framing = Framing::Window(self.camera.view.bounds());
            pattern.write_png(&mut output, &Drawing { framing, ..Drawing::default() }, control)?;
        } else {
            let format = Format::of_path(path)?;
            pattern.write_with(&mut output, format, Compression::of_path(path), control)?;
            if let losses @ [_, ..] = &format.losses(&pattern)[..] {
                done = format!("{done}, without its {}", losses.join(", "));
            }
        }
        output.finish()?;
        Ok(done)
    }
}

fn is_png(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
}
