//! `gridwright contest stress`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail};
use gridwright_contest::{Stress, Verdict};

use super::{Named, orphans, report};
use crate::{console, files, machine};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    named: Named,
    /// Where to save a failing input, beside the expected output and all that the program wrote
    #[arg(short, long, value_name = "DIR", default_value = "counterexamples")]
    output: PathBuf,
    /// The program uses LMIO's file names, not the standard streams (continents)
    #[arg(long)]
    files: bool,
    /// Seconds for each run [default: the statement's]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Memory for each run, such as 256M [default: the statement's]
    #[arg(long, value_name = "SIZE", value_parser = machine::parse_bytes)]
    memory_limit: Option<u64>,
    /// Most seconds to spend on making a failing input smaller [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    shrink_time: Option<Duration>,
    /// Inputs of each shape and size [default: up to 10, fewer for a slow program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// The seed of the first round
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The program and its arguments, which no shell sees
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Options {
    pub fn run(self) -> anyhow::Result<()> {
        let defaults = Stress::new(self.named.problem, self.command);
        let stress = Stress {
            uses_files: self.files,
            time_limit: self.time_limit.unwrap_or(defaults.time_limit),
            memory_limit: self.memory_limit.unwrap_or(defaults.memory_limit),
            shrink_time: self.shrink_time.unwrap_or(defaults.shrink_time),
            rounds: self.rounds,
            seed: self.seed,
            ..defaults
        };
        let control = machine::control();
        console::cancel_on_interrupt(&control)?;
        let test = || orphans::end_after(|| stress.run(&control));
        match console::with_progress("testing", &control, test)? {
            Verdict::Passed { inputs, peak } => {
                Ok(files::print(report::passed(&stress, inputs, peak))?)
            }
            Verdict::Failed(found) => {
                let saved = found.save(&self.output);
                // A closed pipe must not turn the failure into a quiet success.
                let _ = files::print(report::failed(&stress, &found)?);
                let saved =
                    saved.with_context(|| format!("cannot write {}", self.output.display()))?;
                let [input, expected, actual] =
                    [&saved.input, &saved.expected, &saved.actual].map(|path| path.display());
                let stderr = saved.stderr.iter().map(|path| format!(", stderr {}", path.display()));
                let stderr: String = stderr.collect();
                bail!("{} on {input} (expected {expected}, actual {actual}{stderr})", found.fault)
            }
        }
    }
}

fn parse_seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}
