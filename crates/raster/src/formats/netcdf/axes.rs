//! What a coordinate variable measures, and whether its values are evenly spaced.

use netcdf_reader::NcVariable;

use super::dataset::Attributes;

/// One of a map's two directions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

fn lower(variable: &NcVariable, attribute: &str) -> String {
    variable.attributes.text(attribute).unwrap_or_default().to_ascii_lowercase()
}

/// `X` for longitudes and `Y` for latitudes. CF tells them by their units, and many files by no
/// more than their names.
pub fn geographic(variable: &NcVariable) -> Option<Axis> {
    let units = lower(variable, "units");
    let toward =
        units.strip_prefix("deg").map(|it| it.trim_start_matches("ree").trim_start_matches('s'));
    let toward = toward.map(|it| it.trim_start_matches(['_', ' ']));
    let standard_name = lower(variable, "standard_name");
    let by_name = |name: &str| {
        name.split(['_', ' ']).find_map(|word| match word {
            "lon" | "long" | "lons" | "longitude" => Some(Axis::X),
            "lat" | "lats" | "latitude" => Some(Axis::Y),
            _ => None,
        })
    };
    match (toward, &*standard_name) {
        // Those of a rotated pole.
        (_, "grid_longitude" | "grid_latitude") => None,
        (Some("e" | "east"), _) | (_, "longitude") => Some(Axis::X),
        (Some("n" | "north"), _) | (_, "latitude") => Some(Axis::Y),
        _ if toward.is_none() && !units.is_empty() => None,
        _ => by_name(&variable.name.to_ascii_lowercase()).or_else(|| {
            let long_name = lower(variable, "long_name");
            by_name(&long_name).filter(|_| !long_name.contains(' '))
        }),
    }
}

/// The direction of a coordinate in any system.
pub fn direction(variable: &NcVariable) -> Option<Axis> {
    let texts = [
        lower(variable, "axis"),
        lower(variable, "standard_name"),
        variable.name.to_ascii_lowercase(),
    ];
    geographic(variable).or(texts.iter().find_map(|text| match &**text {
        "x" | "projection_x_coordinate" | "grid_longitude" | "easting" => Some(Axis::X),
        "y" | "projection_y_coordinate" | "grid_latitude" | "northing" => Some(Axis::Y),
        _ => None,
    }))
}

pub fn is_in_kilometres(variable: &NcVariable) -> bool {
    let units = lower(variable, "units");
    units == "km" || units.starts_with("kilomet")
}

/// Takes the jumps of a whole turn out of longitudes, as where 179 is followed by -180.
pub fn unwrap(longitudes: &mut [f64]) {
    for at in 1..longitudes.len() {
        longitudes[at] -= ((longitudes[at] - longitudes[at - 1]) / 360.0).round() * 360.0;
    }
}

/// Whether unwrapped longitudes go all the way round.
pub fn circle_earth(longitudes: &[f64]) -> bool {
    let [first, second, .., last] = longitudes else { return false };
    (last - first).abs() + 1.5 * (second - first).abs() >= 360.0
}

/// Evenly spaced centres of cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spacing {
    pub first: f64,
    pub step: f64,
}

impl Spacing {
    /// There is none if the values stray farther than their rounding explains.
    pub fn of(values: &[f64]) -> Option<Self> {
        let &[first, .., last] = values else { return None };
        let step = (last - first) / (values.len() - 1) as f64;
        let single = 2.0 * first.abs().max(last.abs()) * f64::from(f32::EPSILON);
        let is_multiple =
            |unit: &f64| values.iter().all(|it| (it - (it / unit).round() * unit).abs() <= single);
        let units =
            (1..7).map(|digits| 0.1_f64.powi(digits)).filter(|&unit| unit < step.abs() / 4.0);
        let decimal = units.take(2).find(is_multiple).unwrap_or(0.0);
        let tolerance = (0.01 * step.abs() + single + decimal).min(step.abs() / 2.0);
        let is_even = (0..)
            .zip(values)
            .all(|(at, it)| (it - first - f64::from(at) * step).abs() <= tolerance);
        (is_even && step.is_normal()).then_some(Self { first, step })
    }

    /// The same centres from the other end.
    pub fn reversed(self, count: usize) -> Self {
        Self { first: self.first + self.step * (count - 1) as f64, step: -self.step }
    }

    /// Where the first cell starts.
    pub fn edge(self) -> f64 {
        self.first - self.step / 2.0
    }
}
