//! The number types that cells are stored in.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use bytemuck::{NoUninit, Pod};

use crate::Number;

/// How a sample's bits are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Unsigned,
    Signed,
    Float,
    /// A byte that is 1 unless it is 0.
    Boolean,
}

/// Which [`Sample`] a band holds. [`with_sample_type!`](crate::with_sample_type) turns it into the
/// type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the Rust type of that name")]
pub enum SampleType {
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
}

/// Evaluates an expression in which a name stands for the type that a [`SampleType`] means.
///
/// ```
/// use gridwright_raster::{SampleType, with_sample_type};
///
/// assert_eq!(with_sample_type!(SampleType::I16, T => size_of::<T>()), 2);
/// ```
#[macro_export]
macro_rules! with_sample_type {
    ($which:expr, $name:ident => $body:expr) => {
        $crate::with_sample_type!(@arms $which, $name, $body,
            U8 u8 U16 u16 U32 u32 U64 u64 I8 i8 I16 i16 I32 i32 I64 i64 F32 f32 F64 f64)
    };
    (@arms $which:expr, $name:ident, $body:expr, $($variant:ident $type:ident)*) => {
        match $which {$(
            $crate::SampleType::$variant => {
                type $name = $type;
                $body
            }
        )*}
    };
}

impl SampleType {
    /// The bytes of one sample.
    pub fn size(self) -> usize {
        with_sample_type!(self, T => size_of::<T>())
    }

    /// Whether a sample can be NaN.
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }
}

/// A type that the cells of an array may have: `bool`, an integer, or a float of 16 to 64 bits.
pub trait Cell: NoUninit + Send + Sync {
    #[doc(hidden)]
    const ENCODING: Encoding;
}

impl Cell for bool {
    const ENCODING: Encoding = Encoding::Unsigned;
}

impl Cell for half::f16 {
    const ENCODING: Encoding = Encoding::Float;
}

/// A type that the cells of a [`Block`](crate::Block) may have.
pub trait Sample: Cell + Pod + PartialOrd + Debug + Into<Number> {
    /// This type, as a value.
    const TYPE: SampleType;

    /// The nearest float.
    fn to_f64(self) -> f64;

    /// The sample that `as` gives.
    fn from_f64(float: f64) -> Self;

    /// The first and last sample within some numbers, if there is any. A float's bounds are rounded
    /// as it was when it was stored, so that 0.1 finds a 32-bit 0.1.
    fn within(numbers: RangeInclusive<Number>) -> Option<RangeInclusive<Self>>;

    /// The sample that is this number, if there is one.
    fn exactly(number: Number) -> Option<Self> {
        Self::within(number..=number).map(|samples| *samples.start())
    }
}

macro_rules! samples {
    ($encoding:ident, $within:ident: $($variant:ident $type:ty),*) => {$(
        impl Cell for $type {
            const ENCODING: Encoding = Encoding::$encoding;
        }

        impl Sample for $type {
            const TYPE: SampleType = SampleType::$variant;

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn from_f64(float: f64) -> Self {
                float as Self
            }

            fn within(numbers: RangeInclusive<Number>) -> Option<RangeInclusive<Self>> {
                let (low, high) = numbers.into_inner();
                (low <= high).then(|| $within(low, high, Self::MIN..=Self::MAX))?
            }
        }
    )*};
}

samples!(Unsigned, integers: U8 u8, U16 u16, U32 u32, U64 u64);
samples!(Signed, integers: I8 i8, I16 i16, I32 i32, I64 i64);
samples!(Float, floats: F32 f32, F64 f64);

fn integers<T>(low: Number, high: Number, all: RangeInclusive<T>) -> Option<RangeInclusive<T>>
where
    T: Into<i128> + TryFrom<i128>,
{
    let (min, max) = all.into_inner();
    let (low, high) = (low.ceil().max(min.into()), high.floor().min(max.into()));
    (low <= high).then(|| Some(low.try_into().ok()?..=high.try_into().ok()?))?
}

fn floats<T: Sample>(low: Number, high: Number, _: RangeInclusive<T>) -> Option<RangeInclusive<T>> {
    Some(T::from_f64(low.to_f64())..=T::from_f64(high.to_f64()))
}
