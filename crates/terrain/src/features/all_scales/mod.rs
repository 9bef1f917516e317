//! Bays, peninsulas and straits of every size, each closed by straight lines.
//!
//! A peninsula is to land what a bay is to water, so one search serves both. It triangulates the
//! element between its shores. Every side of a triangle that is no shore is then a straight line
//! from shore to shore, and the triangles behind it give the area that it closes.
//!
//! The search runs from coarse to fine. A scale is an area: smaller islands and lakes are left
//! out, the shores are simplified to match, and only landforms a few times as large are sought.
//! Each scale has about half the triangles of the next, so all cost twice what the finest does.

mod fill;
mod jitter;
mod mesh;
mod mouth;
mod narrows;
mod nest;
mod overlap;
mod pockets;
mod refine;
mod shore;
mod straits;
mod surface;
mod tree;
mod vector;

use std::iter::successors;

use gridwright_base::{Control, Stop};
use gridwright_grid::BitGrid;

pub use self::nest::Landform;
use self::nest::Selection;
use self::refine::Refinement;
use self::shore::{Beyond, Shores};
pub use self::surface::{Place, Surface};
use self::tree::Tree;
use super::Kind;
use crate::{Class, Element, Outside, Terrain, limits, seam};

/// The finest scale, and the least area of a landform, in squares of a cell's height.
const MIN_AREA: f64 = 16.0;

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
    let elements = [(Element::Water, &water), (Element::Land, &land)];
    let found: Result<Vec<_>, Stop> = surface.shape.share(elements, |(element, cells)| {
        let beyond = match (terrain.rules.outside, element) {
            (Outside::Ocean, Element::Land) => Beyond::Other,
            (Outside::Ocean, Element::Water) if surface.is_flat() => Beyond::Same,
            _ => Beyond::Unknown,
        };
        let shores = Shores::trace(cells, unknown.as_ref(), beyond, &surface, MIN_AREA, control)?;
        search(element, &shores, control)
    });
    let mut all = Vec::new();
    for selection in found?.into_iter().flatten() {
        selection.append_to(&mut all, control)?;
    }
    Ok(all)
}

fn search(element: Element, shores: &Shores, control: &Control) -> Result<Vec<Selection>, Stop> {
    let rule = match element {
        Element::Water => &pockets::BAY,
        Element::Land => &pockets::PENINSULA,
    };
    let mut pockets = Selection::new(rule.kind, rule.likeness);
    let mut straits = Selection::new(Kind::Strait, straits::LIKENESS);
    let mut refinement = Refinement::new(shores, control);
    let globe = shores.surface.globe_area();
    for scale in scales(shores.surface) {
        let mesh = refinement.mesh(scale)?;
        let tree = Tree::of(&mesh, control)?;
        // What is larger than these shares of the Earth is an ocean, a continent or a sea.
        let least = if scale == MIN_AREA { scale } else { 2.0 * scale };
        let areas = least..(64.0 * scale).min(globe / 100.0);
        pockets.offer(&mesh, pockets::find(&tree, rule, areas, control)?, control)?;
        if element == Element::Water {
            let areas = scale..(16.0 * scale).min(globe / 400.0);
            straits.offer(&mesh, straits::find(&tree, areas, control)?, control)?;
        }
        control.advance(cost(scale))?;
    }
    Ok(vec![pockets, straits])
}

/// From the coarsest to the finest.
fn scales(surface: &Surface) -> Vec<f64> {
    let map = surface.zone(surface.shape.height as i32) - surface.zone(0);
    let most = (map * surface.shape.width as f64).min(surface.globe_area() / 100.0);
    let scales = successors(Some(MIN_AREA), |scale| Some(4.0 * scale));
    let mut scales = Vec::from_iter(scales.take_while(|&scale| scale < most));
    scales.reverse();
    scales
}

/// A scale's part of the progress.
fn cost(scale: f64) -> u64 {
    (1000.0 / scale.sqrt()) as u64
}
