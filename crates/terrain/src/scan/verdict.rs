//! Which cells are land, once every value has been seen. Nothing is guessed where a guess could
//! be silently wrong.

use gridwright_grid::BitGrid;

use super::Scan;
use super::sorter::Found;
use crate::{Element, Error, Map, Options, Value};

const SAY_WHICH: &str = "say which cells are land with --sea-level, --land or --water";

/// How the values were read.
struct Reading {
    /// Whether the cells that passed the test are land.
    passed_is_land: bool,
    told: String,
    /// The option that would read two kinds of cell the other way round.
    opposite: Option<String>,
}

impl Scan<'_> {
    pub(super) fn verdict(&self, [passed, missing]: [BitGrid; 2]) -> Result<Map, Error> {
        let (census, missing_cells) = (self.sorter.census(), missing.count());
        let missing_is_water = missing_cells > 0 && self.options.nodata.is_none();
        let mut reading = match self.options.tell_land() {
            true => as_told(self.options),
            false => self.by_default(&census, missing_is_water)?,
        };
        if missing_is_water && census.len() > 1 {
            return Err(Error::invalid(format!(
                "no data fills {missing_cells} of the cells, beside more than one other value; \
                 say how it acts on its neighbours with --nodata water or --nodata land"
            )));
        }
        if self.options.listed().next().is_some() && passed.count() == 0 {
            reading.told += ", which no cell holds";
        }
        let word = |is_set| if is_set { u64::MAX } else { 0 };
        let flip = word(!reading.passed_is_land);
        let filler = word(self.options.nodata == Some(Element::Land));
        let land = if flip == 0 && missing_cells == 0 {
            passed
        } else {
            BitGrid::combine([&passed, &missing], |[passed, missing]| {
                (passed ^ flip) & !missing | filler & missing
            })
        };

        let mut map = Map::new(land, reading.told);
        map.opposite = reading.opposite;
        if let Some(band) = self.options.band {
            map.choose("band", format!("{band} of {}", self.picker.pixels.channels));
        }
        match self.options.nodata {
            _ if missing_cells == 0 => {}
            None => map.choose("nodata", "ordinary water, as the map has no two other values"),
            Some(element) => {
                map.choose("nodata", format!("acts as {element}, and is not counted"));
                map.missing = Some(missing);
            }
        }
        Ok(map)
    }

    fn by_default(&self, census: &[Found], missing_is_water: bool) -> Result<Reading, Error> {
        let meaning = &self.picker.meaning;
        let (passed_is_land, told, opposite) = match census {
            [] => (true, "none: every cell is no data".into(), None),
            [only] if missing_is_water => {
                let only = meaning.name(only);
                let opposite = format!("--water {} --nodata land", shell_word(&only));
                (true, format!("{only}, the only value"), Some(opposite))
            }
            [only] if meaning.is_water_alone(only) => {
                (false, format!("none: every cell is {}", meaning.name(only)), None)
            }
            [only] => (true, format!("all: every cell is {}", meaning.name(only)), None),
            [first, second] => {
                let first_is_land = meaning.compare(first, second).is_gt();
                let (land, water) = if first_is_land { (first, second) } else { (second, first) };
                let reason = meaning.reason(water, land);
                let (land, water) = (meaning.name(land), meaning.name(water));
                let opposite = format!("--land {}", shell_word(&water));
                (first_is_land, format!("{land}; water is {water}, {reason}"), Some(opposite))
            }
            _ => return Err(self.ambiguous("")),
        };
        Ok(Reading { passed_is_land, told, opposite })
    }

    /// The fault of a value that the test has no place for.
    pub(super) fn refuse(&self, stray: &Found) -> Error {
        if self.options.tell_land() {
            let stray = self.picker.meaning.name(stray);
            Error::invalid(format!("the map holds {stray}, which is in neither --land nor --water"))
        } else {
            self.ambiguous(" and more")
        }
    }

    fn ambiguous(&self, more: &str) -> Error {
        let mut census = self.sorter.census();
        census.sort_by(|a, b| a.number.total_cmp(&b.number));
        let names: Vec<_> = census.iter().map(|found| self.picker.meaning.name(found)).collect();
        let values = names.join(", ");
        Error::invalid(format!("the map has more than two values ({values}{more}); {SAY_WHICH}"))
    }
}

fn as_told(options: &Options) -> Reading {
    let list = |values: &[Value]| Vec::from_iter(values.iter().map(Value::to_string)).join(", ");
    let (passed_is_land, told) = match options.sea_level {
        Some(level) => (true, format!("above {level}")),
        None if options.land.is_empty() => (false, format!("all but {}", list(&options.water))),
        None => (true, list(&options.land)),
    };
    Reading { passed_is_land, told, opposite: None }
}

/// A shell would take a colour's `#` for the start of a comment.
fn shell_word(value: &str) -> String {
    if value.starts_with('#') { format!("'{value}'") } else { value.into() }
}
