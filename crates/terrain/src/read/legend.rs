//! What a file's own words say of land and water.

use gridwright_raster::{Category, Metadata, Positive};

use crate::{Element, Value};

const LAND: &[&str] = &[
    "land",
    "dry",
    "ground",
    "terrestrial",
    "continent",
    "island",
    "mountain",
    "coast",
    "peninsula",
];
const WATER: &[&str] = &[
    "water",
    "waterbody",
    "wet",
    "sea",
    "seawater",
    "ocean",
    "marine",
    "bay",
    "lake",
    "river",
    "reservoir",
];
const NEGATIONS: &[&str] = &["no", "non", "not"];

/// The values that are land and those that are water. Either list may be empty, for "all others".
pub fn lists(metadata: &Metadata) -> Option<[Vec<Value>; 2]> {
    let named = |element| {
        let is_named = |category: &&Category| element_of(&category.name) == Some(element);
        Vec::from_iter(
            metadata.categories.iter().filter(is_named).map(|it| Value::Number(it.value)),
        )
    };
    let (land, water) = (named(Element::Land), named(Element::Water));
    // "All others" could hide clouds or ice, unless there is one other at most.
    let others = metadata.categories.len() - land.len() - water.len();
    match (land.is_empty(), water.is_empty()) {
        (false, false) => return Some([land, water]),
        (true, false) | (false, true) if others <= 1 => return Some([land, water]),
        _ => {}
    }

    let most = || {
        let whole =
            if matches!(metadata.units.as_deref(), Some("%" | "percent")) { 100.0 } else { 1.0 };
        let (scale, offset) = metadata.scaling.map_or((1.0, 0.0), |it| (it.scale, it.offset));
        Value::Range(((whole / 2.0 - offset) / scale).into(), f64::INFINITY.into())
    };
    match metadata.standard_name.as_deref()? {
        "land_binary_mask" => Some([Vec::new(), vec![0.into()]]),
        "sea_binary_mask" => Some([vec![0.into()], Vec::new()]),
        "land_area_fraction" => Some([vec![most()], Vec::new()]),
        "sea_area_fraction" => Some([Vec::new(), vec![most()]]),
        _ => None,
    }
}

/// Whether the values are heights or depths, if they are either.
pub fn vertical(metadata: &Metadata) -> Option<Positive> {
    let name = metadata.standard_name.as_deref().unwrap_or_default();
    let is_height = name.starts_with("height") || name.ends_with("altitude");
    let is_depth = name == "depth" || name.starts_with("sea_floor_depth");
    metadata.positive.or(is_height.then_some(Positive::Up)).or(is_depth.then_some(Positive::Down))
}

fn element_of(name: &str) -> Option<Element> {
    let name = name.to_lowercase();
    let has = |list: &[&str]| {
        let mut words = name.split(|it: char| !it.is_alphabetic());
        words.any(|word| {
            list.contains(&word) || word.strip_suffix('s').is_some_and(|it| list.contains(&it))
        })
    };
    let (is_land, is_water) = (has(LAND), has(WATER));
    (is_land != is_water)
        .then(|| if is_land != has(NEGATIONS) { Element::Land } else { Element::Water })
}
