//! Georeferencing in GeoTIFF's tags.

use tiff_reader::{Ifd, Tag, TagValue};

use crate::geo::GeoKeys;
use crate::{Affine, ControlPoint, Crs, Georeference, Point, Registration};

const PIXEL_SCALE: u16 = 33550;
const TIEPOINTS: u16 = 33922;
const TRANSFORMATION: u16 = 34264;
const KEYS: u16 = 34735;
const DOUBLES: u16 = 34736;
const TEXTS: u16 = 34737;
const RATIONAL_POLYNOMIALS: u16 = 50844;

/// How far from a cell's corner, in cells, the tags put their columns and rows.
fn shift(registration: Registration) -> f64 {
    if registration == Registration::Point { 0.5 } else { 0.0 }
}

pub fn read(image: &Ifd) -> Georeference {
    let value = |code| image.tag(code).map(|tag| &tag.value);
    let doubles = |code| value(code).and_then(TagValue::as_f64_vec).unwrap_or_default();
    let keys = GeoKeys::parse(
        value(KEYS).and_then(TagValue::as_u16_slice).unwrap_or_default(),
        &doubles(DOUBLES),
        value(TEXTS).and_then(TagValue::as_str).unwrap_or_default(),
    );
    let (registration, tiepoints) = (keys.registration(), doubles(TIEPOINTS));
    let shift = shift(registration);
    let numbers = match (&doubles(PIXEL_SCALE)[..], &tiepoints[..], &doubles(TRANSFORMATION)[..]) {
        // GDAL takes a negative scale of rows for a mistake.
        (&[a, e, ..], &[column, row, _, x, y, ..], _) if a != 0.0 && e != 0.0 => {
            Some([a, 0.0, x - a * column, 0.0, -e.abs(), y + e.abs() * row])
        }
        (.., &[a, b, _, c, d, e, _, f, ..]) => Some([a, b, c, d, e, f]),
        _ => None,
    };
    let transform = numbers.and_then(|it| Affine::new(it).ok()).map(|it| it.moved(-shift, -shift));
    let point = |&[column, row, _, x, y, z]: &[f64; 6]| ControlPoint {
        column: column + shift,
        row: row + shift,
        at: Point { x, y },
        z,
    };
    let control_points = match transform {
        Some(_) => Vec::new(),
        None => tiepoints.as_chunks().0.iter().map(point).collect(),
    };
    let (crs, rpc) = (Crs::from_geo_keys(keys), doubles(RATIONAL_POLYNOMIALS));
    Georeference { transform, crs, registration, control_points, rpc, frame: None }
}

/// The tags that give a GeoTIFF this georeferencing.
pub fn tags(place: &Georeference) -> Vec<Tag> {
    let shift = shift(place.registration);
    let mut numbers = match place.transform.map(|it| it.moved(shift, shift).numbers()) {
        Some([a, 0.0, c, 0.0, e @ ..0.0, f]) => {
            vec![(PIXEL_SCALE, vec![a, -e, 0.0]), (TIEPOINTS, vec![0.0, 0.0, 0.0, c, f, 0.0])]
        }
        Some([a, b, c, d, e, f]) => {
            let matrix = [[a, b, 0.0, c], [d, e, 0.0, f], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            vec![(TRANSFORMATION, matrix.concat())]
        }
        None => {
            let tiepoint = |it: &ControlPoint| {
                [it.column - shift, it.row - shift, 0.0, it.at.x, it.at.y, it.z]
            };
            vec![(TIEPOINTS, place.control_points.iter().flat_map(tiepoint).collect())]
        }
    };
    numbers.push((RATIONAL_POLYNOMIALS, place.rpc.clone()));

    let mut tags = Vec::new();
    if place.crs.is_some() || place.registration == Registration::Point {
        let keys = place.crs.as_ref().map(Crs::geo_keys).unwrap_or_default();
        let (directory, doubles, text) = keys.with_registration(place.registration).encode();
        tags.push(Tag::new(KEYS, TagValue::Short(directory)));
        tags.extend((!text.is_empty()).then(|| Tag::new(TEXTS, TagValue::Ascii(text))));
        numbers.push((DOUBLES, doubles));
    }
    let numbers = numbers.into_iter().filter(|(_, numbers)| !numbers.is_empty());
    tags.extend(numbers.map(|(code, numbers)| Tag::new(code, TagValue::Double(numbers))));
    tags
}
