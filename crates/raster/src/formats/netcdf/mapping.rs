//! CF's grid mappings, which name a coordinate system in the attributes of an empty variable.

use netcdf_reader::{NcAttrValue as Values, NcAttribute};

use super::dataset::{Attributes, text_attribute};
use crate::geo::Variable;
use crate::{Affine, Crs};

/// CF's names of projections, and PROJ's.
const PROJECTIONS: [(&str, &str); 11] = [
    ("latitude_longitude", "longlat"),
    ("albers_conical_equal_area", "aea"),
    ("azimuthal_equidistant", "aeqd"),
    ("lambert_azimuthal_equal_area", "laea"),
    ("lambert_conformal_conic", "lcc"),
    ("lambert_cylindrical_equal_area", "cea"),
    ("mercator", "merc"),
    ("polar_stereographic", "stere"),
    ("sinusoidal", "sinu"),
    ("stereographic", "stere"),
    ("transverse_mercator", "tmerc"),
];

/// The same for parameters.
const PARAMETERS: [(&str, &str); 8] = [
    ("latitude_of_projection_origin", "lat_0"),
    ("longitude_of_projection_origin", "lon_0"),
    ("longitude_of_central_meridian", "lon_0"),
    ("straight_vertical_longitude_from_pole", "lon_0"),
    ("scale_factor_at_projection_origin", "k_0"),
    ("scale_factor_at_central_meridian", "k_0"),
    ("false_easting", "x_0"),
    ("false_northing", "y_0"),
];

/// The coordinate system of a grid mapping. Its false origin is in units of this many metres.
pub fn crs(mapping: &[NcAttribute], metres: f64) -> Option<Crs> {
    let spelled = [
        "crs_wkt",
        "spatial_ref",
        "epsg_code",
        "proj4",
        "proj4text",
        "proj4_string",
        "proj4_params",
    ];
    let spelled = spelled.into_iter().filter_map(|name| mapping.text(name));
    spelled.chain(proj_string(mapping, metres)).find_map(|text| text.parse().ok())
}

fn proj_string(mapping: &[NcAttribute], metres: f64) -> Option<String> {
    let name = mapping.text("grid_mapping_name")?;
    let (_, projection) = PROJECTIONS.iter().find(|(known, _)| *known == name)?;
    let mut terms = Vec::from_iter(PARAMETERS.iter().filter_map(|&(name, key)| {
        Some((key, mapping.number(name)? * if name.starts_with("false") { metres } else { 1.0 }))
    }));
    let parallels = mapping.numbers("standard_parallel");
    if let Some((first, last)) = parallels.first().zip(parallels.last()) {
        match *projection {
            "aea" | "lcc" => terms.extend([("lat_1", first.to_f64()), ("lat_2", last.to_f64())]),
            _ => terms.push(("lat_ts", first.to_f64())),
        }
    }
    let terms = String::from_iter(terms.iter().map(|(key, value)| format!(" +{key}={value}")));
    let major = mapping.number("semi_major_axis").or(mapping.number("earth_radius"));
    let flattening = mapping.number("inverse_flattening").filter(|&it| it != 0.0);
    let ellipsoid = match (major, mapping.number("semi_minor_axis"), flattening) {
        (None, ..) => "+datum=WGS84".into(),
        (Some(a), _, Some(inverse)) => format!("+a={a} +rf={inverse}"),
        (Some(a), b, None) => format!("+a={a} +b={}", b.unwrap_or(a)),
    };
    Some(format!("+proj={projection}{terms} {ellipsoid}"))
}

pub fn is_in_degrees(crs: &Crs) -> bool {
    crs.degrees_per_unit() == Some(1.0)
}

/// The transform that GDAL notes in a grid mapping.
pub fn transform(mapping: &[NcAttribute]) -> Option<Affine> {
    let [c, a, b, f, d, e] = <[_; 6]>::try_from(mapping.numbers("GeoTransform")).ok()?;
    Affine::new([a, b, c, d, e, f].map(|it| it.to_f64())).ok()
}

/// A grid mapping that GDAL, rioxarray and pyproj all read.
pub fn variable(name: String, crs: Option<&Crs>, transform: Option<Affine>) -> Variable {
    let mut attributes = Vec::new();
    if crs.is_some_and(is_in_degrees) {
        attributes.push(text_attribute("grid_mapping_name", "latitude_longitude"));
    }
    if let Some(wkt) = crs.and_then(Crs::wkt) {
        attributes.extend(["crs_wkt", "spatial_ref"].map(|name| text_attribute(name, wkt)));
    }
    if let Some([a, b, c, d, e, f]) = transform.map(Affine::numbers) {
        attributes.push(text_attribute("GeoTransform", format!("{c} {a} {b} {f} {d} {e}")));
    }
    Variable { name, dimensions: Vec::new(), attributes, values: Values::Ints(vec![0]) }
}
