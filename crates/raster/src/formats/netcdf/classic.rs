//! Writes classic NetCDF with 64-bit offsets, which every reader opens.
//!
//! A header lists the variables, and their values follow it in turn, big-endian. The large variable
//! comes last, where it may have any size, so its rows can go out as they are made.

use std::borrow::Cow;
use std::io::{self, Write};

use netcdf_reader::{NcAttrValue as Values, NcAttribute};

use super::dataset::{Dataset, text_attribute, with_numbers};
use crate::Sample;
use crate::geo::Variable;

const DIMENSIONS: usize = 10;
const VARIABLES: usize = 11;
const ATTRIBUTES: usize = 12;

/// Writes all of the file but the values of the large variable, and says how many bytes must pad
/// those.
pub fn start(dataset: &Dataset, out: &mut impl Write) -> io::Result<usize> {
    // The offsets do not change the header's length, so a first draft tells where the values start.
    let start = header(dataset, 0).len();
    out.write_all(&header(dataset, start as u64))?;
    for variable in dataset.coordinates {
        let mut values = Encoder::default();
        values.padded(&Stored::of(&variable.values).bytes());
        out.write_all(&values.0)?;
    }
    Ok((bytes_of(&dataset.data).wrapping_neg() % 4) as usize)
}

pub fn to_big_endian<T: Sample>(samples: &mut [T]) {
    if cfg!(target_endian = "little") {
        samples.iter_mut().for_each(|sample| bytemuck::bytes_of_mut(sample).reverse());
    }
}

fn bytes_of(variable: &Variable) -> u64 {
    let count: u64 = variable.dimensions.iter().map(|it| it.size).product();
    count * Stored::of(&variable.values).size as u64
}

fn header(dataset: &Dataset, mut offset: u64) -> Vec<u8> {
    let (mut out, dimensions) = (Encoder(b"CDF\x02\0\0\0\0".into()), dataset.dimensions());
    out.list(DIMENSIONS, dimensions.len());
    for dimension in dimensions {
        out.name(&dimension.name);
        out.count(dimension.size as usize);
    }
    out.attributes(&dataset.attributes);
    out.list(VARIABLES, dataset.variables().count());
    for variable in dataset.variables() {
        out.name(&variable.name);
        out.count(variable.dimensions.len());
        dataset.dimension_ids(variable).into_iter().for_each(|id| out.count(id));
        let (stored, mut attributes) = (Stored::of(&variable.values), variable.attributes.clone());
        if matches!(variable.values, Values::UBytes(_) | Values::UShorts(_) | Values::UInts(_)) {
            attributes.push(text_attribute("_Unsigned", "true"));
        }
        out.attributes(&attributes);
        out.count(stored.code);
        let bytes = bytes_of(variable).next_multiple_of(4);
        out.count(bytes.min(u32::MAX.into()) as usize);
        out.0.extend(offset.to_be_bytes());
        offset += bytes;
    }
    out.0
}

/// Values in one of the six classic types. Unsigned integers keep their bits, as the `_Unsigned`
/// convention has it, and those of 64 bits become floats.
struct Stored<'a> {
    values: Cow<'a, Values>,
    code: usize,
    size: usize,
}

impl<'a> Stored<'a> {
    fn of(values: &'a Values) -> Self {
        let (code, size) = match values {
            Values::Bytes(_) | Values::UBytes(_) => (1, 1),
            Values::Chars(_) | Values::Strings(_) | Values::UserDefined { .. } => (2, 1),
            Values::Shorts(_) | Values::UShorts(_) => (3, 2),
            Values::Ints(_) | Values::UInts(_) => (4, 4),
            Values::Floats(_) => (5, 4),
            Values::Doubles(_) | Values::Int64s(_) | Values::UInt64s(_) => (6, 8),
        };
        let values = match values {
            Values::Strings(texts) => Cow::Owned(Values::Chars(texts.join(" "))),
            Values::Int64s(_) | Values::UInt64s(_) => {
                Cow::Owned(Values::Doubles(values.as_f64_vec().unwrap_or_default()))
            }
            _ => Cow::Borrowed(values),
        };
        Self { values, code, size }
    }

    fn bytes(&self) -> Vec<u8> {
        with_numbers!(&*self.values, it => it.iter().flat_map(|it| it.to_be_bytes()).collect(), else {
            self.values.as_string().unwrap_or_default().into_bytes()
        })
    }
}

#[derive(Default)]
struct Encoder(Vec<u8>);

impl Encoder {
    fn count(&mut self, count: usize) {
        self.0.extend((count as u32).to_be_bytes());
    }

    fn padded(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        self.0.resize(self.0.len().next_multiple_of(4), 0);
    }

    fn name(&mut self, name: &str) {
        self.count(name.len());
        self.padded(name.as_bytes());
    }

    fn list(&mut self, tag: usize, count: usize) {
        self.count(if count == 0 { 0 } else { tag });
        self.count(count);
    }

    fn attributes(&mut self, attributes: &[NcAttribute]) {
        self.list(ATTRIBUTES, attributes.len());
        for NcAttribute { name, value } in attributes {
            let stored = Stored::of(value);
            let bytes = stored.bytes();
            self.name(name);
            self.count(stored.code);
            self.count(bytes.len() / stored.size);
            self.padded(&bytes);
        }
    }
}
