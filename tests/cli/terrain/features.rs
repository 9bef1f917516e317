//! `gridwright terrain features`.

use serde_json::{Value, json};

use super::{Folder, ascii_grid, gdal, height};
use crate::{answer, assert_refused};

fn geojson(folder: &Folder, words: &str) -> Vec<Value> {
    answer(&mut folder.terrain(&format!("features {words} -o out.geojson")));
    let mut file: Value = serde_json::from_slice(&folder.read("out.geojson")).unwrap();
    serde_json::from_value(file["features"].take()).unwrap()
}

#[test]
fn the_table_is_csv_by_default() {
    let table = answer(Folder::new().terrain("features").write_stdin(".### .#.# .###"));
    let expected = "\
        id,kind,cells,area_km2,shore_cells,shore_km,min_x,min_y,max_x,max_y,label_x,label_y,parent\n\
        1,island,8,,16,,1.0,0.0,4.0,3.0,3.5,1.5,\n\
        2,lake,1,,4,,2.0,1.0,3.0,2.0,2.5,1.5,1\n";
    assert_eq!(table, expected);
}

#[test]
fn outer_rings_run_counterclockwise_and_holes_clockwise() {
    let folder = Folder::new();
    folder
        .write("map.asc", ascii_grid((3, 3), ((0.0, 0.0), 1.0), |x, y| u8::from((x, y) != (1, 1))));
    assert_refused(&mut folder.terrain("features map.asc --land 1 -o out.geojson"), "--crs");
    let outer = [[0.0, 0.0], [3.0, 0.0], [3.0, 3.0], [0.0, 3.0], [0.0, 0.0]];
    let hole = [[1.0, 2.0], [2.0, 2.0], [2.0, 1.0], [1.0, 1.0], [1.0, 2.0]];
    let island = &geojson(&folder, "map.asc --land 1 --crs EPSG:4326")[0];
    assert_eq!(island["geometry"], json!({ "type": "Polygon", "coordinates": [outer, hole] }));
    // A metre of Web Mercator is 8.98 millionths of a degree.
    let island = &geojson(&folder, "map.asc --land 1 --crs EPSG:3857")[0];
    assert_eq!(island["geometry"]["coordinates"][0][2], json!([0.00002695, 0.00002695]));
    assert_eq!(island["geometry"]["coordinates"][1][1], json!([0.00001797, 0.00001797]));
}

#[test]
fn only_180_degrees_cuts_a_feature() {
    let folder = Folder::new();
    // The west edge, the columns, the island's columns, and the longitudes of its polygons.
    for (west, width, land, expected) in [
        (-180.0, 36, &[0, 35][..], &[(-180.0, -170.0), (170.0, 180.0)][..]),
        (0.0, 36, &[17, 18], &[(-180.0, -170.0), (170.0, 180.0)]),
        (0.0, 36, &[0, 35], &[(-10.0, 10.0)]),
        (-5.0, 36, &[18], &[(-180.0, -175.0), (175.0, 180.0)]),
        (-185.0, 37, &[0, 36], &[(-180.0, -175.0), (175.0, 180.0)]),
        (160.0, 4, &[1, 2], &[(170.0, 180.0), (-180.0, -170.0)]),
    ] {
        let cell = |x, y| u8::from(y == 1 && land.contains(&x));
        folder.write("map.asc", ascii_grid((width, 3), ((west, -10.0), 10.0), cell));
        let [island] = &geojson(&folder, "map.asc --crs 4326")[..] else { panic!("{west}") };
        let coordinates = &island["geometry"]["coordinates"];
        let polygons = if expected.len() == 1 { json!([coordinates]) } else { coordinates.clone() };
        let polygons: Vec<[[(f64, f64); 5]; 1]> = serde_json::from_value(polygons).unwrap();
        assert_eq!(Vec::from_iter(polygons.iter().map(|[it]| (it[0].0, it[1].0))), expected);
    }
}

#[test]
#[ignore = "needs GDAL"]
fn gdal_finds_the_outlines_valid_and_rasterises_them_back() {
    let folder = Folder::new();
    let (width, rows) = (720, 360);
    let is_land = |x, y| height(x % 200, y) > 0.0;
    folder.write(
        "map.asc",
        ascii_grid((width, rows), ((-180.0, -90.0), 0.5), |x, y| u8::from(is_land(x, y))),
    );
    for words in ["map.asc --radius 4", "map.asc --radius 2 --connectivity 8"] {
        let (features, letters) =
            (geojson(&folder, words), folder.letters(words).replace('\n', ""));
        folder.write("invalid.sql", "SELECT COUNT(*) AS n FROM out WHERE NOT ST_IsValid(geometry)");
        let invalid = folder.run("ogrinfo -q -dialect sqlite -sql @invalid.sql out.geojson");
        assert!(invalid.contains("n (Integer) = 0"), "{invalid}");

        for (kinds, classes) in [
            ("'island'", "KRP"),
            ("'lake'", "E"),
            ("'bay','strait'", "J"),
            ("'peninsula','isthmus'", "P"),
        ] {
            let grid = "-te -180 -90 180 90 -ts 720 360 -ot UInt32 -of ENVI";
            folder.run(&format!(
                "gdal_rasterize -a id -where (kind)in({kinds}) {grid} out.geojson ids.raw"
            ));
            let mut cells = vec![0; features.len() + 1];
            for (&id, letter) in folder.read("ids.raw").as_chunks().0.iter().zip(letters.chars()) {
                assert_eq!(u32::from_ne_bytes(id) > 0, classes.contains(letter));
                cells[u32::from_ne_bytes(id) as usize] += 1;
            }
            for (feature, &cells) in features.iter().zip(&cells[1..]) {
                let is_drawn = kinds.contains(feature["properties"]["kind"].as_str().unwrap());
                assert_eq!(feature["properties"]["cells"] == cells, is_drawn);
            }
        }
    }
}

#[test]
#[ignore = "needs GDAL"]
fn min_area_is_gdals_sieve() {
    let folder = gdal::coast();
    folder.run("gdal_sieve.py -st 30 mask.tif sieved.tif");
    assert!(folder.letters("mask.tif --min-area 30") == folder.letters("sieved.tif"));
}
