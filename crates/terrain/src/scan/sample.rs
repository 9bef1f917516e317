//! The number types that cells are stored in.

use std::fmt::Display;

use bytemuck::{NoUninit, Pod};

/// How a sample's bits are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Unsigned,
    Signed,
    Float,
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

/// A number in a row of bytes, in this machine's byte order.
pub trait Sample: Copy + PartialOrd + Display + Send + Sync + 'static {
    type Bytes: Pod;

    fn from_bytes(bytes: Self::Bytes) -> Self;

    fn to_f64(self) -> f64;

    /// The sample that a user means by `number`, if there is one.
    fn exactly(number: f64) -> Option<Self>;

    /// The greatest sample that is not above `level`, if there is one.
    fn at_most(level: f64) -> Option<Self>;

    #[inline(always)]
    fn is_nan(self) -> bool {
        self.partial_cmp(&self).is_none()
    }
}

macro_rules! samples {
    ($encoding:ident: $($type:ty)*) => {$(
        impl Cell for $type {
            const ENCODING: Encoding = Encoding::$encoding;
        }

        impl Sample for $type {
            type Bytes = [u8; size_of::<Self>()];

            #[inline(always)]
            fn from_bytes(bytes: Self::Bytes) -> Self {
                Self::from_ne_bytes(bytes)
            }

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn exactly(number: f64) -> Option<Self> {
                // A float is rounded as it was when it was stored, so 0.1 finds a 32-bit 0.1.
                let sample = number as Self;
                (Self::ENCODING == Encoding::Float || sample.to_f64() == number).then_some(sample)
            }

            fn at_most(level: f64) -> Option<Self> {
                match Self::ENCODING {
                    Encoding::Float => Some(level as Self),
                    _ => (level >= Self::MIN.to_f64()).then_some(level.floor() as Self),
                }
            }
        }
    )*};
}

samples!(Unsigned: u8 u16 u32 u64);
samples!(Signed: i8 i16 i32 i64);
samples!(Float: f32 f64);
