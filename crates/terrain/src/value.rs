//! The values by which a user names cells.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use gridwright_picture::color::Color;
use gridwright_raster::{Number, Rgb};

/// What a cell may hold.
///
/// ```
/// use gridwright_terrain::Value;
///
/// assert_eq!("1..200".parse(), Ok(Value::Range(1.into(), 200.into())));
/// assert_eq!("#0000ff".parse(), Ok(Value::Color([0, 0, 255])));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value {
    /// A stored value, a grey level or an index into a palette.
    Number(Number),
    /// Those from one to another, both included: `1..200`, or with no end `..0` and `1..`.
    Range(Number, Number),
    /// A picture's colour: `#rrggbb`.
    Color(Color),
    /// The stored levels of a picture that has more than 256: `#rrrrggggbbbb`.
    DeepColor(Rgb),
}

/// Text that is not a [`Value`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NotAValue {
    /// It has no form that is known.
    #[error("expected a number, a range such as 1..200, or a colour such as #0000ff")]
    Malformed,
    /// It is a range that ends below its start.
    #[error("a range goes from the lower number to the higher")]
    Backwards,
}

impl Value {
    /// The numbers that it names, unless it is a colour.
    pub(crate) fn numbers(self) -> Option<RangeInclusive<Number>> {
        match self {
            Self::Number(number) => Some(number..=number),
            Self::Range(low, high) => Some(low..=high),
            Self::Color(_) | Self::DeepColor(_) => None,
        }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let meet = |(a, b): (RangeInclusive<_>, RangeInclusive<_>)| {
            a.start() <= b.end() && b.start() <= a.end()
        };
        self.numbers().zip(other.numbers()).map_or(self == other, meet)
    }
}

impl<T: Into<Number>> From<T> for Value {
    fn from(number: T) -> Self {
        Self::Number(number.into())
    }
}

impl FromStr for Value {
    type Err = NotAValue;

    fn from_str(text: &str) -> Result<Self, NotAValue> {
        let number = |text: &str| {
            text.parse()
                .ok()
                .filter(|it: &Number| !it.to_f64().is_nan())
                .ok_or(NotAValue::Malformed)
        };
        let text = text.trim();
        if let Some(digits) = text.strip_prefix('#') {
            let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            return match (u64::from_str_radix(digits, 16), digits.len()) {
                (Ok(packed), 6) if is_hex => {
                    Ok(Self::Color(Rgb::unpack(packed, 255).0.map(|it| it as u8)))
                }
                (Ok(packed), 12) if is_hex => Ok(Self::DeepColor(Rgb::unpack(packed, u16::MAX))),
                _ => Err(NotAValue::Malformed),
            };
        }
        let Some((low, high)) = text.split_once("..") else {
            return number(text).map(Self::Number);
        };
        let end =
            |text: &str, open: f64| if text.is_empty() { Ok(open.into()) } else { number(text) };
        let high = end(high.strip_prefix('=').unwrap_or(high), f64::INFINITY)?;
        let low = end(low, f64::NEG_INFINITY)?;
        if low <= high { Ok(Self::Range(low, high)) } else { Err(NotAValue::Backwards) }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let end = |it: Number| if it.to_f64().is_finite() { it.to_string() } else { String::new() };
        match *self {
            Self::Number(number) => number.fmt(out),
            Self::Range(low, high) => write!(out, "{}..{}", end(low), end(high)),
            Self::Color(color) => write!(out, "#{:06x}", Rgb(color.map(u16::from)).pack(255)),
            Self::DeepColor(color) => write!(out, "#{:012x}", color.pack(u16::MAX)),
        }
    }
}

/// Values with commas between them.
pub(crate) fn list(values: &[Value]) -> String {
    Vec::from_iter(values.iter().map(Value::to_string)).join(", ")
}
