//! The morphological openings of land and of sea by a disc.

use gridwright_grid::BitGrid;

use crate::{Element, Outside, Rules};

/// What the discs of one radius reach.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Openings {
    /// The bodies of land, with their lakes, in which a disc fits. The others are small islands.
    pub mainland: BitGrid,
    /// What is covered by discs that lie wholly in the mainland.
    pub land: BitGrid,
    /// What is covered by discs that lie wholly in ocean and small islands.
    pub sea: BitGrid,
    /// The cells that are neither land nor water.
    pub void: Option<BitGrid>,
}

impl Openings {
    pub fn grids_mut(&mut self) -> impl Iterator<Item = &mut BitGrid> {
        [&mut self.mainland, &mut self.land, &mut self.sea].into_iter().chain(&mut self.void)
    }

    /// What the discs in an element cover, and what that meets past the edge.
    pub fn open(&self, element: Element, rules: &Rules) -> (&BitGrid, Outside) {
        match element {
            Element::Water => (&self.sea, rules.outside),
            Element::Land => {
                (&self.land, if rules.wraps() { Outside::Wrap } else { Outside::None })
            }
        }
    }
}
