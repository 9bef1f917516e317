//! Georeferencing in the files beside a map: a world file, a `.prj` or GDAL's `.aux.xml`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use gridwright_base::text::decoded;

use super::crs::Crs;
use super::{Affine, Georeference, tags};
use crate::Error;

impl Georeference {
    /// Fills in what the map at `path` did not say itself.
    pub(crate) fn add_sidecars(&mut self, path: &Path) -> Result<(), Error> {
        let aux = text(&path.with_added_extension("aux.xml")).unwrap_or_default();
        if self.transform.is_none() && self.placing_tags.is_empty() {
            let world = world_files(path).into_iter().find_map(|it| Some((text(&it)?, it)));
            if let Some((world, name)) = world {
                // A world file places the middle of the first cell.
                let [a, d, b, e, x, y] = six_numbers(&world).ok_or_else(|| {
                    Error::invalid(format!("expected six numbers in {}", name.display()))
                })?;
                let corner = [a, b, x - (a + b) / 2.0, d, e, y - (d + e) / 2.0];
                self.transform = Some(Affine::new(corner)?);
            } else if let Some([c, a, b, f, d, e]) =
                element(&aux, "GeoTransform").and_then(|it| six_numbers(&it.replace(',', " ")))
            {
                self.transform = Some(Affine::new([a, b, c, d, e, f])?);
            }
        }
        let wkt =
            element(&aux, "SRS").map(String::from).or_else(|| text(&path.with_extension("prj")));
        if let Some(wkt) = wkt.filter(|_| self.crs_tags.is_empty() && self.transform.is_some()) {
            let wkt = wkt.trim();
            self.crs = Crs::from_wkt(wkt);
            self.crs_tags = match epsg_code(wkt) {
                Some(code) => tags::of_epsg(code, self.crs, &[]),
                None if self.crs == Crs::Unknown => Vec::new(),
                None => tags::of_wkt(wkt),
            };
        }
        Ok(())
    }
}

impl Crs {
    /// From well-known text, in its first version or ESRI's dialect of that.
    pub(super) fn from_wkt(wkt: &str) -> Self {
        const EQUAL_AREA: [&str; 5] =
            ["Albers", "Equal_Area", "Equal_Earth", "Mollweide", "Sinusoidal"];
        if let Some(crs) = epsg_code(wkt).and_then(Self::from_epsg) {
            return crs;
        }
        let field = |name: &str, index| wkt.rsplit_once(name)?.1.split([',', ']']).nth(index);
        let number = |name, index| field(name, index)?.trim().parse::<f64>().ok();
        let method = field("PROJECTION[", 0).unwrap_or("");
        let is_degree = |unit: f64| (unit.to_degrees() - 1.0).abs() < 1e-6;
        match (number("UNIT[", 1), number("SPHEROID[", 1), number("SPHEROID[", 2)) {
            (Some(unit), Some(radius), Some(inverse))
                if wkt.starts_with("GEOGCS") && is_degree(unit) =>
            {
                let radii = (radius, Self::polar_radius(radius, inverse));
                Self::Degrees { radii, from_greenwich: number("PRIMEM[", 1) == Some(0.0) }
            }
            (Some(unit), ..) if EQUAL_AREA.iter().any(|name| method.contains(name)) => {
                Self::EqualArea(unit)
            }
            (Some(_), ..) => Self::Other,
            _ => Self::Unknown,
        }
    }

    /// An inverse flattening of 0 stands for a sphere.
    pub(super) fn polar_radius(radius: f64, inverse_flattening: f64) -> f64 {
        if inverse_flattening == 0.0 { radius } else { radius - radius / inverse_flattening }
    }
}

/// The code that ends the text. ESRI's dialect has none, but its commonest names tell.
fn epsg_code(wkt: &str) -> Option<u16> {
    let name = wkt.split('"').nth(1)?;
    let zone =
        |side| name.strip_prefix("WGS_1984_UTM_Zone_")?.strip_suffix(side)?.parse::<u8>().ok();
    let code = match name {
        "GCS_WGS_1984" => Some(4326),
        "WGS_1984_Web_Mercator_Auxiliary_Sphere" => Some(3857),
        _ => zone('N').map(|zone| 32600 + u16::from(zone)),
    };
    let stated = || wkt.strip_suffix("\"]]")?.rsplit_once("AUTHORITY[\"EPSG\",\"")?.1.parse().ok();
    let code = code.or(zone('S').map(|zone| 32700 + u16::from(zone))).or_else(stated);
    code.filter(|&code| Crs::from_epsg(code).is_some())
}

/// For `map.png`: `map.pgw`, `map.pngw` and `map.wld`.
fn world_files(path: &Path) -> [PathBuf; 3] {
    let extension = path.extension().and_then(|it| it.to_str()).unwrap_or("");
    let ends: String = extension.chars().take(1).chain(extension.chars().last()).collect();
    let w = if extension.chars().any(char::is_uppercase) { "W" } else { "w" };
    let names = [ends + w, extension.to_owned() + w, "wld".into()];
    names.map(|extension| path.with_extension(extension))
}

fn text(path: &Path) -> Option<String> {
    const LONGEST: u64 = 1 << 24;
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let mut bytes = Vec::new();
    decoded(file).take(LONGEST).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into())
}

/// The text of the first XML element of this name.
fn element<'a>(xml: &'a str, name: &str) -> Option<&'a str> {
    Some(xml.split_once(&format!("<{name}"))?.1.split_once('>')?.1.split_once('<')?.0)
}

/// Numbers between white space, with a decimal point or a decimal comma.
fn six_numbers(text: &str) -> Option<[f64; 6]> {
    let numbers = text.split_whitespace().map(|word| word.replace(',', ".").parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
