//! Finds a small input on which a program is wrong.

mod program;
mod report;
mod shrink;

use std::ffi::OsString;
use std::time::{Duration, Instant};

use gridwright_base::Control;

use self::program::{Program, Run};
pub use self::report::{Counterexample, Fault, side_by_side};
pub use self::shrink::{Shrinker, Shrunk};
use crate::case::{Case, answer_to, input_of};
use crate::problem::with_case;
use crate::{Error, Problem, Size};

const USUAL_ROUNDS: u64 = 10;
/// After this long at one size, no further round of it starts unless rounds were asked for.
const PATIENCE: Duration = Duration::from_millis(600);

/// How to test a program.
#[derive(Debug, Clone)]
pub struct Stress {
    /// What the program claims to solve.
    pub problem: Problem,
    /// The program and its arguments. No shell sees them.
    pub command: Vec<OsString>,
    /// Whether it uses the [judge's files](Problem::judge_files) and not the standard streams.
    pub uses_files: bool,
    /// Wall-clock time for each run.
    pub time_limit: Duration,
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
    },
    /// An answer was wrong, late or missing.
    Failed(Box<Counterexample>),
}

impl Stress {
    /// A test of a few seconds under the statement's time limit.
    pub fn new(problem: Problem, command: Vec<OsString>) -> Self {
        let (time_limit, shrink_time) = (problem.time_limit(), Duration::from_secs(10));
        Self { problem, command, uses_files: false, time_limit, seed: 1, rounds: None, shrink_time }
    }

    /// Runs the program on every shape, small sizes first, and shrinks the first input it fails.
    pub fn run(&self, control: &Control) -> Result<Verdict, Error> {
        let files = self.uses_files.then(|| self.problem.judge_files()).transpose()?;
        let program = Program::new(&self.command, files, control)?;
        with_case!(self.problem, C => self.search::<C>(&program, control))
    }

    fn search<C: Case>(&self, program: &Program, control: &Control) -> Result<Verdict, Error> {
        let (mut inputs, mut quickest) = (0, None::<Duration>);
        control.begin(Size::ALL.len() as u64);
        for size in Size::ALL {
            let start = Instant::now();
            for round in 0..self.rounds.unwrap_or(USUAL_ROUNDS) {
                let seed = self.seed.wrapping_add(round);
                for shape in C::SHAPES {
                    let trial = self.judge(shape.cases(seed, size), program)?;
                    if trial.fault.is_some() {
                        let origin = format!("--seed {seed} --shape {} --size {size}", shape.name);
                        let trial = self.shrink(trial, program, quickest.unwrap_or_default())?;
                        return Ok(Verdict::Failed(Counterexample::new(trial, origin)?.into()));
                    }
                    quickest = quickest.into_iter().chain([trial.run.time]).min();
                    inputs += 1;
                }
                if self.rounds.is_none() && start.elapsed() > PATIENCE {
                    break;
                }
            }
            control.advance(1)?;
        }
        Ok(Verdict::Passed { inputs })
    }

    /// A cold start or a busy machine can make one run late, so a time-out has to repeat.
    fn judge<C: Case>(&self, cases: Vec<C>, program: &Program) -> Result<Trial<C>, Error> {
        match Trial::new(cases, program, self.time_limit)? {
            Trial { fault: Some(Fault::TimeOut), cases, .. } => {
                Trial::new(cases, program, self.time_limit)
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
        let usual = if is_late { quickest } else { first.run.time };
        let limit =
            self.time_limit.min(3 * usual + Duration::from_millis(if is_late { 80 } else { 250 }));
        let (start, mut smallest, mut history) = (Instant::now(), None, Vec::new());
        shrink::shrink(first.cases.clone(), &mut |cases| {
            if start.elapsed() > self.shrink_time {
                return Err(None);
            }
            if cases.is_empty() || C::PROBLEM.validate(input_of(cases).as_bytes()).is_err() {
                return Ok(false);
            }
            let trial = Trial::new(cases.clone(), program, limit)?;
            let fails_alike = trial.fault == first.fault;
            match fails_alike {
                true if is_late => history.push(trial.cases),
                true => smallest = Some(trial),
                false => {}
            }
            Ok(fails_alike)
        })?;
        // A program that hangs is as late on the last; for one that is slow, bisect.
        let mut unsure = &history[..];
        let mut probe = unsure.len().saturating_sub(1);
        while let Some(cases) = unsure.get(probe) {
            let trial = Trial::new(cases.clone(), program, self.time_limit)?;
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

/// One run of the program, judged.
struct Trial<C> {
    cases: Vec<C>,
    run: Run,
    fault: Option<Fault>,
}

impl<C: Case> Trial<C> {
    fn new(cases: Vec<C>, program: &Program, time_limit: Duration) -> Result<Self, Error> {
        let input = input_of(&cases);
        let expected = answer_to(C::PROBLEM, &input)?;
        let run = program.run(&input, time_limit)?;
        let actual = String::from_utf8_lossy(&run.output);
        let is_right = actual.split_ascii_whitespace().eq(expected.split_ascii_whitespace());
        let fault = run.fault.or((!is_right).then_some(Fault::WrongAnswer));
        Ok(Self { cases, run, fault })
    }
}
