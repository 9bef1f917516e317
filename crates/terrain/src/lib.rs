//! Tells ocean from lake on a map of land and water, and finds its shores, bays and peninsulas.
//!
//! A [`Map`] is read from a file or an array, under some [`Options`]. It becomes a [`Terrain`], which
//! has the [`Classes`] and the [`Features`], and writes both. It also measures [`Distances`], and a
//! raster leads to a [`Flood`] or a model's [`Mask`]. Below that, [`classify`] applies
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

mod area;
mod choice;
mod classes;
mod classify;
mod components;
mod distance;
mod earth;
mod error;
mod features;
mod flood;
mod land_rule;
pub mod letters;
mod limits;
mod map;
mod mask;
mod nearest;
mod openings;
mod options;
mod preview;
mod radius;
mod read;
mod rules;
mod seam;
mod terrain;
mod value;
mod viewport;
mod write;

pub use area::Areas;
pub use choice::{Choice, CrsChoice, Extent};
pub use classes::{Class, Classes, Counts};
pub use classify::classify;
pub use distance::{Coast, Distances};
pub use error::{Error, NotWgs84};
pub use features::{ClosingLine, Feature, Features, Field, Ids, Kind, Length};
pub use flood::{Flood, Rise};
pub use gridwright_grid::{BitGrid, Shape};
pub use gridwright_picture::{Canvas, Size};
pub use gridwright_raster as raster;
pub use land_rule::{Cue, LandRule};
pub use limits::MAX_RADIUS;
pub use map::Map;
pub use mask::{Changes, Channel, Mask, MaskOptions};
pub use options::{ClassifyOptions, Options};
pub use preview::Preview;
pub use radius::Radius;
pub use read::Array;
pub use rules::{Connectivity, Element, NoData, Ocean, Outside, Rules};
pub use terrain::{Lake, Terrain};
pub use value::{NotAValue, Value};
