//! Georeferencing in GeoTIFF's tags and keys.

use tiff_reader::{Ifd, Tag, TagValue};

use super::crs::{Crs, EARTH};
use super::{Affine, Georeference};

const PIXEL_SCALE: u16 = 33550;
const TIEPOINTS: u16 = 33922;
const TRANSFORMATION: u16 = 34264;
const KEYS: u16 = 34735;
const DOUBLES: u16 = 34736;
const TEXTS: u16 = 34737;
const RATIONAL_POLYNOMIALS: u16 = 50844;

const MODEL: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_CODE: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const EQUATORIAL_RADIUS: u16 = 2057;
const POLAR_RADIUS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const METRE: u16 = 9001;
const DEGREES: [u16; 2] = [9102, 9122];
/// Lambert azimuthal, Albers, sinusoidal and cylindrical equal-area.
const EQUAL_AREA_METHODS: [u16; 4] = [10, 11, 24, 28];
/// Marks a citation that holds a whole coordinate system, which GDAL and ArcGIS then read.
const WKT_MARK: &str = "ESRI PE String = ";

impl Georeference {
    pub(crate) fn from_tiff(image: &Ifd) -> Self {
        let copies =
            |codes: &[u16]| Vec::from_iter(codes.iter().filter_map(|&it| image.tag(it)).cloned());
        let placing_tags = copies(&[PIXEL_SCALE, TIEPOINTS, TRANSFORMATION, RATIONAL_POLYNOMIALS]);
        let crs_tags = copies(&[KEYS, DOUBLES, TEXTS]);
        let (keys, numbers) = (Keys(&crs_tags), |code| doubles(&placing_tags, code));
        let transform = match (numbers(TRANSFORMATION), numbers(PIXEL_SCALE), numbers(TIEPOINTS)) {
            (_, &[a, e, ..], &[column, row, _, x, y, ..]) => {
                Some([a, 0.0, x - a * column, 0.0, -e, y + e * row])
            }
            (&[a, b, _, c, d, e, _, f, ..], ..) => Some([a, b, c, d, e, f]),
            _ => None,
        };
        let shift = if keys.short(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 };
        let to_corner =
            |[a, b, c, d, e, f]: [f64; 6]| [a, b, c - shift * (a + b), d, e, f - shift * (d + e)];
        let transform = transform.map(to_corner).and_then(|it| Affine::new(it).ok());
        Self { transform, crs: keys.crs(), placing_tags, crs_tags }
    }

    /// The tags that give a GeoTIFF this georeferencing.
    pub(crate) fn to_tiff(&self) -> Vec<Tag> {
        let tag = |code, numbers: &[f64]| Tag::new(code, TagValue::Double(numbers.into()));
        let placing_tags = match self.transform.map(Affine::numbers) {
            _ if !self.placing_tags.is_empty() => self.placing_tags.clone(),
            Some([a, 0.0, c, 0.0, e @ ..0.0, f]) => {
                vec![tag(PIXEL_SCALE, &[a, -e, 0.0]), tag(TIEPOINTS, &[0.0, 0.0, 0.0, c, f, 0.0])]
            }
            Some([a, b, c, d, e, f]) => {
                let matrix = [[a, b, 0.0, c], [d, e, 0.0, f], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
                vec![tag(TRANSFORMATION, matrix.as_flattened())]
            }
            None => Vec::new(),
        };
        let tags = placing_tags.into_iter().chain(self.crs_tags.iter().cloned());
        tags.map(|tag| Tag::new(tag.code, tag.value)).collect()
    }
}

/// The keys of an EPSG code, for cells that are points or areas as in the `old` keys.
pub fn of_epsg(code: u16, crs: Crs, old: &[Tag]) -> Vec<Tag> {
    let raster_type = Keys(old).short(RASTER_TYPE).unwrap_or(PIXEL_IS_AREA);
    let (model, key) = match crs {
        Crs::Degrees { .. } => (GEOGRAPHIC, GEOGRAPHIC_CODE),
        _ => (PROJECTED, PROJECTED_CODE),
    };
    vec![directory([[MODEL, 0, 1, model], [RASTER_TYPE, 0, 1, raster_type], [key, 0, 1, code]])]
}

/// The keys of a coordinate system that is known only by its text.
pub fn of_wkt(wkt: &str) -> Vec<Tag> {
    let text = format!("{WKT_MARK}{}|", wkt.replace(|it: char| !it.is_ascii() || it == '\0', "_"));
    let Ok(length) = u16::try_from(text.len()) else { return Vec::new() };
    let citation = [PROJECTED_CITATION, TEXTS, length, 0];
    let keys = [[MODEL, 0, 1, USER_DEFINED], [RASTER_TYPE, 0, 1, PIXEL_IS_AREA], citation];
    vec![directory(keys), Tag::new(TEXTS, TagValue::Ascii(text))]
}

fn directory(keys: [[u16; 4]; 3]) -> Tag {
    let header = [1, 1, 0, keys.len() as u16];
    Tag::new(KEYS, TagValue::Short([&header, keys.as_flattened()].concat()))
}

fn value(tags: &[Tag], code: u16) -> Option<&TagValue> {
    tags.iter().find(|tag| tag.code == code).map(|tag| &tag.value)
}

fn doubles(tags: &[Tag], code: u16) -> &[f64] {
    if let Some(TagValue::Double(numbers)) = value(tags, code) { numbers } else { &[] }
}

/// The three tags that hold the keys.
struct Keys<'a>(&'a [Tag]);

impl Keys<'_> {
    /// A key's value, if its place is 0, or else its index in the tag that `place` names.
    fn find(&self, key: u16, place: u16) -> Option<u16> {
        let entries = value(self.0, KEYS)?.as_u16_slice()?.as_chunks::<4>().0;
        entries.iter().skip(1).find(|entry| entry[..2] == [key, place]).map(|entry| entry[3])
    }

    fn short(&self, key: u16) -> Option<u16> {
        self.find(key, 0)
    }

    fn double(&self, key: u16) -> Option<f64> {
        doubles(self.0, DOUBLES).get(usize::from(self.find(key, DOUBLES)?)).copied()
    }

    fn crs(&self) -> Crs {
        let by_code = |key| self.short(key).and_then(Crs::from_epsg);
        let text = value(self.0, TEXTS).and_then(TagValue::as_str).unwrap_or("");
        let by_wkt = text.split_once(WKT_MARK).map(|(_, wkt)| Crs::from_wkt(wkt));
        let keeps_areas =
            self.short(PROJECTION_METHOD).is_some_and(|it| EQUAL_AREA_METHODS.contains(&it));
        match self.short(MODEL) {
            Some(GEOGRAPHIC)
                if self.short(ANGULAR_UNIT).is_some_and(|it| !DEGREES.contains(&it)) =>
            {
                Crs::Other
            }
            Some(GEOGRAPHIC) => by_code(GEOGRAPHIC_CODE).unwrap_or_else(|| self.own_degrees()),
            Some(PROJECTED) if keeps_areas && self.short(LINEAR_UNIT) == Some(METRE) => {
                Crs::EqualArea(1.0)
            }
            Some(PROJECTED) => by_code(PROJECTED_CODE).or(by_wkt).unwrap_or(Crs::Other),
            _ => {
                by_wkt.or(by_code(PROJECTED_CODE)).or(by_code(GEOGRAPHIC_CODE)).unwrap_or_default()
            }
        }
    }

    fn own_degrees(&self) -> Crs {
        let radii = self.double(EQUATORIAL_RADIUS).map_or(EARTH, |radius| {
            let flattened =
                Crs::polar_radius(radius, self.double(INVERSE_FLATTENING).unwrap_or(0.0));
            (radius, self.double(POLAR_RADIUS).unwrap_or(flattened))
        });
        Crs::Degrees { radii, from_greenwich: self.double(PRIME_MERIDIAN).unwrap_or(0.0) == 0.0 }
    }
}
