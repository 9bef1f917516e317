//! Tells ocean from lake on a map of land and water, and finds its shores, bays and peninsulas.
//!
//! A [`Map`] comes from a file or an array. Under some [`Options`] it becomes a [`Terrain`], which
//! has the [`Classes`] and the [`Features`], and writes both. Below that, [`classify`] applies
//! [`Rules`] to a bare grid of bits:
//!
//! ```
//! use gridwright_base::Control;
//! use gridwright_terrain::{Class, Rules, classify, letters};
//!
//! let control = Control::default();
//! let land = letters::read("SSSV SVSS SSSV".as_bytes(), letters::JUDGE, &control)?;
//! let classes = classify(land, &Rules::default(), &control)?;
//! assert_eq!(classes.get(1, 1), Some(Class::Lake));
//! assert_eq!(classes.get(3, 1), Some(Class::Peninsula));
//! # Ok::<(), gridwright_terrain::Error>(())
//! ```

mod bodies;
mod classes;
mod classify;
mod error;
mod features;
mod formats;
mod geo;
mod limits;
mod map;
mod options;
mod rules;
mod scan;
mod terrain;

pub use classes::{Class, Classes, Counts};
pub use classify::classify;
pub use error::Error;
pub use features::{Feature, Features, Field, Kind};
pub use formats::{RasterFormat, letters};
pub use geo::Georeference;
pub use gridwright_grid::{BitGrid, Shape};
pub use limits::{MOST_CELLS, MOST_CELLS_A_SIDE, MOST_RADIUS};
pub use map::{Choice, Map};
pub use options::{Element, Options, Value};
pub use rules::{Connectivity, Ocean, Outside, Rules};
pub use scan::Cell;
pub use terrain::{Lake, Terrain};
