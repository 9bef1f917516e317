//! What happens while a census runs: a bar, news of rare finds, and checkpoints.

use std::path::Path;
use std::time::{Duration, Instant};

use gridwright_life::census::{Census, Progress};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::commands::life::summary::describe;
use crate::console;

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(60);

pub struct Reporter<'a> {
    /// It shows only in a terminal.
    bar: ProgressBar,
    counted_before: u64,
    checkpoint: Option<&'a Path>,
    last_saved: Instant,
}

impl<'a> Reporter<'a> {
    pub fn new(census: &Census, checkpoint: Option<&'a Path>) -> Self {
        let remaining = census.remaining().iter().map(|range| range.end - range.start).sum();
        let template = "{wide_bar} {human_pos} of {human_len} soups, {rate} a second, {eta} to go";
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = write!(out, "{:.0}", state.per_sec());
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(remaining)
            .with_style(style.with_key("rate", rate))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, counted_before: census.soup_count(), checkpoint, last_saved: Instant::now() }
    }

    pub fn report(&mut self, progress: Progress) {
        let census = progress.census;
        self.bar.set_position(census.soup_count() - self.counted_before);
        for (apgcode, soup) in progress.rare_finds() {
            let find = describe(apgcode, &census.soups().rule());
            self.bar.suspend(|| console::note(format_args!("soup {soup} has {find}")));
        }
        if let Some(path) = self.checkpoint
            && self.last_saved.elapsed() >= BETWEEN_CHECKPOINTS
        {
            // The count is still good, and the next try may succeed.
            if let Err(error) = super::save(census, path) {
                self.bar.suspend(|| console::report(&error));
            }
            self.last_saved = Instant::now();
        }
    }
}
