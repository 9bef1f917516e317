//! Outlines of a map in any coordinate system, as GeoJSON's longitudes and latitudes.
//!
//! A ring is broken wherever it meets 180° or a pole, which leaves arcs that end on the frame of the
//! world. Each has its polygon on its left. So from the end of one, a walk counterclockwise along the
//! frame leads to the start of the next, past the corners if the polygon holds a pole.
//!
//! ```text
//! ┌───────────────────────┐
//! ├──◁─╮             ╭─◁──┤     An island on 180° becomes two polygons,
//! ├──▷─╯             ╰─▷──┤
//! ├────◁────╮   ╭────◁────┤     and Antarctica is closed along the bottom.
//! └─────────┴─◁─┴─────────┘
//! ```

use gridwright_grid::Shape;
use gridwright_raster::{Georeference, Point};

use super::outline::{Ring, polygons};
use crate::Feature;
use crate::components::Run;

/// An outer ring and its holes, none of which repeats its first point.
pub type Polygon = Vec<Vec<Point>>;

pub struct Reprojection<'a> {
    place: &'a Georeference,
    /// A straight side bends on the way, so it gets a point at each multiple of this many cells.
    step: u32,
    is_mirrored: bool,
}

impl<'a> Reprojection<'a> {
    /// There is none if the map's datum is unknown, or the map is off the Earth.
    pub fn of(place: &'a Georeference, Shape { width, height }: Shape) -> Option<Self> {
        const SPACING_METRES: f64 = 2000.0;
        let cell =
            place.affine().signed_area().abs().sqrt() * place.crs.as_ref()?.metres_per_unit()?;
        let mut this = Self {
            place,
            step: (SPACING_METRES / cell).clamp(1.0, 64.0) as u32,
            is_mirrored: false,
        };
        // Beside the middle, where a pole often is.
        let (x, y) = (0.47 * width as f64, 0.47 * height as f64);
        let [here, right, below] =
            [(x, y), (x + 0.1, y), (x, y + 0.1)].map(|(x, y)| this.exact(x, y));
        let (here, right, below) = (here?, right?, below?);
        let east = |to: Point| (to.x - here.x + 180.0).rem_euclid(360.0) - 180.0;
        this.is_mirrored = east(right) * (below.y - here.y) > east(below) * (right.y - here.y);
        Some(this)
    }

    fn exact(&self, column: f64, row: f64) -> Option<Point> {
        self.place.crs.as_ref()?.to_wgs_84(self.place.affine().place(column, row))
    }

    /// To a millimetre, from 180° west up to 180° east.
    fn lon_lat(&self, column: f64, row: f64) -> Option<Point> {
        let Point { x, y } = self.exact(column, row)?;
        let x = rounded((x + 180.0).rem_euclid(360.0) - 180.0);
        Some(Point { x: if x == 180.0 { -180.0 } else { x }, y: rounded(y).clamp(-90.0, 90.0) })
    }

    pub fn polygons(&self, runs: &[Run]) -> Vec<Polygon> {
        let rings = |rings: Vec<Ring>| rings.into_iter().map(|ring| self.ring(&ring));
        polygons(runs).into_iter().flat_map(|polygon| cut(rings(polygon))).collect()
    }

    fn ring(&self, corners: &Ring) -> Vec<Point> {
        let mut points = Vec::new();
        for (&(x, y), &(to_x, to_y)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (from, to) = if x == to_x { (y, to_y) } else { (x, to_x) };
            let between = ((from.min(to) + 1).next_multiple_of(self.step)..from.max(to))
                .step_by(self.step as usize);
            let mut stops = Vec::from_iter(between);
            if to < from {
                stops.reverse();
            }
            let corners =
                [from].into_iter().chain(stops).map(|at| if x == to_x { (x, at) } else { (at, y) });
            points.extend(corners.filter_map(|(x, y)| self.lon_lat(x.into(), y.into())));
        }
        if self.is_mirrored {
            points.reverse();
        }
        points
    }

    /// A feature with its box, its label and its line where its outline is.
    pub fn moved(&self, feature: &Feature, outline: &[Polygon]) -> Feature {
        let moved = |point| {
            let (column, row) = self.place.affine().find(point);
            self.lon_lat(column, row).unwrap_or_default()
        };
        let mut line = feature.line.clone();
        line.iter_mut().for_each(|line| line.ends = line.ends.map(moved));
        let boxes = outline.iter().map(|polygon| {
            let widen = |[a, b, c, d]: [f64; 4], it: &Point| {
                [a.min(it.x), b.min(it.y), c.max(it.x), d.max(it.y)]
            };
            polygon[0].iter().fold([180.0, 90.0, -180.0, -90.0], widen)
        });
        let join = |a: [f64; 4], b: [f64; 4]| {
            [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
        };
        let mut bounds = boxes.clone().reduce(join).unwrap_or_default();
        let west = boxes.clone().filter(|it| it[2] == 180.0).map(|it| it[0]).reduce(f64::min);
        let east = boxes.filter(|it| it[0] == -180.0).map(|it| it[2]).reduce(f64::max);
        if let Some((west, east)) = west.zip(east).filter(|(west, east)| west > east) {
            (bounds[0], bounds[2]) = (west, east);
        }
        Feature { bounds, label: moved(feature.label), line, ..feature.clone() }
    }
}

fn rounded(degrees: f64) -> f64 {
    (degrees * 1e8).round() / 1e8 + 0.0
}

/// The polygons that one polygon's rings make within the frame.
fn cut(rings: impl Iterator<Item = Vec<Point>>) -> Vec<Polygon> {
    let (mut closed, mut arcs) = (Vec::new(), Vec::new());
    for ring in rings.filter(|ring| ring.len() > 2) {
        match break_up(&ring) {
            Some(parts) => arcs.extend(parts),
            None => closed.push(ring),
        }
    }
    while let Some(mut ring) = arcs.pop() {
        loop {
            let end = along_frame(ring[ring.len() - 1]);
            let ahead = |arc: &Vec<Point>| (along_frame(arc[0]) - end).rem_euclid(PERIMETER);
            let next = (0..arcs.len()).min_by(|&a, &b| ahead(&arcs[a]).total_cmp(&ahead(&arcs[b])));
            let next = next.filter(|&at| ahead(&arcs[at]) < ahead(&ring));
            let walk = end..end + ahead(next.map_or(&ring, |at| &arcs[at]));
            let corners = [0.0, PERIMETER]
                .into_iter()
                .flat_map(|lap| CORNERS.map(|it| (lap + along_frame(it), it)));
            ring.extend(corners.filter(|(at, _)| walk.contains(at)).map(|(_, corner)| corner));
            let Some(next) = next else { break };
            ring.extend(arcs.swap_remove(next));
        }
        ring.dedup();
        ring.pop_if({
            let first = ring[0];
            move |last| *last == first
        });
        closed.extend((ring.len() > 2).then_some(ring));
    }

    let (outers, holes): (Vec<_>, Vec<_>) =
        closed.into_iter().partition(|ring| is_counterclockwise(ring));
    let mut polygons = Vec::from_iter(outers.into_iter().map(|outer| vec![outer]));
    for hole in holes {
        // A corner may touch the outer ring, and the middle of a side cannot.
        let inside = Point { x: hole[0].x.midpoint(hole[1].x), y: hole[0].y.midpoint(hole[1].y) };
        let is_only = polygons.len() == 1;
        if let Some(polygon) = polygons.iter_mut().find(|it| is_only || encloses(&it[0], inside)) {
            polygon.push(hole);
        }
    }
    polygons
}

/// The arcs of a ring that meets the frame. What runs along the frame is left out.
fn break_up(ring: &[Point]) -> Option<Vec<Vec<Point>>> {
    let mut arcs = vec![vec![ring[0]]];
    for (from, to) in sides(ring) {
        let is_pole = |it: Point| it.y.abs() == 90.0;
        // Where the side leaves the inside of the frame, and where it comes back.
        let (exit, entry) = if is_pole(from) || is_pole(to) {
            let arc = arcs.last_mut().expect("there is always one");
            arc.pop_if(|last| is_pole(*last));
            arc.extend((!is_pole(from)).then_some(Point { x: from.x, y: to.y }));
            arcs.push(if is_pole(to) {
                Vec::new()
            } else {
                vec![Point { x: to.x, y: from.y }, to]
            });
            continue;
        } else if from.x == -180.0 && to.x == -180.0 {
            (from, to)
        } else if (to.x - from.x).abs() > 180.0 {
            let edge = 180_f64.copysign(from.x - to.x);
            let y =
                rounded(from.y + (to.y - from.y) * (edge - from.x) / (to.x + 2.0 * edge - from.x));
            (Point { x: edge, y }, Point { x: -edge, y })
        } else {
            arcs.last_mut().expect("there is always one").push(to);
            continue;
        };
        arcs.last_mut().expect("there is always one").push(exit);
        arcs.push(vec![entry, to]);
    }
    let first = (arcs.len() > 1).then(|| arcs.swap_remove(0))?;
    // The last arc, which has taken its place, goes on into the first.
    arcs[0].extend(first);
    arcs.retain(|arc| arc.iter().any(|it| it.x.abs() < 180.0));
    Some(arcs)
}

const PERIMETER: f64 = 1080.0;
const CORNERS: [Point; 4] = [
    Point { x: 180.0, y: -90.0 },
    Point { x: 180.0, y: 90.0 },
    Point { x: -180.0, y: 90.0 },
    Point { x: -180.0, y: -90.0 },
];

/// The degrees counterclockwise from the south-east corner.
fn along_frame(Point { x, y }: Point) -> f64 {
    match (x, y) {
        (180.0, _) => 90.0 + y,
        (_, 90.0) => 360.0 - x,
        (-180.0, _) => 630.0 - y,
        _ => 900.0 + x,
    }
}

fn sides(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn is_counterclockwise(ring: &[Point]) -> bool {
    sides(ring).map(|(a, b)| (a.x - b.x) * (a.y + b.y - 2.0 * ring[0].y)).sum::<f64>() > 0.0
}

fn encloses(ring: &[Point], Point { x, y }: Point) -> bool {
    let is_east = |(a, b): &(Point, Point)| {
        (a.y > y) != (b.y > y) && x < a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)
    };
    sides(ring).filter(is_east).count() % 2 == 1
}
