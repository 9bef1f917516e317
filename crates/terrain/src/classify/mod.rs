//! From land and water to the six classes.
//!
//! The ocean floods first, all the way. Only then do bays form, so none can seal an inlet, and
//! the result does not depend on the order in which cells are visited.

mod disc;
mod exact;
mod ocean;
mod radius;
mod reach;
mod shore;
mod specks;

use gridwright_base::Control;
use gridwright_grid::BitGrid;
use gridwright_raster::Georeference;

use self::ocean::Waters;
use self::reach::Reach;
pub use self::shore::{Edges, Shore};
use crate::components::Poles;
use crate::earth::Outline;
use crate::openings::Openings;
use crate::{Classes, Error, NoData, Radius, Rules, limits};

/// What a map knows beside its land.
#[derive(Default)]
pub struct Context<'a> {
    /// The cells with no data. They are set in the land unless they act as water.
    pub nodata: Option<(BitGrid, NoData)>,
    /// If the map is on a globe.
    pub poles: Option<Poles>,
    /// If that is the Earth.
    pub outline: Option<Outline<'a>>,
    /// A radius on the ground, in place of the rules' own, and where the ground is.
    pub kilometres: Option<(f64, &'a Georeference)>,
}

impl Context<'_> {
    fn nodata_as(&self, role: NoData) -> Option<&BitGrid> {
        self.nodata.as_ref().filter(|it| it.1 == role).map(|(cells, _)| cells)
    }
}

/// Classifies a map whose set cells are `land`.
pub fn classify(land: BitGrid, rules: &Rules, control: &Control) -> Result<Classes, Error> {
    classify_in(land, rules, Context::default(), control)
}

pub fn classify_in(
    mut land: BitGrid,
    rules: &Rules,
    context: Context,
    control: &Control,
) -> Result<Classes, Error> {
    rules.radius.map(|cells| Radius::Cells(cells).check()).transpose()?;
    let (shape, wraps) = (land.shape(), rules.wraps());
    let reach = match context.kilometres {
        Some((radius, place)) => {
            Some(Reach::in_kilometres(radius, place, shape, wraps.then_some(shape.width), control)?)
        }
        None => rules.radius.map(|radius| Reach::in_cells(radius, wraps)),
    };
    let void = context.nodata_as(NoData::None);
    if rules.min_area > 1 {
        land = specks::removed(&land, rules, control)?;
        land = void
            .map(|void| BitGrid::combine([&land, void], |[land, void]| land | void))
            .unwrap_or(land);
    }
    // The water's labels are the job's peak, so the land is not held beside them.
    limits::ensure_grids(1, &land, control)?;
    let water = land.inverse();
    drop(land);
    let Waters { lakes, oceans, inland } = Waters::of(&water, rules, &context, control)?;
    let land = water.inverse();
    drop(water);
    let shore = Shore::new(&land, rules.outside).without(void);
    let openings = reach.as_ref().map(|reach| Openings::new(shore, &lakes, reach, rules, control));
    let openings = openings.transpose()?;
    limits::ensure_grids(2, &land, control)?;
    let narrow = match openings.as_ref().zip(reach) {
        Some((openings, reach)) => openings.top_hat(&land, &lakes, &reach, rules, control)?,
        None => exact::find(shore, &lakes, control)?,
    };
    let marked = shore.coasts_and(&lakes);
    drop(lakes);
    let mut classes = Classes { land, marked, narrow, openings, hidden: None, oceans, inland };
    if let Some((nodata, role)) = context.nodata {
        limits::ensure_grids(3, &classes.land, control)?;
        classes.hide(nodata, role);
    }
    Ok(classes)
}
