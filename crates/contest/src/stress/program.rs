//! Runs someone's program as a judge would.
//!
//! Its streams are files, so nothing that it or its children do with a pipe can block the run. It
//! has a process group of its own, so that they all end with it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use gridwright_base::Control;
use tempfile::TempDir;

use super::Fault;
use crate::Error;

/// The usual limit of a judge, and far above any right answer.
const MOST_OUTPUT: u64 = 8 << 20;
/// Judges ignore standard error, and students trace to it.
const MOST_MESSAGES: u64 = 256 << 20;
const KEPT_OF_A_FLOOD: u64 = 1 << 16;

pub struct Program<'a> {
    command: Vec<OsString>,
    /// The names under which it looks for its input and leaves its output.
    files: Option<[&'a str; 2]>,
    scratch: TempDir,
    control: &'a Control,
}

pub struct Run {
    /// Whatever is wrong before the answer is even looked at.
    pub fault: Option<Fault>,
    pub status: Option<ExitStatus>,
    pub output: Vec<u8>,
    /// The start of standard error.
    pub messages: Vec<u8>,
    pub time: Duration,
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

    pub fn run(&self, input: &str, time_limit: Duration) -> Result<Run, Error> {
        let folder = TempDir::new_in(&self.scratch)?;
        let path = |name| folder.path().join(name);
        let [input_path, output_path] = self.files.unwrap_or(["stdin", "stdout"]).map(path);
        fs::write(&input_path, input)?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stderr(File::create(path("stderr"))?);
        if self.files.is_some() {
            command.current_dir(&folder).stdin(Stdio::null()).stdout(Stdio::null());
        } else {
            command.stdin(File::open(&input_path)?).stdout(File::create(&output_path)?);
        }
        let floods = || size(&output_path) > MOST_OUTPUT || size(&path("stderr")) > MOST_MESSAGES;

        let mut group = Group::start(&mut command).map_err(|error| {
            Error::Request(format!("cannot run {}: {error}", self.command[0].display()))
        })?;
        let start = Instant::now();
        let mut status = None;
        while status.is_none() && start.elapsed() <= time_limit && !floods() {
            std::thread::sleep((start.elapsed() / 16).min(Duration::from_millis(4)));
            self.control.checkpoint()?;
            status = group.0.try_wait()?;
        }
        let time = start.elapsed();
        drop(group);

        let fault = match status {
            _ if floods() => Some(Fault::Flood),
            None => Some(Fault::TimeOut),
            Some(status) => (!status.success()).then_some(Fault::Crash),
        };
        let kept = if fault == Some(Fault::Flood) { KEPT_OF_A_FLOOD } else { MOST_OUTPUT };
        let (output, messages) = (head(output_path, kept)?, head(path("stderr"), KEPT_OF_A_FLOOD)?);
        Ok(Run { fault, status, output, messages, time })
    }
}

/// A bare word that happens to name a folder is more likely a subcommand.
fn is_path(word: &Path) -> bool {
    word.is_file() || word.is_dir() && word.to_string_lossy().contains(['.', '/', '\\'])
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}

/// The first bytes of a file, or none if the program did not write it.
fn head(path: PathBuf, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// A process and its descendants, which end when this is dropped.
struct Group(Child);

impl Group {
    fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Self)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails only when there is nothing left to end.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
