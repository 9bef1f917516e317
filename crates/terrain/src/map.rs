//! A map that has been read, and the defaults that depend on it.

use gridwright_base::Control;
use gridwright_grid::{BitGrid, Shape};

use crate::{Class, Connectivity, Error, Georeference, Ocean, Options, Outside, Rules, Terrain};

/// A question that reading or classifying a map had to answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    /// What it is about: mostly, the name of the option that answers it.
    pub option: &'static str,
    /// The answer, in words.
    pub answer: String,
}

/// Land, water and no data, with their place on Earth. It comes from a [file](Self::open), a
/// [stream](Self::read) or an [array](Self::from_array).
#[derive(Debug, Clone)]
pub struct Map {
    /// With the no-data cells that act as land.
    pub(crate) land: BitGrid,
    pub(crate) missing: Option<BitGrid>,
    pub(crate) georeference: Georeference,
    pub(crate) choices: Vec<Choice>,
    /// If land was told from water by default, the option that swaps them.
    pub(crate) opposite: Option<String>,
}

impl Map {
    pub(crate) fn new(land: BitGrid, told: impl Into<String>) -> Self {
        let choices = vec![Choice { option: "land", answer: told.into() }];
        Self { land, missing: None, georeference: Georeference::default(), choices, opposite: None }
    }

    pub(crate) fn choose(&mut self, option: &'static str, answer: impl Into<String>) {
        self.choices.push(Choice { option, answer: answer.into() });
    }

    /// The map's size.
    pub fn shape(&self) -> Shape {
        self.land.shape()
    }

    /// The same map in another place.
    #[must_use]
    pub fn placed(self, georeference: Georeference) -> Self {
        Self { georeference, ..self }
    }

    /// Classifies every cell.
    pub fn classify(mut self, options: &Options, control: &Control) -> Result<Terrain, Error> {
        let shape = self.shape();
        if let Some(answer) = self.georeference.settle_crs(options.crs, shape)? {
            self.choose("crs", answer);
        }
        let rules = self.rules(options)?;
        let mut classes = crate::classify(self.land, &rules, control)?;
        if let Some(opposite) = self.opposite {
            let counts = classes.counts();
            if counts[Class::Lake] > 0 && counts[Class::Ocean] + counts[Class::Bay] == 0 {
                return Err(Error::invalid(format!(
                    "there is water but no ocean if land is {}. If the mask is inverted, give \
                     {opposite}; if not, confirm the land with --land, or name an ocean with \
                     --ocean largest or --ocean-at",
                    self.choices[0].answer
                )));
            }
        }
        self.missing.inspect(|missing| classes.hide(missing));
        Ok(Terrain { classes, rules, georeference: self.georeference, choices: self.choices })
    }

    fn rules(&mut self, options: &Options) -> Result<Rules, Error> {
        let is_global = options.outside.is_none() && self.georeference.circles_earth(self.shape());
        let outside =
            options.outside.unwrap_or(if is_global { Outside::Wrap } else { Outside::Ocean });
        let why = if is_global { ", as the map spans 360° of longitude" } else { "" };
        self.choose("outside", format!("{outside}{why}"));

        let usual = if outside == Outside::Wrap { Ocean::Largest } else { Ocean::Edge };
        let ocean = options.ocean.unwrap_or(usual);
        let mut oceans = Vec::from_iter(match ocean {
            Ocean::Edge => Some("the water that touches the edge".to_owned()),
            Ocean::Largest => Some("the largest body of water".to_owned()),
            Ocean::Points => None,
        });
        oceans.extend(options.ocean_at.iter().map(|(x, y)| format!("the water at {x},{y}")));
        if oceans.is_empty() {
            return Err(Error::invalid("--ocean points needs at least one --ocean-at"));
        }
        self.choose("ocean", oceans.join(", and "));
        let ocean_at = options.ocean_at.iter().map(|&point| self.water_at(point));
        let ocean_at = ocean_at.collect::<Result<_, _>>()?;

        let connectivity = options.connectivity;
        let passes = if connectivity == Connectivity::Eight { "passes" } else { "does not pass" };
        self.choose("connectivity", format!("{connectivity}: water {passes} diagonally"));
        let (radius, min_area) = (options.radius, options.min_area);
        let exact = "none: bays and peninsulas by the exact rules";
        self.choose("radius", radius.map_or(exact.into(), |radius| format!("{radius} cells")));
        if min_area > 1 {
            self.choose("min-area", format!("specks of under {min_area} cells are removed"));
        }
        Ok(Rules { outside, ocean, ocean_at, connectivity, radius, min_area })
    }

    fn water_at(&self, (x, y): (f64, f64)) -> Result<(usize, usize), Error> {
        let cause = match self.georeference.cell_at((x, y), self.shape()) {
            Some((column, row)) if !self.land.get(column, row) => return Ok((column, row)),
            Some(_) => "is on land".into(),
            None => {
                let Shape { width, height } = self.shape();
                let [west, south, east, north] =
                    self.georeference.affine().bounds(0..width, 0..height);
                format!("is off the map, where X is {west} to {east} and Y is {south} to {north}")
            }
        };
        Err(Error::invalid(format!("--ocean-at {x},{y} {cause}")))
    }
}
