//! Bays and peninsulas: the branches whose closing line holds the most for its length.

use std::iter::successors;
use std::ops::Range;

use gridwright_base::{Control, Stop};

use super::mouth::{Enclosure, Power, moved_outward};
use super::nest::{Candidate, Lines};
use super::shore::grow;
use super::tree::Tree;
use crate::Kind;

/// The most of a closed body of water or land that one pocket may be.
const MAX_SHARE: f64 = 1.0 / 3.0;

/// A line with less behind it is no neck.
const NECK_FULLNESS: f64 = 4.0;

pub struct Rule {
    pub kind: Kind,
    min_fullness: f64,
    /// How wide its other mouths may be together, as a share of the closing line.
    max_leaks: f64,
    power: Power,
    /// No line may have more merit that closes up to so many times more, or less.
    rivalry: f64,
    /// The intersection over union at which two are one.
    pub likeness: f64,
}

/// A bay need only be fuller than a right-angled corner, and may lie between islands.
pub const BAY: Rule = Rule {
    kind: Kind::Bay,
    min_fullness: 0.26,
    max_leaks: 0.25,
    power: Power::OneAndAHalf,
    rivalry: 1.5,
    likeness: 0.6,
};

/// A peninsula has one root, and is taken to reach further back than its neck.
pub const PENINSULA: Rule = Rule {
    kind: Kind::Peninsula,
    min_fullness: 0.5,
    max_leaks: 0.0,
    power: Power::One,
    rivalry: 1.1,
    likeness: 2.0 / 3.0,
};

/// The pockets of a tree that have one of some `areas`.
pub fn find(
    tree: &Tree,
    rule: &Rule,
    areas: Range<f64>,
    control: &Control,
) -> Result<Vec<Candidate>, Stop> {
    let mut found = Vec::new();
    for triangle in (0..tree.branches.len()).filter(|&it| areas.contains(&tree.branches[it].area)) {
        control.checkpoint()?;
        if let Some(pocket) = rule.pocket(tree, triangle) {
            grow(&mut found, pocket, control)?;
        }
    }
    Ok(found)
}

impl Rule {
    fn enclosure(&self, tree: &Tree, triangle: usize) -> Option<Enclosure> {
        /// What is left of leaks that cancel.
        const ROUNDING: f64 = 1e-4;
        let (line, branch) = (tree.mesh.lengths[tree.mouth(triangle)?], &tree.branches[triangle]);
        (branch.leaks <= self.max_leaks * line + ROUNDING)
            .then_some(Enclosure { area: branch.area, mouths: line + branch.leaks })
    }

    fn pocket(&self, tree: &Tree, triangle: usize) -> Option<Candidate> {
        let (own, branch) = (self.enclosure(tree, triangle)?, &tree.branches[triangle]);
        if own.fullness() < self.min_fullness || own.area > MAX_SHARE * tree.body_area(triangle) {
            return None;
        }
        let (merit, area) = (own.merit(self.power), |it: usize| tree.branches[it].area);
        let is_best_within = |factor: f64| {
            let outer = successors(tree.parent(triangle), |&it| tree.parent(it));
            let inner = successors(tree.largest_child(triangle), |&it| tree.largest_child(it));
            let rivals = outer
                .take_while(|&it| area(it) < factor * own.area)
                .chain(inner.take_while(|&it| factor * area(it) > own.area));
            rivals.filter_map(|it| self.enclosure(tree, it)).all(|it| it.merit(self.power) <= merit)
        };
        let mouth = tree.mouth(triangle).filter(|_| is_best_within(self.rivalry))?;
        let outward = moved_outward(tree.mesh, mouth)?;
        // The narrowest place in a long neck has no headlands, and still closes what is behind it.
        let is_neck = || own.fullness() >= NECK_FULLNESS && is_best_within(2.0);
        if !own.has_headlands(&outward, self.power) && !is_neck() {
            return None;
        }
        let boundary = tree.mesh.boundary(mouth, |side| tree.links[side]);
        Some(Candidate { boundary, lines: Lines::Mouth { leaks: branch.leaks }, merit })
    }
}
