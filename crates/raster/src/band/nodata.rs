//! Which samples a no-data value stands for.

use std::ops::RangeInclusive;

use gridwright_grid::bytes::sieve;

use crate::{Number, Sample, SampleType, with_sample_type};

/// Sets a bit for each of some aligned samples that passes, and clears the others.
pub type Test = Box<dyn Fn(&[u8], &mut [u64]) + Send + Sync>;

/// A pixel is no data if, in any of these lists, the channel at each index passes its test.
pub struct NodataTests(pub Vec<Vec<(usize, Test)>>);

impl NodataTests {
    /// Sets the bits of the pixels that are no data, with `all` and `each` as room to work.
    pub fn add_bits(
        &self,
        channels: &[&[u8]],
        nodata: &mut [u64],
        [all, each]: &mut [Vec<u64>; 2],
    ) {
        for list in &self.0 {
            all.resize(nodata.len(), 0);
            each.resize(nodata.len(), 0);
            let (index, test) = &list[0];
            test(channels[*index], all);
            for (index, test) in &list[1..] {
                test(channels[*index], each);
                all.iter_mut().zip(&*each).for_each(|(all, each)| *all &= each);
            }
            nodata.iter_mut().zip(&*all).for_each(|(nodata, all)| *nodata |= all);
        }
    }
}

/// A float's no-data value has been through text, so GDAL lets it be a little off.
fn span(nodata: Number, sample_type: SampleType) -> RangeInclusive<Number> {
    const TOLERANCE: f64 = 4.0 * f32::EPSILON as f64;
    /// The largest 32-bit float is printed to any number of digits.
    const LARGEST: RangeInclusive<f64> = 3.4e38..=3.41e38;
    let float = nodata.to_f64();
    let (low, high) = match float.abs() {
        _ if !sample_type.is_float() || !float.is_finite() => return nodata..=nodata,
        size if sample_type == SampleType::F32 && size >= *LARGEST.start() => {
            (*LARGEST.start(), f64::INFINITY)
        }
        size if LARGEST.contains(&size) => LARGEST.into_inner(),
        // An ASCII grid's integers are read as floats, and stay apart.
        size if sample_type == SampleType::F64
            && float.fract() == 0.0
            && size <= u32::MAX.into() =>
        {
            let slack = (size * TOLERANCE).min(0.5);
            (size - slack, size + slack)
        }
        size => (size * (1.0 - TOLERANCE), size * (1.0 + TOLERANCE)),
    };
    if float < 0.0 { (-high).into()..=(-low).into() } else { low.into()..=high.into() }
}

/// Whether `value` is one that `nodata` stands for.
pub fn is_meant_by(nodata: Number, value: Number, sample_type: SampleType) -> bool {
    span(nodata, sample_type).contains(&value)
}

/// The test for one no-data value, and for NaN. There is none if no sample could pass it.
pub fn test(nodata: Number, sample_type: SampleType) -> Option<Test> {
    with_sample_type!(sample_type, T => typed_test::<T>(span(nodata, sample_type)))
}

fn typed_test<T: Sample>(span: RangeInclusive<Number>) -> Option<Test> {
    let Some((low, high)) = T::within(span).map(RangeInclusive::into_inner) else {
        return T::TYPE
            .is_float()
            .then(|| boxed(|sample: T| sample.partial_cmp(&sample).is_none()));
    };
    // NaN is neither below nor above.
    Some(boxed(move |sample: T| !((sample < low) | (sample > high))))
}

fn boxed<T: Sample>(test: impl Fn(T) -> bool + Copy + Send + Sync + 'static) -> Test {
    Box::new(move |samples, words| sieve(bytemuck::cast_slice(samples), test, words))
}
