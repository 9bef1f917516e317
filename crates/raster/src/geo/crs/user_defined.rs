//! Well-known text for a system that comes in parts. As in GDAL, the projection stays a PROJ string.

use super::Definition;
use super::model::without_datum_shift;
use super::wkt::Node;
use crate::Ellipsoid;

pub const DEGREE: f64 = std::f64::consts::PI / 180.0;

/// A system of longitudes and latitudes.
#[derive(Debug, Clone)]
pub struct Geographic {
    pub datum: String,
    pub ellipsoid: Ellipsoid,
    /// To WGS 84, if it is known.
    pub shift: Option<Vec<f64>>,
    /// In degrees.
    pub prime_meridian: f64,
    /// In radians.
    pub unit: f64,
}

impl Geographic {
    pub fn on(ellipsoid: Ellipsoid) -> Self {
        let datum =
            if ellipsoid == Ellipsoid::WGS_84 { "Unknown based on WGS 84" } else { "unknown" };
        Self { datum: datum.into(), ellipsoid, shift: None, prime_meridian: 0.0, unit: DEGREE }
    }

    /// The one that a listed system is, or projects.
    pub fn of_epsg(code: u16) -> Option<Self> {
        let listed = Definition::of_epsg(code)?;
        let (root, model) = (Node::parse(&listed.wkt)?, listed.model?);
        Some(Self {
            datum: root.datum()?.name().into(),
            ellipsoid: model.ellipsoid,
            shift: root.shift(),
            prime_meridian: model.prime_meridian,
            unit: root.geographic()?.unit().unwrap_or(DEGREE),
        })
    }

    pub fn definition(&self) -> Option<Definition> {
        Definition::of_wkt(&self.wkt())
    }

    /// Its projection by `method`, which is a PROJ string, to coordinates in units of `metres`.
    pub fn projected(&self, name: &str, method: &str, metres: f64) -> Option<Definition> {
        let (Ellipsoid { a, b }, meridian) = (self.ellipsoid, self.prime_meridian);
        let shift = self.shift_list().map(|list| format!(" +towgs84={list}")).unwrap_or_default();
        let proj =
            format!("{method} +a={a} +b={b}{shift} +pm={meridian} +to_meter={metres} +no_defs");
        self.with_proj(name, &proj, metres)
    }

    pub fn with_proj(&self, name: &str, proj: &str, metres: f64) -> Option<Definition> {
        let (name, base) = (name.replace('"', "'"), self.wkt());
        Definition::of_wkt(&format!(
            r#"PROJCS["{name}",{base},PROJECTION["custom_proj4"],UNIT["unknown",{metres}],EXTENSION["PROJ4","{proj}"]]"#
        ))
    }

    fn shift_list(&self) -> Option<String> {
        Some(Vec::from_iter(self.shift.as_ref()?.iter().map(f64::to_string)).join(","))
    }

    fn wkt(&self) -> String {
        let Self { datum, ellipsoid, unit, .. } = self;
        let shift = self.shift_list().map(|list| format!(",TOWGS84[{list}]")).unwrap_or_default();
        let (a, flattening) = (ellipsoid.a, ellipsoid.inverse_flattening());
        let meridian = self.prime_meridian * (DEGREE / unit);
        let meridian_name = if meridian == 0.0 { "Greenwich" } else { "unknown" };
        let unit_name = if (unit / DEGREE - 1.0).abs() < 1e-9 { "degree" } else { "unknown" };
        format!(
            r#"GEOGCS["unknown",DATUM["{datum}",SPHEROID["unknown",{a},{flattening}]{shift}],PRIMEM["{meridian_name}",{meridian}],UNIT["{unit_name}",{unit}]]"#
        )
    }
}

pub fn of_proj(text: &str) -> Option<Definition> {
    let proj = without_datum_shift(text)?;
    let value = |name| text.split_whitespace().find_map(|word| word.strip_prefix(name));
    let (a, b) = proj.ellipse_parameters();
    let base = match value("+datum=") {
        Some("WGS84") => Geographic::of_epsg(4326)?,
        Some("NAD83") => Geographic::of_epsg(4269)?,
        _ => Geographic::on(Ellipsoid { a, b }),
    };
    let shift = value("+towgs84=").and_then(|it| it.split(',').map(|it| it.parse().ok()).collect());
    let prime_meridian = proj.from_greenwich().to_degrees();
    let base = Geographic { shift: shift.or(base.shift), prime_meridian, ..base };
    if proj.is_latlong() {
        base.definition()
    } else {
        base.with_proj("unknown", text, proj.to_meter())
    }
}
