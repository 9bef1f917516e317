//! Cuts a polygon on the globe where it meets the frame of the world: 180° and the poles.
//!
//! Every side has the polygon on its left. So counterclockwise along the frame, the polygon starts
//! where a side arrives and stops where one leaves, and those stretches are sides too. Walking them
//! all, always by the sharpest turn to the left, gives the rings of the parts.
//!
//! ```text
//! ┌───────────────────────┐
//! ├──◁─╮             ╭─◁──┤     An island on 180° becomes two polygons,
//! ├──▷─╯             ╰─▷──┤
//! ├───────────◁───────────┤     and Antarctica is closed along the bottom.
//! └───────────▷───────────┘
//! ```

use std::collections::HashMap;

use gridwright_raster::Point;

/// An outer ring and its holes, none of which repeats its first point.
pub type Polygon = Vec<Vec<Point>>;

type Segment = [Point; 2];

/// To a millimetre.
pub fn rounded(degrees: f64) -> f64 {
    (degrees * 1e8).round() / 1e8 + 0.0
}

/// The parts of a polygon whose longitudes run from -180° up to 180°.
pub fn cut(mut polygon: Polygon) -> Vec<Polygon> {
    polygon.retain(|ring| ring.len() > 2);
    let meets_frame = |[from, to]: Segment| is_on_frame(from) || (to.x - from.x).abs() > 180.0;
    if !polygon.iter().flat_map(|ring| sides(ring)).any(meets_frame) {
        return Vec::from_iter((!polygon.is_empty()).then_some(polygon));
    }
    let mut all =
        Vec::from_iter(polygon.iter().flat_map(|ring| sides(ring)).flat_map(within_frame));
    all.extend(along_frame(&all));

    let (outers, holes): (Vec<_>, Vec<_>) = rings(&all).into_iter().partition(|it| is_outer(it));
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

fn is_on_frame(Point { x, y }: Point) -> bool {
    x.abs() == 180.0 || y.abs() == 90.0
}

/// The pieces of a side that run inside the frame.
fn within_frame([mut from, mut to]: Segment) -> impl Iterator<Item = Segment> {
    // A pole has any longitude.
    from.x = if from.y.abs() == 90.0 { to.x } else { from.x };
    to.x = if to.y.abs() == 90.0 { from.x } else { to.x };
    let (exit, entry) = if (to.x - from.x).abs() > 180.0 {
        let x = 180_f64.copysign(from.x - to.x);
        let y = rounded(from.y + (to.y - from.y) * (x - from.x) / (to.x + 2.0 * x - from.x));
        (Point { x, y }, Point { x: -x, y })
    } else {
        (to, to)
    };
    [[from, exit], [entry, to]]
        .into_iter()
        .filter(|[a, b]| a != b && a.x.abs().min(b.x.abs()) < 180.0)
}

/// The stretches of the frame that the polygon lies along.
fn along_frame(sides: &[Segment]) -> Vec<Segment> {
    let degrees_round = |Point { x, y }: Point| match (x, y) {
        (180.0, _) => 90.0 + y,
        (_, 90.0) => 360.0 - x,
        (-180.0, _) => 630.0 - y,
        _ => 900.0 + x,
    };
    let corners = [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
    let corners = corners.map(|(x, y)| (Point { x: 180.0 * x, y: 90.0 * y }, 0));
    let ends = sides.iter().flat_map(|&[from, to]| [(from, -1), (to, 1)]);
    let mut stops = Vec::from_iter(ends.filter(|stop| is_on_frame(stop.0)).chain(corners));
    stops.sort_by(|a, b| degrees_round(a.0).total_cmp(&degrees_round(b.0)));
    let mut depth = 0;
    let stops = Vec::from_iter(stops.chunk_by(|a, b| a.0 == b.0).map(|same| {
        depth += same.iter().map(|stop| stop.1).sum::<i32>();
        (same[0].0, depth)
    }));
    let outside = stops.iter().map(|stop| stop.1).min().unwrap_or(0);
    let stretches = stops.iter().zip(stops.iter().cycle().skip(1));
    stretches.filter(|(from, _)| from.1 > outside).map(|(from, to)| [from.0, to.0]).collect()
}

/// Joins sides into rings. One that comes back to a point is closed there, so none touches itself.
fn rings(sides: &[Segment]) -> Vec<Vec<Point>> {
    let key = |Point { x, y }: Point| [x, y].map(f64::to_bits);
    let mut leaving = HashMap::<_, Vec<usize>>::new();
    (0..sides.len()).for_each(|side| leaving.entry(key(sides[side][0])).or_default().push(side));
    let (mut rings, mut is_walked) = (Vec::new(), vec![false; sides.len()]);
    for start in 0..sides.len() {
        let (mut path, mut places, mut next) = (Vec::new(), HashMap::new(), Some(start));
        while let Some(side) = next.filter(|&it| !std::mem::replace(&mut is_walked[it], true)) {
            let [from, to] = sides[side];
            places.insert(key(from), path.len());
            path.push(from);
            if let Some(&place) = places.get(&key(to)) {
                let ring = path.split_off(place);
                ring.iter().for_each(|&point| _ = places.remove(&key(point)));
                rings.extend((ring.len() > 2).then_some(ring));
            }
            let turn = |&other: &usize| {
                let (a, b) = (
                    (to.x - from.x, to.y - from.y),
                    (sides[other][1].x - to.x, sides[other][1].y - to.y),
                );
                (a.0 * b.1 - a.1 * b.0).atan2(a.0 * b.0 + a.1 * b.1)
            };
            next = leaving
                .get(&key(to))
                .into_iter()
                .flatten()
                .copied()
                .max_by(|a, b| turn(a).total_cmp(&turn(b)));
        }
    }
    rings
}

fn sides(ring: &[Point]) -> impl Iterator<Item = Segment> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Whether it runs counterclockwise.
fn is_outer(ring: &[Point]) -> bool {
    sides(ring).map(|[a, b]| (a.x - b.x) * (a.y + b.y - 2.0 * ring[0].y)).sum::<f64>() > 0.0
}

fn encloses(ring: &[Point], Point { x, y }: Point) -> bool {
    let is_east = |[a, b]: &Segment| {
        (a.y > y) != (b.y > y) && x < a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)
    };
    sides(ring).filter(is_east).count() % 2 == 1
}
