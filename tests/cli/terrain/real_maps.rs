//! Land masks of the whole Earth, from `$GRIDWRIGHT_DATA` or `../shared`.

use std::path::PathBuf;

use super::Folder;

/// A folder with a copy of one of the masks.
fn with(name: &str) -> Folder {
    let data = PathBuf::from(std::env::var_os("GRIDWRIGHT_DATA").unwrap_or("../shared".into()));
    let folder = Folder::new();
    folder.write(name, std::fs::read(data.join("terrain").join(name)).unwrap());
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
