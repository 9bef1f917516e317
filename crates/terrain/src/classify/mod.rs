//! From land and water to the six classes.
//!
//! The ocean floods first, all the way. Only then do bays form, so none can seal an inlet, and
//! the result does not depend on the order in which cells are visited.

mod narrows;
mod shore;

use gridwright_base::Control;
use gridwright_grid::BitGrid;

use self::shore::Shore;
use crate::bodies::Bodies;
use crate::{Classes, Error, Ocean, Rules, limits};

/// Classifies a map whose set cells are `land`.
pub fn classify(land: BitGrid, rules: &Rules, control: &Control) -> Result<Classes, Error> {
    limits::ensure_room(land.bytes(), control)?;
    let lakes = lakes(&land, rules, control)?;
    let shore = Shore::new(&land, rules.outside);
    let narrow = narrows::find(shore, &lakes, control)?;
    let marked = shore.coasts_and(&lakes);
    Ok(Classes { land, marked, narrow })
}

fn lakes(land: &BitGrid, rules: &Rules, control: &Control) -> Result<BitGrid, Error> {
    let water = land.inverse();
    let bodies = Bodies::of(&water, rules.of_water(), control)?;
    let mut is_ocean = match rules.ocean {
        Ocean::Edge => bodies.on_edge(),
        Ocean::Largest => {
            let sizes = bodies.sizes()?;
            let largest = sizes.iter().max();
            sizes.iter().map(|size| Some(size) == largest).collect()
        }
        Ocean::Points => vec![false; bodies.count()],
    };
    for &(x, y) in &rules.ocean_at {
        let body = (y < land.shape().height).then(|| bodies.at(x, y)).flatten();
        let not_water = || format!("column {x}, row {y} cannot be ocean, since it is not water");
        is_ocean[body.ok_or_else(|| Error::invalid(not_water()))?] = true;
    }
    Ok(bodies.keep(|body| !is_ocean[body])?)
}
