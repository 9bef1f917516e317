//! Runs someone's program as a judge would.
//!
//! Its streams are files, so nothing that it or its children do with a pipe can block the run. It
//! has a process group of its own, so that they all end with it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use gridwright_base::Control;
use tempfile::TempDir;

use super::process::Group;
use crate::error::Error;

/// The usual limit of a judge, and far above any right answer.
const MAX_OUTPUT: u64 = 8 << 20;
/// Judges ignore standard error, and students trace to it.
const MAX_STDERR: u64 = 256 << 20;
const KEPT_OF_TOO_MUCH_OUTPUT: u64 = 1 << 16;

/// How a run failed. It prints as a judge would name it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
pub enum Fault {
    /// The words of the output are not the right ones.
    #[strum(to_string = "wrong answer")]
    WrongAnswer,
    /// The exit status is not 0.
    #[strum(to_string = "crash")]
    Crash,
    /// The program was still running at the time limit.
    #[strum(to_string = "time-out")]
    TimeOut,
    /// The program held more than the memory limit.
    #[strum(to_string = "too much memory")]
    MemoryLimit,
    /// The program wrote more than 8 MiB, or more than 256 MiB to standard error.
    #[strum(to_string = "too much output")]
    OutputLimit,
}

/// What a run takes, or may take.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Usage {
    /// Wall-clock time.
    pub time: Duration,
    /// Resident bytes at the peak.
    pub memory: u64,
}

impl Usage {
    pub(super) fn max_each(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

pub struct Program<'a> {
    command: Vec<OsString>,
    /// The names under which it looks for its input and leaves its output.
    files: Option<[&'a str; 2]>,
    scratch: TempDir,
    control: &'a Control,
}

pub struct Execution {
    /// Whatever is wrong before the answer is even looked at.
    pub fault: Option<Fault>,
    pub status: Option<ExitStatus>,
    pub output: Vec<u8>,
    /// It has no name, so it lasts as long as this handle.
    pub stderr: File,
    pub usage: Usage,
}

impl<'a> Program<'a> {
    pub fn new(
        command: &[OsString],
        files: Option<[&'a str; 2]>,
        control: &'a Control,
    ) -> Result<Self, Error> {
        if command.is_empty() {
            return Err(Error::Request("the command is empty".into()));
        }
        let mut command = command.to_vec();
        if files.is_some() {
            // It runs in a scratch folder, where the user's own files of those names are safe.
            for word in command.iter_mut().filter(|word| is_path(word.as_ref())) {
                *word = std::path::absolute(&word)?.into();
            }
        }
        Ok(Self { command, files, scratch: TempDir::with_prefix("gridwright-")?, control })
    }

    pub fn run(&self, input: &str, limits: Usage) -> Result<Execution, Error> {
        let folder = TempDir::new_in(&self.scratch)?;
        let path = |name| folder.path().join(name);
        let [input_path, output_path] = self.files.unwrap_or(["stdin", "stdout"]).map(path);
        fs::write(&input_path, input)?;
        let mut command = Command::new(&self.command[0]);
        let stderr = tempfile::tempfile_in(&self.scratch)?;
        command.args(&self.command[1..]).stderr(stderr.try_clone()?);
        if self.files.is_some() {
            command.current_dir(&folder).stdin(Stdio::null()).stdout(Stdio::null());
        } else {
            command.stdin(File::open(&input_path)?).stdout(File::create(&output_path)?);
        }
        let wrote_too_much = || {
            size(fs::metadata(&output_path)) > MAX_OUTPUT || size(stderr.metadata()) > MAX_STDERR
        };

        let mut group = Group::start(&mut command).map_err(|error| {
            Error::Request(format!("cannot run {}: {error}", self.command[0].display()))
        })?;
        let start = Instant::now();
        let (fault, status, usage) = loop {
            std::thread::sleep((start.elapsed() / 16).min(Duration::from_millis(4)));
            self.control.checkpoint()?;
            let status = group.poll()?;
            let usage = Usage { time: start.elapsed(), memory: group.peak_memory() };
            let fault = match status {
                _ if wrote_too_much() => Some(Fault::OutputLimit),
                _ if usage.memory > limits.memory => Some(Fault::MemoryLimit),
                _ if usage.time > limits.time => Some(Fault::TimeOut),
                Some(status) => (!status.success()).then_some(Fault::Crash),
                None => continue,
            };
            break (fault, status, usage);
        };
        drop(group);

        let is_cut = fault == Some(Fault::OutputLimit);
        let output = head(output_path, if is_cut { KEPT_OF_TOO_MUCH_OUTPUT } else { MAX_OUTPUT })?;
        Ok(Execution { fault, status, output, stderr, usage })
    }
}

/// A bare word that happens to name a folder is more likely a subcommand.
fn is_path(word: &Path) -> bool {
    word.is_file() || word.is_dir() && word.to_string_lossy().contains(['.', '/', '\\'])
}

fn size(metadata: io::Result<fs::Metadata>) -> u64 {
    metadata.map_or(0, |metadata| metadata.len())
}

/// The first bytes of a file, or none if the program did not write it.
fn head(path: PathBuf, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
