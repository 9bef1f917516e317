//! Numbers and names, on their way in and out.

use std::any::type_name;
use std::str::FromStr;

use gridwright_base::text::quoted;
use gridwright_life::{BigInt, BigUint, parse_generations};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use strum::VariantNames;

use crate::error::Error;

/// An integer that `T` holds. Any other is a `ValueError`, where PyO3 raises `OverflowError`.
#[derive(Clone, Copy)]
pub struct Whole<T>(pub T);

impl<T: TryFrom<BigInt>> FromPyObject<'_, '_> for Whole<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let Big(number) = object.extract()?;
        let cause = |_| format!("{} is out of range for {}", *object, type_name::<T>());
        number.try_into().map(Self).map_err(cause).map_err(PyValueError::new_err)
    }
}

/// An integer of any size. Those past 64 bits cross in hexadecimal, which Python does not limit.
pub struct Big(pub BigInt);

impl FromPyObject<'_, '_> for Big {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(small) = object.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        let number = object.py().import("operator")?.call_method1("index", (object,))?;
        let digits: String = number.call_method1("__format__", ("x",))?.extract()?;
        Ok(Self(BigInt::parse_bytes(digits.as_bytes(), 16).expect("Python writes hexadecimal")))
    }
}

impl<'py> IntoPyObject<'py> for Big {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match i64::try_from(&self.0) {
            Ok(small) => Ok(PyInt::new(py, small).into_any()),
            Err(_) => py.get_type::<PyInt>().call1((self.0.to_str_radix(16), 16)),
        }
    }
}

/// A number of generations: an integer, or whatever the command would read, such as `1e6`.
pub struct Generations(pub BigUint);

impl FromPyObject<'_, '_> for Generations {
    type Error = Error;

    fn extract(object: Borrowed<PyAny>) -> Result<Self, Error> {
        if let Ok(small) = object.extract::<u64>() {
            return Ok(Self(small.into()));
        }
        let text = match object.extract::<f64>() {
            Ok(float) if !object.is_instance_of::<PyInt>() => spell(float),
            _ => object.str()?.to_string(),
        };
        Ok(Self(parse_generations(&text)?))
    }
}

/// A float's exact value, unless it is the nearest to a round number: `1e30` means 10^30.
fn spell(float: f64) -> String {
    const ROUND_DIGITS: usize = 6;
    let shortest = format!("{float:e}");
    let is_round = shortest.find('e').is_some_and(|end| end <= ROUND_DIGITS + 1);
    match float.fract() {
        0.0 if is_round => shortest,
        0.0 => format!("{float:.0}"),
        _ => float.to_string(),
    }
}

/// The variant of an enum that an option names.
pub fn variant<T: FromStr + VariantNames>(option: &str, name: &str) -> Result<T, Error> {
    name.parse().map_err(|_| not_one_of(option, T::VARIANTS, name))
}

pub fn not_one_of(option: &str, names: &[&str], found: &str) -> Error {
    Error::Invalid(format!("{option} is one of {}, not {}", names.join(", "), quoted(found)))
}
