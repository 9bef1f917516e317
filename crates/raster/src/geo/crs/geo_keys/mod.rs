//! A coordinate system as GeoTIFF's keys, which give a code or else spell one out.

mod meaning;

use std::collections::BTreeMap;

use super::Definition;
use super::wkt::Node;
use crate::Registration;

/// The tags that hold the values which are not one short.
const DIRECTORY: u16 = 34735;
const DOUBLES: u16 = 34736;
const TEXTS: u16 = 34737;

const MODEL: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC_CODE: u16 = 2048;
const GEOGRAPHIC_CITATION: u16 = 2049;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;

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
}
