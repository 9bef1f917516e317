//! Bays, peninsulas and straits of every size, each closed by straight lines.
//!
//! A peninsula is to land what a bay is to water, so one search serves both. It triangulates the
//! element between its shores. Every side of a triangle that is no shore is then a straight line
//! from shore to shore, and the triangles behind it give the area that it closes.
//!
//! The search runs from coarse to fine. A scale is an area: smaller islands and lakes are left
//! out, the shores are simplified to match, and only landforms a few times as large are sought.
//! Each scale has about half the triangles of the next, so all cost twice what the finest does.

mod delaunay;
mod fill;
mod jitter;
mod mesh;
mod mouth;
mod narrows;
mod nest;
mod overlap;
mod pockets;
mod refine;
mod segment;
mod shore;
mod straits;
mod surface;
mod tree;

use std::iter::successors;
use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_grid::BitGrid;

use self::mesh::Mesh;
pub use self::nest::Landform;
use self::nest::Selection;
use self::refine::Refinement;
use self::shore::{OffMap, Shores};
pub use self::surface::{Place, Surface};
use self::tree::Tree;
use super::Kind;
use crate::{Class, Element, Outside, Terrain, limits, seam};

/// The least area of a landform, in squares of a cell's height.
const MIN_AREA: f64 = 16.0;

const FINEST_SCALE: f64 = 2.0 * MIN_AREA;

/// About what the search holds for each side of a cell on a shore, with all its parts at work.
const BYTES_A_SIDE: u64 = 250;

/// The landforms of a map, with each one's parent as an index among them.
pub fn landforms(terrain: &Terrain, control: &Control) -> Result<Vec<Landform>, Stop> {
    let (classes, surface) = (&terrain.classes, Surface::of(terrain));
    limits::ensure_grids(6, &classes.land, control)?;
    let [water, land] = [
        [Class::Ocean, Class::Bay, Class::Lake],
        [Class::Mountain, Class::Coast, Class::Peninsula],
    ]
    .map(|of| match classes.acting_as(&of) {
        cells if cells.shape() == surface.shape => cells,
        cells => seam::with_width(&cells, surface.shape.width),
    });
    let unknown = classes
        .nodata()
        .map(|_| BitGrid::combine([&water, &land], |[water, land]| !(water | land)));
    control.begin(2 * scales(&surface).iter().map(|&scale| cost(scale)).sum::<u64>());
    let is_roomy = || BYTES_A_SIDE * shore::count_sides(&land) < control.spare_memory();
    let schedule = if surface.shape.threads() > 1 && is_roomy() {
        Schedule::Together
    } else {
        Schedule::InTurn
    };
    let find = |element, cells| {
        let off_map = match (terrain.rules.outside, element) {
            (Outside::Ocean, Element::Land) => OffMap::Other,
            (Outside::Ocean, Element::Water) if surface.is_flat() => OffMap::Same,
            _ => OffMap::Unknown,
        };
        let shores =
            Shores::trace(cells, unknown.as_ref(), off_map, &surface, FINEST_SCALE, control)?;
        search(element, &shores, schedule, control)
    };
    let (waters, lands) =
        schedule.join(|| find(Element::Water, &water), || find(Element::Land, &land))?;
    let mut all = Vec::new();
    for selection in waters.into_iter().chain(lands) {
        selection.append_to(&mut all, control)?;
    }
    Ok(all)
}

fn search(
    element: Element,
    shores: &Shores,
    schedule: Schedule,
    control: &Control,
) -> Result<Vec<Selection>, Stop> {
    let criteria = match element {
        Element::Water => &pockets::BAY,
        Element::Land => &pockets::PENINSULA,
    };
    let (mut pockets, mut straits) = (Selection::new(criteria.kind), Selection::new(Kind::Strait));
    let Shores { surface, .. } = shores;
    let mut examine = |mesh: &Mesh, scale: f64| {
        let (tree, globe) = (&Tree::of(mesh, control)?, surface.globe_area());
        // Beyond that share of the Earth lie oceans, continents and seas.
        let areas = |scales: Range<f64>, share: f64| {
            let least = if scale == FINEST_SCALE { MIN_AREA } else { scales.start * scale };
            least..(scales.end * scale).min(share * globe)
        };
        let find_pockets = || {
            let areas = areas(criteria.min_scales..64.0, 1.0 / 100.0);
            pockets.offer(mesh, pockets::find(tree, criteria, areas, control)?, control)
        };
        let find_straits = || match element {
            Element::Land => Ok(()),
            Element::Water => {
                let found = straits::find(tree, areas(1.0..16.0, 1.0 / 400.0), control)?;
                straits.offer(mesh, found, control)
            }
        };
        schedule.join(find_straits, find_pockets)?;
        control.advance(cost(scale))
    };
    // Each mesh is examined while the next is made.
    let (mut refinement, mut last) = (Refinement::new(shores, control), None);
    for scale in scales(surface) {
        let examine_last = || last.map_or(Ok(()), |(mesh, scale)| examine(&mesh, scale));
        let ((), mesh) = schedule.join(examine_last, || refinement.mesh(scale))?;
        last = Some((mesh, scale));
    }
    drop(refinement);
    last.map_or(Ok(()), |(mesh, scale)| examine(&mesh, scale))?;
    Ok(vec![pockets, straits])
}

#[derive(Clone, Copy)]
enum Schedule {
    Together,
    /// For a small map, or with little memory.
    InTurn,
}

impl Schedule {
    fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> Result<A, Stop> + Send,
        second: impl FnOnce() -> Result<B, Stop> + Send,
    ) -> Result<(A, B), Stop> {
        match self {
            Self::InTurn => Ok((first()?, second()?)),
            Self::Together => {
                let (first, second) = rayon::join(first, second);
                Ok((first?, second?))
            }
        }
    }
}

/// From the coarsest to the finest.
fn scales(surface: &Surface) -> Vec<f64> {
    let map = surface.zone(surface.shape.height as i32) - surface.zone(0);
    let most = (map * surface.shape.width as f64).min(surface.globe_area() / 100.0);
    let scales = successors(Some(FINEST_SCALE), |scale| Some(4.0 * scale));
    let mut scales =
        Vec::from_iter(scales.take_while(|&scale| scale < most.max(2.0 * FINEST_SCALE)));
    scales.reverse();
    scales
}

/// A scale's part of the progress.
fn cost(scale: f64) -> u64 {
    (1000.0 / scale.sqrt()) as u64
}
