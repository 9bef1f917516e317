//! A number that holds any sample exactly.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// A number that holds any sample exactly, which no float does for 64-bit integers.
///
/// ```
/// use gridwright_raster::Number;
///
/// assert_eq!("2.55e2".parse(), Ok(Number::from(255)));
/// assert!(Number::from(u64::MAX - 1) < Number::from(u64::MAX));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number(Repr);

/// Whatever an integer sample could be is an `Integer`, so equal numbers have one form.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Repr {
    Integer(i128),
    Float(f64),
}

/// Past every 64-bit integer.
const HUGE: i128 = 1 << 65;

/// Text that is not a [`Number`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected a number")]
pub struct NotANumber;

impl Number {
    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Repr::Integer(integer) => integer as f64,
            Repr::Float(float) => float,
        }
    }

    /// The number, if it is whole and near the range of 64-bit integers.
    pub fn to_integer(self) -> Option<i128> {
        match self.0 {
            Repr::Integer(integer) => Some(integer),
            Repr::Float(_) => None,
        }
    }

    pub(crate) fn floor(self) -> i128 {
        self.to_integer().unwrap_or_else(|| self.to_f64().floor() as i128)
    }

    pub(crate) fn ceil(self) -> i128 {
        self.to_integer().unwrap_or_else(|| self.to_f64().ceil() as i128)
    }
}

impl From<f64> for Number {
    fn from(float: f64) -> Self {
        let is_whole = float.fract() == 0.0 && float.abs() < HUGE as f64;
        Self(if is_whole { Repr::Integer(float as i128) } else { Repr::Float(float) })
    }
}

/// The float's shortest decimal, which reads back as the same `f32`: 0.1, and not 0.10000000149.
impl From<f32> for Number {
    fn from(float: f32) -> Self {
        Self::from(float.to_string().parse().unwrap_or(f64::from(float)))
    }
}

macro_rules! from_integers {
    ($($type:ty)*) => {$(
        impl From<$type> for Number {
            fn from(integer: $type) -> Self {
                Self(Repr::Integer(integer.into()))
            }
        }
    )*};
}

from_integers!(u8 u16 u32 u64 i8 i16 i32 i64);

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self.0, other.0) {
            (Repr::Integer(a), Repr::Integer(b)) => a.partial_cmp(&b),
            _ => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }
}

/// Reads a decimal point or comma, and infinities and NaN as old Windows programs print them too.
impl FromStr for Number {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        let text = text.trim().replace(',', ".").to_ascii_uppercase();
        if let Some(integer) = text.parse().ok().filter(|it| (1 - HUGE..HUGE).contains(it)) {
            return Ok(Self(Repr::Integer(integer)));
        }
        let float = match text.trim_end_matches('0') {
            "1.#INF" => f64::INFINITY,
            "-1.#INF" => f64::NEG_INFINITY,
            "1.#QNAN" | "-1.#QNAN" | "1.#SNAN" | "1.#IND" | "-1.#IND" | "-NAN(IND)" => f64::NAN,
            _ => text.parse().map_err(|_| NotANumber)?,
        };
        Ok(float.into())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Repr::Integer(integer) => integer.fmt(out),
            Repr::Float(float) if float.is_nan() => out.write_str("nan"),
            Repr::Float(float) if (1e-7..1e20).contains(&float.abs()) => float.fmt(out),
            Repr::Float(float) => write!(out, "{float:e}"),
        }
    }
}
