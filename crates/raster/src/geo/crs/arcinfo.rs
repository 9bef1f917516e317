//! ArcInfo's `.prj`: lines of a name and a value, and then the projection's parameters in order.
//!
//! ```text
//! Projection    ALBERS
//! Datum         NAD83
//! Units         METERS
//! Parameters
//!  29 30  0.000 /* 1st standard parallel
//! ```

use super::Definition;
use super::user_defined::{DEGREE, Geographic};

pub fn parse(text: &str) -> Option<Definition> {
    let text = text.to_ascii_uppercase();
    let (head, tail) = text.split_once("PARAMETERS").unwrap_or((&text, ""));
    let value = |name| {
        let mut lines = head.lines().map(str::split_whitespace);
        lines.find_map(|mut words| (words.next()? == name).then(|| words.next())?)
    };
    let parameters = Vec::from_iter(tail.lines().filter_map(parameter));

    let code = match (value("DATUM").unwrap_or(""), value("SPHEROID").unwrap_or("")) {
        ("NAD27", _) | ("", "CLARKE1866") => 4267,
        ("NAD83", _) | ("", "GRS80") => 4269,
        ("WGS72", _) => 4322,
        ("EUR" | "ED50", _) | ("", "INT1909" | "INTERNATIONAL1909") => 4230,
        ("GDA94", _) => 4283,
        ("WGS84", _) | (_, "WGS84" | "") => 4326,
        _ => return None,
    };
    let base = Geographic::of_epsg(code)?;
    let metres = match value("UNITS") {
        Some("FEET") => 1200.0 / 3937.0,
        // A number says how many units make a metre.
        other => other.and_then(|it| it.parse().ok()).map_or(1.0, f64::recip),
    };
    let name = value("PROJECTION")?;
    let (method, names) = match name {
        "GEOGRAPHIC" if value("UNITS") == Some("DS") => {
            return Geographic { unit: DEGREE / 3600.0, ..base }.definition();
        }
        "GEOGRAPHIC" => return Definition::of_epsg(code),
        "UTM" => {
            let zone: i8 = value("ZONE")?.parse().ok()?;
            let is_south = zone < 0 || value("YSHIFT").is_some_and(|it| it.parse() == Ok(1e7));
            let (zone, hemisphere) = (zone.unsigned_abs(), if is_south { " +south" } else { "" });
            if code == 4326 && metres == 1.0 {
                return Definition::of_epsg(if is_south { 32700 } else { 32600 } + u16::from(zone));
            }
            return base.projected(name, &format!("+proj=utm +zone={zone}{hemisphere}"), metres);
        }
        "ALBERS" => ("aea", "lat_1 lat_2 lon_0 lat_0 x_0 y_0"),
        "LAMBERT" => ("lcc", "lat_1 lat_2 lon_0 lat_0 x_0 y_0"),
        "TRANSVERSE" => ("tmerc", "k_0 lon_0 lat_0 x_0 y_0"),
        "MERCATOR" => ("merc", "lon_0 lat_ts x_0 y_0"),
        "POLYCONIC" => ("poly", "lon_0 lat_0 x_0 y_0"),
        "LAMBERT_AZIMUTHAL" => ("laea", "lon_0 lat_0 x_0 y_0"),
        _ => return None,
    };
    // The last ones count: a sphere's radius may come first.
    let values = &parameters[parameters.len().checked_sub(names.split(' ').count())?..];
    let pairs = names.split(' ').zip(values).map(|(name, value)| format!(" +{name}={value}"));
    base.projected(name, &format!("+proj={method}{}", String::from_iter(pairs)), metres)
}

/// A number, or degrees, minutes and seconds, before any comment.
fn parameter(line: &str) -> Option<f64> {
    let words = line.split("/*").next()?.split_whitespace();
    match words.map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>()?[..] {
        [number] => Some(number),
        [degrees, minutes, seconds] => {
            Some((degrees.abs() + minutes.abs() / 60.0 + seconds.abs() / 3600.0).copysign(degrees))
        }
        _ => None,
    }
}
