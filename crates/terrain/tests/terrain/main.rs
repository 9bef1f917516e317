//! The library against slow, literal readings of its rules.

mod classify;
mod letters;
mod maps;
mod naive;
