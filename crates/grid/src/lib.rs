//! Grids of bits, 64 cells to a word, and the vector arithmetic that every job does on them.

pub mod adder;
pub mod simd;
