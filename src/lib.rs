//! Fast, exact rules on grids: Conway's Life, land and water maps, and Tetris drops.
//!
//! Each job is a module behind the cargo feature of its name.
//!
//! | Feature | Gives |
//! |---|---|
//! | `life` | Patterns in Golly's files and rules: run, combine, identify and draw them, or take a census of soups |
//! | `terrain` | Oceans, lakes, shores, bays and peninsulas of rasters, with floods, distances and masks |
//! | `tetris` | The drop that clears the most rows under gravity |
//! | `contest` | The three problems in their judges' formats, and the three features above |
//! | `cli`, the default | The `gridwright` command, and all of the above |
//!
//! ```
//! # #[cfg(feature = "life")] {
//! use gridwright::life::Pattern;
//!
//! let mut r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
//! r_pentomino.advance(1103)?;
//! assert_eq!(r_pentomino.population(), 116_u32.into());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A call that can take long has a [`Control`], which limits its memory, shows its progress and
//! stops it. Work is shared among the threads of the current `rayon` pool.

pub use gridwright_base::text::TextError;
pub use gridwright_base::{Control, Stop, memory};
#[cfg(feature = "contest")]
#[doc(inline)]
pub use gridwright_contest as contest;
pub use gridwright_grid::simd;
#[cfg(feature = "life")]
#[doc(inline)]
pub use gridwright_life as life;
#[cfg(feature = "terrain")]
#[doc(inline)]
pub use gridwright_terrain as terrain;
#[cfg(feature = "tetris")]
#[doc(inline)]
pub use gridwright_tetris as tetris;

#[cfg(all(doctest, feature = "contest"))]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../tests/released/rust.md")]
struct Released;
