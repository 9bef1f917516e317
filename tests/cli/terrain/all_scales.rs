//! `gridwright terrain features --all-scales`.

use serde_json::{Value, json};

use super::{Folder, ascii_grid};
use crate::answer;

/// Half-degree cells from 170° to 190° east: land north of the equator, with a bay across 180°.
fn with_coast() -> Folder {
    let is_land = |x, y| y < 20 && !((16..24).contains(&x) && y >= 10);
    let folder = Folder::new();
    let grid = ascii_grid((40, 40), ((170.0, -10.0), 0.5), |x, y| u8::from(is_land(x, y)));
    folder.write("coast.asc", grid);
    folder
}

const WORDS: &str = "features coast.asc --all-scales --crs EPSG:4326 --land 1";

#[test]
fn the_table_gains_the_columns_of_the_line() {
    let table = answer(&mut with_coast().terrain(WORDS));
    let added = Vec::from_iter(table.lines().map(|row| row.splitn(14, ',').last().unwrap()));
    let expected = [
        "line_x1,line_y1,line_x2,line_y2,width_cells,width_km,depth_cells,depth_km,half_disc",
        ",,,,,,,,",
    ];
    assert_eq!((&added[..2], added.len()), (&expected[..], 3));
    // Four degrees of the equator are 445.278 km.
    assert!(added[2].starts_with("178.0,0.0,182.0,0.0,8.0,445.27"), "{table}");
    assert!(added[2].ends_with(",true"), "{table}");
}

#[test]
fn geojson_has_the_line_where_the_outline_is() {
    let folder = with_coast();
    let summary = answer(&mut folder.terrain(&format!("{WORDS} -o out.geojson --json")));
    let summary: Value = serde_json::from_str(&summary).unwrap();
    assert_eq!(summary["features"], json!({ "island": 1, "bay": 1 }));
    let file: Value = serde_json::from_slice(&folder.read("out.geojson")).unwrap();
    let [island, bay] = [0, 1].map(|row| &file["features"][row]["properties"]);
    assert_eq!([&bay["line_x1"], &bay["line_x2"]], [178.0, -178.0]);
    assert_eq!([&island["half_disc"], &bay["half_disc"]], [&Value::Null, &json!(true)]);
}

#[test]
fn a_picture_is_a_png() {
    let folder = with_coast();
    answer(&mut folder.terrain(&format!("{WORDS} -o out.png")));
    assert!(folder.read("out.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_radius_is_refused() {
    with_coast().terrain(&format!("{WORDS} --radius 3")).assert().code(2);
}

#[test]
#[ignore = "needs the real maps"]
fn the_gulf_of_finland_lies_in_the_baltic_and_dover_has_its_width() {
    let folder = super::real_maps::with("lsmask.tif");
    let table = answer(&mut folder.terrain("features lsmask.tif --all-scales"));
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split(','))));
    let number = |row: &[&str], column: usize| row[column].parse::<f64>().unwrap();
    let holds = |row: &[&str], (x, y): (f64, f64)| {
        (number(row, 6)..number(row, 8)).contains(&x)
            && (number(row, 7)..number(row, 9)).contains(&y)
    };
    let smallest = |kind: &str, points: &[(f64, f64)]| {
        rows.iter().rfind(|row| row[1] == kind && points.iter().all(|&it| holds(row, it))).unwrap()
    };
    let gulf = smallest("bay", &[(25.0, 59.9), (30.0, 60.0)]);
    let baltic = smallest("bay", &[(15.0, 55.0), (23.0, 65.0)]);
    assert!((20e3..40e3).contains(&number(gulf, 3)) && (350e3..450e3).contains(&number(baltic, 3)));
    let mut holders =
        std::iter::successors(Some(gulf), |row| rows.get(row[12].parse::<usize>().ok()? - 1));
    assert!(holders.any(|row| row == baltic));
    let dover = smallest("strait", &[(1.5, 51.0)]);
    assert!((31.0..36.0).contains(&number(dover, 18)) && number(dover, 3) < 5e3);
    let balkans = smallest("peninsula", &[(17.0, 44.0), (28.0, 44.0), (22.0, 37.0)]);
    assert!((400e3..700e3).contains(&number(balkans, 3)));
    let crimea = smallest("peninsula", &[(32.6, 45.4), (36.4, 45.3)]);
    assert!((20e3..30e3).contains(&number(crimea, 3)));
}
