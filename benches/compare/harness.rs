//! Runs processes in turns and reports their best times.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

/// A command line to time.
#[derive(Clone)]
pub struct Run {
    words: Vec<OsString>,
    stdin: Option<PathBuf>,
}

impl Run {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self { words: vec![program.as_ref().into()], stdin: None }
    }

    pub fn gridwright() -> Self {
        Self::new(env!("CARGO_BIN_EXE_gridwright"))
    }

    pub fn args(mut self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().into()));
        self
    }

    pub fn stdin(self, path: &Path) -> Self {
        Self { stdin: Some(path.into()), ..self }
    }

    /// Runs it for the files that it writes.
    pub fn once(&self, bench: &Bench) -> anyhow::Result<()> {
        self.time(&[], &bench.scratch.join("stdout")).map(drop)
    }

    fn time(&self, launcher: &[&OsStr], stdout: &Path) -> anyhow::Result<Duration> {
        let mut words = launcher.iter().copied().chain(self.words.iter().map(OsString::as_os_str));
        let mut command = Command::new(words.next().context("no program")?);
        let stdin = self.stdin.as_ref().map(File::open).transpose()?;
        command.args(words).stdin(stdin.map_or(Stdio::null(), Stdio::from));
        command.stdout(File::create(stdout)?);
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
        let elapsed = start.elapsed();
        ensure!(status.success(), "{command:?} failed");
        Ok(elapsed)
    }
}

/// What a run printed and cost.
pub struct Outcome {
    pub stdout: Vec<u8>,
    pub seconds: f64,
    pub peak_mib: f64,
}

pub struct Bench {
    filters: Vec<String>,
    /// For generated inputs and outputs.
    pub scratch: PathBuf,
    /// Other people's patterns and rasters: `$GRIDWRIGHT_DATA`, or `../shared`.
    pub data: PathBuf,
}

impl Bench {
    pub fn new(filters: Vec<String>) -> anyhow::Result<Self> {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compare");
        fs::create_dir_all(&scratch)?;
        let data = std::env::var_os("GRIDWRIGHT_DATA").unwrap_or("../shared".into()).into();
        println!("| Workload | Seconds | MiB | Peer | Seconds | MiB | Faster by |");
        println!("|---|--:|--:|---|--:|--:|--:|");
        Ok(Self { filters, scratch, data })
    }

    /// Whether the row with this `suite/row` name was asked for.
    pub fn wants(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    /// [`race_all`](Self::race_all) for a fixed number of commands.
    pub fn race<const N: usize>(&self, runs: [&Run; N]) -> anyhow::Result<[Outcome; N]> {
        self.race_all(runs)?.try_into().ok().context("one outcome for each run")
    }

    /// Runs each command once under GNU `time` for its memory, then all in turns for their best
    /// times, so that a slow spell of the machine hits them alike.
    pub fn race_all<'a>(
        &self,
        runs: impl IntoIterator<Item = &'a Run>,
    ) -> anyhow::Result<Vec<Outcome>> {
        let runs = Vec::from_iter(runs);
        let (stdout, peak) = (self.scratch.join("stdout"), self.scratch.join("peak"));
        let gnu_time = ["time", "-f", "%M", "-o"].map(OsStr::new);
        let mut outcomes = Vec::new();
        for run in &runs {
            let elapsed = run.time(&[&gnu_time[..], &[peak.as_os_str()]].concat(), &stdout)?;
            let peak_mib = fs::read_to_string(&peak)?.trim().parse::<f64>()? / 1024.0;
            let seconds = elapsed.as_secs_f64();
            outcomes.push(Outcome { stdout: fs::read(&stdout)?, seconds, peak_mib });
        }
        let round: f64 = outcomes.iter().map(|outcome| outcome.seconds).sum();
        for _ in 0..((3.0 / round) as usize).clamp(1, 30) {
            for (run, outcome) in runs.iter().zip(&mut outcomes) {
                outcome.seconds = outcome.seconds.min(run.time(&[], &stdout)?.as_secs_f64());
            }
        }
        Ok(outcomes)
    }

    /// Prints a row of the table, and returns its ratio. Check the answers first.
    pub fn report(&self, name: &str, ours: &Outcome, peer_name: &str, peer: &Outcome) -> f64 {
        let ratio = peer.seconds / ours.seconds;
        let cost = |outcome: &Outcome| format!("{:.4} | {:.0}", outcome.seconds, outcome.peak_mib);
        println!("| {name} | {} | {peer_name} | {} | {ratio:.1}× |", cost(ours), cost(peer));
        ratio
    }
}
