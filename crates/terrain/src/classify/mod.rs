//! From land and water to the six classes.
//!
//! The ocean floods first, all the way. Only then do bays form, so none can seal an inlet, and
//! the result does not depend on the order in which cells are visited.

mod disc;
mod narrows;
mod radius;
mod shore;
mod sieve;

use gridwright_base::Control;
use gridwright_grid::BitGrid;

pub use self::radius::Openings;
pub use self::shore::Shore;
use crate::bodies::Bodies;
use crate::{Classes, Element, Error, MOST_RADIUS, Ocean, Rules, limits};

/// Classifies a map whose set cells are `land`.
pub fn classify(mut land: BitGrid, rules: &Rules, control: &Control) -> Result<Classes, Error> {
    limits::ensure_room(land.bytes(), control)?;
    if rules.radius.is_some_and(|radius| !(1..=MOST_RADIUS).contains(&radius)) {
        return Err(Error::invalid(format!("the radius must be from 1 to {MOST_RADIUS} cells")));
    }
    if rules.min_area > 1 {
        land = sieve::sieved(&land, rules, control)?;
    }
    let lakes = lakes(&land, rules, control)?;
    let shore = Shore::new(&land, rules.outside);
    let openings = rules.radius.map(|radius| Openings::new(&land, &lakes, radius, rules, control));
    let openings = openings.transpose()?;
    let narrow = match &openings {
        Some(openings) => openings.narrows(&land, rules, control)?,
        None => narrows::find(shore, &lakes, control)?,
    };
    let marked = shore.coasts_and(&lakes);
    Ok(Classes { land, marked, narrow, openings })
}

fn lakes(land: &BitGrid, rules: &Rules, control: &Control) -> Result<BitGrid, Error> {
    let water = land.inverse();
    let bodies = Bodies::of(&water, rules.topology(Element::Water), control)?;
    let mut is_ocean = match rules.ocean {
        Ocean::Edge => bodies.on_edge(),
        Ocean::Largest => {
            let sizes = bodies.sizes()?;
            let largest = sizes.iter().max();
            sizes.iter().map(|size| Some(size) == largest).collect()
        }
        Ocean::Points => vec![false; bodies.count()],
    };
    for (&(x, y), body) in rules.ocean_at.iter().zip(bodies.locate(&rules.ocean_at)) {
        let not_water = || format!("column {x}, row {y} cannot be ocean, since it is not water");
        is_ocean[body.ok_or_else(|| Error::invalid(not_water()))?] = true;
    }
    Ok(bodies.keep(|body| !is_ocean[body])?)
}
