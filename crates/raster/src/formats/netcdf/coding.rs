//! How CF stores numbers: fill values, a valid range, and packing by a scale and an offset.

use std::ops::RangeInclusive;

use netcdf_reader::{NcAttrValue as Values, NcAttribute};

use super::dataset::Attributes;
use crate::pixels::Pixels;
use crate::{Cell, Error, Number, Sample, SampleType, Scaling, with_sample_type};

/// What a variable's attributes say of its stored numbers.
#[derive(Debug, Clone)]
pub struct Coding {
    /// Unsigned, if `_Unsigned` says so.
    stored: SampleType,
    nodata: Vec<Number>,
    valid: Option<RangeInclusive<Number>>,
    /// With the type of the unpacked values.
    packing: Option<(Scaling, SampleType)>,
}

impl Coding {
    pub fn of(attributes: &[NcAttribute], declared: SampleType) -> Self {
        use SampleType::*;
        let is_unsigned =
            attributes.text("_Unsigned").is_some_and(|it| it.eq_ignore_ascii_case("true"));
        let unsigned = [(I8, U8), (I16, U16), (I32, U32)]
            .into_iter()
            .find(|it| is_unsigned && it.0 == declared);
        let stored = unsigned.map_or(declared, |(_, unsigned)| unsigned);
        let as_stored = |number: Number| match number.to_f64() {
            signed if unsigned.is_some() && signed < 0.0 => {
                (signed + 256_f64.powi(stored.size() as i32)).into()
            }
            _ => number,
        };
        let numbers = |name| attributes.numbers(name).into_iter().map(as_stored);
        let fill = numbers("_FillValue").next().or(default_fill(declared).map(as_stored));
        let mut nodata = Vec::from_iter(fill.into_iter().chain(numbers("missing_value")));
        nodata.dedup();

        let (scale, offset) = (attributes.number("scale_factor"), attributes.number("add_offset"));
        let is = |name, test: fn(&Values) -> bool| attributes.value(name).is_some_and(test);
        let is_single = ["scale_factor", "add_offset"]
            .iter()
            .any(|name| is(name, |it| matches!(it, Values::Floats(_))));
        let scaling = Scaling { scale: scale.unwrap_or(1.0), offset: offset.unwrap_or(0.0) };
        let packing = (scaling != Scaling { scale: 1.0, offset: 0.0 })
            .then_some((scaling, if is_single { F32 } else { F64 }));

        // Many a packed variable gives its range in unpacked floats, which say nothing of the stored numbers.
        let is_float = |it: &Values| matches!(it, Values::Floats(_) | Values::Doubles(_));
        let limits = |name| {
            numbers(name)
                .filter(move |_| packing.is_none() || stored.is_float() || !is(name, is_float))
        };
        let low = limits("valid_range").next().or(limits("valid_min").next());
        let high = limits("valid_range").nth(1).or(limits("valid_max").next());
        let valid = low.unwrap_or(f64::NEG_INFINITY.into())..=high.unwrap_or(f64::INFINITY.into());
        let valid = Some(valid).filter(|it| low.or(high).is_some() && it.start() < it.end());
        if let Some(valid) = valid.as_ref().filter(|_| nodata.is_empty()) {
            // Only bytes have no fill value, so one that is not valid stands for the rest.
            let bytes = if stored == U8 { [255, 0] } else { [-128, 127] };
            nodata.extend(bytes.map(Number::from).into_iter().find(|it| !valid.contains(it)));
        }
        Self { stored, nodata, valid, packing }
    }

    pub fn pixels(&self, bands: usize) -> Pixels {
        let sample_type = self.packing.map_or(self.stored, |(_, unpacked)| unpacked);
        let encoding = with_sample_type!(sample_type, T => T::ENCODING);
        Pixels { channels: bands, planar: true, ..Pixels::plain(encoding, 8 * sample_type.size()) }
    }

    /// The values that mean no data in what is read. Unpacking makes them NaN.
    pub fn nodata(&self) -> Vec<Number> {
        if self.packing.is_some() { Vec::new() } else { self.nodata.clone() }
    }

    /// The bytes of the cells as they are read, from those of the stored ones.
    pub fn decode(
        &self,
        stored: &mut [u8],
        take: impl FnOnce(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let unpacked =
            with_sample_type!(self.stored, T => self.unpack::<T>(bytemuck::cast_slice_mut(stored)));
        match unpacked {
            Some(Values::Floats(cells)) => take(bytemuck::cast_slice(&cells)),
            Some(Values::Doubles(cells)) => take(bytemuck::cast_slice(&cells)),
            _ => take(stored),
        }
    }

    /// Makes what is not valid no data, and returns the unpacked values if there is packing.
    fn unpack<T: Sample>(&self, cells: &mut [T]) -> Option<Values> {
        let nodata = Vec::from_iter(self.nodata.iter().filter_map(|&it| T::exactly(it)));
        let fill = nodata.first().copied().or(T::TYPE.is_float().then(|| T::from_f64(f64::NAN)));
        if let Some((valid, fill)) = self.valid.clone().and_then(T::within).zip(fill) {
            cells
                .iter_mut()
                .for_each(|cell| *cell = if valid.contains(cell) { *cell } else { fill });
        }
        let (Scaling { scale, offset }, unpacked) = self.packing?;
        let known = cells.iter().map(|it| if nodata.contains(it) { f64::NAN } else { it.to_f64() });
        // In the precision of the attributes, as CF asks: 100 × 0.1 - 10 is then 0 here too.
        Some(match unpacked {
            SampleType::F32 => {
                Values::Floats(known.map(|it| it as f32 * scale as f32 + offset as f32).collect())
            }
            _ => Values::Doubles(known.map(|it| it * scale + offset).collect()),
        })
    }
}

/// What the C library leaves in cells that were never written. Any byte may be data.
fn default_fill(sample_type: SampleType) -> Option<Number> {
    Some(match sample_type {
        SampleType::I8 | SampleType::U8 => return None,
        SampleType::I16 => (i16::MIN + 1).into(),
        SampleType::I32 => (i32::MIN + 1).into(),
        SampleType::I64 => (i64::MIN + 2).into(),
        SampleType::U16 => u16::MAX.into(),
        SampleType::U32 => u32::MAX.into(),
        SampleType::U64 => (u64::MAX - 1).into(),
        SampleType::F32 | SampleType::F64 => 9.969_209_968_386_869e36.into(),
    })
}
