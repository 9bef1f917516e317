//! Straits: the water between two closing lines, on either side of a narrowest crossing.
//!
//! ```text
//!     ═══╗         ╔══╗        ╔═══
//!        ╚═════════╝  ╚════════╝         A walk leads each way from the narrows, always by the
//!        ┆            ┃        ┆         wider crossing, until it meets a narrower one. Any
//!        ╔═════════╗  ╔════════╗         crossing on the way may be a mouth.
//!     ═══╝         ╚══╝        ╚═══
//! ```

use std::ops::Range;

use gridwright_base::{Control, Stop};

use super::mesh::Mesh;
use super::mouth::{Enclosure, Outward, Power, moved_outward};
use super::nest::{Candidate, Lines};
use super::shore::grow;
use super::tree::Tree;

/// The intersection over union at which two straits are one.
pub const LIKENESS: f64 = 0.5;

const POWER: Power = Power::OneAndAHalf;

/// That of a channel half as long as it is wide.
const MIN_FULLNESS: f64 = 0.125;

/// How wide the side channels may be together, as a share of the two mouths.
const MAX_LEAKS: f64 = 0.5;

/// How many times wider than a mouth the water past it must become.
const MIN_OPENING: f64 = 1.5;

/// How many times wider than the narrows a mouth may be.
const MAX_FLARE: f64 = 32.0;

/// A crossing on a walk, and the water between it and the narrows.
#[derive(Clone, Copy)]
struct Step {
    exit: usize,
    /// A side channel that the walk has just passed.
    passed: Option<usize>,
    area: f64,
    leaks: f64,
}

/// A step that may end a strait.
#[derive(Clone, Copy)]
struct Mouth {
    step: usize,
    outward: Outward,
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
        // The opening is sought well past the largest strait.
        let walks = [side, twin].map(|entry| walk(tree, entry, 8.0 * areas.end));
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
    let [a, b] = [Mesh::next(entry), Mesh::previous(entry)];
    let is_nook =
        |side| tree.behind(side).is_some_and(|it| 2.0 * it.area < mesh.lengths[side].powi(2));
    let appeal = |side| rank(side).map(|rank| (!is_nook(side), rank));
    let [exit, aside] = if appeal(a) > appeal(b) { [a, b] } else { [b, a] };
    (rank(exit) > rank(narrows) && !mesh.is_open(aside)).then_some([exit, aside])
}

/// The steps from the narrows into its own triangle and on. The first is the narrows itself.
fn walk(tree: &Tree, narrows: usize, max_area: f64) -> Vec<Step> {
    let (mesh, width) = (tree.mesh, tree.mesh.width(narrows));
    let first = mesh.twin(narrows).map(|exit| Step { exit, passed: None, area: 0.0, leaks: 0.0 });
    let goes_on = |last: &&Step| {
        last.area < max_area && mesh.width(last.exit) < MIN_OPENING * MAX_FLARE * width
    };
    let next = |last: &Step| {
        let entry = mesh.twin(Some(last).filter(goes_on)?.exit)?;
        let [exit, aside] = onward(tree, entry, narrows)?;
        let mut step =
            Step { exit, passed: None, area: last.area + mesh.areas[entry / 3], ..*last };
        // An inlet belongs to the strait if it is small beside it.
        match tree.behind(aside).filter(|it| 2.0 * it.area < step.area + width * width) {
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
    // A walk that goes round an island can come back to one of its own steps.
    std::iter::successors(first, next).take(mesh.triangles()).collect()
}

/// The steps past which the shores part and the water opens.
fn mouths(mesh: &Mesh, walk: &[Step], max_area: f64) -> Vec<Mouth> {
    let (narrowest, mut widest, mut mouths) = (mesh.width(walk[0].exit), 0.0_f64, Vec::new());
    for (step, &Step { exit, area, .. }) in walk.iter().enumerate().rev() {
        let width = mesh.width(exit);
        if area < max_area && widest > MIN_OPENING * width && width < MAX_FLARE * narrowest {
            let outward =
                moved_outward(mesh, exit).filter(|it| it.both.mouths > mesh.lengths[exit] / 16.0);
            mouths.extend(outward.map(|outward| Mouth { step, outward }));
        }
        widest = widest.max(width);
    }
    mouths
}

/// The straits from a mouth of one walk to a mouth of the other. Of those alike, the best.
fn between(tree: &Tree, walks: &[Vec<Step>; 2], areas: &Range<f64>) -> Vec<Candidate> {
    let mesh = tree.mesh;
    let firsts = mouths(mesh, &walks[0], areas.end);
    let seconds = if firsts.is_empty() { Vec::new() } else { mouths(mesh, &walks[1], areas.end) };
    let pairs = firsts.iter().flat_map(|&first| seconds.iter().map(move |&second| [first, second]));
    let judge = |mouths: [Mouth; 2]| {
        let [a, b] = [0, 1].map(|way| walks[way][mouths[way].step]);
        let (lines, leaks) = (mesh.lengths[a.exit] + mesh.lengths[b.exit], a.leaks + b.leaks);
        let own = Enclosure { area: a.area + b.area, mouths: lines + leaks };
        let is_strait = areas.contains(&own.area)
            && own.fullness() >= MIN_FULLNESS
            && leaks <= MAX_LEAKS * lines
            && mouths.iter().all(|it| own.has_headlands(&it.outward, POWER));
        is_strait.then(|| (own.merit(Power::One), mouths.map(|it| it.step), [a.area, b.area]))
    };
    let mut straits = Vec::from_iter(pairs.filter_map(judge));
    straits.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut kept, mut found): (Vec<[f64; 2]>, _) = (Vec::new(), Vec::new());
    for (merit, steps, [a, b]) in straits {
        if kept.iter().all(|&[c, d]| a.min(c) + b.min(d) < LIKENESS * (a.max(c) + b.max(d))) {
            kept.push([a, b]);
            found.extend(outline(tree, [0, 1].map(|way| &walks[way][..=steps[way]]), merit));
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
    Some(Candidate { boundary, lines: Lines::TwoMouths { second }, merit })
}
