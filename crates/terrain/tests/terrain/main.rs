//! The library against slow, literal readings of its rules.

mod classify;
mod damage;
mod letters;
mod maps;
mod naive;
mod reading;
