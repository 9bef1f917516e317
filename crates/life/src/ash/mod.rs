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
mod code_length;
pub mod growth;
mod isolation;
pub mod naming;
mod neighbourhoods;
mod observers;
mod orbit;
mod phases;
mod plane;
mod separation;
mod series;
mod tile;
mod track;
mod watch;

pub use catalogue::Catalogue;
pub use cell::{Cell, Rectangle, Row, normalise, offset_between, toggled};
pub use neighbourhoods::Neighbourhoods;
pub use orbit::{NameId, Object};
pub use phases::{MAX_KEPT_CELLS, Phases};
pub use plane::{Moment, Plane};
pub use series::Patience;
pub use tile::PASS;
pub use track::Track;
pub use watch::{Settled, Watch};
