//! Straits: the water between two closing lines, on either side of a narrowest crossing.
//!
//! ```text
//!     ═══╗         ╔══╗        ╔═══
//!        ╚═════════╝  ╚════════╝         A walk leads each way from the narrows, always by the
//!        ┆            ┃        ┆         wider crossing, until it meets a narrower one. Any
//!        ╔═════════╗  ╔════════╗         crossing on the way may be a mouth.
//!     ═══╝         ╚══╝        ╚═══
//! ```
//!
//! Where the shores part evenly there are no headlands to end a strait. It then has its core: the
//! water that is at most twice as wide as the narrows.

use std::iter::successors;
use std::ops::Range;

use gridwright_base::{Control, Stop};

use super::delaunay::{next, previous};
use super::mesh::Mesh;
use super::mouth::{Enclosure, Merit, Outward, moved_outward};
use super::nest::{Candidate, LIKENESS, Lines};
use super::shore::grow;
use super::tree::Tree;

/// That of a channel half as long as it is wide.
const MIN_FULLNESS: f64 = 1.0 / 8.0;

/// A core may be shorter, as between two capes.
const MIN_CORE_FULLNESS: f64 = 1.0 / 32.0;

/// How wide the side channels may be together, as a share of the two mouths.
const MAX_LEAKS: f64 = 0.5;

/// How many times wider than a mouth the water past it must become.
const MIN_OPENING: f64 = 1.5;

/// How many times wider than the narrows its core is.
const CORE_WIDTH: f64 = 2.0;

/// How wide a strait may be so far from its narrows. What is wider is a sea that it leads to.
fn max_width(narrows: f64, way: f64) -> f64 {
    (2.5 * narrows + way / 3.0).min(16.0 * narrows)
}

/// A crossing on a walk, and the water between it and the narrows.
#[derive(Clone, Copy)]
struct Step {
    exit: usize,
    width: f64,
    /// A side channel that the walk has just passed.
    passed: Option<usize>,
    area: f64,
    leaks: f64,
}

/// The steps from the narrows into its own triangle and on. The first is the narrows itself.
struct Walk {
    /// Up to where the water spreads too fast.
    steps: Vec<Step>,
    /// The widest crossing that was seen after those.
    beyond: f64,
}

/// A step that may end a strait.
#[derive(Clone, Copy)]
struct Mouth {
    step: usize,
    /// Unless the shores do not part there.
    outward: Option<Outward>,
    ends_core: bool,
}

/// The straits that have one of some `areas`.
pub fn find(tree: &Tree, areas: Range<f64>, control: &Control) -> Result<Vec<Candidate>, Stop> {
    let (mesh, mut found) = (tree.mesh, Vec::new());
    for side in 0..mesh.sides.len() {
        let Some(twin) = mesh.twin(side).filter(|&twin| side < twin) else { continue };
        if [side, twin].iter().any(|&entry| onward(tree, entry, side).is_none()) {
            continue;
        }
        // The gap beside an islet is no strait.
        let land = |side: usize| mesh.shores.ring_of(mesh.corners[side] as usize).area;
        if land(side).min(land(twin)) < mesh.width(side).powi(2) {
            continue;
        }
        control.checkpoint()?;
        let walks = [side, twin].map(|entry| walk(tree, entry, areas.end));
        for strait in between(tree, &walks, &areas) {
            grow(&mut found, strait, control)?;
        }
    }
    Ok(found)
}

/// The wider way out of a triangle that is no mere nook, and then its third side, unless the walk ends there.
fn onward(tree: &Tree, entry: usize, narrows: usize) -> Option<[usize; 2]> {
    let mesh = tree.mesh;
    let rank =
        |side| mesh.twin(side).map(|twin| (mesh.width(side), mesh.lengths[side], side.min(twin)));
    let [a, b] = [next(entry), previous(entry)];
    let is_nook =
        |side| tree.behind(side).is_some_and(|it| 2.0 * it.area < mesh.lengths[side].powi(2));
    let appeal = |side| rank(side).map(|rank| (!is_nook(side), rank));
    let [exit, aside] = if appeal(a) > appeal(b) { [a, b] } else { [b, a] };
    (rank(exit) > rank(narrows) && !mesh.is_open(aside)).then_some([exit, aside])
}

fn walk(tree: &Tree, narrows: usize, max_area: f64) -> Walk {
    let (mesh, narrowest) = (tree.mesh, tree.mesh.width(narrows));
    let first = mesh.twin(narrows);
    let first =
        first.map(|exit| Step { exit, width: narrowest, passed: None, area: 0.0, leaks: 0.0 });
    let following = |last: &Step| {
        let entry = mesh.twin(last.exit)?;
        let [exit, aside] = onward(tree, entry, narrows)?;
        let area = last.area + mesh.areas[entry / 3];
        let mut step = Step { exit, width: mesh.width(exit), passed: None, area, ..*last };
        // An inlet belongs to the strait if it is small beside it.
        match tree.behind(aside).filter(|it| 2.0 * it.area < area + narrowest * narrowest) {
            Some(inlet) => {
                (step.area, step.leaks) = (step.area + inlet.area, step.leaks + inlet.leaks)
            }
            None if mesh.twin(aside).is_some() => {
                (step.passed, step.leaks) = (Some(aside), step.leaks + mesh.lengths[aside]);
            }
            None => {}
        }
        Some(step)
    };
    let (mut walk, mut way, mut widest) = (Walk { steps: Vec::new(), beyond: 0.0 }, 0.0, 0.0_f64);
    // A walk that goes round an island can come back to one of its own steps.
    for step in successors(first, following).take(mesh.triangles()) {
        if let Some(last) = walk.steps.last() {
            way += mesh.areas[step.exit / 3] / step.width.midpoint(last.width);
        }
        let is_gentle = step.width <= max_width(narrowest, way);
        if walk.beyond == 0.0 && is_gentle && step.area < max_area {
            widest = widest.max(step.width);
            walk.steps.push(step);
        } else {
            walk.beyond = walk.beyond.max(step.width);
        }
        // The opening is sought well past the largest strait.
        if walk.beyond > MIN_OPENING * widest || step.area > 8.0 * max_area {
            break;
        }
    }
    walk
}

/// The steps past which the water opens, and at which the shores part or the core ends.
fn mouths(mesh: &Mesh, Walk { steps, beyond }: &Walk) -> Vec<Mouth> {
    let core = steps.iter().take_while(|it| it.width <= CORE_WIDTH * steps[0].width).count();
    let (mut widest, mut mouths) = (*beyond, Vec::new());
    for (step, &Step { exit, width, .. }) in steps.iter().enumerate().rev() {
        if widest > MIN_OPENING * width {
            let outward =
                moved_outward(mesh, exit).filter(|it| it.both.mouths > mesh.lengths[exit] / 16.0);
            let ends_core = step + 1 == core;
            mouths.extend((ends_core || outward.is_some()).then_some(Mouth {
                step,
                outward,
                ends_core,
            }));
        }
        widest = widest.max(width);
    }
    mouths
}

/// The straits from a mouth of one walk to a mouth of the other. Of those alike, the best.
fn between(tree: &Tree, walks: &[Walk; 2], areas: &Range<f64>) -> Vec<Candidate> {
    let mesh = tree.mesh;
    let firsts = mouths(mesh, &walks[0]);
    let seconds = if firsts.is_empty() { Vec::new() } else { mouths(mesh, &walks[1]) };
    let pairs = firsts.iter().flat_map(|first| seconds.iter().map(move |second| [first, second]));
    let judge = |[first, second]: [&Mouth; 2]| {
        let (a, b) = (&walks[0].steps[first.step], &walks[1].steps[second.step]);
        let (lines, leaks) = (mesh.lengths[a.exit] + mesh.lengths[b.exit], a.leaks + b.leaks);
        let own = Enclosure { area: a.area + b.area, mouths: lines + leaks };
        let has_headlands =
            |it: &Mouth| it.outward.is_some_and(|it| own.has_headlands(&it, Merit::OfWater));
        let merit = if !areas.contains(&own.area) || leaks > MAX_LEAKS * lines {
            return None;
        } else if own.fullness() >= MIN_FULLNESS && has_headlands(first) && has_headlands(second) {
            own.area / own.mouths
        } else if own.fullness() >= MIN_CORE_FULLNESS && first.ends_core && second.ends_core {
            // A core comes after all that have headlands, and so only counts where none is like it.
            -own.mouths / own.area
        } else {
            return None;
        };
        Some((merit, [first.step, second.step], [a.area, b.area]))
    };
    let mut straits = Vec::from_iter(pairs.filter_map(judge));
    straits.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut kept, mut found): (Vec<[f64; 2]>, _) = (Vec::new(), Vec::new());
    for (merit, steps, [a, b]) in straits {
        if kept.iter().all(|&[c, d]| a.min(c) + b.min(d) < LIKENESS * (a.max(c) + b.max(d))) {
            kept.push([a, b]);
            found.extend(outline(tree, [0, 1].map(|way| &walks[way].steps[..=steps[way]]), merit));
        }
    }
    found
}

fn outline(tree: &Tree, walks: [&[Step]; 2], merit: f64) -> Option<Candidate> {
    let (mesh, steps) = (tree.mesh, || walks.into_iter().flatten());
    let [first, second] = walks.map(|walk| walk[walk.len() - 1].exit);
    let with_twins = |sides: Vec<usize>| {
        let twins = sides.iter().filter_map(|&side| mesh.twin(side));
        let mut sides = Vec::from_iter(sides.iter().copied().chain(twins));
        sides.sort_unstable();
        move |side: usize| sides.binary_search(&side).is_ok()
    };
    let is_walked = with_twins(steps().map(|it| it.exit).collect());
    let is_closed = with_twins(steps().filter_map(|it| it.passed).chain([first, second]).collect());
    let passes = |side| !is_closed(side) && (tree.links[side] || is_walked(side));
    let boundary = mesh.boundary(first, passes);
    let second = boundary.iter().position(|&side| side == second).filter(|&at| at > 0)?;
    Some(Candidate {
        boundary,
        lines: Lines::TwoMouths { second, narrows: walks[0][0].width },
        merit,
    })
}
