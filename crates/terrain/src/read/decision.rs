//! Which cells are land: as the options say, or else the file, or else its values once they have all
//! been seen. Nothing is guessed where a guess could be silently wrong.

use std::cmp::Ordering;

use gridwright_base::Control;
use gridwright_grid::BitGrid;
use gridwright_raster::{Band, Metadata, Number, Photometric, Positive};

use super::legend;
use super::photometric::{self, Samples};
use super::threshold::{self, Failure, Outcome, Test};
use crate::{Choice, Element, Error, LandRule, Map, NoData, Options, Value, limits};

/// What is known of land before any cell has been read.
pub enum Plan {
    /// `level` is a height in stored units.
    Level {
        level: f64,
        positive: Positive,
        is_stored: bool,
    },
    Lists {
        land: Vec<Value>,
        water: Vec<Value>,
        is_declared: bool,
    },
    /// Nothing: the values must tell.
    ByValues,
}

impl Plan {
    pub fn new(options: &Options, metadata: &Metadata) -> Self {
        let vertical =
            if options.depth { Some(Positive::Down) } else { legend::vertical(metadata) };
        if options.has_lists() {
            let (land, water) = (options.land.clone(), options.water.clone());
            return Self::Lists { land, water, is_declared: false };
        }
        if let Some([land, water]) = legend::lists(metadata).filter(|_| !options.has_level()) {
            return Self::Lists { land, water, is_declared: true };
        }
        let Some(positive) = vertical.or(options.sea_level.map(|_| Positive::Up)) else {
            return Self::ByValues;
        };
        let sign = if positive == Positive::Up { 1.0 } else { -1.0 };
        let zero = metadata.scaling.map_or(0.0, |it| 0.0 - sign * it.offset / it.scale);
        let level = options.sea_level.unwrap_or(zero);
        Self::Level { level, positive, is_stored: metadata.scaling.is_some() }
    }

    pub fn read(
        self,
        mut band: Band,
        role: Option<NoData>,
        control: &Control,
    ) -> Result<Map, Error> {
        let look = &band.photometric().clone();
        let test = self.test(&mut band)?;
        let outcome = threshold::apply(&test, band, control).map_err(|failure| match failure {
            Failure::Raster(error) => error.into(),
            Failure::Stray(_, values) if matches!(test, Test::First) => {
                Error::ManyValues { values: in_order(values, look), has_more: true }
            }
            Failure::Stray(stray, _) => Error::Unlisted(photometric::value(stray, look)),
        })?;
        let Outcome { mut passed, equal, nodata, values } = outcome;
        let missing = nodata.count();
        limits::ensure_grids(1, &passed, control)?;
        if missing > 0 {
            passed = passed.without(&nodata);
        }

        let is_ordinary = missing > 0 && role.is_none();
        let (rule, passed_is) = match self {
            Self::ByValues => by_values(&values, look, is_ordinary.then_some(Element::Water))?,
            Self::Level { level, positive, is_stored } => {
                // An ocean model's land has a depth of 0.
                let zeros =
                    equal.filter(|it| level == 0.0 && passed.count() == 0 && it.count() > 0);
                let rule = if zeros.is_some() {
                    LandRule::ZeroDepth
                } else {
                    LandRule::Level { level, positive, is_stored }
                };
                passed = zeros.unwrap_or(passed);
                (rule, Element::Land)
            }
            Self::Lists { land, water, is_declared } => {
                let passed_is = if land.is_empty() { Element::Water } else { Element::Land };
                let is_absent = passed.count() == 0;
                // Beside nothing but water, no data is likelier to be the land.
                let is_water = |&only: &Number| {
                    is_among(only, &water, look) || is_declared && is_absent && water.is_empty()
                };
                if is_ordinary && values.iter().any(is_water) {
                    return Err(Error::AmbiguousNoData(missing));
                }
                let rule = if is_declared {
                    LandRule::Declared { land, water }
                } else {
                    LandRule::Listed { land, water, is_absent }
                };
                (rule, passed_is)
            }
        };
        if is_ordinary && values.len() > 1 {
            return Err(Error::AmbiguousNoData(missing));
        }

        let word = |is_set| if is_set { u64::MAX } else { 0 };
        let flip = word(passed_is == Element::Water);
        let filler = word(role.is_some_and(|role| role != NoData::Water));
        let land = match flip == 0 && missing == 0 {
            true => passed,
            false => BitGrid::combine([&passed, &nodata], |[passed, nodata]| {
                (passed ^ flip) & !nodata | filler & nodata
            }),
        };
        let mut map = Map::new(land, rule);
        if missing > 0 {
            map.choices.push(Choice::NoData(role));
            map.nodata = role.map(|role| (nodata, role));
        }
        Ok(map)
    }

    /// A no-data value that a list names by itself, and not within a range, becomes an ordinary one.
    fn test(&self, band: &mut Band) -> Result<Test, Error> {
        let mut samples = |values: &[Value]| -> Result<Vec<Samples>, Error> {
            let mut all = Vec::new();
            for &value in values {
                let samples = photometric::samples(value, band.photometric())?;
                if !matches!(value, Value::Range(..)) {
                    samples.iter().for_each(|it| band.unset_nodata(*it.start()));
                }
                all.extend(samples);
            }
            Ok(all)
        };
        Ok(match self {
            Self::ByValues => Test::First,
            &Self::Level { level, positive: Positive::Up, .. } => Test::Above(level),
            &Self::Level { level, positive: Positive::Down, .. } => Test::Below(-level),
            Self::Lists { land, water, .. } if land.is_empty() => Test::Among(samples(water)?),
            Self::Lists { land, water, .. } if water.is_empty() => Test::Among(samples(land)?),
            Self::Lists { land, water, .. } => Test::Either(samples(land)?, samples(water)?),
        })
    }
}

fn is_among(sample: Number, values: &[Value], look: &Photometric) -> bool {
    let mut samples =
        values.iter().filter_map(|&value| photometric::samples(value, look).ok()).flatten();
    samples.any(|range| range.contains(&sample))
}

/// The rule for a map of these values, and what the first of them is. `nodata` is what any no-data
/// cells count as.
fn by_values(
    values: &[Number],
    look: &Photometric,
    nodata: Option<Element>,
) -> Result<(LandRule, Element), Error> {
    let name = |sample| photometric::value(sample, look);
    Ok(match *values {
        [] => (LandRule::Empty, Element::Land),
        [only] if nodata.is_some() => (LandRule::OnlyValue(name(only)), Element::Land),
        [only] => {
            let element = if photometric::is_water_alone(only, look) {
                Element::Water
            } else {
                Element::Land
            };
            (LandRule::Uniform(name(only), element), element)
        }
        [first, second] => {
            let (order, cue) = photometric::compare(first, second, look);
            let (land, water, first_is) = match order {
                Ordering::Greater => (first, second, Element::Land),
                _ => (second, first, Element::Water),
            };
            (LandRule::TwoValues { land: name(land), water: name(water), cue }, first_is)
        }
        _ => {
            return Err(Error::ManyValues {
                values: in_order(values.into(), look),
                has_more: false,
            });
        }
    })
}

fn in_order(mut samples: Vec<Number>, look: &Photometric) -> Vec<Value> {
    samples.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    samples.into_iter().map(|sample| photometric::value(sample, look)).collect()
}
