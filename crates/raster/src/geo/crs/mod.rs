//! Coordinate reference systems.
//!
//! However one is spelled, it becomes well-known text, which is what a file is given. A library
//! turns that into a projection, which is what measures and places cells.

mod arcinfo;
mod epsg;
mod geo_keys;
mod model;
mod user_defined;
mod wkt;
mod world;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

pub use self::geo_keys::GeoKeys;
pub use self::model::Datum;
use self::model::Model;
use self::wkt::Node;
use super::{Ellipsoid, Point};
use crate::Error;

/// A coordinate reference system. One that cannot be measured in is still kept, and written.
///
/// ```
/// use gridwright_raster::{Crs, Point};
///
/// let utm: Crs = "EPSG:32633".parse()?;
/// let Point { x, y } = utm.to_lon_lat(Point { x: 500_000.0, y: 0.0 }).unwrap();
/// assert!((x - 15.0).abs() < 1e-9 && y.abs() < 1e-9);
/// # Ok::<(), gridwright_raster::Error>(())
/// ```
#[derive(Clone)]
pub struct Crs(Arc<Definition>);

#[derive(Clone, Default)]
struct Definition {
    name: String,
    epsg: Option<u16>,
    /// Empty if the source could not be put in these terms.
    wkt: String,
    /// If it came as keys, those, so that what they say beyond the text is not lost.
    keys: Option<GeoKeys>,
    model: Option<Model>,
}

impl Crs {
    /// Longitude and latitude on WGS 84.
    pub fn wgs_84() -> Self {
        static WGS_84: LazyLock<Crs> =
            LazyLock::new(|| Crs::from_epsg(4326).expect("it is listed"));
        WGS_84.clone()
    }

    /// The system with a code of the EPSG.
    pub fn from_epsg(code: u16) -> Result<Self, Error> {
        let definition = Definition::of_epsg(code);
        definition.map(Self::from).ok_or_else(|| Error::UnknownCrs(format!("EPSG:{code}")))
    }

    /// What a file says in text: as [`parse`](str::parse) takes it, or in ArcInfo's lines. Any other
    /// text gives a system of which nothing is known.
    pub fn from_file_text(text: &str) -> Self {
        let unknown = || Definition::unknown(text.lines().next().unwrap_or_default()).into();
        text.parse().ok().or_else(|| arcinfo::parse(text).map(Self::from)).unwrap_or_else(unknown)
    }

    pub(crate) fn from_geo_keys(keys: GeoKeys) -> Option<Self> {
        Some(Definition { keys: Some(keys.clone()), ..keys.definition()? }.into())
    }

    pub(crate) fn geo_keys(&self) -> GeoKeys {
        self.0.keys.clone().unwrap_or_else(|| GeoKeys::of(&self.0))
    }

    /// Its code, if it has one.
    pub fn epsg(&self) -> Option<u16> {
        self.0.epsg
    }

    /// Its well-known text, of either version, unless it was not understood.
    pub fn wkt(&self) -> Option<&str> {
        Some(&self.0.wkt[..]).filter(|text| !text.is_empty())
    }

    /// What its longitudes and latitudes lie on. Without one, nothing can be measured or placed.
    pub fn ellipsoid(&self) -> Option<Ellipsoid> {
        Some(self.model()?.ellipsoid)
    }

    /// How those relate to WGS 84's.
    pub fn datum(&self) -> Datum {
        self.model().map_or(Datum::Unknown, Model::datum)
    }

    /// The degrees in its unit, if its coordinates are longitudes and latitudes.
    pub fn degrees_per_unit(&self) -> Option<f64> {
        self.model()?.degrees_per_unit()
    }

    /// The metres in its unit, before any distortion.
    pub fn metres_per_unit(&self) -> Option<f64> {
        Some(self.model()?.metres_per_unit())
    }

    /// Whether its coordinates are those of GeoJSON, to within a few metres.
    pub fn is_wgs_84(&self) -> bool {
        let is_plain = |model: &Model| model.prime_meridian == 0.0 && model.datum() == Datum::Wgs84;
        self.degrees_per_unit() == Some(1.0) && self.model().is_some_and(is_plain)
    }

    /// Whether `x` depends on the longitude alone, and `y` on the latitude.
    pub fn is_cylindrical(&self) -> bool {
        self.model().is_some_and(Model::is_cylindrical)
    }

    /// Whether it is a projection that keeps areas on its ellipsoid.
    pub fn is_equal_area(&self) -> bool {
        self.model().is_some_and(Model::is_equal_area)
    }

    /// A point's degrees east of Greenwich and north of the equator, on the system's own datum.
    pub fn to_lon_lat(&self, point: Point) -> Option<Point> {
        self.model()?.to_lon_lat(point)
    }

    /// The inverse of [`to_lon_lat`](Self::to_lon_lat).
    pub fn project(&self, lon_lat: Point) -> Option<Point> {
        self.model()?.project(lon_lat)
    }

    /// A point's longitude and latitude on WGS 84, unless the [datum](Self::datum) is unknown.
    pub fn to_wgs_84(&self, point: Point) -> Option<Point> {
        self.model()?.to_wgs_84(point)
    }

    /// Its code, or else its name and its text.
    fn identity(&self) -> Result<u16, [&str; 2]> {
        self.0.epsg.ok_or([&self.0.name, &self.0.wkt])
    }

    fn model(&self) -> Option<&Model> {
        self.0.model.as_ref()
    }
}

impl Definition {
    fn unknown(name: &str) -> Self {
        Self { name: name.trim().into(), ..Self::default() }
    }

    fn of_wkt(text: &str) -> Option<Self> {
        let root = Node::parse(text)?;
        let epsg = epsg::identify(&root);
        let listed = epsg.and_then(Self::of_epsg).and_then(|listed| listed.model);
        // The text itself counts, and the table adds how its datum relates to WGS 84.
        let model = match (Model::of(&root, None), listed) {
            (_, listed) if epsg.is_some_and(epsg::has_erratum) => listed,
            (Some(own), Some(listed)) => Some(own.with_datum_of(&listed)),
            (own, listed) => own.or(listed),
        };
        Some(Self { name: root.name().into(), epsg, wkt: text.trim().into(), keys: None, model })
    }
}

impl From<Definition> for Crs {
    fn from(definition: Definition) -> Self {
        Self(Arc::new(definition))
    }
}

/// Reads a code such as `4326` or `EPSG:4326`, well-known text, or a PROJ string.
impl FromStr for Crs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let definition = match text.to_ascii_uppercase().trim_start_matches("EPSG:").parse() {
            Ok(code) => Definition::of_epsg(code),
            Err(_) if text.starts_with('+') => user_defined::of_proj(text),
            Err(_) => Definition::of_wkt(text),
        };
        definition.map(Self::from).ok_or_else(|| Error::UnknownCrs(text.into()))
    }
}

/// Two systems are equal if they have one code or, without codes, one definition.
impl PartialEq for Crs {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Crs {}

impl Hash for Crs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Its code, or else its name.
impl fmt::Display for Crs {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0.epsg {
            Some(code) => write!(out, "EPSG:{code}"),
            None => out.write_str(&gridwright_base::text::quoted(&self.0.name)),
        }
    }
}

impl fmt::Debug for Crs {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Crs({self})")
    }
}
