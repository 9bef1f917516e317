//! Finds a small input on which a program is wrong.

mod counterexample;
mod mismatch;
mod process;
mod program;
mod trial;

use std::ffi::OsString;
use std::time::{Duration, Instant};

use gridwright_base::Control;

pub use self::counterexample::{Counterexample, Origin, Saved};
pub use self::mismatch::Mismatch;
use self::program::Program;
pub use self::program::{Fault, Usage};
use self::trial::Trial;
use crate::case::{Case, Shrinker, Size};
use crate::error::Error;
use crate::problem::{Problem, with_case};

const DEFAULT_ROUNDS: u64 = 10;
/// After this long at one size, no further round of it starts unless rounds were asked for.
const PATIENCE: Duration = Duration::from_millis(600);

/// How to test a program.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Stress {
    /// What the program claims to solve.
    pub problem: Problem,
    /// The program and its arguments. No shell sees them.
    pub command: Vec<OsString>,
    /// Whether it uses the [judge's files](Problem::judge_files) and not the standard streams.
    pub uses_files: bool,
    /// Wall-clock time for each run.
    pub time_limit: Duration,
    /// The most bytes of memory that a run may hold at once.
    pub memory_limit: u64,
    /// The seed of the first round.
    pub seed: u64,
    /// Inputs of each shape and size. `None` runs up to ten, and fewer for a slow program.
    pub rounds: Option<u64>,
    /// The longest to spend on making a failing input smaller.
    pub shrink_time: Duration,
}

/// What a test found.
#[derive(Debug)]
pub enum Verdict {
    /// Every answer was right.
    Passed {
        /// How many inputs were tried.
        inputs: u64,
        /// The longest time and the most memory that any of them took.
        peak: Usage,
    },
    /// An answer was wrong, missing, or took too much.
    Failed(Box<Counterexample>),
}

impl Stress {
    /// A test of a few seconds under the statement's limits.
    pub fn new(problem: Problem, command: Vec<OsString>) -> Self {
        Self {
            problem,
            command,
            uses_files: false,
            time_limit: problem.time_limit(),
            memory_limit: problem.memory_limit(),
            seed: 1,
            rounds: None,
            shrink_time: Duration::from_secs(10),
        }
    }

    /// Runs the program on every shape, small sizes first, and shrinks the first input it fails.
    pub fn run(&self, control: &Control) -> Result<Verdict, Error> {
        let files = self.uses_files.then(|| self.problem.judge_files()).transpose()?;
        let program = Program::new(&self.command, files, control)?;
        with_case!(self.problem, C => self.search::<C>(&program, control))
    }

    fn search<C: Case>(&self, program: &Program, control: &Control) -> Result<Verdict, Error> {
        let (mut inputs, mut quickest, mut peak) = (0, None::<Duration>, Usage::default());
        control.begin(Size::ALL.len() as u64);
        for size in Size::ALL {
            let start = Instant::now();
            for round in 0..self.rounds.unwrap_or(DEFAULT_ROUNDS) {
                let seed = self.seed.wrapping_add(round);
                for shape in C::SHAPES {
                    let trial = self.judge(C::generate(shape, seed, size), program)?;
                    if trial.fault.is_some() {
                        let origin = Origin { seed, shape: shape.name, size };
                        let trial = self.shrink(trial, program, quickest.unwrap_or_default())?;
                        let found = Counterexample::new(self.problem, trial, origin)?;
                        return Ok(Verdict::Failed(found.into()));
                    }
                    quickest = quickest.into_iter().chain([trial.run.usage.time]).min();
                    peak = peak.max_each(trial.run.usage);
                    inputs += 1;
                }
                if self.rounds.is_none() && start.elapsed() > PATIENCE {
                    break;
                }
            }
            control.advance(1)?;
        }
        Ok(Verdict::Passed { inputs, peak })
    }

    fn trial<C: Case>(
        &self,
        cases: Vec<C>,
        program: &Program,
        time: Duration,
    ) -> Result<Trial<C>, Error> {
        Trial::new(self.problem, cases, program, Usage { time, memory: self.memory_limit })
    }

    /// A cold start or a busy machine can make one run late, so a time-out has to repeat.
    fn judge<C: Case>(&self, cases: Vec<C>, program: &Program) -> Result<Trial<C>, Error> {
        match self.trial(cases, program, self.time_limit)? {
            Trial { fault: Some(Fault::TimeOut), cases, .. } => {
                self.trial(cases, program, self.time_limit)
            }
            trial => Ok(trial),
        }
    }

    /// Waiting out every time-out would leave time for a handful of attempts. So those are shrunk
    /// under a shorter limit, and then the smallest input that also breaks the real one is sought.
    fn shrink<C: Case>(
        &self,
        first: Trial<C>,
        program: &Program,
        quickest: Duration,
    ) -> Result<Trial<C>, Error> {
        let is_late = first.fault == Some(Fault::TimeOut);
        let usual = if is_late { quickest } else { first.run.usage.time };
        let limit =
            self.time_limit.min(3 * usual + Duration::from_millis(if is_late { 80 } else { 250 }));
        let (start, mut smallest, mut history) = (Instant::now(), None, Vec::new());
        let fails = &mut |cases: &Vec<C>| {
            if start.elapsed() > self.shrink_time {
                return Err(None);
            }
            if cases.is_empty() || self.problem.validate(C::input_of(cases).as_bytes()).is_err() {
                return Ok(false);
            }
            let trial = self.trial(cases.clone(), program, limit)?;
            let fails_alike = trial.fault == first.fault;
            match fails_alike {
                true if is_late => history.push(trial.cases),
                true => smallest = Some(trial),
                false => {}
            }
            Ok(fails_alike)
        };
        let shrunk = Shrinker::new(first.cases.clone(), fails).simplify_all(C::simplify);
        shrunk.or_else(|error| error.map_or(Ok(()), Err))?;
        // A program that hangs is as late on the last; for one that is slow, bisect.
        let mut unsure = &history[..];
        let mut probe = unsure.len().saturating_sub(1);
        while let Some(cases) = unsure.get(probe) {
            let trial = self.trial(cases.clone(), program, self.time_limit)?;
            if trial.fault.is_some() {
                (unsure, smallest) = (&unsure[probe + 1..], Some(trial));
            } else {
                unsure = &unsure[..probe];
            }
            probe = unsure.len() / 2;
        }
        Ok(smallest.unwrap_or(first))
    }
}
