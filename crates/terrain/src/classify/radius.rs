//! Bays and peninsulas at a scale: what no disc can reach without leaving its element.
//!
//! A disc fits wherever its centre is farther than the radius from the other element, and the
//! discs that fit cover what is open. Both steps are the one operation of [`Disc::cover`].

use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, SIDE};

use super::disc::Disc;
use crate::bodies::{Bodies, Run};
use crate::{Element, Error, Outside, Rules, limits};

/// What the discs of one radius reach.
#[derive(Debug, Clone)]
pub struct Openings {
    radius: u32,
    /// The bodies of land, with their lakes, in which a disc fits. The others are small islands.
    pub mainland: BitGrid,
    /// What is covered by discs that lie wholly in the mainland.
    pub land: BitGrid,
    /// What is covered by discs that lie wholly in ocean and small islands.
    pub sea: BitGrid,
    ocean: BitGrid,
}

impl Openings {
    pub fn new(
        land: &BitGrid,
        lakes: &BitGrid,
        radius: u32,
        rules: &Rules,
        control: &Control,
    ) -> Result<Self, Error> {
        limits::ensure_room(2 * land.bytes(), control)?;
        let disc = Disc::new(radius, rules.wraps());
        // Ocean past the edge is a margin of tiles: one to bound the land, and enough for the
        // centres of the discs that reach in from there.
        let margin = |cells: usize| match rules.outside {
            Outside::Ocean => cells.div_ceil(SIDE) as isize,
            _ => 0,
        };
        let solid = BitGrid::combine([land, lakes], |[land, lakes]| land | lakes);
        let ocean = solid.inverse();
        let near_ocean = disc.cover(&solid.with_margin(margin(1)).inverse(), control)?;
        let centres = near_ocean.with_margin(-margin(1)).inverse();

        let bodies = Bodies::of(&solid, rules.topology(Element::Land), control)?;
        let holds_centre = |holds: &mut bool, run: Run| {
            *holds = *holds || centres.count_in(run.columns(), run.y as usize) > 0;
        };
        let is_main = bodies.measure(holds_centre, |holds, part| *holds |= part)?;
        let mainland = bodies.keep(|body| is_main[body])?;
        let open_sea = |margin: isize| -> Result<BitGrid, Stop> {
            let mainland = mainland.with_margin(margin);
            limits::ensure_room(land.bytes() + mainland.bytes(), control)?;
            let centres = disc.cover(&mainland, control)?.inverse();
            Ok(disc.cover(&centres, control)?.with_margin(-margin))
        };
        // Where no disc fits on land, the radius may dwarf the map.
        let sea = if is_main.contains(&true) {
            open_sea(margin(radius as usize))?
        } else {
            mainland.inverse()
        };
        Ok(Self { radius, land: disc.cover(&centres, control)?, sea, mainland, ocean })
    }

    /// The bays and the peninsulas together, without the slivers that line every coast.
    pub fn narrows(
        &self,
        land: &BitGrid,
        rules: &Rules,
        control: &Control,
    ) -> Result<BitGrid, Error> {
        let without_slivers = |parts: BitGrid, topology| -> Result<BitGrid, Error> {
            let bodies = Bodies::of(&parts, topology, control)?;
            let sizes = bodies.sizes()?;
            Ok(bodies.keep(|body| 2 * sizes[body] >= u64::from(self.radius).pow(2))?)
        };
        let bays = without_slivers(self.ocean.without(&self.sea), rules.topology(Element::Water))?;
        let unreached =
            BitGrid::combine([land, &self.mainland, &self.land], |[land, main, open]| {
                land & main & !open
            });
        let peninsulas = without_slivers(unreached, rules.topology(Element::Land))?;
        Ok(BitGrid::combine([&bays, &peninsulas], |[bays, peninsulas]| bays | peninsulas))
    }
}
