//! Which engine is faster, here and now.
//!
//! The tile engine's speed is steady and easy to measure. The hash engine starts slowly, and then
//! may leap ahead. So it runs on credit: it may fall behind the tiles' pace by an allowance that
//! grows with what there is to gain. If it uses that up, the tiles must work several times as
//! long before it gets another try, which bounds the time that tries can waste.

use std::time::Duration;

use num_traits::ToPrimitive;

use crate::cells::Cells;
use crate::tree::Tree;

/// Until the tiles have been timed: their seconds for one generation of one leaf's cells.
const USUAL_SECONDS_PER_LEAF: f64 = 8e-9;
/// Seconds to turn a tile into leaves, step them once and turn them back.
const SECONDS_TO_TRY_A_TILE: f64 = 3e-6;
/// The most of the tiles' projected time that one try may waste.
const SHARE_AT_RISK: f64 = 0.15;
/// How many times as long as the failed tries the tiles work before the next.
const PATIENCE: f64 = 6.0;

/// All times are in seconds.
#[derive(Debug, Clone, Default)]
pub struct Pace {
    /// What a generation takes on tiles, and how many leaves the pattern had then.
    generation: f64,
    leaves: Option<f64>,
    on_tiles: f64,
    /// How far the present try has fallen behind the tiles.
    behind: f64,
    wasted: f64,
    lost: bool,
    /// The logarithm of the longest stride that the hash engine has earned.
    pub exponent: Option<u64>,
}

impl Pace {
    pub fn tiles_took(&mut self, time: Duration, generations: u64) {
        self.on_tiles += time.as_secs_f64();
        self.generation = time.as_secs_f64() / generations.max(1) as f64;
        self.wasted += std::mem::take(&mut self.behind);
        (self.leaves, self.lost, self.exponent) = (None, false, None);
    }

    pub fn hash_took(&mut self, time: Duration, generations: f64) {
        self.behind = (self.behind + time.as_secs_f64() - generations * self.generation).max(0.0);
    }

    pub fn wants_hash(&mut self, cells: &Cells, left: f64) -> bool {
        match cells {
            Cells::Tree(_) => !self.lost,
            Cells::Tiles(tiles) => {
                self.on_tiles > PATIENCE * self.wasted
                    && self.allowance(left) > SECONDS_TO_TRY_A_TILE * (tiles.len() + 50) as f64
            }
        }
    }

    /// Judges a step of `stride` generations that has taken `time` so far.
    pub fn hash_is_losing(&mut self, tree: &Tree, time: Duration, stride: f64, left: f64) -> bool {
        let losing = |pace: &Self| {
            let to_switch = SECONDS_TO_TRY_A_TILE * pace.leaves.unwrap_or(0.0) / 4.0;
            let credit = stride / 2.0 * pace.generation + pace.allowance(left) + to_switch;
            pace.behind + time.as_secs_f64() > credit
        };
        // Counting the leaves takes time, so a first verdict goes by the last count.
        if self.leaves.is_none() || losing(self) {
            let leaves = tree.expanded_leaves().to_f64().unwrap_or(f64::MAX).clamp(1.0, 1e30);
            self.generation = match self.leaves.replace(leaves) {
                Some(before) => self.generation * leaves / before,
                None if self.on_tiles == 0.0 => USUAL_SECONDS_PER_LEAF * leaves,
                None => self.generation,
            };
            self.lost = losing(self);
        }
        self.lost
    }

    fn allowance(&self, left: f64) -> f64 {
        let projected = left * self.generation;
        // An early projection is too high for a pattern that is settling down.
        let trusted =
            if self.on_tiles == 0.0 { projected } else { (projected * self.on_tiles).sqrt() / 4.0 };
        trusted.min(SHARE_AT_RISK * projected)
    }
}
