//! A map that has been read, and the defaults that depend on where it lies.

use gridwright_base::Control;
use gridwright_grid::{BitGrid, Shape};
use gridwright_raster::{Crs, Georeference, Point};

use crate::classify::{Context, classify_in};
use crate::components::Poles;
use crate::earth::{Fit, Outline};
use crate::{
    Choice, Class, Classes, ClassifyOptions, CrsChoice, Error, Extent, LandRule, NoData, Ocean,
    Outside, Radius, Rules, Terrain, seam,
};

/// Land, water and no data, with their place on Earth. It comes from a [file](Self::open), a
/// [stream](Self::read) or an [array](Self::from_array).
#[derive(Debug, Clone, PartialEq)]
pub struct Map {
    /// With the no-data cells that do not act as water.
    pub(crate) land: BitGrid,
    pub(crate) nodata: Option<(BitGrid, NoData)>,
    pub(crate) georeference: Georeference,
    pub(crate) rule: LandRule,
    /// The first is the rule.
    pub(crate) choices: Vec<Choice>,
}

impl Map {
    pub(crate) fn new(land: BitGrid, rule: LandRule) -> Self {
        let choices = vec![Choice::Land(rule.clone())];
        Self { land, nodata: None, georeference: Georeference::default(), rule, choices }
    }

    /// The map's size.
    pub fn shape(&self) -> Shape {
        self.land.shape()
    }

    /// Where it lies.
    pub fn georeference(&self) -> &Georeference {
        &self.georeference
    }

    /// How its land was told from its water.
    pub fn land_rule(&self) -> &LandRule {
        &self.rule
    }

    /// Classifies every cell.
    pub fn classify(
        mut self,
        options: &impl AsRef<ClassifyOptions>,
        control: &Control,
    ) -> Result<Terrain, Error> {
        let (options, shape) = (options.as_ref(), self.shape());
        self.settle_place();
        let period = self.georeference.period(shape);
        let rules = self.rules(options, period.map(|_| Extent::Global))?;
        let Self { land, nodata, georeference, rule, mut choices } = self;

        let outline = Outline::under(&georeference, shape);
        let is_checked = !matches!(rule, LandRule::Listed { .. } | LandRule::Letters);
        let fit =
            outline.filter(|_| is_checked).map(|it| it.fit(&land, nodata.as_ref().map(|it| &it.0)));
        if fit == Some(Fit::Inverted) {
            return Err(Error::Inverted(rule.into()));
        }

        let kilometres = match options.radius.map(Radius::check).transpose()? {
            Some(Radius::Kilometres(radius)) => Some((radius, &georeference)),
            _ => None,
        };
        let context = Context { nodata, poles: poles(&georeference, shape), outline, kilometres };
        let is_repeated =
            rules.wraps() && period == Some(shape.width - 1) && seam::is_repeated(&land);
        let classes = match is_repeated {
            true => seam::classify(&land, &rules, context, control)?,
            false => classify_in(land, &rules, context, control)?,
        };
        let is_guess = matches!(rule, LandRule::TwoValues { .. } | LandRule::OnlyValue(_));
        let expects_ocean =
            rules.ocean != Ocean::None && fit != Some(Fit::Upright) && classes.inland == 0;
        if is_guess
            && expects_ocean
            && has_only_lakes(&classes)
            && outline.is_none_or(|outline| !outline.edge_is_inland().all(|it| it))
        {
            return Err(Error::NoOcean(rule.into()));
        }
        choices.extend(is_repeated.then_some(Choice::RepeatedColumn));
        choices.extend((classes.inland > 0).then_some(Choice::Inland(classes.inland)));
        let period = shape.width - usize::from(is_repeated);
        Ok(Terrain { classes, rules, georeference, period, choices })
    }

    /// Classifies for a job that only tells the sea from the rest, and so has no use for a radius.
    pub fn find_sea(
        self,
        options: &impl AsRef<ClassifyOptions>,
        control: &Control,
    ) -> Result<Terrain, Error> {
        let options = ClassifyOptions { radius: None, ..options.as_ref().clone() };
        let mut terrain = self.classify(&options, control)?;
        terrain.choices.retain(|choice| !matches!(choice, Choice::Radius(_)));
        Ok(terrain)
    }

    /// Gives a coordinate system to a map that can have only one, and says if the place is of no use.
    fn settle_place(&mut self) {
        let (shape, place) = (self.shape(), &mut self.georeference);
        let has_points = !place.control_points.is_empty() || !place.rpc.is_empty();
        self.choices.extend(match (&place.crs, place.transform) {
            _ if place.irregular().is_some() => Some(Choice::Irregular),
            (_, None) if has_points => Some(Choice::Unplaced),
            (Some(crs), None) => Some(Choice::Crs(CrsChoice::Unused(crs.clone()))),
            (Some(crs), _) if !place.is_placed() => {
                Some(Choice::Crs(CrsChoice::Unknown(crs.clone())))
            }
            (None, _) if place.looks_global(shape) => {
                place.crs = Some(Crs::wgs_84());
                Some(Choice::Crs(CrsChoice::Guessed))
            }
            _ => None,
        });
    }

    fn rules(&mut self, options: &ClassifyOptions, extent: Option<Extent>) -> Result<Rules, Error> {
        let &ClassifyOptions { connectivity, radius, min_area, .. } = options;
        let is_on_earth =
            self.georeference.crs.is_some() || self.georeference.irregular().is_some();
        let extent = extent.or(is_on_earth.then_some(Extent::Regional));
        let outside = options.outside.unwrap_or(match extent {
            Some(Extent::Global) => Outside::Wrap,
            Some(Extent::Regional) => Outside::None,
            None => Outside::Ocean,
        });
        let (ocean, points) = (options.ocean.unwrap_or(Ocean::Auto), options.ocean_at.clone());
        if ocean == Ocean::Points && points.is_empty() {
            return Err(Error::NoOceanPoint);
        }
        let ocean_at =
            points.iter().map(|&point| self.water_at(point)).collect::<Result<_, _>>()?;
        self.choices.extend([
            Choice::Outside(outside, extent.filter(|_| options.outside.is_none())),
            Choice::Ocean { rule: ocean, outside, points },
            Choice::Connectivity(connectivity),
            Choice::Radius(radius),
        ]);
        self.choices.extend((min_area > 1).then_some(Choice::MinArea(min_area)));
        let radius =
            radius.and_then(|it| if let Radius::Cells(cells) = it { Some(cells) } else { None });
        Ok(Rules { outside, ocean, ocean_at, connectivity, radius, min_area })
    }

    fn water_at(&self, point: Point) -> Result<(usize, usize), Error> {
        let shape @ Shape { width, height } = self.shape();
        match self.georeference.cell_at(point, shape) {
            Some((column, row)) if !self.land.get(column, row) => Ok((column, row)),
            Some(_) => Err(Error::PointOnLand(point)),
            None => {
                let bounds = self.georeference.affine().bounds(0..width, 0..height);
                Err(Error::PointOffMap { point, bounds })
            }
        }
    }
}

/// Which of the first and last rows reach a pole, if the map is on a globe.
fn poles(place: &Georeference, Shape { width, height }: Shape) -> Option<Poles> {
    let is_pole = |edge: f64, inward: f64| {
        [0.0, 0.5, 1.0].into_iter().all(|share| {
            let latitude = |row| Some(place.lon_lat(share * width as f64, row)?.y.abs());
            // A grid that stops half a cell short has no room for another row.
            latitude(edge)
                .zip(latitude(edge + inward))
                .is_some_and(|(edge, next)| 90.0 - edge <= 0.6 * (edge - next).abs())
        })
    };
    place
        .is_placed()
        .then(|| Poles { first_row: is_pole(0.0, 1.0), last_row: is_pole(height as f64, -1.0) })
}

fn has_only_lakes(classes: &Classes) -> bool {
    classes.oceans() == 0 && classes.counts()[Class::Lake] > 0
}
