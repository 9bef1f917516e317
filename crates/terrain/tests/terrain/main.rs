//! The library against slow, literal readings of its rules.

mod all_scales;
mod classify;
mod damage;
mod features;
mod letters;
mod maps;
mod naive;
mod nodata;
mod radius;
mod reading;
mod seam;
mod specks;
