//! The projections of the whole world that the library lacks, on a sphere as in PROJ.
//!
//! Each is a formula from a longitude and an auxiliary latitude, and Newton's method inverts it. The
//! library does the rest, as a plate carrée with the same meridian, origin and unit.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, PI, SQRT_2};

use proj4rs::Proj;

use crate::Point;

/// Where Goode's homolosine turns from the sinusoidal to Mollweide's, in radians.
const GOODE_LATITUDE: f64 = 0.710_987_989_99;
/// How much farther from the equator Mollweide's puts that parallel.
const GOODE_SHIFT: f64 = 0.052_803_527_45;

/// The east end and the middle of each of Goode's lobes, in degrees.
const NORTHERN_LOBES: &[(f64, f64)] = &[(-40.0, -100.0), (f64::MAX, 30.0)];
const SOUTHERN_LOBES: &[(f64, f64)] =
    &[(-100.0, -160.0), (-20.0, -60.0), (80.0, 20.0), (f64::MAX, 140.0)];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum World {
    EckertIv,
    EckertVi,
    Gall,
    Goode,
    Hammer,
    NaturalEarth,
    /// With the cosine of its standard parallel.
    WinkelTripel(f64),
    /// The parts of Goode's.
    Mollweide,
    Sinusoidal,
}

impl World {
    /// The one that a PROJ string names, and the string of its plate carrée.
    pub fn of(text: &str) -> Option<(Self, String)> {
        let value = |name| text.split_whitespace().find_map(|word| word.strip_prefix(name));
        let parallel = value("+lat_1=").and_then(|it| it.parse().ok());
        let world = match value("+proj=")? {
            "eck4" => Self::EckertIv,
            "eck6" => Self::EckertVi,
            "gall" => Self::Gall,
            "igh" => Self::Goode,
            "hammer" => Self::Hammer,
            "natearth" => Self::NaturalEarth,
            "wintri" => Self::WinkelTripel(parallel.map_or(1.0, |it: f64| it.to_radians().cos())),
            _ => return None,
        };
        // The first of two values counts.
        Some((world, format!("+proj=eqc +lat_0=0 +lat_ts=0 {text}")))
    }

    /// From a point of the plate carrée to this projection's.
    pub fn forward(self, plate: &Proj, point: Point) -> Option<Point> {
        in_radii(plate, point, |Point { x, y }| {
            let part = self.part(y);
            // Here the sine of the latitude is a function of the auxiliary one.
            let sine = |at: Point| Point { x: at.x, y: part.sine(at.y) };
            let auxiliary = solve(sine, Point { x: 0.0, y: y.sin() })?.y;
            Some(part.formula(self.middle(x, y), Point { x, y: auxiliary }))
        })
    }

    /// The inverse of [`forward`](Self::forward).
    pub fn inverse(self, plate: &Proj, point: Point) -> Option<Point> {
        in_radii(plate, point, |point| {
            let (part, middle) = (self.part(point.y), self.middle(point.x, point.y));
            let Point { x, y } = solve(|at| part.formula(middle, at), point)?;
            let is_on_globe = x.abs() <= PI + 1e-9 && self.middle(x, y) == middle;
            is_on_globe.then(|| Point { x, y: part.sine(y).clamp(-1.0, 1.0).asin() })
        })
    }

    fn part(self, y: f64) -> Self {
        match self {
            Self::Goode if y.abs() > GOODE_LATITUDE => Self::Mollweide,
            Self::Goode => Self::Sinusoidal,
            whole => whole,
        }
    }

    /// The central meridian of the lobe that holds a point.
    fn middle(self, x: f64, y: f64) -> f64 {
        let lobes = if y < 0.0 { SOUTHERN_LOBES } else { NORTHERN_LOBES };
        let lobe = lobes.iter().find(|(east, _)| self == Self::Goode && x.to_degrees() <= *east);
        lobe.map_or(0.0, |(_, middle)| middle.to_radians())
    }

    /// The sine of the latitude that an auxiliary one stands for.
    fn sine(self, auxiliary: f64) -> f64 {
        let (sin, cos) = auxiliary.sin_cos();
        match self {
            Self::EckertIv => (auxiliary + sin * cos + 2.0 * sin) / (2.0 + FRAC_PI_2),
            Self::EckertVi => (auxiliary + sin) / (1.0 + FRAC_PI_2),
            Self::Mollweide => (auxiliary + sin * cos) * FRAC_2_PI,
            _ => sin,
        }
    }

    fn formula(self, middle: f64, Point { x, y }: Point) -> Point {
        let (x, (sin, cos)) = (x - middle, y.sin_cos());
        let (x, y) = match self {
            Self::EckertIv => {
                let scale = 2.0 / (PI * (4.0 + PI)).sqrt();
                (scale * x * (1.0 + cos), scale * PI * sin)
            }
            Self::EckertVi => (x * (1.0 + cos) / (2.0 + PI).sqrt(), 2.0 * y / (2.0 + PI).sqrt()),
            Self::Gall => (x / SQRT_2, (1.0 + SQRT_2 / 2.0) * (y / 2.0).tan()),
            Self::Hammer => {
                let scale = (2.0 / (1.0 + cos * (x / 2.0).cos())).sqrt();
                (2.0 * scale * cos * (x / 2.0).sin(), scale * sin)
            }
            Self::NaturalEarth => {
                let series = |terms: &[f64]| terms.iter().rfold(0.0, |sum, it| sum * y * y + it);
                let across = [0.8707, -0.131_979, -0.013_791, 0.0, 0.0, 0.003_971, -0.001_529];
                let up = [1.007_226, 0.015_085, 0.0, -0.044_475, 0.028_874, -0.005_916];
                (x * series(&across), y * series(&up))
            }
            Self::WinkelTripel(parallel) => {
                let away = (cos * (x / 2.0).cos()).acos().max(1e-9);
                let scale = away / away.sin();
                (x * parallel / 2.0 + scale * cos * (x / 2.0).sin(), y.midpoint(scale * sin))
            }
            Self::Mollweide => {
                (SQRT_2 * FRAC_2_PI * x * cos, SQRT_2 * sin - GOODE_SHIFT.copysign(y))
            }
            Self::Sinusoidal | Self::Goode => (x * cos, y),
        };
        Point { x: x + middle, y }
    }
}

/// Moves a point, as seen from a projection's origin and with its radius as 1.
fn in_radii(plate: &Proj, point: Point, moved: impl Fn(Point) -> Option<Point>) -> Option<Point> {
    let (radius, unit) = (plate.ellipse_parameters().0, plate.to_meter());
    let (east, north) = (plate.false_easting(), plate.false_northing());
    let Point { x, y } =
        moved(Point { x: (point.x * unit - east) / radius, y: (point.y * unit - north) / radius })?;
    Some(Point { x: (x * radius + east) / unit, y: (y * radius + north) / unit })
}

/// The longitude and latitude that a function takes to `goal`, if Newton's method finds them.
fn solve(function: impl Fn(Point) -> Point, goal: Point) -> Option<Point> {
    const NUDGE: f64 = 1e-7;
    let mut at = Point { x: goal.x.clamp(-3.0, 3.0), y: (0.7 * goal.y).clamp(-1.2, 1.2) };
    for _ in 0..60 {
        let here = function(at);
        let (dx, dy) = (goal.x - here.x, goal.y - here.y);
        if dx.hypot(dy) < 1e-13 {
            return Some(at);
        }
        // The slopes are taken towards the equator, since nothing lies past a pole.
        let nudge = NUDGE.copysign(-at.y) * if at.y.abs() < 1e-3 { -1.0 } else { 1.0 };
        let [across, up] = [Point { x: at.x + nudge, ..at }, Point { y: at.y + nudge, ..at }]
            .map(&function)
            .map(|there| Point { x: (there.x - here.x) / nudge, y: (there.y - here.y) / nudge });
        let determinant = across.x * up.y - up.x * across.y;
        at.x = (at.x + (dx * up.y - dy * up.x) / determinant).clamp(-1.1 * PI, 1.1 * PI);
        let y = at.y + (dy * across.x - dx * across.y) / determinant;
        at.y = if y.abs() < FRAC_PI_2 { y } else { at.y.midpoint(FRAC_PI_2.copysign(y)) };
    }
    None
}
