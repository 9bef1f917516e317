//! Running a pattern until it has settled, and naming the objects of its ash.
//!
//! A [`Plane`] steps the cells, and takes escaping ships off its board. A repeating population
//! only says when to look. The proof is by cells: the board is cut into clusters, each is run alone
//! until it repeats, and their tracks must never meet. A [`Catalogue`] remembers every cluster, and
//! the objects that it splits into. A [`Watch`] does all that and keeps each generation's
//! population, which tells a lifespan or a kind of growth.

mod board;
mod catalogue;
mod cell;
mod clusters;
pub mod growth;
pub mod naming;
mod observers;
mod orbit;
mod plane;
mod separation;
mod series;
mod tile;
mod track;
mod watch;

pub use catalogue::{Catalogue, NameId};
pub use cell::{Cell, Rectangle, Row, each_neighbourhood, normalise, offset_between};
pub use orbit::MAX_KEPT_CELLS;
pub use plane::{Moment, Plane};
pub use series::Patience;
pub use tile::PASS;
pub use track::{Object, Track};
pub use watch::{Settled, Watch};
