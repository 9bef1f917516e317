//! NetCDF's own model of a file: dimensions, variables and attributes.

use netcdf_reader::{NcAttrValue as Values, NcAttribute, NcDimension, NcType, NcVariable};

use crate::geo::Variable;
use crate::{Number, Sample, SampleType};

/// Evaluates an expression on the vector inside numeric [`Values`], or another on anything else.
macro_rules! with_numbers {
    ($values:expr, $name:ident => $body:expr, else $other:expr) => {
        with_numbers!(@arms $values, $name, $body, $other,
            Bytes Shorts Ints Int64s UBytes UShorts UInts UInt64s Floats Doubles)
    };
    (@arms $values:expr, $name:ident, $body:expr, $other:expr, $($variant:ident)*) => {
        match $values {
            $(netcdf_reader::NcAttrValue::$variant($name) => $body,)*
            _ => $other,
        }
    };
}
pub(super) use with_numbers;

/// Values of the type of these samples.
pub fn values<T: Sample>(samples: &[T]) -> Values {
    fn copy<T: Sample, Same: Sample>(samples: &[T]) -> Vec<Same> {
        bytemuck::cast_slice(samples).to_vec()
    }
    match T::TYPE {
        SampleType::I8 => Values::Bytes(copy(samples)),
        SampleType::I16 => Values::Shorts(copy(samples)),
        SampleType::I32 => Values::Ints(copy(samples)),
        SampleType::I64 => Values::Int64s(copy(samples)),
        SampleType::U8 => Values::UBytes(copy(samples)),
        SampleType::U16 => Values::UShorts(copy(samples)),
        SampleType::U32 => Values::UInts(copy(samples)),
        SampleType::U64 => Values::UInt64s(copy(samples)),
        SampleType::F32 => Values::Floats(copy(samples)),
        SampleType::F64 => Values::Doubles(copy(samples)),
    }
}

/// The type of a variable's numbers, if it holds numbers.
pub fn sample_type(variable: &NcVariable) -> Option<SampleType> {
    Some(match variable.dtype {
        NcType::Byte => SampleType::I8,
        NcType::Short => SampleType::I16,
        NcType::Int => SampleType::I32,
        NcType::Int64 => SampleType::I64,
        NcType::UByte => SampleType::U8,
        NcType::UShort => SampleType::U16,
        NcType::UInt => SampleType::U32,
        NcType::UInt64 => SampleType::U64,
        NcType::Float => SampleType::F32,
        NcType::Double => SampleType::F64,
        _ => return None,
    })
}

pub fn attribute(name: &str, value: Values) -> NcAttribute {
    NcAttribute { name: name.into(), value }
}

pub fn text_attribute(name: &str, text: impl Into<String>) -> NcAttribute {
    attribute(name, Values::Chars(text.into()))
}

/// Attributes by name.
pub trait Attributes {
    fn value(&self, name: &str) -> Option<&Values>;

    /// Any attribute as text, with spaces between its items.
    fn text(&self, name: &str) -> Option<String> {
        Some(match self.value(name)? {
            Values::Chars(text) => text.trim_matches(['\0', ' ']).into(),
            Values::Strings(texts) => texts.join(" "),
            _ => Vec::from_iter(self.numbers(name).iter().map(Number::to_string)).join(" "),
        })
    }

    /// The numbers of an attribute, which may have been written as text.
    fn numbers(&self, name: &str) -> Vec<Number> {
        let Some(value) = self.value(name) else { return Vec::new() };
        with_numbers!(value, numbers => numbers.iter().map(|&it| it.into()).collect(), else {
            let text = value.as_string().unwrap_or_default();
            text.split_whitespace().map_while(|it| it.parse().ok()).collect()
        })
    }

    fn number(&self, name: &str) -> Option<f64> {
        self.numbers(name).first().map(|it| it.to_f64())
    }
}

impl Attributes for [NcAttribute] {
    fn value(&self, name: &str) -> Option<&Values> {
        self.iter().find(|it| it.name == name).map(|it| &it.value)
    }
}

/// A file to write, with one large variable.
#[derive(Debug, Clone)]
pub struct Dataset<'a> {
    pub attributes: Vec<NcAttribute>,
    pub coordinates: &'a [Variable],
    /// Its values are empty, and only tell its type.
    pub data: Variable,
}

impl Dataset<'_> {
    /// The large one is the last.
    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.coordinates.iter().chain([&self.data])
    }

    /// Each dimension once, those of the large variable first.
    pub fn dimensions(&self) -> Vec<&NcDimension> {
        let mut dimensions = Vec::<&NcDimension>::new();
        for dimension in
            self.data.dimensions.iter().chain(self.variables().flat_map(|it| &it.dimensions))
        {
            if dimensions.iter().all(|known| known.name != dimension.name) {
                dimensions.push(dimension);
            }
        }
        dimensions
    }

    /// Where each of a variable's dimensions stands among those.
    pub fn dimension_ids(&self, variable: &Variable) -> Vec<usize> {
        let all = self.dimensions();
        let id = |it: &NcDimension| all.iter().position(|known| known.name == it.name);
        variable.dimensions.iter().filter_map(id).collect()
    }
}
