//! What the engines count, so that their speeds can be compared without a clock.

use std::ops::AddAssign;

/// About a nanosecond of one core. Only ratios matter.
pub type Cost = f64;

/// Counts that are the same on every machine.
#[derive(Debug, Clone, Copy, Default)]
pub struct Work {
    /// Rows of a block through one generation of the kernel.
    pub rows: u64,
    /// Tiles gathered, stepped and compared.
    pub tile_steps: u64,
    /// Tiles or nodes that were only read.
    pub scans: u64,
    /// Nodes looked up in their tables.
    pub lookups: u64,
    /// The same for nodes so large that a step only cuts out their middles. Longer steps have fewer.
    pub recentrings: u64,
    /// Leaves made and looked up.
    pub leaves: u64,
}

impl Work {
    /// The total, for a kernel whose rows take `row_weight` times as long as Conway's.
    pub fn cost(&self, row_weight: f64) -> Cost {
        self.rows as f64 * 0.25 * row_weight
            + self.tile_steps as f64 * 30.0
            + self.scans as f64 * 15.0
            + (self.lookups + self.recentrings) as f64 * 12.0
            + self.leaves as f64 * 60.0
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.rows += other.rows;
        self.tile_steps += other.tile_steps;
        self.scans += other.scans;
        self.lookups += other.lookups;
        self.recentrings += other.recentrings;
        self.leaves += other.leaves;
    }
}
