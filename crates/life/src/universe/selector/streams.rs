//! When the hash engine flies a pattern's ships outside its tree, and for how long.
//!
//! That pays when the pattern is mostly streams that pass each other, which a survey tells. A flight
//! finds its own length of step, so nothing is left to try out: only surveys, and taking all the
//! ships out and putting them back, have to stay a small share of the work.

use crate::work::Cost;

/// How many times as much as it cost the engine works before the next survey, or the next boarding.
const PATIENCE: f64 = 10.0;
/// A survey counts as having cost at least this.
const MIN_SURVEY_COST: Cost = 1e5;
/// What taking a leaf's ships out and putting them back takes.
const BOARDING_COST_PER_LEAF: Cost = 800.0;
/// A flight this long pays for boarding. A shorter one needs plain steps to have been dear.
const SURE_LENGTH: f64 = 4096.0;

#[derive(Debug, Clone, Default)]
pub struct StreamSelector {
    spent: Cost,
    /// What has to be spent before the next survey, and the leaves at the last.
    next_survey: Cost,
    surveyed_leaves: f64,
    /// What a generation cost in the last plain step.
    plain_rate: Cost,
    has_streams: bool,
}

impl StreamSelector {
    /// Whether to look at the pattern, with so many generations `left` until it is next wanted.
    /// If so, it passes on the count of `leaves`, which takes a walk.
    pub fn wants_survey(&self, left: f64, leaves: impl FnOnce() -> f64) -> Option<f64> {
        let is_due = self.spent >= self.next_survey;
        (is_due || self.has_streams).then(leaves).filter(|&leaves| {
            (is_due || leaves > 2.0 * self.surveyed_leaves) && self.pays(left, leaves)
        })
    }

    pub fn surveyed(&mut self, has_streams: bool, leaves: f64, cost: Cost) {
        self.next_survey = self.spent + PATIENCE * cost.max(MIN_SURVEY_COST);
        (self.has_streams, self.surveyed_leaves) = (has_streams, leaves);
    }

    /// What the next flight may cost, if there is to be one. A flight that is stopped is lost, so
    /// it gets about as much as all that went before.
    pub fn flight_budget(&self, left: f64) -> Option<Cost> {
        let budget = self.spent.max(PATIENCE * BOARDING_COST_PER_LEAF * self.surveyed_leaves);
        (self.has_streams && self.pays(left, self.surveyed_leaves)).then_some(budget)
    }

    fn pays(&self, left: f64, leaves: f64) -> bool {
        left >= SURE_LENGTH || self.plain_rate * left > 2.0 * BOARDING_COST_PER_LEAF * leaves
    }

    pub fn stepped(&mut self, generations: f64, cost: Cost) {
        self.spent += cost;
        self.plain_rate = cost / generations;
    }

    pub fn flew(&mut self, cost: Cost) {
        self.spent += cost;
    }

    /// The ships do not fit in memory beside the tree.
    pub fn ground(&mut self) {
        (self.has_streams, self.next_survey) = (false, Cost::INFINITY);
    }
}
