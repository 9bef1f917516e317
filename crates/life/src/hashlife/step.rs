//! One step of the whole pattern, with as many collections as it takes.

use std::mem;

use gridwright_base::{Control, Stop};

use super::HashLife;
use super::batch::Worker;
use super::job::{Effort, GivesUp, Halt, Job};
use super::step_size::StepSize;
use super::table::Id;
use crate::automaton::Automaton;
use crate::leaf::Level;

pub struct Outcome {
    /// If not, the pattern is unchanged.
    pub finished: bool,
    pub effort: Effort,
}

/// Why a step did not finish.
pub(super) enum Failure {
    GaveUp,
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub struct Stepper<'a> {
    pub(super) store: &'a mut HashLife,
    pub(super) job: Job<'a>,
}

impl<'a> Stepper<'a> {
    pub fn new(
        store: &'a mut HashLife,
        automaton: &'a Automaton,
        gives_up: GivesUp<'a>,
        control: &'a Control,
    ) -> Self {
        Self { store, job: Job::new(automaton, gives_up, control) }
    }

    pub fn run(self, step_size: StepSize) -> Result<Outcome, Stop> {
        self.conduct(|stepper| stepper.step(step_size))
    }

    pub(super) fn conduct(
        mut self,
        steps: impl FnOnce(&mut Self) -> Result<(), Failure> + Send,
    ) -> Result<Outcome, Stop> {
        let outcome = self.in_pool(steps);
        let mut effort = self.job.effort();
        effort.work += mem::take(&mut self.store.work);
        match outcome {
            Err(Failure::Stopped(stop)) => Err(stop),
            other => Ok(Outcome { finished: other.is_ok(), effort }),
        }
    }

    /// From inside the pool, this thread shares in the work and does not sleep through it.
    fn in_pool<T: Send>(&mut self, work: impl FnOnce(&mut Self) -> T + Send) -> T {
        if self.store.is_worth_threads() { rayon::scope(|_| work(self)) } else { work(self) }
    }

    pub(super) fn step(&mut self, step_size: StepSize) -> Result<(), Failure> {
        // Leave room for growth at the speed of light.
        while self.store.level < step_size.level() || !self.store.has_empty_rim() {
            self.store.widen();
        }
        self.store.widen();
        self.advance_root(step_size)
    }

    fn advance_root(&mut self, step_size: StepSize) -> Result<(), Failure> {
        loop {
            let (root, level) = (self.store.root, self.store.level);
            let mut worker = Worker::new(self.store, &self.job, step_size);
            let (outcome, pending) =
                (worker.ensure_results(&[root], level), mem::take(&mut worker.pending));
            drop(worker);
            match outcome {
                Ok(()) => {
                    self.store.set_root(self.store.nodes(level)[root].result(), level - 1);
                    return Ok(());
                }
                Err(Halt::WantsThreads) => return self.in_pool(|it| it.advance_root(step_size)),
                Err(Halt::Full) => self.collect(&pending)?,
                Err(_) => return Err(Failure::GaveUp),
            }
        }
    }

    pub(super) fn collect(&mut self, pending: &[(Id, Level)]) -> Result<(), Failure> {
        self.report()?;
        self.job.count_collection();
        Ok(self.store.collect(pending, self.job.control)?)
    }

    /// Counts what the store has done outside the recursion, and asks whether to go on.
    pub(super) fn report(&mut self) -> Result<(), Failure> {
        self.job.report(mem::take(&mut self.store.work)).map_err(|_| Failure::GaveUp)
    }
}
