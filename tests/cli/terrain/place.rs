//! Files whose place is easily misread. GDAL and pyproj give the right values.

use gridwright_terrain::raster::{Affine, Georeference, Raster};
use serde_json::Value;

use super::Folder;
use crate::{answer, assert_refused};

/// The place of the GeoTIFF that `classify` writes with these words.
fn written(folder: &Folder, words: &str) -> Georeference {
    answer(&mut folder.terrain(&format!("classify {words} -o x.tif")));
    Raster::open(&folder.0.path().join("x.tif"), &Default::default()).unwrap().georeference
}

#[test]
fn areas_are_pyprojs() {
    let folder = Folder::of_cases();
    for (words, expected) in [
        ("wkt2.png", 6.0),
        ("aux-overrides.tif", 0.005_404_3),
        ("utm-in-feet.tif", 0.557_866_7),
        ("grads.tif", 400.7272),
        ("ease2.tif", 186_958.2),
        ("mollweide.tif", 5.960_226),
        ("nad27-utm.tif", 6.004_802),
        ("gridline.asc --crs EPSG:4326", 10_955_326.0),
    ] {
        let islands = folder.rows(words, "island");
        let is_right = |area: f64| (area / expected - 1.0).abs() < 5e-6;
        assert!(matches!(&islands[..], [it] if is_right(it["area_km2"])), "{words}: {islands:?}");
    }
}

#[test]
fn a_prj_of_either_version_changes_nothing_that_the_extent_tells() {
    let folder = Folder::of_cases();
    folder.write("bare.asc", folder.read("earth.asc"));
    let islands = folder.rows("earth.asc", "island");
    assert!(islands.len() == 1 && islands[0]["area_km2"] > 0.0);
    assert_eq!(islands, folder.rows("bare.asc", "island"));
}

#[test]
fn a_repeated_column_counts_once_and_is_written_twice() {
    let folder = Folder::of_cases();
    let island = &folder.rows("gridline.asc --crs EPSG:4326", "island")[0];
    assert_eq!(
        ["cells", "shore_cells", "min_x", "max_x"].map(|it| island[it]),
        [9.0, 12.0, 165.0, -165.0]
    );
    let letters = folder.letters("gridline.asc");
    assert_eq!(letters.lines().nth(9), Some(&*format!("KR{}RK", "O".repeat(33))));
}

#[test]
fn the_output_has_the_place_that_gdal_gives_the_input() {
    let folder = Folder::of_cases();
    let usual = [0.01, 0.0, 10.0, 0.0, -0.01, 50.0];
    for (words, transform, epsg) in [
        ("UPPER.ASC", usual, Some(4326)),
        ("arcinfo.asc", usual, Some(4326)),
        ("point-with-tfw.tif", usual, Some(4326)),
        ("long-tfw.tif", usual, None),
        ("ed50.tif", usual, Some(4230)),
        ("ed50.tif --crs EPSG:4326", usual, Some(4326)),
        ("zero-scale.tif", [0.01, 0.003, 10.0, 0.002, -0.01, 50.0], Some(4326)),
        ("aux-overrides.tif", [30.0, 0.0, 500_000.0, 0.0, -30.0, 5_500_000.0], Some(32633)),
        ("wkt2.png", [1000.0, 0.0, 500_000.0, 0.0, -1000.0, 500_000.0], Some(8857)),
    ] {
        let place = written(&folder, words);
        let numbers = place.transform.map(Affine::numbers).unwrap();
        assert!(numbers.iter().zip(transform).all(|(a, b)| (a - b).abs() < 1e-9), "{words}");
        assert_eq!(place.crs.and_then(|crs| crs.epsg()), epsg, "{words}");
    }
    let island = &folder.rows("zero-scale.tif", "island")[0];
    let bounds = ["min_x", "min_y", "max_x", "max_y"].map(|column| island[column]);
    assert_eq!(bounds, [10.016, 49.962, 10.052, 49.988]);
}

#[test]
fn a_place_that_is_of_no_use_is_said_to_be() {
    let folder = Folder::of_cases();
    folder.write("byteorder.prj", "Projection STATEPLANE\nZone 3326\n");
    assert!(
        folder.summary("byteorder.asc")["choices"]["crs"].to_string().contains("not understood")
    );
    folder.write("byteorder.prj", r#"LOCAL_CS["quarry",UNIT["metre",1]]"#);
    assert!(folder.summary("byteorder.asc")["choices"]["crs"].to_string().contains("no areas"));
    assert!(written(&folder, "byteorder.asc").crs.unwrap().wkt().unwrap().contains("quarry"));
    folder.write("cr.pgm.aux.xml", "<PAMDataset>");
    assert!(folder.summary("cr.pgm")["choices"]["sidecar"].to_string().contains("ignored"));
}

#[test]
fn geojson_is_on_wgs_84_between_the_two_180s() {
    let folder = Folder::of_cases();
    let outlines = |name| folder.terrain(&format!("features {name} -o x.geojson"));
    let esri = r#"GEOGCS["GCS_GGRS_1987",DATUM["D_GGRS_1987",SPHEROID["GRS_1980",6378137.0,298.257222101]],
        PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;
    folder.write("byteorder.prj", esri);
    assert_refused(&mut outlines("byteorder.asc"), "another datum");
    // Its code tells the shift.
    answer(&mut outlines("ggrs87.tif"));

    answer(&mut outlines("east-of-180.tif"));
    let file: Value = serde_json::from_slice(&folder.read("x.geojson")).unwrap();
    let island = &file["features"][0];
    let place = ["min_x", "label_x", "max_x"].map(|it| island["properties"][it].as_f64().unwrap());
    assert_eq!(place, [-159.0, -157.5, -156.0]);
    assert_eq!(island["geometry"]["coordinates"][0][0][0], -159.0);
}

#[test]
fn replacing_a_raster_removes_what_described_it() {
    let folder = Folder::of_cases();
    let exists = |name: &str| folder.0.path().join(name).exists();
    let stale = ["x.tif.aux.xml", "x.tif.ovr", "x.tif.msk", "x.tfw"];
    stale.iter().chain(&["x.tif", "x.prj"]).for_each(|name| folder.write(name, "old"));
    assert_refused(&mut folder.terrain("classify null.asc -o x.tif"), "no data");
    assert!(stale.into_iter().all(exists));
    answer(&mut folder.terrain("classify ed50.tif -o x.tif"));
    assert!(!stale.into_iter().any(exists) && exists("x.prj"));

    // The input's world file has the name that the output's would.
    folder.write("long-tfw.tiff", "old");
    answer(&mut folder.terrain("classify long-tfw.tif -o long-tfw.tiff"));
    assert!(exists("long-tfw.tfw"));
}
