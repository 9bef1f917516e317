//! Sorts samples into two kinds and no data, and keeps a census of their values.
//!
//! Which of a mask's two values is land is known only once both have been seen. So the first
//! value that any thread meets is the one that sets a bit, and the bits are turned over at the
//! end if it was water. The file is read once.

use std::sync::OnceLock;

use gridwright_grid::SIDE;
use gridwright_grid::bytes::sieve;

use super::sample::{Encoding, Sample};

/// The most values that a message lists.
const CENSUS: usize = 8;

/// Which samples set a bit.
pub enum Test {
    /// Those equal to the first value of the census.
    First,
    Above(f64),
    Among(Vec<f64>),
    /// Those of the first list. Any that are in neither list are a fault.
    Either(Vec<f64>, Vec<f64>),
}

/// A row's bits, and room to work them out.
#[derive(Default)]
pub struct Bits {
    pub passed: Vec<u64>,
    /// Set beforehand for cells that a mask hides.
    pub missing: Vec<u64>,
    unexplained: Vec<u64>,
    equal: Vec<u64>,
}

/// A value that was met, and how to print it.
pub struct Found {
    pub number: f64,
    pub text: String,
}

pub trait Sort: Sync {
    /// Sorts a row, or gives a value that the test has no place for.
    fn sort(&self, samples: &[u8], bits: &mut Bits) -> Result<(), Found>;

    /// The first values met. Under any test but [`Test::First`] it stops at two.
    fn census(&self) -> Vec<Found>;
}

pub fn sorter(encoding: Encoding, bits: usize, test: Test, nodata: Option<f64>) -> Box<dyn Sort> {
    let new = match (encoding, bits) {
        (Encoding::Unsigned, ..=8) => Sorter::<u8>::boxed,
        (Encoding::Unsigned, ..=16) => Sorter::<u16>::boxed,
        (Encoding::Unsigned, ..=32) => Sorter::<u32>::boxed,
        (Encoding::Unsigned, _) => Sorter::<u64>::boxed,
        (Encoding::Signed, ..=8) => Sorter::<i8>::boxed,
        (Encoding::Signed, ..=16) => Sorter::<i16>::boxed,
        (Encoding::Signed, ..=32) => Sorter::<i32>::boxed,
        (Encoding::Signed, _) => Sorter::<i64>::boxed,
        (Encoding::Float, ..=32) => Sorter::<f32>::boxed,
        (Encoding::Float, _) => Sorter::<f64>::boxed,
    };
    new(test, nodata, encoding == Encoding::Float)
}

struct Sorter<T> {
    test: Test,
    nodata: Option<T>,
    may_be_nan: bool,
    census: [OnceLock<T>; CENSUS],
}

impl<T: Sample> Sorter<T> {
    fn boxed(test: Test, nodata: Option<f64>, may_be_nan: bool) -> Box<dyn Sort> {
        let nodata = nodata.and_then(T::exactly);
        Box::new(Self { test, nodata, may_be_nan, census: Default::default() })
    }

    /// Explains the cells that hold `value`, and lets them pass if `passes`.
    fn explain(samples: &[T::Bytes], value: T, passes: bool, bits: &mut Bits) {
        sieve(samples, |sample| T::from_bytes(sample) == value, &mut bits.equal);
        bits.unexplained.iter_mut().zip(&bits.equal).for_each(|(word, equal)| *word &= !equal);
        if passes {
            bits.passed.iter_mut().zip(&bits.equal).for_each(|(word, equal)| *word |= equal);
        }
    }

    fn explain_list(samples: &[T::Bytes], list: &[f64], passes: bool, bits: &mut Bits) {
        let values = list.iter().copied().filter_map(T::exactly);
        values.for_each(|value| Self::explain(samples, value, passes, bits));
    }

    fn take_census(&self, samples: &[T::Bytes], most: usize, bits: &mut Bits) {
        for (index, slot) in self.census[..most].iter().enumerate() {
            let Some(new) = first_unexplained(samples, bits) else { return };
            let passes = index == 0 && matches!(self.test, Test::First);
            Self::explain(samples, *slot.get_or_init(|| new), passes, bits);
        }
    }
}

impl<T: Sample> Sort for Sorter<T> {
    fn sort(&self, samples: &[u8], bits: &mut Bits) -> Result<(), Found> {
        let samples: &[T::Bytes] = bytemuck::cast_slice(samples);
        let words = samples.len().div_ceil(SIDE);
        bits.equal.resize(words, 0);
        bits.passed.clear();
        bits.passed.resize(words, 0);
        if let Some(nodata) =
            self.nodata.or(self.may_be_nan.then_some(f64::NAN).and_then(T::exactly))
        {
            let is_missing = |sample: T| (sample == nodata) | sample.is_nan();
            sieve(samples, |sample| is_missing(T::from_bytes(sample)), &mut bits.equal);
            bits.missing.iter_mut().zip(&bits.equal).for_each(|(word, equal)| *word |= equal);
        }
        let doubt_all = |bits: &mut Bits| {
            bits.unexplained.clear();
            bits.unexplained.extend(bits.missing.iter().map(|missing| !missing));
            bits.unexplained[words - 1] &= u64::MAX >> (words * SIDE - samples.len());
        };
        if !matches!(self.test, Test::First) && self.census[1].get().is_none() {
            doubt_all(bits);
            self.take_census(samples, 2, bits);
        }
        doubt_all(bits);
        match &self.test {
            Test::First => self.take_census(samples, CENSUS, bits),
            Test::Above(level) => match T::at_most(*level) {
                Some(level) => sieve(samples, |it| T::from_bytes(it) > level, &mut bits.passed),
                None => bits.passed.copy_from_slice(&bits.unexplained),
            },
            Test::Among(list) => Self::explain_list(samples, list, true, bits),
            Test::Either(passing, others) => {
                Self::explain_list(samples, passing, true, bits);
                Self::explain_list(samples, others, false, bits);
            }
        }
        let must_explain = matches!(self.test, Test::First | Test::Either(..));
        let stray = must_explain.then(|| first_unexplained::<T>(samples, bits)).flatten();
        stray.map_or(Ok(()), |stray| Err(found(stray)))
    }

    fn census(&self) -> Vec<Found> {
        self.census.iter().map_while(OnceLock::get).copied().map(found).collect()
    }
}

fn first_unexplained<T: Sample>(samples: &[T::Bytes], bits: &Bits) -> Option<T> {
    let word = bits.unexplained.iter().position(|&word| word != 0)?;
    Some(T::from_bytes(samples[word * SIDE + bits.unexplained[word].trailing_zeros() as usize]))
}

fn found<T: Sample>(sample: T) -> Found {
    let number = sample.to_f64();
    let is_wordy = number.abs() > 1e20;
    Found { number, text: if is_wordy { format!("{number:e}") } else { sample.to_string() } }
}
