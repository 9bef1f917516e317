//! What to do about an error, in the command's terms.

use gridwright_terrain::raster::{self, ForeignKind, Mismatch, Positive};
use gridwright_terrain::{Error, LandRule, NotWgs84, Value};

/// The error, with the options or the command that would get past it.
pub fn advised(error: Error) -> anyhow::Error {
    match advice(&error) {
        Some(advice) => anyhow::anyhow!("{error}; {advice}"),
        None => error.into(),
    }
}

fn advice(error: &Error) -> Option<String> {
    let fixed = match error {
        Error::Raster(error) => return raster_advice(error).map(String::from),
        Error::Inverted(rule) => {
            let confirm = format!("if the map is right as it is, give {}", confirming(rule)?);
            return Some(match opposite(rule) {
                Some(opposite) => format!("give {opposite} or, {confirm}"),
                None => confirm,
            });
        }
        Error::NoOcean(rule) => {
            return Some(format!(
                "if the mask is inverted, give {}; if the map lies inland, --ocean none; or name \
                 an ocean with --ocean largest or --ocean-at",
                opposite(rule)?
            ));
        }
        Error::LevelAndLists => "--sea-level and --depth cannot go with --land or --water",
        Error::LandAndWater(_) => "take it out of --land or --water",
        Error::ManyValues { .. } => "say which cells are land with --sea-level, --land or --water",
        Error::Unlisted(_) => "name it in --land or --water",
        Error::AmbiguousNoData(_) => {
            "say how it acts on its neighbours with --nodata water, --nodata land or --nodata none"
        }
        Error::Irregular => "first put it on an even grid, as with gdalwarp or cdo remapnn",
        Error::NoScale => "if it has even coordinates, name their system with --crs",
        Error::NoSea => {
            "name one with --ocean-at or --ocean largest, or check --sea-level and --nodata"
        }
        Error::NoCoordinates => "leave out --crs",
        Error::NoOceanPoint => "--ocean points needs at least one --ocean-at",
        Error::PointOnLand(_) | Error::PointOffMap { .. } => "check --ocean-at",
        Error::NotWgs84(NotWgs84::Unplaced) => "write CSV instead",
        Error::NotWgs84(NotWgs84::NoCrs) => "if it is in those, give --crs EPSG:4326",
        Error::NotWgs84(NotWgs84::OtherDatum) => {
            "first use gdalwarp -t_srs EPSG:4326 or, for longitudes and latitudes, accept the shift with --crs EPSG:4326"
        }
        _ => return None,
    };
    Some(fixed.into())
}

fn raster_advice(error: &raster::Error) -> Option<&'static str> {
    Some(match error {
        raster::Error::Foreign(foreign) => match foreign.kind {
            ForeignKind::Raster => "convert it with: gdal_translate FILE map.tif",
            ForeignKind::Vector => {
                "burn its polygons into a mask of land with: \
                 gdal_rasterize -burn 1 -ot Byte -ts WIDTH HEIGHT FILE map.tif"
            }
            ForeignKind::Archive => "unpack it first",
            ForeignKind::Sidecar => "name the raster that it describes",
            ForeignKind::Array => "give it to Python's gridwright.terrain",
        },
        raster::Error::Unsupported { format: "TIFF", .. } => {
            "convert it with: gdal_translate -co COMPRESS=DEFLATE FILE map.tif"
        }
        raster::Error::Tile { cause, .. } => return raster_advice(cause),
        raster::Error::Variables(maps) if !maps.is_empty() => "pick one with --variable",
        raster::Error::Mismatch(Mismatch::Crs | Mismatch::CellSize | Mismatch::Alignment) => {
            "put the tiles on one grid with: gdalwarp TILES map.tif"
        }
        raster::Error::SeveralBands(_) => "pick one with --band",
        raster::Error::NotGrey => {
            "name its colours with --land or --water, or pick a channel with --band"
        }
        _ => return None,
    })
}

/// The options that read a map the other way round.
fn opposite(rule: &LandRule) -> Option<String> {
    match rule {
        LandRule::TwoValues { land, .. } => Some(option("water", &[*land])),
        LandRule::OnlyValue(land) => Some(option("water", &[*land]) + " --nodata land"),
        LandRule::Declared { land, water } if land.is_empty() => Some(option("land", water)),
        LandRule::Declared { land, .. } => Some(option("water", land)),
        LandRule::Level { positive: Positive::Up, .. } => Some("--depth".into()),
        _ => None,
    }
}

/// The options that read a map as it was read, and are trusted.
fn confirming(rule: &LandRule) -> Option<String> {
    let up_to = |level: f64| Value::Range(f64::NEG_INFINITY.into(), level.into());
    let from = |level: f64| Value::Range(level.into(), f64::INFINITY.into());
    Some(match rule {
        LandRule::TwoValues { land, .. } | LandRule::OnlyValue(land) => option("land", &[*land]),
        LandRule::Declared { land, water } if land.is_empty() => option("water", water),
        LandRule::Declared { land, .. } => option("land", land),
        LandRule::Level { level, positive: Positive::Up, .. } => option("water", &[up_to(*level)]),
        LandRule::Level { level, .. } => option("water", &[from(-level)]),
        LandRule::ZeroDepth => option("land", &[0.into()]),
        _ => return None,
    })
}

fn option(name: &str, values: &[Value]) -> String {
    let list = Vec::from_iter(values.iter().map(Value::to_string)).join(",");
    // A shell would take a colour's `#` for the start of a comment.
    if list.contains('#') { format!("--{name} '{list}'") } else { format!("--{name} {list}") }
}
