//! What a map's values stand for, and so which of two is water.

use std::cmp::Ordering;

use gridwright_picture::color::Color;

use super::sorter::Found;
use crate::options::{pack, unpack};
use crate::{Error, Value};

#[derive(Debug, Clone)]
pub enum Meaning {
    /// Data goes by stored value.
    Data,
    /// Grey levels, up to that of white.
    Grey { white: f64 },
    /// Colours as 0xrrggbb.
    Colors,
    /// Indices of colours. Equal colours have been given the first of their indices.
    Palette(Vec<Color>),
}

impl Meaning {
    /// The sample that a user's value names, or NaN where no sample can be meant.
    pub fn sample(&self, value: Value) -> Result<f64, Error> {
        let index = |palette: &[Color], color| palette.iter().position(|it| Some(it) == color);
        let sample = match (self, value) {
            (Self::Data, Value::Color(_)) => {
                return Err(Error::invalid(format!(
                    "{value} is a colour, and the map holds numbers"
                )));
            }
            (Self::Data | Self::Grey { .. }, Value::Number(number)) => Some(number),
            (Self::Grey { white }, Value::Color(color)) => {
                is_grey(color).then(|| (f64::from(color[0]) * white / 255.0).round())
            }
            (Self::Colors, Value::Number(grey)) => Some(grey * f64::from(pack([1; 3]))),
            (Self::Colors, Value::Color(color)) => Some(pack(color).into()),
            (Self::Palette(palette), Value::Color(color)) => {
                index(palette, Some(&color)).map(|index| index as f64)
            }
            (Self::Palette(palette), Value::Number(number)) => {
                let color =
                    palette.get(number as usize).filter(|_| number == (number as u8).into());
                index(palette, color).map(|index| index as f64)
            }
        };
        Ok(sample.unwrap_or(f64::NAN))
    }

    fn color(&self, found: &Found) -> Option<Color> {
        match self {
            Self::Data | Self::Grey { .. } => None,
            Self::Colors => Some(unpack(found.number as u32)),
            Self::Palette(palette) => palette.get(found.number as usize).copied(),
        }
    }

    /// A value as a user would name it.
    pub fn name(&self, found: &Found) -> String {
        self.color(found).map_or(found.text.clone(), |color| Value::Color(color).to_string())
    }

    /// Orders values from the most like water to the most like land.
    pub fn compare(&self, a: &Found, b: &Found) -> Ordering {
        let look = |found| self.color(found).map(|color| (-blueness(color), lightness(color)));
        look(a).cmp(&look(b)).then(a.number.total_cmp(&b.number))
    }

    /// Why `water` comes before `land` in that order.
    pub fn reason(&self, water: &Found, land: &Found) -> &'static str {
        match self {
            Self::Data => "the lower value",
            _ if self.color(water).map(blueness) == self.color(land).map(blueness) => "the darker",
            _ => "the bluer",
        }
    }

    /// Whether a map of this one value is water: zero, black or blue.
    pub fn is_water_alone(&self, found: &Found) -> bool {
        let is_water =
            |color @ [red, _, blue]: Color| color == [0; 3] || blueness(color) > 0 && blue > red;
        self.color(found).map_or(found.number == 0.0, is_water)
    }
}

pub fn is_grey(color: Color) -> bool {
    color == [color[0]; 3]
}

fn blueness(color: Color) -> i32 {
    let [red, green, blue] = color.map(i32::from);
    2 * blue - red - green
}

/// With the weights of ITU-R BT.601.
fn lightness(color: Color) -> i32 {
    let [red, green, blue] = color.map(i32::from);
    299 * red + 587 * green + 114 * blue
}
