//! The plane, cylinder or sphere that a map's cells lie on. Lengths are in cell heights.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use gridwright_grid::Shape;
use gridwright_raster::Vector;

use super::segment::Segment;
use crate::Terrain;

/// Where four cells meet. On a map that wraps, `x` may be whole turns away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Corner {
    pub x: i32,
    pub y: i32,
}

/// A point of the map, in columns and rows from its first corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    pub x: f64,
    pub y: f64,
}

impl From<Corner> for Place {
    fn from(Corner { x, y }: Corner) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

#[derive(Debug, Clone, Copy)]
enum Form {
    /// A plane, or a cylinder if the map wraps. `aspect` is a cell's width.
    Flat { aspect: f64 },
    /// In radians: the latitude of the first edge, and the steps of a column and a row.
    Sphere { first: f64, column: f64, row: f64 },
}

#[derive(Debug, Clone, Copy)]
pub struct Surface {
    /// Without a last column that repeats the first.
    pub shape: Shape,
    pub wraps: bool,
    /// How many columns lead round the surface, if any do.
    pub girth: f64,
    form: Form,
}

impl Surface {
    /// A sphere for longitudes and latitudes, and for any other map its own plane.
    pub fn of(terrain: &Terrain) -> Self {
        let (georeference, whole) = (&terrain.georeference, terrain.classes.shape());
        let (shape, wraps) = (Shape { width: terrain.period, ..whole }, terrain.rules.wraps());
        let degrees = georeference.in_degrees().filter(|it| it.is_upright());
        let form = match degrees.map(|it| it.numbers().map(f64::to_radians)) {
            Some([column, _, _, _, row, first])
                if (!wraps || georeference.period(whole).is_some())
                    && is_on_globe(first, row, shape) =>
            {
                // Edges that are not joined must not meet.
                let width = shape.width as f64;
                let column =
                    if wraps { TAU / width } else { column.abs().min(TAU / (width + 0.5)) };
                // Rows that run south are those of a mirrored Earth, which has the same distances.
                Form::Sphere { first: first * row.signum(), column, row: row.abs() }
            }
            _ => {
                let [a, b, _, d, e, _] = georeference.affine().numbers();
                Form::Flat { aspect: (a.hypot(d) / b.hypot(e)).clamp(1e-3, 1e3) }
            }
        };
        let girth = match form {
            Form::Sphere { column, .. } => TAU / column,
            Form::Flat { .. } if wraps => shape.width as f64,
            Form::Flat { .. } => f64::INFINITY,
        };
        Self { shape, wraps, girth, form }
    }

    /// The area of the whole sphere. That of a plane has no bound.
    pub fn globe_area(&self) -> f64 {
        match self.form {
            Form::Flat { .. } => f64::INFINITY,
            Form::Sphere { row, .. } => 2.0 * TAU / (row * row),
        }
    }

    /// Of any cell.
    #[inline]
    pub fn longest_side(&self) -> f64 {
        match self.form {
            Form::Flat { aspect } => aspect.max(1.0),
            Form::Sphere { column, row, .. } => (column / row).max(1.0),
        }
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.form, Form::Flat { .. })
    }

    /// Whether the line above row `y` shrinks to a point, with nothing past it.
    pub fn is_pole(&self, y: i32) -> bool {
        let Form::Sphere { first, row, .. } = self.form else { return false };
        self.wraps && (first + f64::from(y) * row).abs() > FRAC_PI_2 - 0.75 * row
    }

    /// The column of the map that `x` stands for.
    #[inline]
    pub fn column(&self, x: i32) -> i32 {
        let width = self.shape.width as i32;
        if self.wraps && !(0..width).contains(&x) { x.rem_euclid(width) } else { x }
    }

    /// The area of one column between some fixed line and the line above row `y`.
    pub fn zone(&self, y: i32) -> f64 {
        match self.form {
            Form::Flat { aspect } => aspect * f64::from(y),
            Form::Sphere { column, row, .. } => {
                column * self.latitude(y.into()).sin() / (row * row)
            }
        }
    }

    /// Stops short of the poles, so that the corners there stay apart.
    fn latitude(&self, y: f64) -> f64 {
        let Form::Sphere { first, row, .. } = self.form else { return 0.0 };
        let most = (FRAC_PI_2 - row / 4.0).max(FRAC_PI_4);
        (first + y * row).clamp(-most, most)
    }

    pub fn point(&self, Place { x, y }: Place) -> Vector {
        match self.form {
            Form::Flat { aspect } => Vector([aspect * x, y, 0.0]),
            Form::Sphere { column, row, .. } => {
                let ((sin, cos), (up, out)) = ((x * column).sin_cos(), self.latitude(y).sin_cos());
                Vector([out * cos, out * sin, up]) * row.recip()
            }
        }
    }

    /// [`point`](Self::point) for many places that lie within a hair of the map's corners, whose
    /// sines are taken once.
    pub fn points_by_corners(&self) -> impl Fn(Corner, [f64; 2]) -> Vector {
        let (mut columns, mut rows) = (Vec::new(), Vec::new());
        if let Form::Sphere { column, .. } = self.form {
            columns.extend((0..=self.shape.width).map(|x| (x as f64 * column).sin_cos()));
            rows.extend((0..=self.shape.height).map(|y| self.latitude(y as f64).sin_cos()));
        }
        let turned = |(sin, cos): (f64, f64), by: f64| (sin + by * cos, cos - by * sin);
        move |Corner { x, y }, [right, down]| {
            let x = self.column(x);
            let Form::Sphere { column, row, .. } = self.form else {
                return self.point(Place { x: f64::from(x) + right, y: f64::from(y) + down });
            };
            let (sin, cos) = turned(columns[x as usize], right * column);
            let (up, out) = turned(rows[y as usize], down * row);
            Vector([out * cos, out * sin, up]) * row.recip()
        }
    }

    /// A point in a plane where angles, and on a sphere circles too, are what they are on the
    /// surface. So a Delaunay triangulation of that plane has no seam.
    pub fn chart(&self, Vector([x, y, z]): Vector) -> [f64; 2] {
        /// The radii of a long, thin cylinder would overflow.
        const MOST_EXPONENT: f64 = 40.0;
        match self.form {
            Form::Flat { .. } if !self.wraps => [x, y],
            Form::Flat { aspect } => {
                let (turn, half) = (TAU / (aspect * self.girth), self.shape.height as f64 / 2.0);
                let radius = ((y - half) * turn.min(MOST_EXPONENT / half)).exp();
                [radius * (x * turn).cos(), -radius * (x * turn).sin()]
            }
            Form::Sphere { row, .. } => {
                let radius = row.recip();
                // Two forms of one ratio, each precise at one pole.
                let scale =
                    if z < 0.0 { 1.0 / (radius - z) } else { (radius + z) / (x * x + y * y) };
                [scale * x, -scale * y]
            }
        }
    }

    /// The short way between two points.
    #[inline]
    pub fn way(&self, from: Vector, to: Vector) -> Vector {
        let mut way = to - from;
        if let (Form::Flat { aspect }, true) = (self.form, self.wraps) {
            let girth = aspect * self.girth;
            way.0[0] -= girth * (way.0[0] / girth).round();
        }
        way
    }

    /// The square of a distance.
    #[inline]
    pub fn square(&self, from: Vector, to: Vector) -> f64 {
        let way = self.way(from, to);
        way.dot(way)
    }

    #[inline]
    pub fn distance(&self, from: Vector, to: Vector) -> f64 {
        self.square(from, to).sqrt()
    }

    /// How far a point is from the segment between two others.
    #[inline]
    pub fn distance_to(&self, [from, to]: [Vector; 2], point: Vector) -> f64 {
        Segment::to(self.way(from, to)).square_to(self.way(from, point)).sqrt()
    }

    /// A triangle's area, which is positive if it lies to the left of its sides.
    #[inline]
    pub fn area(&self, [a, b, c]: [Vector; 3]) -> f64 {
        let twice = self.way(a, b).cross(self.way(a, c));
        match self.form {
            Form::Flat { .. } => twice.0[2] / 2.0,
            Form::Sphere { .. } => twice.length().copysign(twice.dot(a)) / 2.0,
        }
    }

    /// The same corner as `corner`, as few turns from the column `near` as can be.
    pub fn beside(&self, near: i32, corner: Corner) -> Corner {
        let turns =
            if self.wraps { (f64::from(near - corner.x) / self.girth).round() } else { 0.0 };
        Corner { x: corner.x + turns as i32 * self.shape.width as i32, ..corner }
    }

    /// The place that lies any share of the way along a straight line. On a sphere that is the
    /// great circle.
    fn along(&self, [from, to]: [Place; 2]) -> impl Fn(f64) -> Place {
        let (start, end) = (self.point(from), self.point(to));
        move |share| {
            let Form::Sphere { first, column, row } = self.form else {
                let between = |from: f64, to: f64| from + (to - from) * share;
                return Place { x: between(from.x, to.x), y: between(from.y, to.y) };
            };
            let Vector([x, y, z]) = start + (end - start) * share;
            let turned = y.atan2(x) - from.x * column;
            let turned = turned - TAU * (turned / TAU).round();
            let latitude = (z / (x * x + y * y).sqrt()).atan();
            Place { x: from.x + turned / column, y: (latitude - first) / row }
        }
    }

    /// The place on a straight line that is nearest to a corner.
    pub fn nearest_on(&self, ends: [Corner; 2], corner: Corner) -> Place {
        let [from, to] = ends.map(|end| Place::from(self.beside(corner.x, end)));
        let way = |to| self.way(self.point(from), self.point(to));
        self.along([from, to])(Segment::to(way(to)).share_at(way(corner.into())))
    }

    /// A straight line as a path that is straight on the map between its points. It leads the
    /// short way round, and so may end past the seam.
    pub fn line(&self, [from, to]: [Place; 2]) -> Vec<Place> {
        const COLUMNS_A_STEP: f64 = 8.0;
        let turns = if self.wraps { ((from.x - to.x) / self.girth).round() } else { 0.0 };
        let to = Place { x: to.x + turns * self.shape.width as f64, ..to };
        let steps =
            if self.is_flat() { 0.0 } else { ((to.x - from.x).abs() / COLUMNS_A_STEP).ceil() };
        let along = (steps > 1.0).then(|| self.along([from, to]));
        let between =
            (1..steps as usize).filter_map(|step| Some(along.as_ref()?(step as f64 / steps)));
        [from].into_iter().chain(between).chain([to]).collect()
    }
}

/// Whether the rows end at the poles or before, give or take the half row of a grid of points.
fn is_on_globe(first: f64, row: f64, shape: Shape) -> bool {
    let edges = [first, first + row * shape.height as f64];
    edges.iter().all(|edge| edge.abs() < FRAC_PI_2 + 0.6 * row.abs())
}
