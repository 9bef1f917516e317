//! Conway's Life and the other rules that Golly runs, of up to 256 states: read a pattern, advance
//! it to any generation, look at it, and write it back.
//!
//! ```
//! use gridwright_life::{Bounds, Format, Pattern};
//!
//! let mut pattern: Pattern = "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!".parse()?;
//! pattern.advance(1103)?;
//! assert_eq!(pattern.population(), 116u32.into());
//! assert_eq!(pattern.bounds(), Some(Bounds::new(-240, -258, 501, 525)));
//!
//! let mut file = Vec::new();
//! pattern.write(&mut file, Format::Rle)?;
//! assert!(file.starts_with(b"#CXRLE Pos=-240,-258 Gen=1103\n"));
//! # Ok::<(), gridwright_life::Error>(())
//! ```
//!
//! A [`Pattern`] is a plain value. A [`Universe`] runs one, on two engines that share a vector
//! kernel: sparse tiles for chaos, and HashLife for patterns that repeat themselves. It counts
//! their work as it goes, and uses the cheaper.

mod algebra;
mod analysis;
mod array;
mod ash;
mod automaton;
mod boards;
mod bounds;
pub mod census;
mod common_names;
pub mod draw;
mod error;
mod format;
mod generations;
mod hashlife;
mod kernel;
mod leaf;
mod memory;
mod metadata;
mod patch;
mod pattern;
mod quadtree;
mod rule;
mod search;
mod squares;
mod symmetry;
mod text;
mod tiles;
mod universe;
mod work;

pub use analysis::{Analysis, Ash, Cycle, Fate, Growth, Objects, Statistics};
pub use boards::{Boards, Edges};
pub use bounds::Bounds;
pub use common_names::common_name;
pub use error::Error;
pub use format::{Compression, Format, ReadOptions};
pub use generations::parse_generations;
pub use gridwright_base::{Control, Stop};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{Pattern, State};
pub use quadtree::SetOperation;
pub use rule::{Rule, RuleError};
pub use search::{FindOptions, Match};
pub use symmetry::Symmetry;
pub use universe::{Engine, Universe};
