//! Golly's macrocell format: a quadtree, children first, with each distinct square once.
//!
//! A line is an 8×8 square as a picture, or a larger one as its level and the numbers of its
//! four quadrants. Lines count from 1, and 0 is empty space.
//!
//! ```text
//! [M2]
//! .*$..*$***$
//! 4 0 0 0 1
//! ```
//!
//! Outside the Life-like rules there are no pictures: the lowest lines are level 1 and four states.

mod decode;
mod encode;
mod timeline;

pub use decode::{is_node, read};
pub use encode::write;

/// The level of a square that is written as a picture.
const PICTURE_LEVEL: crate::leaf::Level = 3;
/// Starts each line of a rule file that the pattern carries. To Golly these are comments.
pub const RULE_MARKER: &str = "#|";
