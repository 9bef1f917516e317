//! Outlines of a map in any coordinate system, as GeoJSON's longitudes and latitudes.

use gridwright_grid::Shape;
use gridwright_raster::{Georeference, Point};

use super::outline::{Ring, polygons};
use super::world_frame::{Polygon, cut, rounded};
use crate::Feature;
use crate::components::Run;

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

    /// From 180° west up to 180° east.
    fn lon_lat(&self, column: f64, row: f64) -> Option<Point> {
        let Point { x, y } = self.exact(column, row)?;
        let x = rounded((x + 180.0).rem_euclid(360.0) - 180.0);
        Some(Point { x: if x == 180.0 { -180.0 } else { x }, y: rounded(y).clamp(-90.0, 90.0) })
    }

    pub fn polygons(&self, runs: &[Run]) -> Vec<Polygon> {
        let rings = |rings: Vec<Ring>| rings.into_iter().map(|ring| self.ring(&ring)).collect();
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
