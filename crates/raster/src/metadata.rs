//! What a file says of the values in a band, in the words of the CF conventions.

use crate::Number;

/// What a file says of the values in a band.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Metadata {
    /// The stored values that mean no data. NaN always does.
    pub nodata: Vec<Number>,
    /// The quantity's name in CF's table, such as `land_binary_mask`.
    pub standard_name: Option<String>,
    /// The unit of the values, such as `m`.
    pub units: Option<String>,
    /// Whether the values are heights or depths.
    pub positive: Option<Positive>,
    /// The values that have names: CF's flags, or GDAL's categories.
    pub categories: Vec<Category>,
    /// How stored values become the quantity. Reading does not apply it.
    pub scaling: Option<Scaling>,
}

/// The direction in which a vertical quantity grows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Positive {
    /// Heights.
    Up,
    /// Depths.
    Down,
}

/// A value and its name.
#[derive(Debug, Clone, PartialEq)]
pub struct Category {
    /// As it is stored.
    pub value: Number,
    /// Such as `open_water`.
    pub name: String,
}

/// The quantity is `scale · stored + offset`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scaling {
    /// The factor.
    pub scale: f64,
    /// What is then added.
    pub offset: f64,
}

impl Category {
    /// Gives a value a name.
    pub fn new(value: impl Into<Number>, name: impl Into<String>) -> Self {
        Self { value: value.into(), name: name.into() }
    }
}

impl Metadata {
    /// Takes in the attributes that CF defines, which `find` looks up by name. Lists are text with
    /// spaces or commas, and may stand in braces, as GDAL writes them.
    pub fn add_attributes<S: AsRef<str>>(&mut self, find: impl Fn(&str) -> Option<S>) {
        let text = |name| find(name).map(|text| text.as_ref().trim().to_owned());
        self.standard_name = text("standard_name").or(self.standard_name.take());
        self.units = text("units").or(self.units.take());
        self.positive = match text("positive").map(|text| text.to_ascii_lowercase()).as_deref() {
            Some("up") => Some(Positive::Up),
            Some("down") => Some(Positive::Down),
            _ => self.positive,
        };
        if let Some((values, names)) = text("flag_values").zip(text("flag_meanings")) {
            let values: Result<Vec<Number>, _> = list(&values).map(str::parse).collect();
            if let Some(values) = values.ok().filter(|it| it.len() == list(&names).count()) {
                let pairs = values.into_iter().zip(list(&names));
                self.categories = pairs.map(|(value, name)| Category::new(value, name)).collect();
            }
        }
    }

    /// The attributes that [`add_attributes`](Self::add_attributes) would read back.
    pub fn attributes(&self) -> Vec<(&'static str, String)> {
        let flags = |part: fn(&Category) -> String| {
            let parts = Vec::from_iter(self.categories.iter().map(part));
            (!parts.is_empty()).then(|| parts.join(" "))
        };
        let direction = |positive| if positive == Positive::Up { "up" } else { "down" }.into();
        let attributes = [
            ("standard_name", self.standard_name.clone()),
            ("units", self.units.clone()),
            ("positive", self.positive.map(direction)),
            ("flag_values", flags(|it| it.value.to_string())),
            ("flag_meanings", flags(|it| Vec::from_iter(list(&it.name)).join("_"))),
        ];
        attributes.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
    }

    /// Records a scale and an offset, unless they change nothing.
    pub(crate) fn set_scaling(&mut self, scale: Option<f64>, offset: Option<f64>) {
        let (scale, offset) = (scale.unwrap_or(1.0), offset.unwrap_or(0.0));
        if (scale, offset) != (1.0, 0.0) {
            self.scaling = Some(Scaling { scale, offset });
        }
    }
}

pub(crate) fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_whitespace() || "{},".contains(it)).filter(|it| !it.is_empty())
}
