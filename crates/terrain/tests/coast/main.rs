//! Floods, distances, masks and measures on the ground, against slow and literal twins.

mod distance;
mod flood;
mod ground;
mod mask;
mod places;

#[expect(dead_code, reason = "the tests of the classes use the rest")]
#[path = "../terrain/naive.rs"]
mod naive;

#[path = "../terrain/maps.rs"]
mod maps;
