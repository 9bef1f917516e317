//! Bays and peninsulas: the branches whose closing line holds the most for its length.

use std::iter::successors;
use std::ops::Range;

use gridwright_base::{Control, Stop};

use super::mouth::{Enclosure, Merit, moved_outward};
use super::nest::{Candidate, Lines};
use super::shore::grow;
use super::tree::Tree;
use crate::Kind;

/// How wide its other mouths may be together, as a share of the closing line.
const MAX_LEAKS: f64 = 1.0 / 4.0;

/// A line with less behind it is no neck.
const NECK_FULLNESS: f64 = 4.0;

pub struct Criteria {
    pub kind: Kind,
    /// Its least area in scales, and so in the islands or lakes that are left out.
    pub min_scales: f64,
    /// On the closing line alone.
    min_fullness: f64,
    /// Of a closed body of water or land.
    max_share: f64,
    merit: Merit,
    /// No line may have more merit that closes up to so many times more, or less.
    rivalry: f64,
}

/// A bay need only be fuller than a right-angled corner.
pub const BAY: Criteria = Criteria {
    kind: Kind::Bay,
    min_scales: 4.0,
    min_fullness: 0.26,
    max_share: 1.0 / 3.0,
    merit: Merit::OfWater,
    rivalry: 1.5,
};

/// A peninsula holds a half disc, and is taken to reach further back than its neck.
pub const PENINSULA: Criteria = Criteria {
    kind: Kind::Peninsula,
    min_scales: 8.0,
    min_fullness: 0.4,
    max_share: 1.0 / 4.0,
    merit: Merit::OfLand,
    rivalry: 1.1,
};

/// The pockets of a tree that have one of some `areas`.
pub fn find(
    tree: &Tree,
    criteria: &Criteria,
    areas: Range<f64>,
    control: &Control,
) -> Result<Vec<Candidate>, Stop> {
    let mut found = Vec::new();
    for triangle in (0..tree.branches.len()).filter(|&it| areas.contains(&tree.branches[it].area)) {
        control.checkpoint()?;
        if let Some(pocket) = criteria.pocket(tree, triangle) {
            grow(&mut found, pocket, control)?;
        }
    }
    Ok(found)
}

impl Criteria {
    fn pocket(&self, tree: &Tree, triangle: usize) -> Option<Candidate> {
        let (own, branch) = (enclosure(tree, triangle)?, &tree.branches[triangle]);
        let on_line = Enclosure { mouths: own.mouths - branch.leaks, ..own };
        if on_line.fullness() < self.min_fullness
            || own.area > self.max_share * tree.body_area(triangle)
        {
            return None;
        }
        let (merit, area) = (own.merit(self.merit), |it: usize| tree.branches[it].area);
        let is_best_within = |factor: f64| {
            let outer = successors(tree.parent(triangle), |&it| tree.parent(it));
            let inner = successors(tree.largest_child(triangle), |&it| tree.largest_child(it));
            let rivals = outer
                .take_while(|&it| area(it) < factor * own.area)
                .chain(inner.take_while(|&it| factor * area(it) > own.area));
            rivals.filter_map(|it| enclosure(tree, it)).all(|it| it.merit(self.merit) <= merit)
        };
        let mouth = tree.mouth(triangle).filter(|_| is_best_within(self.rivalry))?;
        let outward = moved_outward(tree.mesh, mouth)?;
        // The narrowest place in a long neck has no headlands, and still closes what is behind it.
        let is_neck = || own.fullness() >= NECK_FULLNESS && is_best_within(2.0);
        if !own.has_headlands(&outward, self.merit) && !is_neck() {
            return None;
        }
        let boundary = tree.mesh.boundary(mouth, |side| tree.links[side]);
        Some(Candidate { boundary, lines: Lines::Mouth { leaks: branch.leaks }, merit })
    }
}

/// What lies behind a triangle's mouth, unless it leaks too much.
fn enclosure(tree: &Tree, triangle: usize) -> Option<Enclosure> {
    /// What is left of leaks that cancel.
    const ROUNDING: f64 = 1e-4;
    let (line, branch) = (tree.mesh.lengths[tree.mouth(triangle)?], &tree.branches[triangle]);
    (branch.leaks <= MAX_LEAKS * line + ROUNDING)
        .then_some(Enclosure { area: branch.area, mouths: line + branch.leaks })
}
