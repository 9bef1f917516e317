//! Floods, distances, masks, tiles and NetCDF.

use std::path::PathBuf;

use gridwright_base::Control;
use gridwright_terrain::raster::{Raster, Select};
use serde_json::{Value, json};

use super::{Folder, ascii_grid, height};
use crate::{answer, assert_refused};

impl Folder {
    #[track_caller]
    fn json(&self, words: &str) -> Value {
        serde_json::from_str(&answer(&mut self.terrain(&format!("{words} --json")))).unwrap()
    }

    /// With -1 for no data.
    fn cells(&self, name: &str) -> Vec<f32> {
        let control = &Control::default();
        let raster = Raster::open(&self.0.path().join(name), control).unwrap();
        raster.select(Select::default()).unwrap().into_vec(-1.0, control).unwrap()
    }
}

/// A coast in the North Atlantic, from this column on.
fn coast(first: usize, width: usize) -> String {
    ascii_grid((width, 90), ((first as f64 / 64.0 - 30.0, 50.0), 1.0 / 64.0), |x, y| {
        height(first + x, y)
    })
}

#[test]
fn tiles_give_what_the_whole_does_in_every_job_and_format() {
    let folder = Folder::new();
    for (name, first, width) in [("whole", 0, 200), ("west", 0, 90), ("east", 89, 111)] {
        folder.write(&format!("{name}.asc"), coast(first, width));
    }
    for job in ["classify --radius 9km", "flood --rise 0.5", "distance", "mask --fill-inlets"] {
        let run = |maps, output| {
            let summary =
                folder.json(&format!("{job} {maps} --crs EPSG:4326 --sea-level 0 -o {output}"));
            (summary, folder.cells(output))
        };
        let whole = run("whole.asc", "whole.tif");
        assert!(whole.1.iter().any(|&it| it != whole.1[0]));
        assert!(
            run("east.asc west.asc", "tiles.nc") == whole && run("whole.asc", "whole.nc4") == whole,
            "{job}"
        );
    }
    assert_refused(&mut folder.terrain("distance whole.tif tiles.nc -o tiles.nc"), "is the input");
    assert_refused(
        &mut folder.terrain("classify whole.asc whole.tif"),
        "whole.tif: cannot join this tile",
    );
}

#[test]
fn land_is_decided_for_all_tiles_and_a_missing_one_is_no_data() {
    let folder = Folder::new();
    for (name, corner, value) in [("a", (0.0, 0.0), 1), ("b", (2.0, 0.0), 2), ("c", (0.0, 1.0), 1)]
    {
        folder.write(&format!("{name}.asc"), ascii_grid((2, 1), (corner, 1.0), |_, _| value));
    }
    assert_eq!(folder.letters("a.asc b.asc c.asc --nodata none --only ocean,bay"), "11--\n1100\n");
    assert_refused(&mut folder.terrain("classify a.asc b.asc c.asc"), "--nodata");
}

#[test]
fn our_own_mask_reads_back_as_the_same_sea() {
    let folder = Folder::new();
    folder.write("map.asc", coast(0, 200));
    let wet = &folder.json("mask map.asc --sea-level 0 -o mask.nc")["wet"];
    let counts = &folder.summary("mask.nc")["counts"];
    assert_eq!(counts["ocean"].as_u64().unwrap() + counts["bay"].as_u64().unwrap(), *wet);
    assert_eq!(folder.json("mask mask.nc")["ponds"], 0);
    assert_refused(&mut folder.terrain("flood mask.nc --rise 1"), "not heights");
    assert_refused(&mut folder.terrain("classify mask.nc --variable z"), "one map is `mask`");
}

#[test]
fn a_mask_reports_each_change() {
    let folder = Folder::new();
    folder.write("map.txt", "VVVSSSSS\nVVVVSVSS\nVVVSSSVS\nVVVSSSSS\n");
    let edits = "mask map.txt --connect 5.5,1.5 --dam 0.5,0.5,2.5,0.5 --passage 3.5,3.5,4.5,3.5";
    assert_eq!(
        answer(&mut folder.terrain(&format!("{edits} -o -"))),
        "00000000\n11111100\n11100000\n11111000\n"
    );
    let summary = folder.json(edits);
    let changes =
        ["wet", "dammed", "opened", "ponds", "filled"].map(|key| summary[key].as_u64().unwrap());
    assert_eq!(changes, [14, 3, 2, 1, 0]);
    assert_eq!(
        summary["channels"],
        json!([{ "x": 5.5, "y": 1.5, "cells": 1, "mouth": [4.5, 1.5], "highest": null }])
    );
    assert_eq!(summary["largest_ponds"], json!([{ "cells": 1, "x": 6.5, "y": 2.5 }]));
    assert_refused(&mut folder.terrain("mask map.txt --connect 7,0"), "7,0 is on land");
}

#[test]
fn the_areas_of_the_whole_earth_add_up() {
    let folder = Folder::new();
    folder.write(
        "earth.asc",
        ascii_grid((72, 36), ((-180.0, -90.0), 5.0), |x, y| u8::from(height(9 * x, 9 * y) > -1.0)),
    );
    let summary = folder.summary("earth.asc --land 1");
    let total: f64 =
        summary["areas_km2"].as_object().unwrap().values().filter_map(Value::as_f64).sum();
    assert!((total - 510_065_622.0).abs() < 500.0, "{total}");
}

#[test]
fn bad_usage_is_caught_before_any_work() {
    let folder = Folder::new();
    let usages = [
        "flood map.tif",
        "flood map.tif --rise -1",
        "flood map.tif -o levels.png",
        "distance map.tif",
        "distance map.tif -o d.tif --radius 5",
        "mask map.tif --dam 1,2,3",
        "classify map.tif --radius 5miles",
        "features map.tif --ids ids.txt",
    ];
    for words in usages {
        folder.terrain(words).assert().code(2);
    }
}

#[test]
#[ignore = "needs the outside data"]
fn real_maps_give_the_known_answers() {
    let data = PathBuf::from(std::env::var_os("GRIDWRIGHT_DATA").unwrap_or("../shared".into()));
    let (folder, real) = (Folder::new(), data.join("terrain/real").canonicalize().unwrap());
    let json = |job: &str, map: &str, options: &str| {
        folder.json(&format!("{job} {} {options}", real.join(map).display()))
    };

    let flood = json(
        "flood",
        "bangladesh.tif",
        "--nodata water --ocean points --ocean-at 90,20.2 --rise 0.5,1,2",
    );
    let areas = [0, 1, 2].map(|at| flood["rises"][at]["area_km2"].as_f64().unwrap().round());
    assert_eq!(areas, [530.0, 740.0, 2312.0]);

    let mask =
        json("mask", "etopo20.cdf", "--sea-level 0 --connect 34,43 --fill-inlets -o mask.nc");
    assert!(mask["channels"][0]["cells"].as_u64().unwrap() > 0);
    assert_eq!(folder.summary("mask.nc")["counts"]["lake"], 0);
    for map in ["Iceland.nc", "gebco_oresund.nc", "N22W160.hgt"] {
        assert!(
            json("classify", map, "--sea-level 0 --nodata land")["areas_km2"]["ocean"]
                .as_f64()
                .unwrap()
                > 1000.0
        );
    }
}
