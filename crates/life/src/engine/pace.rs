//! Which engine is faster, here and now.
//!
//! The tile engine's speed is steady and easy to measure. The hash engine starts up to three
//! times slower, and then either leaps ahead or stays there. So it gets a try whenever the run is
//! long enough, and keeps it while it is ahead or still gaining. After a failed try the tiles work
//! several times as long as it lost, which bounds what tries can waste.

use num_traits::ToPrimitive;

use crate::cells::Cells;
use crate::tiles::Tiles;
use crate::tree::Tree;

/// Until the tiles have been timed: what they take for one generation of one leaf's cells.
const USUAL_SECONDS_PER_LEAF: f64 = 12e-9;
const SECONDS_TO_UNPACK_A_LEAF: f64 = 1e-6;
/// The generations that hashing needs before what it remembers can pay.
const WARM_UP: f64 = 1500.0;
/// A try needs the tiles to have this much time ahead of them, for each tile and besides.
const WORTH_A_TRY: (f64, f64) = (20e-6, 1e-3);
/// How far a try may fall behind, as a share of the tiles' projected time.
const SHARE_AT_RISK: f64 = 0.4;
/// A longer step gains if its time per generation is below this share of the last one's.
const GAINING: f64 = 0.9;
/// Tiles get cheaper in bulk. So if hashing takes over the first share of their estimate, and the
/// pattern has doubled the second number of times, they are timed again.
const CLOSE: f64 = 0.7;
const OUTGROWN: f64 = 2.0;
/// A pattern that has doubled fewer times than this during a try is not growing.
const STEADY: f64 = 0.25;
/// How many times as long as the failed tries lost the tiles work before the next.
const PATIENCE: f64 = 10.0;
/// A soup that keeps less than this share of its cells, as its age doubles, is still burning,
/// unless its busy tiles multiply by more than the second.
const BURNING: f64 = 0.96;
const SPREADING: f64 = 1.25;

/// All times are in seconds.
#[derive(Debug, Clone, Default)]
pub struct Pace {
    /// What a generation takes on tiles.
    tile_rate: f64,
    on_tiles: f64,
    generations_on_tiles: f64,
    /// The last look at the pattern, and what it showed.
    census: Option<Census>,
    settled: bool,
    wasted: f64,
    attempt: Try,
}

#[derive(Debug, Clone, Copy)]
struct Census {
    age: f64,
    population: f64,
    awake: f64,
}

#[derive(Debug, Clone, Default)]
struct Try {
    /// How many leaves the pattern had when `tile_rate` was last brought up to date.
    leaves: Option<f64>,
    /// The logarithm of how much it has grown since the tiles were timed.
    growth: f64,
    behind: f64,
    /// The last step's generations, and its time over the tiles' for as many.
    last: Option<(f64, f64)>,
    lost: bool,
    /// The logarithm of the longest stride that the hash engine has earned.
    exponent: Option<u64>,
}

/// A step of the hash engine, with `left` generations to go before it.
#[derive(Clone, Copy)]
pub struct Step {
    pub generations: f64,
    pub left: f64,
    pub seconds: f64,
}

impl Pace {
    pub fn wants_hash(&mut self, cells: &Cells, left: f64) -> bool {
        let Cells::Tiles(tiles) = cells else { return !self.attempt.lost };
        let (per_tile, besides) = WORTH_A_TRY;
        let is_long =
            left > WARM_UP && left * self.tile_rate > per_tile * tiles.len() as f64 + besides;
        is_long && self.on_tiles > PATIENCE * self.wasted && self.has_settled(tiles)
    }

    /// A fresh soup is hashing's worst case, and the tiles are about to get much faster.
    fn has_settled(&mut self, tiles: &Tiles) -> bool {
        if self.census.is_none_or(|last| self.generations_on_tiles >= 2.0 * last.age) {
            let (population, awake) = (tiles.population() as f64, tiles.awake() as f64);
            let last =
                self.census.replace(Census { age: self.generations_on_tiles, population, awake });
            self.settled = last.is_some_and(|last| {
                population >= BURNING * last.population || awake > SPREADING * last.awake
            });
        }
        self.settled
    }

    pub fn tiles_took(&mut self, seconds: f64, generations: f64) {
        self.on_tiles += seconds;
        self.generations_on_tiles += generations;
        self.tile_rate = seconds / generations.max(1.0);
        self.wasted += std::mem::take(&mut self.attempt).behind;
    }

    pub fn seconds_on_tiles(&self, generations: f64) -> f64 {
        generations * self.tile_rate
    }

    pub fn has_run_tiles(&self) -> bool {
        self.on_tiles > 0.0
    }

    pub fn exponent(&mut self) -> &mut Option<u64> {
        &mut self.attempt.exponent
    }

    /// Whether to abandon a step that is under way.
    pub fn hash_is_hopeless(&mut self, tree: &Tree, step: Step) -> bool {
        self.attempt.lost = self.judge(tree, |pace| {
            let behind = pace.attempt.behind + step.seconds - step.generations * pace.tile_rate;
            // The work so far is lost by leaving, and may be nearly enough.
            pace.tiles_would_win(Step { seconds: step.seconds / 2.0, ..step }, step.left)
                && behind > pace.allowance(step.left)
        });
        self.attempt.lost
    }

    pub fn hash_abandoned(&mut self, step: Step) {
        self.attempt.behind += step.seconds;
    }

    pub fn hash_finished(&mut self, tree: &Tree, step: Step) {
        let left = step.left - step.generations;
        let is_close =
            self.judge(tree, |pace| step.seconds > CLOSE * step.generations * pace.tile_rate);
        let is_slower = is_close && self.tiles_would_win(step, left);
        let on_tiles = step.generations * self.tile_rate;
        self.attempt.behind = (self.attempt.behind + step.seconds - on_tiles).max(0.0);
        let slowness = step.seconds / on_tiles;
        let last = self.attempt.last.replace((step.generations, slowness));
        // A growing pattern has more ahead of it than the allowance knows.
        let is_stuck = self.attempt.growth < STEADY
            && last.is_some_and(|(generations, last)| {
                step.generations > generations.max(32.0) && slowness > (GAINING * last).max(1.5)
            });
        let has_had_its_chance =
            self.attempt.behind > self.allowance(left) / if is_stuck { 5.0 } else { 1.0 };
        let needs_timing = is_close && self.has_run_tiles() && self.attempt.growth > OUTGROWN;
        self.attempt.lost = is_slower && has_had_its_chance || needs_timing;
    }

    fn tiles_would_win(&self, step: Step, left: f64) -> bool {
        let to_switch = SECONDS_TO_UNPACK_A_LEAF * self.attempt.leaves.unwrap_or(0.0);
        // A short step costs as much as a longer one would.
        let on_hash = left * step.seconds / step.generations.max(left.min(64.0));
        // In a run of many short calls, no one of them pays for the switch.
        left * self.tile_rate + to_switch < on_hash
            || self.attempt.behind > self.allowance(left) + 4.0 * to_switch
    }

    fn allowance(&self, left: f64) -> f64 {
        SHARE_AT_RISK * left * self.tile_rate
    }

    /// The tiles' rate follows the pattern's size. Counting that takes time, so it is done only
    /// when the last count goes `against` the hash engine.
    fn judge(&mut self, tree: &Tree, against: impl Fn(&Self) -> bool) -> bool {
        if self.attempt.leaves.is_some() && !against(self) {
            return false;
        }
        let leaves = tree.expanded_leaves().to_f64().unwrap_or(f64::MAX).clamp(1.0, 1e30);
        self.tile_rate = match self.attempt.leaves.replace(leaves) {
            Some(before) => {
                self.attempt.growth += (leaves / before).log2();
                self.tile_rate * leaves / before
            }
            None if self.has_run_tiles() => self.tile_rate,
            None => USUAL_SECONDS_PER_LEAF * leaves,
        };
        against(self)
    }
}
