//! A coordinate system as GeoTIFF's keys, which give a code or else spell one out.

use std::collections::BTreeMap;

use super::Definition;
use super::user_defined::{DEGREE, Geographic};
use super::wkt::Node;
use crate::{Ellipsoid, Registration};

/// The tags that hold the values which are not one short.
const DIRECTORY: u16 = 34735;
const DOUBLES: u16 = 34736;
const TEXTS: u16 = 34737;

const MODEL: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC_CODE: u16 = 2048;
const GEOGRAPHIC_CITATION: u16 = 2049;
const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const ANGULAR_UNIT_SIZE: u16 = 2055;
const ELLIPSOID: u16 = 2056;
const EQUATORIAL_RADIUS: u16 = 2057;
const POLAR_RADIUS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
const TO_WGS_84: u16 = 2062;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION_CODE: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

/// Each parameter has several keys, for the several kinds of origin, and writers mix them.
const FIRST_PARALLEL: &[u16] = &[3078];
const SECOND_PARALLEL: &[u16] = &[3079];
const LONGITUDE: &[u16] = &[3095, 3080, 3084, 3088];
const LATITUDE: &[u16] = &[3081, 3085, 3089];
const EASTING: &[u16] = &[3082, 3086, 3090];
const NORTHING: &[u16] = &[3083, 3087, 3091];
const SCALE: &[u16] = &[3092, 3093];
const AZIMUTH: &[u16] = &[3094];
const GRID_ANGLE: &[u16] = &[3096, 3094];

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
/// Marks a citation that holds a whole coordinate system, which GDAL and ArcGIS then read.
const WKT_MARK: &str = "ESRI PE String = ";

#[derive(Debug, Clone, Default)]
pub struct GeoKeys {
    /// The minor revision of the standard: 0 or 1.
    revision: u16,
    values: BTreeMap<u16, Value>,
}

#[derive(Debug, Clone)]
enum Value {
    Short(u16),
    Doubles(Vec<f64>),
    Text(String),
}

impl GeoKeys {
    /// From the three tags. A key that points outside them is left out.
    pub fn parse(directory: &[u16], doubles: &[f64], text: &str) -> Self {
        /// The standard defines 45, and each may repeat a whole tag.
        const MAX_KEYS: usize = 100;
        let entry = |&[key, place, count, at]: &[u16; 4]| {
            let (start, end) = (usize::from(at), usize::from(at) + usize::from(count));
            let value = match place {
                0 => Value::Short(at),
                DIRECTORY => Value::Short(*directory.get(start)?),
                DOUBLES => Value::Doubles(doubles.get(start..end)?.into()),
                TEXTS => {
                    let bytes = text.as_bytes().get(start..end.min(text.len()))?;
                    Value::Text(
                        String::from_utf8_lossy(bytes.strip_suffix(b"|").unwrap_or(bytes)).into(),
                    )
                }
                _ => return None,
            };
            Some((key, value))
        };
        let Some((&[_, _, revision, count], entries)) = directory.as_chunks().0.split_first()
        else {
            return Self::default();
        };
        let entries = entries.iter().take(MAX_KEYS.min(count.into()));
        Self { revision, values: entries.filter_map(entry).collect() }
    }

    /// The three tags. A value that they cannot point to is left out.
    pub fn encode(&self) -> (Vec<u16>, Vec<f64>, String) {
        let (mut entries, mut doubles, mut texts) = (Vec::new(), Vec::new(), String::new());
        for (&key, value) in &self.values {
            let (place, count, at) = match value {
                Value::Short(short) => (0, 1, usize::from(*short)),
                Value::Doubles(numbers) => {
                    doubles.extend(numbers);
                    (DOUBLES, numbers.len(), doubles.len() - numbers.len())
                }
                Value::Text(text) => {
                    let start = texts.len();
                    texts += &(text.replace(|it: char| !it.is_ascii() || it == '\0', "_") + "|");
                    (TEXTS, texts.len() - start, start)
                }
            };
            if let (Ok(count), Ok(at)) = (count.try_into(), at.try_into()) {
                entries.push([key, place, count, at]);
            }
        }
        entries.insert(0, [1, 1, self.revision, entries.len() as u16]);
        (entries.concat(), doubles, texts)
    }

    pub fn registration(&self) -> Registration {
        let is_point = self.short(RASTER_TYPE) == Some(PIXEL_IS_POINT);
        if is_point { Registration::Point } else { Registration::Area }
    }

    pub fn with_registration(mut self, registration: Registration) -> Self {
        let value =
            if registration == Registration::Point { PIXEL_IS_POINT } else { PIXEL_IS_AREA };
        self.values.insert(RASTER_TYPE, Value::Short(value));
        self
    }

    /// The keys of a code, or else of the text.
    pub(super) fn of(definition: &Definition) -> Self {
        let by_code = |root: Node| match root.epsg().or(definition.epsg)? {
            USER_DEFINED.. => None,
            code if root.is_geographic() => Some([(MODEL, GEOGRAPHIC), (GEOGRAPHIC_CODE, code)]),
            code => root.is_projected().then_some([(MODEL, PROJECTED), (PROJECTED_CODE, code)]),
        };
        let values = match Node::parse(&definition.wkt).map(by_code) {
            Some(Some(shorts)) => shorts.map(|(key, short)| (key, Value::Short(short))).into(),
            Some(None) => {
                let citation = Value::Text(format!("{WKT_MARK}{}", definition.wkt));
                [(MODEL, Value::Short(USER_DEFINED)), (PROJECTED_CITATION, citation)].into()
            }
            None => [(CITATION, Value::Text(definition.name.clone()))].into(),
        };
        Self { revision: 0, values }
    }

    /// The system that the keys speak of, if they speak of any.
    pub(super) fn definition(&self) -> Option<Definition> {
        let citations =
            [PROJECTED_CITATION, CITATION, GEOGRAPHIC_CITATION].map(|key| self.text(key));
        let mut citations = citations.into_iter().flatten();
        let by_text =
            || citations.clone().find_map(|it| Definition::of_wkt(it.split_once(WKT_MARK)?.1));
        let is_projected =
            self.values.contains_key(&PROJECTED_CODE) || self.short(METHOD).is_some();
        let understood = match self.short(MODEL) {
            Some(GEOGRAPHIC) => self.geographic(),
            model if model == Some(PROJECTED) || is_projected => {
                let by_text = || by_text().filter(|it| it.model.is_some());
                self.listed_projection().or_else(by_text).or_else(|| self.own_projection())
            }
            _ => by_text().or_else(|| self.code(GEOGRAPHIC_CODE).and_then(|_| self.geographic())),
        };
        let understood = understood.or_else(by_text);
        let code = self.code(if is_projected { PROJECTED_CODE } else { GEOGRAPHIC_CODE });
        let name = citations.next().or(self.short(MODEL).or(code).map(|_| "unnamed"));
        understood.or(name.map(|name| Definition { epsg: code, ..Definition::unknown(name) }))
    }

    fn short(&self, key: u16) -> Option<u16> {
        if let Value::Short(short) = self.values.get(&key)? { Some(*short) } else { None }
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.short(key).filter(|code| (1..USER_DEFINED).contains(code))
    }

    fn doubles(&self, key: u16) -> Option<&[f64]> {
        if let Value::Doubles(numbers) = self.values.get(&key)? { Some(numbers) } else { None }
    }

    fn double(&self, key: u16) -> Option<f64> {
        self.doubles(key)?.first().copied()
    }

    fn text(&self, key: u16) -> Option<&str> {
        if let Value::Text(text) = self.values.get(&key)? { Some(text) } else { None }
    }

    fn geographic(&self) -> Option<Definition> {
        let listed = self.code(GEOGRAPHIC_CODE).and_then(Definition::of_epsg);
        listed.or_else(|| self.base()?.definition())
    }

    /// The longitudes and latitudes under the system.
    fn base(&self) -> Option<Geographic> {
        if let Some(listed) = self.code(GEOGRAPHIC_CODE).and_then(Geographic::of_epsg) {
            return Some(listed);
        }
        // The older datums have a system whose code is 2000 less, and the older ellipsoids 3000 less.
        let like = |key, codes: std::ops::Range<u16>, less| {
            Geographic::of_epsg(self.code(key).filter(|code| codes.contains(code))? - less)
        };
        let spelled_out = || {
            let a = self.double(EQUATORIAL_RADIUS)?;
            let flattened = Ellipsoid::flattened(a, self.double(INVERSE_FLATTENING).unwrap_or(0.0));
            Some(Geographic::on(
                self.double(POLAR_RADIUS).map_or(flattened, |b| Ellipsoid { a, b }),
            ))
        };
        let base = like(DATUM, 6000..7000, 2000).or_else(spelled_out);
        let base = base.or_else(|| like(ELLIPSOID, 7001..7056, 3000));
        let base = base.unwrap_or(Geographic::on(Ellipsoid::WGS_84));
        let unit = match self.code(ANGULAR_UNIT) {
            Some(9101) => 1.0,
            Some(9103) => DEGREE / 60.0,
            Some(9104) => DEGREE / 3600.0,
            Some(9105 | 9106) => DEGREE * 0.9,
            Some(_) => DEGREE,
            None => self.double(ANGULAR_UNIT_SIZE).unwrap_or(DEGREE),
        };
        let meridian = self.double(PRIME_MERIDIAN).map(|longitude| longitude * (unit / DEGREE));
        let shift = self.doubles(TO_WGS_84).map(Vec::from).or(base.shift);
        Some(Geographic {
            unit,
            prime_meridian: meridian.unwrap_or(base.prime_meridian),
            shift,
            ..base
        })
    }

    fn metres(&self) -> Option<f64> {
        const US_FOOT: f64 = 1200.0 / 3937.0;
        Some(match self.code(LINEAR_UNIT) {
            Some(9001) => 1.0,
            Some(9002) => 0.3048,
            Some(9003) => US_FOOT,
            Some(9005) => 0.304_797_265_4,
            Some(9014) => 1.8288,
            Some(9030) => 1852.0,
            Some(9035) => 5280.0 * US_FOOT,
            Some(9036) => 1000.0,
            Some(9093) => 1609.344,
            Some(9096) => 0.9144,
            _ => self.double(LINEAR_UNIT_SIZE)?,
        })
    }

    fn name(&self) -> &str {
        self.text(CITATION).or(self.text(PROJECTED_CITATION)).unwrap_or("unnamed")
    }

    /// The system with the keys' code, in the keys' unit if that is another.
    fn listed_projection(&self) -> Option<Definition> {
        let code = self.code(PROJECTED_CODE)?;
        let listed = Definition::of_epsg(code)?;
        let usual = listed.model.as_ref().map(|model| model.metres_per_unit());
        let differs = |metres: &f64| usual.is_some_and(|usual| (metres / usual - 1.0).abs() > 1e-8);
        let Some(metres) = self.metres().filter(differs) else { return Some(listed) };
        let proj = Node::parse(&listed.wkt)?.to_proj()?;
        let is_unit = |word: &&str| word.starts_with("+units=") || word.starts_with("+to_meter=");
        let proj = Vec::from_iter(proj.split_whitespace().filter(|word| !is_unit(word))).join(" ");
        Geographic::of_epsg(code)?.with_proj(
            &listed.name,
            &format!("{proj} +to_meter={metres}"),
            metres,
        )
    }

    fn own_projection(&self) -> Option<Definition> {
        let metres = self.metres().or(self.code(LINEAR_UNIT).is_none().then_some(1.0))?;
        let method = match self.code(PROJECTION_CODE) {
            Some(code @ 16001..=16060) => format!("+proj=utm +zone={}", code - 16000),
            Some(code @ 16101..=16160) => format!("+proj=utm +zone={} +south", code - 16100),
            _ => self.method(metres)?,
        };
        self.base()?.projected(self.name(), &method, metres)
    }

    /// The projection as a PROJ string. GDAL writes its angles in degrees, whatever the unit.
    fn method(&self, metres: f64) -> Option<String> {
        let find = |keys: &[u16]| keys.iter().find_map(|&key| self.double(key));
        let origin = [("lon_0", LONGITUDE), ("lat_0", LATITUDE), ("k_0", SCALE)];
        let [lon, lat, scale] = origin;
        let conic = [lon, lat, ("lat_1", FIRST_PARALLEL), ("lat_2", SECOND_PARALLEL)];
        let cylinder = [lon, lat, ("lat_ts", FIRST_PARALLEL), scale];
        let oblique = [("lonc", LONGITUDE), lat, scale, ("alpha", AZIMUTH), ("gamma", GRID_ANGLE)];
        let is_swiss = find(AZIMUTH) == Some(90.0) && find(GRID_ANGLE) == Some(90.0);
        let pole = if find(LATITUDE) < Some(0.0) { "stere +lat_0=-90" } else { "stere +lat_0=90" };
        let (name, parameters): (_, &[_]) = match self.short(METHOD)? {
            1 => ("tmerc", &origin),
            3 => ("omerc +no_uoff", &oblique),
            7 if find(FIRST_PARALLEL).is_some() => ("merc", &[lon, ("lat_ts", FIRST_PARALLEL)]),
            7 if find(LATITUDE).is_some_and(|it| it != 0.0) => {
                ("merc", &[lon, ("lat_ts", LATITUDE)])
            }
            7 => ("merc", &[lon, scale]),
            8 => ("lcc", &conic),
            9 => ("lcc", &[lon, lat, scale, ("lat_1", LATITUDE)]),
            10 => ("laea", &origin),
            11 => ("aea", &conic),
            12 => ("aeqd", &origin),
            13 => ("eqdc", &conic),
            14 => ("stere", &origin),
            15 => (pole, &[lon, ("lat_ts", LATITUDE), scale]),
            16 => ("sterea", &origin),
            17 => ("eqc", &cylinder),
            18 => ("cass", &origin),
            19 => ("gnom", &origin),
            20 => ("mill", &origin),
            21 => ("ortho", &origin),
            22 => ("poly", &origin),
            23 => ("robin", &origin),
            24 => ("sinu", &origin),
            26 => ("nzmg", &origin),
            27 => ("tmerc +axis=wsu", &origin),
            28 => ("cea", &cylinder),
            9815 if is_swiss => ("somerc", &origin),
            9815 => ("omerc", &oblique),
            _ => return None,
        };
        let [x, y] = [EASTING, NORTHING].map(|keys| find(keys).unwrap_or(0.0) * metres);
        let pairs =
            parameters.iter().filter_map(|(name, keys)| Some(format!(" +{name}={}", find(keys)?)));
        Some(format!("+proj={name}{} +x_0={x} +y_0={y}", String::from_iter(pairs)))
    }
}
