//! Which candidates become landforms, and which of those holds which.
//!
//! A candidate is dropped if it is much like one that came earlier: from a coarser scale, or with
//! more merit. So a line from headland to headland wins over one that ends on an islet between.

use std::f64::consts::FRAC_PI_8;

use gridwright_base::{Control, Stop};

use super::fill;
use super::mesh::Mesh;
use super::narrows::narrowest;
use super::overlap::{Index, shared};
use super::segment::Segment;
use super::shore::grow;
use super::surface::{Corner, Place};
use crate::Kind;
use crate::components::Run;

/// The intersection over union at which two of a kind are one.
pub const LIKENESS: f64 = 2.0 / 3.0;

/// A line that closes so many times more may cut across a bay or a peninsula.
const MIN_DWARFING: u64 = 16;

/// The least share of a peninsula's root that is land, and of a strait's crossing that is water.
const MIN_CLEAR: f64 = 0.8;

/// Bays or peninsulas side by side may share so much of the smaller.
const MAX_OVERLAP: f64 = 0.1;

/// Some triangles that may be a landform.
pub struct Candidate {
    /// The sides round them, from a mouth.
    pub boundary: Vec<usize>,
    pub lines: Lines,
    pub merit: f64,
}

pub enum Lines {
    /// With the total width of the lesser ones.
    Mouth { leaks: f64 },
    /// With the place of the second in the boundary, and the width of the narrows between them.
    TwoMouths { second: usize, narrows: f64 },
}

#[derive(Debug, Clone)]
pub struct Landform {
    pub kind: Kind,
    pub runs: Vec<Run>,
    /// The smallest of its kind that holds it.
    pub parent: Option<usize>,
    /// The closing line, or a strait's narrowest crossing.
    pub line: [Place; 2],
    /// From the closing line to the farthest point behind it.
    pub depth: Option<[Place; 2]>,
    /// Of a bay: whether it is as large as the half disc on its mouths.
    pub half_disc: Option<bool>,
}

/// The landforms of one kind.
pub struct Selection {
    kind: Kind,
    landforms: Vec<Landform>,
    cells: Vec<u64>,
    index: Index,
}

impl Selection {
    pub fn new(kind: Kind) -> Self {
        Self { kind, landforms: Vec::new(), cells: Vec::new(), index: Index::default() }
    }

    pub fn offer(
        &mut self,
        mesh: &Mesh,
        mut candidates: Vec<Candidate>,
        control: &Control,
    ) -> Result<(), Stop> {
        candidates.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        for candidate in candidates {
            control.checkpoint()?;
            let enclosed = fill::enclosed(mesh, &candidate.boundary, control)?;
            let runs = fill::body_within(&enclosed, mesh.shores);
            let cells = cells(&runs);
            if 2 * cells <= self::cells(&enclosed) || self.has_rival(&runs, cells) {
                continue;
            }
            let Some(landform) = self.describe(mesh, &candidate, &enclosed, runs) else { continue };
            self.index.push(&landform.runs);
            self.cells.push(cells);
            grow(&mut self.landforms, landform, control)?;
        }
        Ok(())
    }

    /// Whether a landform is much the same or, unless these are straits, crosses it.
    fn has_rival(&self, runs: &[Run], cells: u64) -> bool {
        let mut near = self.index.near(runs);
        // Most candidates are seen at two scales, so one of like size is the likeliest rival.
        near.sort_by_key(|&other| self.cells[other].abs_diff(cells));
        near.into_iter().any(|other| {
            let (both, others) = (shared(runs, &self.landforms[other].runs), self.cells[other]);
            let least = cells.min(others);
            let crosses = cells.max(others) < MIN_DWARFING * least
                && both < least
                && both as f64 > MAX_OVERLAP * least as f64;
            both as f64 >= LIKENESS * (cells + others - both) as f64
                || crosses && self.kind != Kind::Strait
        })
    }

    fn describe(
        &self,
        mesh: &Mesh,
        Candidate { boundary, lines, .. }: &Candidate,
        enclosed: &[Run],
        runs: Vec<Run>,
    ) -> Option<Landform> {
        let (shores, surface) = (mesh.shores, mesh.shores.surface);
        let (ends, depth, half_disc) = match *lines {
            Lines::TwoMouths { second, narrows } => {
                let ends = narrowest(mesh, [&boundary[1..second], &boundary[second + 1..]])?;
                // Banks that come much nearer elsewhere have taken in a sea with its own strait.
                let [from, to] = ends.map(|end| surface.point(end.into()));
                let is_own = narrows <= 2.0 * (surface.distance(from, to) + 1.0);
                if !is_own || fill::share_over(shores, ends) < MIN_CLEAR {
                    return None;
                }
                (ends, None, None)
            }
            Lines::Mouth { leaks } => {
                let (ends, line) = (mesh.ends(boundary[0]), mesh.points(boundary[0]));
                let over = fill::share_over(shores, ends);
                if self.kind == Kind::Peninsula && over < MIN_CLEAR {
                    return None;
                }
                let corners = boundary.iter().flat_map(|&side| mesh.shore(side));
                let segment = Segment::to(surface.way(line[0], line[1]));
                let depths = corners
                    .map(|it| (segment.square_to(surface.way(line[0], shores.points[it])), it));
                let head = shores.corners[depths.max_by(|a, b| a.0.total_cmp(&b.0))?.1];
                let depth = [surface.nearest_on(ends, head), head.into()];
                // Article 10: islands count as water in the area, and not in the mouths.
                let half_disc = (self.kind == Kind::Bay).then(|| {
                    let area = |run: &Run| shores.aspect(run.y) * run.cells() as f64;
                    let area: f64 = enclosed.iter().map(area).sum();
                    let wet = mesh.lengths[boundary[0]] * over;
                    area >= FRAC_PI_8 * (wet + leaks).powi(2)
                });
                (ends, Some(depth), half_disc)
            }
        };
        let mut line = ends.map(|end| Corner { x: surface.column(end.x), ..end });
        line.sort_by_key(|end| (end.x, end.y));
        Some(Landform {
            kind: self.kind,
            runs,
            parent: None,
            line: line.map(Place::from),
            depth,
            half_disc,
        })
    }

    /// Adds these landforms to a list, with their parents as places in it.
    pub fn append_to(mut self, all: &mut Vec<Landform>, control: &Control) -> Result<(), Stop> {
        for child in 0..self.landforms.len() {
            control.checkpoint()?;
            let (runs, cells) = (&self.landforms[child].runs, self.cells[child]);
            let mut larger = self.index.near(runs);
            larger.retain(|&it| self.cells[it] > cells);
            larger.sort_by_key(|&it| self.cells[it]);
            let parent =
                larger.into_iter().find(|&it| shared(runs, &self.landforms[it].runs) == cells);
            self.landforms[child].parent = parent.map(|it| all.len() + it);
        }
        control.ensure_memory(size_of_val(&self.landforms[..]) as u64)?;
        all.append(&mut self.landforms);
        Ok(())
    }
}

fn cells(runs: &[Run]) -> u64 {
    runs.iter().map(|run| run.cells()).sum()
}
