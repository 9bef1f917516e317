//! Which engine does less work for the rest of the run.
//!
//! The tile engine's cost for a generation is steady and soon known. The hash engine starts
//! several times dearer, and then either leaps ahead or stays there, which nothing tells in
//! advance. So it gets a trial whenever the run is long enough, and may fall behind by a share of
//! what the tiles would need to finish, with the pattern growing as it has. After a lost trial the
//! tiles work several times as much as it lost, which bounds what trials can waste.
//!
//! ```text
//!      folded, or a file               long run, settled
//!   Start ----------> Trial <------------------------------- Tiles
//!     |                 `--------------------------------------^ ^
//!     |                   too far behind, or estimate outdated   |
//!     `----------------------------------------------------------'
//! ```
//!
//! It sees only counted work, and no clock.

mod streams;

use crate::work::Cost;
pub use streams::StreamSelector;

/// What the tiles take for a generation of a leaf's cells, until they have run. A rule file's
/// cells are looked up one by one.
const GUESSED_COST_PER_LEAF: Cost = 6.0;
const GUESSED_COST_PER_FILE_LEAF: Cost = 600.0;
/// What moving a leaf from one engine to the other takes.
const SWITCH_COST_PER_LEAF: Cost = 400.0;
/// With this many leaves to a distinct square, a pattern is too folded up to unpack unasked.
const FOLDED: f64 = 2.0;
/// The generations that the tiles need to fall asleep where they can.
const MIN_AGE: f64 = 32.0;
/// The generations that hashing needs before what it remembers can pay.
pub const WARM_UP: f64 = 1500.0;
/// A trial needs the tiles to have this much ahead of them, and this much more for each tile.
const MIN_COST_AHEAD: Cost = 2e5;
const MIN_COST_AHEAD_PER_TILE: Cost = 1e4;
/// How far a trial may fall behind, as a share of what the tiles have ahead of them.
const SHARE_AT_RISK: f64 = 0.2;
/// A pattern is growing once it has this many times its leaves. A settling soup drifts by less.
const GROWN: f64 = 1.5;
/// The most that a trial expects a growing pattern to multiply the tiles' cost by.
const MAX_GROWTH: f64 = 4.0;
/// Hashing is close to the tiles when it takes over this share of their estimate.
const CLOSE: f64 = 0.7;
/// The estimate is out of date once the pattern has grown by this factor.
const OUTGROWN: f64 = 4.0;
/// It is also out of date once a trial has lasted this many times as long as all before it, and
/// several warm-ups: the pattern may have calmed down since.
const OUTLIVED: f64 = 16.0;
/// How many times as much as the trials have lost the tiles work before the next.
const PATIENCE: f64 = 4.0;
/// A soup that keeps less than this share of its cells, as its age doubles, is still burning...
const BURNING: f64 = 0.96;
/// ...unless its waking tiles multiply by more than this.
const SPREADING: f64 = 1.25;

/// One of the two engines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Tiles,
    Hash,
}

/// A stretch that an engine has run, or in the hash engine's case is still running.
#[derive(Debug, Clone, Copy)]
pub struct Stretch {
    pub generations: f64,
    pub cost: Cost,
    /// Generations that are expected after it, in the whole run.
    pub left: f64,
}

/// A look at the pattern while it is on tiles.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub population: f64,
    pub awake: f64,
}

#[derive(Debug, Clone, Default)]
pub struct Selector {
    /// What a generation costs on tiles: counted on them, and scaled during a trial.
    tile_rate: Cost,
    recent_on_tiles: Average,
    /// Generations on tiles, and their cost.
    age: f64,
    spent_on_tiles: Cost,
    /// The last sample and its age, and whether the soup had burnt down by then.
    sample: Option<(f64, Sample)>,
    settled: bool,
    lost_in_trials: Cost,
    generations_in_trials: f64,
    trial: Option<Trial>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Trial {
    /// The pattern's leaves when the trial began, and after its last step.
    first_leaves: f64,
    leaves: f64,
    /// How much more it has cost than tiles would have, since it was last ahead.
    behind: Cost,
    generations: f64,
    recent: Average,
}

impl Trial {
    /// The pattern's mean size in the generations `left`, as a multiple of what it is, if it goes
    /// on growing as it has.
    fn growth(&self, left: f64) -> f64 {
        if self.leaves <= GROWN * self.first_leaves {
            return 1.0;
        }
        let gained = 1.0 - self.first_leaves / self.leaves;
        (1.0 + gained * left / 2.0 / self.generations.max(1.0)).min(MAX_GROWTH)
    }
}

/// The cost of a generation, in which each stretch counts twice as much as the one before. One
/// stretch alone may be the few generations that complete a step of a series, which are dear.
#[derive(Debug, Clone, Copy, Default)]
struct Average {
    cost: Cost,
    generations: f64,
}

impl Average {
    fn with(self, stretch: Stretch) -> Self {
        Self {
            cost: self.cost / 2.0 + stretch.cost,
            generations: self.generations / 2.0 + stretch.generations,
        }
    }

    fn rate(self) -> Cost {
        self.cost / self.generations.max(1.0)
    }
}

impl Selector {
    pub fn choice(&self) -> Choice {
        if self.trial.is_some() { Choice::Hash } else { Choice::Tiles }
    }

    /// Starts on a pattern that has so many `leaves`, spelled out.
    pub fn start(&mut self, leaves: f64, distinct_nodes: impl FnOnce() -> f64) {
        *self = Self { tile_rate: GUESSED_COST_PER_LEAF * leaves, ..Self::default() };
        if is_large(leaves) && leaves > FOLDED * distinct_nodes() {
            self.trial = Some(Trial::default());
        }
    }

    /// The same for a rule file, where hashing pays from the first generations.
    pub fn start_hashed(&mut self, leaves: f64) {
        let (tile_rate, trial) = (GUESSED_COST_PER_FILE_LEAF * leaves, Some(Trial::default()));
        *self = Self { tile_rate, trial, ..Self::default() };
    }

    /// Whether the tiles' cost has been counted, and not guessed.
    fn has_run_tiles(&self) -> bool {
        self.age > 0.0
    }

    /// Short steps show soon whether a trial is any use, and whether a small pattern grows.
    pub fn wants_short_steps(&self) -> bool {
        self.has_run_tiles() || self.trial.is_some_and(|trial| !is_large(trial.leaves))
    }

    pub fn cost_on_tiles(&self, generations: f64) -> Cost {
        generations * self.tile_rate
    }

    /// Hears of a turn of so many `tiles`.
    pub fn tiles_ran(&mut self, turn: Stretch, tiles: f64, sample: impl FnOnce() -> Sample) {
        self.age += turn.generations;
        self.spent_on_tiles += turn.cost;
        self.recent_on_tiles = self.recent_on_tiles.with(turn);
        self.tile_rate = self.recent_on_tiles.rate();
        let is_long = turn.left > WARM_UP
            && self.cost_on_tiles(turn.left) > MIN_COST_AHEAD + MIN_COST_AHEAD_PER_TILE * tiles;
        let is_due = is_long
            && self.spent_on_tiles > PATIENCE * self.lost_in_trials
            && self.has_settled(sample)
            && self.age >= MIN_AGE;
        self.trial = is_due.then(Trial::default);
    }

    /// A fresh soup is hashing's worst case, and the tiles are about to get much cheaper.
    fn has_settled(&mut self, sample: impl FnOnce() -> Sample) -> bool {
        if self.sample.is_none_or(|(age, _)| self.age >= 2.0 * age) {
            let now = sample();
            self.settled = self.sample.replace((self.age, now)).is_some_and(|(_, last)| {
                now.population >= BURNING * last.population || now.awake > SPREADING * last.awake
            });
        }
        self.settled
    }

    /// Hears how many leaves the hash engine's pattern has, which the tiles' cost follows.
    pub fn hash_holds(&mut self, leaves: f64) {
        let (trial, leaves) = (self.trial.get_or_insert_default(), leaves.max(1.0));
        if trial.leaves == 0.0 {
            (trial.first_leaves, trial.leaves) = (leaves, leaves);
        }
        self.tile_rate *= leaves / std::mem::replace(&mut trial.leaves, leaves);
    }

    /// Whether to abandon a step that has cost so much already.
    pub fn is_hopeless(&self, step: Stretch) -> bool {
        let Some(trial) = &self.trial else { return false };
        let behind = trial.behind + step.cost - self.cost_on_tiles(step.generations);
        // The work so far is lost by leaving, and may be nearly enough.
        self.has_lost(
            behind,
            step.cost / 2.0 / step.generations,
            step.left + step.generations,
            trial,
        )
    }

    pub fn hash_abandoned(&mut self, step: Stretch) {
        let is_hopeless = self.is_hopeless(step);
        self.trial.get_or_insert_default().behind += step.cost;
        if is_hopeless {
            self.end_trial();
        }
    }

    pub fn hash_finished(&mut self, step: Stretch) {
        let on_tiles = self.cost_on_tiles(step.generations);
        let trial = self.trial.get_or_insert_default();
        trial.behind = (trial.behind + step.cost - on_tiles).max(0.0);
        trial.generations += step.generations;
        trial.recent = trial.recent.with(step);
        let (trial, rate) = (*trial, trial.recent.rate());
        // Tiles get cheaper in bulk and in calm, which only running them shows.
        let is_close = rate > CLOSE * self.tile_rate && self.has_run_tiles();
        let is_outgrown = is_close && trial.leaves > OUTGROWN * trial.first_leaves;
        let before = self.age + self.generations_in_trials;
        if is_outgrown || self.has_lost(trial.behind, rate, step.left, &trial) {
            self.end_trial();
        } else if is_close && trial.generations > (OUTLIVED * before).max(4.0 * WARM_UP) {
            // It has not lost, so the next need not wait for more than a fresh look.
            (self.trial, self.settled) = (Some(Trial { behind: 0.0, ..trial }), false);
            self.end_trial();
        }
    }

    /// Whether a trial has used up its allowance, and switching beats going on at `rate`.
    fn has_lost(&self, behind: Cost, rate: Cost, left: f64, trial: &Trial) -> bool {
        let on_tiles = self.cost_on_tiles(left);
        behind > SHARE_AT_RISK * on_tiles * trial.growth(left)
            && on_tiles + SWITCH_COST_PER_LEAF * trial.leaves < rate * left
    }

    fn end_trial(&mut self) {
        let Trial { first_leaves, leaves, behind, generations, .. } =
            self.trial.take().unwrap_or_default();
        self.generations_in_trials += generations;
        self.lost_in_trials += behind + SWITCH_COST_PER_LEAF * (first_leaves + leaves);
        self.recent_on_tiles = Average::default();
    }
}

/// Whether moving so many `leaves` costs enough to matter.
fn is_large(leaves: f64) -> bool {
    SWITCH_COST_PER_LEAF * leaves > MIN_COST_AHEAD
}

#[cfg(test)]
mod tests;
