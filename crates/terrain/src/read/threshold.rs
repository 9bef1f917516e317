//! Tests samples, a vector at a time, and notes the first values that it meets.
//!
//! Which of a mask's two values is land is known only once both have been seen. So the first
//! value that any thread meets is the one that sets a bit, and the bits are turned over at the
//! end if it was water. The file is read once.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use gridwright_base::Control;
use gridwright_grid::bytes::sieve;
use gridwright_grid::{BitGrid, TILE_SIZE};
use gridwright_raster::{Band, Bits, Block, Number, Sample, with_sample_type};

use super::photometric::Samples;

/// The most values that a message lists.
const MAX_VALUES: usize = 8;

/// Which samples set a bit.
pub enum Test {
    /// Those equal to the first value that is met.
    First,
    Above(f64),
    /// Those below, and in a second grid those equal.
    Below(f64),
    Among(Vec<Samples>),
    /// Those of the first list. Any that are in neither list are a fault.
    Either(Vec<Samples>, Vec<Samples>),
}

/// What a test makes of a band.
pub struct Outcome {
    pub passed: BitGrid,
    /// Under [`Test::Below`].
    pub equal: Option<BitGrid>,
    pub nodata: BitGrid,
    /// The first values met. Under any test but [`Test::First`] it stops at two.
    pub values: Vec<Number>,
}

pub enum Failure {
    Raster(gridwright_raster::Error),
    /// A value that the test has no place for, and those that were met before it.
    Stray(Number, Vec<Number>),
}

impl From<gridwright_raster::Error> for Failure {
    fn from(error: gridwright_raster::Error) -> Self {
        Self::Raster(error)
    }
}

pub fn apply(test: &Test, band: Band, control: &Control) -> Result<Outcome, Failure> {
    let threshold: Box<dyn Threshold> =
        with_sample_type!(band.sample_type(), T => Box::new(Typed::<T>::new(test)));
    let threshold = &*threshold;
    let (passed, equal, nodata) = if let Test::Below(_) = test {
        let Bits { passed: [below, equal], nodata } = read(threshold, band, control)?;
        (below, Some(equal), nodata)
    } else {
        let Bits { passed: [passed], nodata } = read(threshold, band, control)?;
        (passed, None, nodata)
    };
    Ok(Outcome { passed, equal, nodata, values: threshold.values() })
}

fn read<const N: usize>(
    threshold: &dyn Threshold,
    band: Band,
    control: &Control,
) -> Result<Bits<N>, Failure> {
    band.into_bits(control, || {
        let mut scratch = Scratch::default();
        move |block: &Block, mut planes: [&mut [u64]; N]| {
            let stray = threshold.test(block, &mut planes, &mut scratch);
            stray.map_or(Ok(()), |stray| Err(Failure::Stray(stray, threshold.values())))
        }
    })
}

trait Threshold: Sync {
    /// Tests a block, and returns any value that the test has no place for.
    fn test(
        &self,
        block: &Block,
        planes: &mut [&mut [u64]],
        scratch: &mut Scratch,
    ) -> Option<Number>;

    fn values(&self) -> Vec<Number>;
}

#[derive(Default)]
struct Scratch {
    /// The cells with data that no value has matched yet.
    unmatched: Vec<u64>,
    matched: Vec<u64>,
}

impl Scratch {
    fn reset(&mut self, block: &Block) {
        let words = block.nodata.len();
        self.matched.resize(words, 0);
        self.unmatched.clear();
        self.unmatched.extend(block.nodata.iter().map(|nodata| !nodata));
        self.unmatched[words - 1] &= u64::MAX >> (words * TILE_SIZE - block.xs.len());
    }

    /// Matches the samples within a range, and adds them to `passed`.
    fn find<T: Sample>(
        &mut self,
        samples: &[T],
        range: &RangeInclusive<T>,
        passed: Option<&mut [u64]>,
    ) {
        match (*range.start(), *range.end()) {
            (low, high) if low == high => sieve(samples, |it| it == low, &mut self.matched),
            (low, high) => sieve(samples, |it| (low <= it) & (it <= high), &mut self.matched),
        }
        self.unmatched.iter_mut().zip(&self.matched).for_each(|(word, matched)| *word &= !matched);
        passed
            .into_iter()
            .flatten()
            .zip(&self.matched)
            .for_each(|(word, matched)| *word |= matched);
    }

    fn first_unmatched<T: Sample>(&self, samples: &[T]) -> Option<T> {
        let word = self.unmatched.iter().position(|&word| word != 0)?;
        Some(samples[word * TILE_SIZE + self.unmatched[word].trailing_zeros() as usize])
    }
}

/// A test in the terms of one type. A bound is `None` if every sample lies past it.
enum TypedTest<T> {
    First,
    Above(Option<T>),
    Below { bound: Option<T>, equal: Option<T> },
    Lists { passing: Vec<RangeInclusive<T>>, others: Option<Vec<RangeInclusive<T>>> },
}

struct Typed<T> {
    test: TypedTest<T>,
    values: [OnceLock<T>; MAX_VALUES],
}

impl<T: Sample> Typed<T> {
    fn new(test: &Test) -> Self {
        let typed = |list: &[Samples]| Vec::from_iter(list.iter().cloned().filter_map(T::within));
        let within = |low: f64, high: f64| T::within(low.into()..=high.into());
        let test = match *test {
            Test::First => TypedTest::First,
            Test::Above(level) => {
                TypedTest::Above(within(f64::NEG_INFINITY, level).map(|it| *it.end()))
            }
            Test::Below(level) => TypedTest::Below {
                bound: within(level, f64::INFINITY).map(|it| *it.start()),
                equal: T::exactly(level.into()),
            },
            Test::Among(ref list) => TypedTest::Lists { passing: typed(list), others: None },
            Test::Either(ref passing, ref others) => {
                TypedTest::Lists { passing: typed(passing), others: Some(typed(others)) }
            }
        };
        Self { test, values: Default::default() }
    }

    /// Matches up to `most` values, and lets the first pass.
    fn note_values(
        &self,
        samples: &[T],
        most: usize,
        mut passed: Option<&mut [u64]>,
        scratch: &mut Scratch,
    ) {
        for slot in &self.values[..most] {
            let Some(new) = scratch.first_unmatched(samples) else { return };
            let value = *slot.get_or_init(|| new);
            scratch.find(samples, &(value..=value), passed.take());
        }
    }
}

impl<T: Sample> Threshold for Typed<T> {
    fn test(
        &self,
        block: &Block,
        planes: &mut [&mut [u64]],
        scratch: &mut Scratch,
    ) -> Option<Number> {
        let samples = block.samples::<T>();
        if !matches!(self.test, TypedTest::First) && self.values[1].get().is_none() {
            scratch.reset(block);
            self.note_values(samples, 2, None, scratch);
        }
        match self.test {
            TypedTest::First => {
                scratch.reset(block);
                self.note_values(samples, MAX_VALUES, Some(planes[0]), scratch);
                return scratch.first_unmatched(samples).map(Into::into);
            }
            TypedTest::Above(Some(bound)) => sieve(samples, |it| it > bound, planes[0]),
            TypedTest::Below { bound: Some(bound), equal } => {
                sieve(samples, |it| it < bound, planes[0]);
                equal.inspect(|&equal| sieve(samples, |it| it == equal, planes[1]));
            }
            TypedTest::Above(None) | TypedTest::Below { bound: None, .. } => {
                sieve(samples, |_| true, planes[0]);
            }
            TypedTest::Lists { ref passing, ref others } => {
                scratch.reset(block);
                passing.iter().for_each(|range| scratch.find(samples, range, Some(planes[0])));
                others.as_ref()?.iter().for_each(|range| scratch.find(samples, range, None));
                return scratch.first_unmatched(samples).map(Into::into);
            }
        }
        None
    }

    fn values(&self) -> Vec<Number> {
        self.values.iter().map_while(OnceLock::get).map(|&value| value.into()).collect()
    }
}
