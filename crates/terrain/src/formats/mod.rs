//! Map files.

pub mod letters;
