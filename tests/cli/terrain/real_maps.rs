//! Land masks of the whole Earth, from `$GRIDWRIGHT_DATA` or `../shared`.

use std::path::PathBuf;

use super::Folder;
use crate::{answer, assert_refused};

/// A folder with a copy of one of the masks.
pub fn with(name: &str) -> Folder {
    let data = PathBuf::from(std::env::var_os("GRIDWRIGHT_DATA").unwrap_or("../shared".into()));
    let folder = Folder::new();
    let bytes = std::fs::read(data.join("terrain").join(name)).unwrap();
    folder.write(name.trim_start_matches("real/"), bytes);
    folder
}

#[test]
#[ignore = "needs the real maps"]
fn the_reference_counts_hold() {
    for (name, expected) in [
        ("lsmask.tif", [98_051_955, 171_440, 677_953, 49_676_364, 663_350, 58_138]),
        ("globe.tif", [622_928_867, 508_089, 114_332, 308_002_151, 1_469_071, 97_490]),
    ] {
        let summary = with(name).summary(&format!("{name} --outside ocean"));
        assert!(summary["counts"].as_object().unwrap().values().eq(&expected), "{summary}");
    }
}

#[test]
#[ignore = "needs the real maps"]
fn the_black_sea_is_a_lake_until_it_is_named() {
    let folder = with("lsmask.tif");
    let lakes = &folder.summary("lsmask.tif")["largest_lakes"];
    let words = format!("lsmask.tif --ocean-at {},{}", lakes[0]["x"], lakes[0]["y"]);
    assert!((28.0..41.0).contains(&lakes[0]["x"].as_f64().unwrap()));
    assert_eq!(folder.summary(&words)["largest_lakes"][0], lakes[1]);
}

#[test]
#[ignore = "needs the real maps"]
fn the_caspian_is_a_lake_at_the_edge_of_a_map() {
    let summary =
        with("real/etopo5_black_sea.tif").summary("etopo5_black_sea.tif --sea-level -0.5");
    let is_caspian = |lake: &serde_json::Value| {
        lake["x"].as_f64() > Some(46.0) && lake["cells"].as_u64() > Some(1000)
    };
    assert!(summary["largest_lakes"].as_array().unwrap().iter().any(is_caspian), "{summary}");
}

#[test]
#[ignore = "needs the real maps"]
fn the_edge_of_a_regional_map_makes_no_isthmus() {
    let words = "europe_laea_2km.tif --radius 60 --ocean-at 6250000,2600000";
    let folder = with("real/europe_laea_2km.tif");
    let is_there =
        |words: &str| folder.rows(words, "isthmus").iter().any(|it| it["area_km2"] == 31_972.0);
    assert!(!is_there(words) && is_there(&format!("{words} --outside ocean")));
}

#[test]
#[ignore = "needs the real maps"]
fn real_masks_fit_the_outline_and_their_negatives_do_not() {
    for name in ["ne50m.tif", "real/europe_laea_2km.tif"] {
        let (folder, name) = (with(name), name.trim_start_matches("real/"));
        assert!(folder.summary(name)["oceans"].as_u64() > Some(0));
        assert_refused(
            &mut folder.terrain(&format!("classify {name} --depth --sea-level -0.5")),
            "swapped",
        );
    }
}

/// The row of a feature of these kinds whose box holds a point.
fn found_at(folder: &Folder, words: &str, kinds: &[&str], (x, y): (f64, f64)) -> Vec<String> {
    let table = answer(&mut folder.terrain(&format!("features lsmask.tif {words}")));
    let rows = table.lines().skip(1).map(|row| Vec::from_iter(row.split(',').map(String::from)));
    let holds = |row: &Vec<String>| {
        let [west, south, east, north] = [6, 7, 8, 9].map(|at| row[at].parse::<f64>().unwrap());
        kinds.contains(&&*row[1]) && (west..east).contains(&x) && (south..north).contains(&y)
    };
    rows.filter(holds).last().unwrap()
}

#[test]
#[ignore = "needs the real maps"]
fn places_are_what_people_call_them() {
    let folder = with("lsmask.tif");
    let (water, land) = (["bay", "strait"], ["peninsula", "isthmus"]);
    for (radius, kinds, point, kind) in [
        (55, land, (12.5, 42.5), "peninsula"),
        (55, water, (14.5, 43.5), "bay"),
        (8, water, (22.5, 38.2), "bay"),
        (20, water, (-5.6, 35.97), "strait"),
        (20, land, (-79.7, 9.1), "isthmus"),
    ] {
        assert_eq!(found_at(&folder, &format!("--radius {radius}"), &kinds, point)[1], kind);
    }
    let iceland: f64 = found_at(&folder, "", &["island"], (-19.0, 65.0))[3].parse().unwrap();
    assert!((iceland / 103_000.0 - 1.0).abs() < 0.03, "{iceland}");
}
