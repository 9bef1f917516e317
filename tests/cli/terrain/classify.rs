//! `gridwright terrain classify`, with nothing but Rust.

use super::{Folder, ascii_grid, height};
use crate::{answer, assert_refused};

const LAGOON: &str = ".....\n.###.\n.#.#.\n.###.\n";

#[test]
fn the_contest_example_has_its_answer() {
    let folder = Folder::new();
    folder.write("map", include_str!("../../../samples/continents.in"));
    assert!(include_str!("../../../samples/continents.ans").contains(&folder.letters("map")));
    let counts = r#"{"ocean":685,"bay":17,"lake":5,"mountain":6,"coast":47,"peninsula":8}"#;
    assert_eq!(folder.summary("map")["counts"].to_string(), counts);
}

#[test]
fn the_summary_points_to_lakes_that_can_be_made_ocean() {
    let folder = Folder::new();
    let summary = answer(folder.terrain("classify").write_stdin(LAGOON));
    assert!(summary.contains("1 cell  at 2.5,2.5"), "{summary}");
    folder.write("map", LAGOON);
    assert_eq!(folder.letters("map --ocean-at 2.5,2.5"), "OOOOO\nORRRO\nORJRO\nORRRO\n");
    assert_refused(&mut folder.terrain("classify map --ocean-at 1,1"), "is on land");
    assert_refused(&mut folder.terrain("classify map --ocean-at -1,1"), "is off the map");
}

#[test]
fn outputs_read_back_as_the_same_map() {
    let folder = Folder::new();
    folder.write("map.asc", ascii_grid((600, 270), ((0.0, 0.0), 1.0), height));
    let letters = folder.letters("map.asc --sea-level 0");
    for (output, reading) in [
        ("out.tif", "--land 4,5,6"),
        ("out.PNG", "--water 1,2,3"),
        ("mask.tif --only mountain,coast,peninsula", ""),
        ("mask.png --only ocean,bay,lake", "--water #ffffff"),
    ] {
        answer(&mut folder.terrain(&format!("classify map.asc --sea-level 0 -o {output}")));
        let name = output.split(' ').next().unwrap();
        assert!(folder.letters(&format!("{name} {reading}")) == letters, "{output}");
    }
}

#[test]
fn a_map_of_the_whole_earth_wraps() {
    let folder = Folder::new();
    let land = |x, y| u8::from(y == 1 && (x == 0 || x == 7));
    folder.write("earth.asc", ascii_grid((8, 4), ((-180.0, -90.0), 45.0), land));
    folder.write("game.asc", ascii_grid((8, 4), ((0.0, 0.0), 45.0), land));
    assert_eq!(folder.letters("earth.asc").lines().nth(1), Some("POOOOOOP"));
    assert_eq!(folder.letters("game.asc").lines().nth(1), Some("ROOOOOOR"));
    assert_eq!(folder.letters("earth.asc --outside ocean"), folder.letters("game.asc"));
}

#[test]
fn a_failed_run_loses_nothing() {
    let folder = Folder::new();
    folder.write("map.txt", LAGOON);
    folder.write("bad.txt", "##\n#");
    assert_refused(&mut folder.terrain("classify map.txt -o ./map.txt"), "is the input");
    assert_refused(&mut folder.terrain("classify bad.txt -o map.txt"), "bad.txt: line 2");
    assert_refused(&mut folder.terrain("classify map.txt -o no/such.tif"), "cannot write");
    assert_refused(&mut folder.terrain("classify map.txt --memory 100"), "memory");
    folder.terrain("classify map.txt -o map.jpg").assert().code(2);
    assert_eq!(folder.read("map.txt"), LAGOON.as_bytes());
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

#[test]
fn the_summary_says_when_a_named_value_is_absent() {
    let folder = Folder::new();
    folder.write("map.pgm", "P2 2 1 255  0 255");
    assert_eq!(folder.summary("map.pgm --land 1")["choices"]["land"], "1, which no cell holds");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    folder.write("map.txt", LAGOON);
    for words in ["classify -o full.tif", "classify -o full.png", "features -o full.csv"] {
        let name = words.rsplit(' ').next().unwrap();
        std::os::unix::fs::symlink("/dev/full", folder.0.path().join(name)).unwrap();
        assert_refused(&mut folder.terrain(&format!("{words} map.txt")), "cannot write full.");
    }
}
