//! A table of every island, lake, bay and peninsula.
//!
//! A feature is a connected body of some classes. Its runs are gathered in one place, and each
//! column of the table is then a short function of them.

mod all_scales;
mod antimeridian;
mod chart;
mod closing;
mod columns;
mod find;
mod ids;
mod measure;
mod outline;
mod passage;
mod picture;
mod reprojection;
mod world_frame;
mod write;

use std::io;
use std::ops::Range;

use gridwright_base::Control;
use gridwright_grid::Shape;
use gridwright_raster::Point;
use strum::IntoStaticStr;

pub use self::closing::{ClosingLine, Length};
pub use self::columns::Field;
pub use self::ids::Ids;
use crate::components::{Grouped, Run};
use crate::{Element, Error, Terrain};

/// What a feature is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// Any connected body of land, a continent too.
    Island,
    /// Water that is cut off from the sea.
    Lake,
    /// Narrow sea with one mouth at most.
    Bay,
    /// Narrow sea that joins open sea to open sea.
    Strait,
    /// Narrow land with one root.
    Peninsula,
    /// Narrow land that joins open land to open land.
    Isthmus,
}

impl Kind {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn element(self) -> Element {
        match self {
            Self::Island | Self::Peninsula | Self::Isthmus => Element::Land,
            Self::Lake | Self::Bay | Self::Strait => Element::Water,
        }
    }
}

/// A row of the table. Places are in the map's coordinates.
#[derive(Debug, Clone, PartialEq)]
pub struct Feature {
    /// Counted from 1, in the table's order.
    pub id: usize,
    /// What it is.
    pub kind: Kind,
    /// How many cells it has.
    pub cells: u64,
    /// Its true area, where the georeferencing tells.
    pub area_km2: Option<f64>,
    /// How many sides of its cells lie between land and water.
    pub shore_cells: u64,
    /// The true length of those sides, where the georeferencing tells.
    pub shore_km: Option<f64>,
    /// The least `x` and `y`, and then the greatest. Across the seam of a map that wraps, the
    /// first `x` is the greater.
    pub bounds: [f64; 4],
    /// A point inside it.
    pub label: Point,
    /// The `id` of the lake that holds an island, or of the island that holds a lake, a
    /// peninsula or an isthmus. [At all scales](Terrain::features_at_all_scales) it is the smallest
    /// feature of the same kind that holds this one, if there is any, and else the lake or island.
    pub parent: Option<usize>,
    /// Of a bay, a peninsula or a strait that was found at all scales.
    pub line: Option<Box<ClosingLine>>,
}

/// The features of a [`Terrain`], by [kind](Kind) and then largest first.
#[derive(Debug, Clone)]
pub struct Features<'a> {
    terrain: &'a Terrain,
    rows: Vec<Feature>,
    shapes: Shapes,
    /// Whether the table has the columns of a [`ClosingLine`].
    has_lines: bool,
}

impl Features<'_> {
    /// The table.
    pub fn rows(&self) -> &[Feature] {
        &self.rows
    }
}

/// A layer of classes and a body in it. It is small because noise has millions.
#[derive(Debug, Clone, Copy)]
struct ComponentId(u8, u32);

impl ComponentId {
    fn new(layer: usize, body: usize) -> Self {
        Self(layer as u8, body as u32)
    }

    fn layer(self) -> usize {
        self.0.into()
    }

    fn body(self) -> usize {
        self.1 as usize
    }
}

/// The runs of each row of the table.
#[derive(Debug, Clone)]
struct Shapes {
    layers: Vec<Grouped>,
    sources: Vec<ComponentId>,
}

impl Shapes {
    fn of(&self, row: usize) -> &[Run] {
        self.layers[self.sources[row].layer()].of(self.sources[row].body())
    }

    /// Does `work` on batches of rows, on all threads, and hands the results to `take` in order.
    fn in_batches<T: Send>(
        &self,
        shape: Shape,
        control: &Control,
        work: impl Fn(Range<usize>) -> T + Send + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(), Error> {
        const RUNS_A_BATCH: usize = 1 << 13;
        let (mut batches, mut start, mut runs) = (Vec::new(), 0, 0);
        for row in 0..self.sources.len() {
            runs += 2 + self.of(row).len();
            if runs >= RUNS_A_BATCH || row + 1 == self.sources.len() {
                batches.push(start..row + 1);
                (start, runs) = (row + 1, 0);
            }
        }
        control.begin(batches.len() as u64);
        for round in batches.chunks(16 * shape.threads()) {
            control.advance(round.len() as u64)?;
            let results: Vec<T> = shape.share(round.iter().cloned(), &work);
            results.into_iter().try_for_each(&mut take)?;
        }
        Ok(())
    }
}
