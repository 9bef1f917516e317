//! The choices that a classification depends on. Each is spelled in lower case as text.

use gridwright_grid::Wrap;
use strum::{Display, EnumString, VariantNames};

/// Land or water.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Element {
    /// Ocean, bay or lake.
    Water,
    /// Mountain, coast or peninsula.
    Land,
}

/// What no-data cells are to their neighbours. They stay no data, and are not counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum NoData {
    /// Water, which the sea passes through.
    Water,
    /// Land.
    Land,
    /// Nothing, like what lies past the edge under [`Outside::None`]: they join nothing, and make no
    /// coast.
    None,
}

/// What lies past the map's edge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Outside {
    /// Open ocean, as in the contest problem.
    #[default]
    Ocean,
    /// The east edge joins the west edge. Nothing lies past the poles.
    Wrap,
    /// Nothing: the edge makes no coast.
    None,
}

impl Outside {
    pub(crate) fn wrap(self) -> Wrap {
        if self == Self::Wrap { Wrap::EastWest } else { Wrap::None }
    }
}

/// Which bodies of water are ocean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Ocean {
    /// Those that touch an edge that is not a pole or the seam, and the largest too if the map wraps.
    /// On Earth, one that lies wholly far inland is a lake.
    Auto,
    /// Those that touch the map's edge.
    #[default]
    Edge,
    /// The one with the most cells, and any that tie with it.
    Largest,
    /// None but those named by a point.
    Points,
    /// None: the map lies inland.
    None,
}

/// Through which neighbours water is one body.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Connectivity {
    /// Sides only.
    #[default]
    #[strum(serialize = "4")]
    Four,
    /// Sides and corners.
    #[strum(serialize = "8")]
    Eight,
}

/// How to classify a map. The default is the contest problem's reading.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    /// What lies past the edge.
    pub outside: Outside,
    /// Which water is ocean.
    pub ocean: Ocean,
    /// The columns and rows of water cells whose bodies are ocean as well.
    pub ocean_at: Vec<(usize, usize)>,
    /// Whether water passes diagonally.
    pub connectivity: Connectivity,
    /// The radius, in cells, of the discs that find bays and peninsulas in place of the exact rules.
    pub radius: Option<u32>,
    /// Components of land or water with fewer cells are merged into their surroundings first.
    pub min_area: u64,
}

impl Rules {
    pub(crate) fn wraps(&self) -> bool {
        self.outside == Outside::Wrap
    }

    /// How the cells of an element connect. Land never passes diagonally.
    pub(crate) fn topology(&self, element: Element) -> Topology {
        let diagonal = element == Element::Water && self.connectivity == Connectivity::Eight;
        Topology { diagonal, wrap: self.wraps() }
    }
}

/// Which cells are neighbours, besides those that share a side.
#[derive(Debug, Clone, Copy)]
pub struct Topology {
    /// Those that share a corner.
    pub diagonal: bool,
    /// Those across the east and west edges.
    pub wrap: bool,
}
