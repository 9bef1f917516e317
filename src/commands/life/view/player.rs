//! A run that can go both ways. Life does not run backward, so going back is going forward from
//! the last snapshot before the goal.

use std::time::{Duration, Instant};

use anyhow::ensure;
use gridwright_life::{BigUint, Control, Error, Pattern, Stop, Universe};

const FASTEST: u16 = 1000;
const MAX_SNAPSHOTS: usize = 32;
/// The least stepping between two snapshots, and so about what a step back costs.
const SNAPSHOT_SPACING: Duration = Duration::from_millis(50);
/// Snapshots and counts wait until stepping has taken this many times what they last did.
const THRIFT: u32 = 10;

pub struct Player {
    universe: Universe,
    /// A step is two to this power.
    speed: u16,
    is_playing: bool,
    /// The generation that is being worked toward, or has been reached.
    goal: BigUint,
    /// In order. The first is the pattern as it was opened, and always stays.
    snapshots: Vec<Pattern>,
    /// How much more stepping has to come before the next.
    until_snapshot: Duration,
    /// The last count, with its generation, and when another is due.
    population: BigUint,
    counted_at: BigUint,
    next_count: Instant,
}

impl Player {
    pub fn new(universe: Universe, control: &Control) -> Result<Self, Error> {
        let start = universe.to_pattern(control)?;
        Ok(Self {
            speed: 0,
            is_playing: false,
            goal: start.generation().clone(),
            until_snapshot: SNAPSHOT_SPACING,
            population: start.population(),
            counted_at: start.generation().clone(),
            next_count: Instant::now(),
            snapshots: vec![start],
            universe,
        })
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn speed(&self) -> u16 {
        self.speed
    }

    pub fn goal(&self) -> &BigUint {
        &self.goal
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn is_busy(&self) -> bool {
        self.goal != *self.universe.generation()
    }

    /// Counting takes time for the whole pattern, so a large one is counted only now and then
    /// while it runs.
    pub fn count(&mut self) {
        let now = Instant::now();
        if !self.is_counted() && (now >= self.next_count || !self.is_playing && !self.is_busy()) {
            self.population = self.universe.population();
            self.counted_at = self.universe.generation().clone();
            self.next_count = now + THRIFT * now.elapsed();
        }
    }

    /// Whether the last count is this generation's.
    pub fn is_counted(&self) -> bool {
        self.counted_at == *self.universe.generation()
    }

    pub fn last_population(&self) -> &BigUint {
        &self.population
    }

    pub fn play_or_pause(&mut self) {
        if self.is_playing || self.is_busy() { self.pause() } else { self.is_playing = true }
    }

    /// Stops, and gives up the step under way.
    pub fn pause(&mut self) {
        (self.is_playing, self.goal) = (false, self.universe.generation().clone());
    }

    pub fn faster(&mut self) {
        self.speed = FASTEST.min(self.speed + 1);
    }

    pub fn slower(&mut self) {
        self.speed = self.speed.saturating_sub(1);
    }

    pub fn step(&mut self) {
        (self.is_playing, self.goal) = (false, &self.goal + self.step_size());
    }

    pub fn step_back(&mut self) {
        let (start, step) = (self.start().clone(), self.step_size());
        (self.is_playing, self.goal) = (false, (&start + &step).max(self.goal.clone()) - step);
    }

    pub fn reset(&mut self) {
        self.universe.load(self.snapshots[0].clone());
        self.pause();
    }

    pub fn go_to(&mut self, generation: BigUint) -> anyhow::Result<()> {
        ensure!(generation >= *self.start(), "the pattern starts at generation {}", self.start());
        (self.is_playing, self.goal) = (false, generation);
        Ok(())
    }

    /// Works toward the goal, or on a new step if playing. An error pauses the run.
    pub fn work(&mut self, control: &Control) -> Result<(), Error> {
        if self.is_playing && !self.is_busy() {
            self.goal += self.step_size();
        }
        let nearest = &self.snapshots[self.snapshots_until(&self.goal) - 1];
        if !(nearest.generation()..=&self.goal).contains(&self.universe.generation()) {
            self.universe.load(nearest.clone());
        }
        let started = Instant::now();
        match self.universe.advance(&(&self.goal - self.universe.generation()), control) {
            Ok(()) | Err(Error::Stopped(Stop::Cancelled)) => {
                self.until_snapshot = self.until_snapshot.saturating_sub(started.elapsed());
            }
            // The run needs the memory more than its past does.
            Err(Error::Stopped(_) | Error::Thrashing) if self.snapshots.len() > 1 => {
                self.snapshots.truncate(1);
            }
            Err(error) => {
                self.pause();
                return Err(error);
            }
        }
        Ok(())
    }

    /// Takes a snapshot if one is due.
    pub fn remember(&mut self, control: &Control) {
        if self.until_snapshot.is_zero() {
            self.take_snapshot(control);
        }
    }

    /// Does nothing unless half of the memory is free.
    pub fn take_snapshot(&mut self, control: &Control) {
        let generation = self.universe.generation();
        let at = self.snapshots_until(generation);
        if self.snapshots[at - 1].generation() == generation {
            return;
        }
        let started = Instant::now();
        let within_half = control.clone().with_memory_limit(control.memory_limit() / 2);
        if let Ok(snapshot) = self.universe.to_pattern(&within_half) {
            self.snapshots.insert(at, snapshot);
        }
        self.until_snapshot = SNAPSHOT_SPACING.max(THRIFT * started.elapsed());
        if self.snapshots.len() > MAX_SNAPSHOTS {
            // Those near the present stay close together, and the rest thin out.
            let mut indices = 0usize..;
            let stays =
                |index: usize| index.is_multiple_of(2) || index.abs_diff(at) < MAX_SNAPSHOTS / 4;
            self.snapshots.retain(|_| indices.next().is_some_and(stays));
        }
    }

    fn snapshots_until(&self, generation: &BigUint) -> usize {
        self.snapshots.partition_point(|snapshot| snapshot.generation() <= generation)
    }

    fn start(&self) -> &BigUint {
        self.snapshots[0].generation()
    }

    fn step_size(&self) -> BigUint {
        BigUint::from(1u8) << self.speed
    }
}
