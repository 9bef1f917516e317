//! What to do about an error, in Python's terms.

use gridwright_terrain::raster::{self, Positive};
use gridwright_terrain::{Error, LandRule, Value};

impl From<Error> for crate::error::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error.into(),
            Error::Stopped(stop) => stop.into(),
            _ => Self::Invalid(advised(&error)),
        }
    }
}

/// The error's message, with the keywords that would get past it.
fn advised(error: &Error) -> String {
    advice(error).map_or_else(|| error.to_string(), |advice| format!("{error}; {advice}"))
}

fn advice(error: &Error) -> Option<String> {
    let fixed = match error {
        Error::Inverted(rule) => {
            let confirm = "if the map is right as it is, name its values with land= or water=";
            return Some(
                opposite(rule).map_or(confirm.into(), |it| format!("give {it} or, {confirm}")),
            );
        }
        Error::NoOcean(rule) => {
            return Some(format!(
                "if the mask is inverted, give {}; if the map lies inland, ocean=\"none\"; or name \
                 an ocean with ocean=\"largest\" or ocean_at=",
                opposite(rule)?
            ));
        }
        Error::LevelAndLists => "sea_level= and depth= cannot go with land= or water=",
        Error::LandAndWater(_) => "take it out of land= or water=",
        Error::ManyValues { .. } => "say which cells are land with sea_level=, land= or water=",
        Error::Unlisted(_) => "name it in land= or water=",
        Error::AmbiguousNoData(_) => {
            r#"say how it acts on its neighbours with nodata="water", "land" or "none""#
        }
        Error::Raster(raster::Error::Variables(maps)) if !maps.is_empty() => {
            "pick one with variable="
        }
        Error::Raster(raster::Error::SeveralBands(_)) => "pick one with band=",
        Error::NoScale => "if the grid is even, give transform= and crs=",
        Error::NoSea => r#"name one with ocean_at= or ocean="largest", or check sea_level="#,
        Error::NoCoordinates => "give transform= with crs=",
        Error::NoOceanPoint => r#"ocean="points" needs ocean_at="#,
        Error::PointOnLand(_) | Error::PointOffMap { .. } => "ocean_at= takes x first, and then y",
        _ => return None,
    };
    Some(fixed.into())
}

/// The keywords that read a map the other way round.
fn opposite(rule: &LandRule) -> Option<String> {
    match rule {
        LandRule::TwoValues { land, .. } => Some(keyword("water", &[*land])),
        LandRule::OnlyValue(land) => Some(keyword("water", &[*land]) + r#", nodata="land""#),
        LandRule::Declared { land, water } if land.is_empty() => Some(keyword("land", water)),
        LandRule::Declared { land, .. } => Some(keyword("water", land)),
        LandRule::Level { positive: Positive::Up, .. } => Some("depth=True".into()),
        _ => None,
    }
}

fn keyword(name: &str, values: &[Value]) -> String {
    let literal = |value: &Value| match value {
        Value::Number(number) => number.to_string(),
        text => format!("\"{text}\""),
    };
    match values {
        [value] => format!("{name}={}", literal(value)),
        _ => format!("{name}=[{}]", Vec::from_iter(values.iter().map(literal)).join(", ")),
    }
}
