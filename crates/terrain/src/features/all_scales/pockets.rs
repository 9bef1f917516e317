//! Bays and peninsulas: the branches whose closing line holds the most for its length.

use std::f64::consts::FRAC_PI_8;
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

pub struct Rule {
    pub kind: Kind,
    min_fullness: f64,
    /// How wide its other mouths may be together, as a share of the closing line.
    max_leaks: f64,
    power: Power,
    /// No line may have more merit that closes up to so many times more, or less.
    rivalry: f64,
    /// The share of its merit that the line may keep on moving outward.
    max_outward: f64,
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
    max_outward: 0.9,
    likeness: 0.5,
};

/// A peninsula has one root, and is taken to reach further back than its neck.
pub const PENINSULA: Rule = Rule {
    kind: Kind::Peninsula,
    min_fullness: FRAC_PI_8,
    max_leaks: 0.0,
    power: Power::One,
    rivalry: 1.1,
    max_outward: 0.8,
    likeness: 0.6,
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
        let outer = successors(tree.parent(triangle), |&it| tree.parent(it));
        let inner = successors(tree.largest_child(triangle), |&it| tree.largest_child(it));
        let rivals = outer
            .take_while(|&it| area(it) < self.rivalry * own.area)
            .chain(inner.take_while(|&it| self.rivalry * area(it) > own.area));
        if rivals.filter_map(|it| self.enclosure(tree, it)).any(|it| it.merit(self.power) > merit) {
            return None;
        }
        let mouth = tree.mouth(triangle)?;
        if !own.has_headlands(&moved_outward(tree.mesh, mouth)?, self.power, self.max_outward) {
            return None;
        }
        let boundary = tree.mesh.boundary(mouth, |side| tree.links[side]);
        Some(Candidate { boundary, lines: Lines::Mouth { leaks: branch.leaks }, merit })
    }
}
