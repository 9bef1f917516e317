//! A failure, with all that is needed to see its cause.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use gridwright_base::output::{WholeFile, first_unused};

use super::mismatch::{self, Mismatch};
use super::program::{Fault, Usage};
use super::trial::Trial;
use crate::case::{Case, Size};
use crate::error::Error;
use crate::problem::Problem;

/// The arguments of [`Problem::generate`] that make an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The seed.
    pub seed: u64,
    /// The shape's name.
    pub shape: &'static str,
    /// The size.
    pub size: Size,
}

/// A valid input that a program fails.
#[derive(Debug)]
pub struct Counterexample {
    /// How the program failed.
    pub fault: Fault,
    /// Its exit status, unless it had to be ended.
    pub status: Option<ExitStatus>,
    /// What it had taken by then.
    pub usage: Usage,
    /// The input.
    pub input: String,
    /// How many cases the input holds.
    pub cases: usize,
    /// The input as it was before shrinking.
    pub origin: Origin,
    /// The right output.
    pub expected: String,
    /// The program's output.
    pub actual: Vec<u8>,
    /// The first word of that output which is wrong or missing.
    pub mismatch: Option<Mismatch>,
    /// A picture of the case that has that word, or else of the last, as lines with ANSI colours.
    pub drawing: Vec<String>,
    problem: Problem,
    stderr: File,
}

/// Where [`Counterexample::save`] put each part.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Saved {
    /// The input.
    pub input: PathBuf,
    /// The right output.
    pub expected: PathBuf,
    /// The program's output.
    pub actual: PathBuf,
    /// All of its standard error, if it wrote any.
    pub stderr: Option<PathBuf>,
}

impl Counterexample {
    pub(super) fn new<C: Case>(
        problem: Problem,
        trial: Trial<C>,
        origin: Origin,
    ) -> Result<Self, Error> {
        let Trial { cases, run, fault } = trial;
        let input = C::input_of(&cases);
        let (mismatch, drawing) =
            mismatch::find(problem, &cases, &String::from_utf8_lossy(&run.output))?;
        Ok(Self {
            fault: fault.unwrap_or(Fault::WrongAnswer),
            status: run.status,
            usage: run.usage,
            expected: problem.answer(&input)?,
            input,
            cases: cases.len(),
            origin,
            actual: run.output,
            mismatch,
            drawing,
            problem,
            stderr: run.stderr,
        })
    }

    /// At most the last `bytes` of the program's standard error, where a crash names its cause.
    pub fn stderr_tail(&self, bytes: u64) -> io::Result<Vec<u8>> {
        let (mut stderr, mut tail) = (&self.stderr, Vec::new());
        stderr.seek(SeekFrom::Start(stderr.metadata()?.len().saturating_sub(bytes)))?;
        stderr.take(bytes).read_to_end(&mut tail)?;
        Ok(tail)
    }

    /// Writes the input, the right output, the program's and its standard error as `PROBLEM-N.in`,
    /// `.ans`, `.out` and `.err`, with the first N that `folder` does not hold.
    pub fn save(&self, folder: &Path) -> io::Result<Saved> {
        fs::create_dir_all(folder)?;
        let [input, expected, actual, stderr] = first_unused(|n| {
            ["in", "ans", "out", "err"].map(|it| folder.join(format!("{}-{n}.{it}", self.problem)))
        });
        let has_stderr = self.stderr.metadata()?.len() > 0;
        (&self.stderr).rewind()?;
        Ok(Saved {
            input: write(input, self.input.as_bytes())?,
            expected: write(expected, self.expected.as_bytes())?,
            actual: write(actual, &self.actual[..])?,
            stderr: has_stderr.then(|| write(stderr, &self.stderr)).transpose()?,
        })
    }
}

fn write(path: PathBuf, mut contents: impl Read) -> io::Result<PathBuf> {
    let mut file = WholeFile::create(&path)?;
    io::copy(&mut contents, &mut file)?;
    file.finish().map(|()| path)
}
