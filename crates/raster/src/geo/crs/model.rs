//! The mathematics of a coordinate system: from its coordinates to longitude and latitude.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::wkt::{Node, plain};
use super::world::World;
use crate::{Ellipsoid, Point};

/// How a system's longitudes and latitudes relate to those of WGS 84.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Datum {
    /// They are within a few metres.
    Wgs84,
    /// A known shift leads from one to the other.
    Shifted,
    /// They may be hundreds of metres apart.
    Unknown,
}

/// How the names of the datums start that follow the International Terrestrial Reference Frame.
const LIKE_WGS_84: &[&str] = &[
    "wgs84",
    "wgs1984",
    "worldgeodeticsystem1984",
    "itrf",
    "internationalterrestrial",
    "etrs",
    "etrf",
    "europeanterrestrial",
    "nad83",
    "nad1983",
    "northamerican1983",
    "northamericandatum1983",
    "gda",
    "geocentricdatumofaustralia",
    "sirgas",
    "nzgd2000",
    "jgd",
    "japanesegeodeticdatum",
    "china2000",
    "rgf",
    "reseaugeodesiquefrancais",
    "sweref99",
    "unknownbasedonwgs84",
];

#[derive(Clone)]
pub struct Model {
    pub ellipsoid: Ellipsoid,
    /// In degrees east of Greenwich.
    pub prime_meridian: f64,
    kind: Kind,
    shift: Shift,
}

#[derive(Clone)]
enum Kind {
    Geographic {
        degrees_per_unit: f64,
    },
    Projected(Box<Step>),
    /// The step is that of its plate carrée.
    World(World, Box<Step>),
}

#[derive(Clone)]
enum Shift {
    None,
    Known(Box<Step>),
    Unknown,
}

/// From one system to another, in radians where it is not projected.
#[derive(Clone)]
struct Step {
    from: Proj,
    to: Proj,
}

impl Model {
    /// The model of a text, with the table's PROJ string for it if there is one.
    pub fn of(root: &Node, listed: Option<&str>) -> Option<Self> {
        let ellipsoid = root.ellipsoid()?;
        let text = listed.map(String::from).or_else(|| root.to_proj())?;
        let from = without_datum_shift(&text)?;
        let prime_meridian = from.from_greenwich().to_degrees();
        let kind = if root.is_geographic() && from.is_latlong() {
            let degrees = root.unit().map_or(1.0, f64::to_degrees);
            // The factor is printed to any number of digits.
            let exact =
                [1.0, 0.9, 1.0 / 3600.0].into_iter().find(|it| (degrees / it - 1.0).abs() < 1e-6);
            Kind::Geographic { degrees_per_unit: exact.unwrap_or(degrees) }
        } else if root.is_projected() && from.has_inverse() && !from.is_latlong() {
            let step = Box::new(Step { from, to: lon_lat(ellipsoid, "")? });
            match World::of(&text) {
                Some((world, _)) => Kind::World(world, step),
                None => Kind::Projected(step),
            }
        } else {
            return None;
        };
        Some(Self { ellipsoid, prime_meridian, kind, shift: Shift::of(root, ellipsoid) })
    }

    pub fn with_datum_of(self, listed: &Self) -> Self {
        let is_better = matches!(self.shift, Shift::Unknown);
        if is_better { Self { shift: listed.shift.clone(), ..self } } else { self }
    }

    /// Whether both put a point in the same place.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let position = |model: &Self| {
            let far = 1e6 / model.metres_per_unit();
            Some(model.ellipsoid.position(model.to_lon_lat(Point { x: far, y: far })?))
        };
        let is_same_unit = (self.metres_per_unit() / other.metres_per_unit() - 1.0).abs() < 1e-9;
        is_same_unit
            && position(self).zip(position(other)).is_some_and(|(a, b)| (a - b).length() < 0.01)
    }

    pub fn datum(&self) -> Datum {
        match self.shift {
            Shift::None => Datum::Wgs84,
            Shift::Known(_) => Datum::Shifted,
            Shift::Unknown => Datum::Unknown,
        }
    }

    pub fn degrees_per_unit(&self) -> Option<f64> {
        match self.kind {
            Kind::Geographic { degrees_per_unit } => Some(degrees_per_unit),
            _ => None,
        }
    }

    pub fn metres_per_unit(&self) -> f64 {
        match &self.kind {
            Kind::Geographic { degrees_per_unit } => {
                degrees_per_unit.to_radians() * self.ellipsoid.a
            }
            Kind::Projected(step) | Kind::World(_, step) => step.from.to_meter(),
        }
    }

    pub fn is_cylindrical(&self) -> bool {
        let step = match &self.kind {
            Kind::Geographic { .. } => return true,
            Kind::World(world, _) => return *world == World::Gall,
            Kind::Projected(step) => step,
        };
        let is_upright = matches!(step.from.axis(), [b'e' | b'w', ..]);
        is_upright && ["merc", "webmerc", "cea", "eqc", "mill"].contains(&step.from.projname())
    }

    /// Not where a sphere's formulas are applied to an ellipsoid's latitudes, as Mollweide's are.
    pub fn is_equal_area(&self) -> bool {
        let Kind::Projected(step) = &self.kind else { return false };
        let (a, b) = step.from.ellipse_parameters();
        ["aea", "cea", "eqearth", "laea", "moll", "sinu"].contains(&step.from.projname())
            && (a - self.ellipsoid.a).hypot(b - self.ellipsoid.b) < 0.1
    }

    pub fn to_lon_lat(&self, point: Point) -> Option<Point> {
        match &self.kind {
            Kind::Geographic { degrees_per_unit: unit } => Some(Point {
                x: point.x * unit + self.prime_meridian,
                y: (point.y * unit).clamp(-90.0, 90.0),
            }),
            Kind::Projected(step) => step.unproject(point),
            Kind::World(world, step) => step.unproject(world.inverse(&step.from, point)?),
        }
    }

    pub fn project(&self, lon_lat @ Point { x, y }: Point) -> Option<Point> {
        match &self.kind {
            Kind::Geographic { degrees_per_unit: unit } => {
                Some(Point { x: (x - self.prime_meridian) / unit, y: y / unit })
            }
            Kind::Projected(step) => step.project(lon_lat),
            Kind::World(world, step) => world.forward(&step.from, step.project(lon_lat)?),
        }
    }

    pub fn to_wgs_84(&self, point: Point) -> Option<Point> {
        let own = self.to_lon_lat(point)?;
        match &self.shift {
            Shift::None => Some(own),
            Shift::Known(step) => {
                Some(apply(&step.from, &step.to, own.map(f64::to_radians))?.map(f64::to_degrees))
            }
            Shift::Unknown => None,
        }
    }
}

impl Step {
    fn project(&self, lon_lat: Point) -> Option<Point> {
        apply(&self.to, &self.from, lon_lat.map(f64::to_radians))
    }

    fn unproject(&self, point: Point) -> Option<Point> {
        let lon_lat = apply(&self.from, &self.to, point)?.map(f64::to_degrees);
        (lon_lat.y.abs() <= 90.0 + 1e-9).then_some(lon_lat)
    }
}

impl Shift {
    fn of(root: &Node, ellipsoid: Ellipsoid) -> Self {
        let Ellipsoid { a, b } = Ellipsoid::WGS_84;
        let has_its_shape = (ellipsoid.a - a).hypot(ellipsoid.b - b) < 0.01;
        let name = plain(root.datum().map_or("", Node::name));
        let is_alike = LIKE_WGS_84.iter().any(|start| name.starts_with(start));
        let known = |numbers: Vec<f64>| {
            let numbers = Vec::from_iter(numbers.iter().map(f64::to_string)).join(",");
            let from = lon_lat(ellipsoid, &format!("+towgs84={numbers}"))?;
            Some(Step { from, to: lon_lat(Ellipsoid::WGS_84, "+datum=WGS84")? })
        };
        match root.shift() {
            Some(numbers) if has_its_shape && numbers.iter().all(|it| it.abs() < 1.5) => Self::None,
            Some(numbers) => known(numbers).map_or(Self::Unknown, |step| Self::Known(step.into())),
            None if has_its_shape && is_alike => Self::None,
            None => Self::Unknown,
        }
    }
}

/// A projection alone, or its stand-in. The library refuses a datum whose grid of shifts it does not have.
pub fn without_datum_shift(text: &str) -> Option<Proj> {
    let is_shift = |word: &&str| {
        ["+nadgrids", "+towgs84", "+geoidgrids"].iter().any(|it| word.starts_with(it))
    };
    let text = World::of(text).map_or(text.into(), |(_, plate)| plate);
    let words = text.split_whitespace().filter(|word| !is_shift(word));
    Proj::from_proj_string(&Vec::from_iter(words.chain(["+towgs84=0,0,0"])).join(" ")).ok()
}

fn lon_lat(Ellipsoid { a, b }: Ellipsoid, datum: &str) -> Option<Proj> {
    Proj::from_proj_string(&format!("+proj=longlat +a={a} +b={b} {datum}")).ok()
}

fn apply(from: &Proj, to: &Proj, point: Point) -> Option<Point> {
    let (x, y) = transform_xy(from, to, point.x, point.y).ok()?;
    (x.is_finite() && y.is_finite()).then_some(Point { x, y })
}
