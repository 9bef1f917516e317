//! `life render`, and the previews of `terrain`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

use crate::{answer, assert_refused, gridwright};

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = gridwright(arguments.split(' '));
    command.current_dir(folder);
    command
}

/// Runs a command that must succeed, and returns its notes.
fn notes(folder: &Path, arguments: &str) -> String {
    let run = command(folder, arguments).assert().success();
    String::from_utf8_lossy(&run.get_output().stderr).into()
}

fn png_size(path: impl AsRef<Path>) -> [u32; 2] {
    let file = fs::read(path).unwrap();
    assert!(file.starts_with(b"\x89PNG"));
    [16, 20].map(|at| u32::from_be_bytes(*file[at..].first_chunk().unwrap()))
}

#[test]
fn with_no_options_a_new_file_is_named_after_the_pattern() {
    let folder = &tempfile::tempdir().unwrap();
    let (folder, read) = (folder.path(), |name| fs::read(folder.path().join(name)).unwrap());
    fs::write(folder.join("r.rle"), "b2o$2o$bo!").unwrap();
    assert!(notes(folder, "life render xq4_153").contains("wrote xq4_153.gif"));
    let first = read("xq4_153.gif");
    assert_refused(&mut command(folder, "life render xq4_153 -g 9"), "is there already");
    assert!(first.starts_with(b"GIF89a") && first == read("xq4_153.gif"));
    assert_refused(command(folder, "life render").write_stdin("3o!"), "name the picture with -o");

    assert!(notes(folder, "life render r.rle --ash").contains("--all shows them"));
    assert_eq!(notes(folder, "life render r.rle -g 1103 --all -o all.png"), "");
    notes(folder, "life render r.rle -g 1103 -o ash.png");
    assert!(read("r-ash.png") == read("ash.png") && read("ash.png") != read("all.png"));
    notes(folder, "life render r.rle --plot --size 600");
    assert_eq!(png_size(folder.join("r-population.png"))[0], 600);
    assert_refused(&mut command(folder, "life render r.rle --plot -o a.gif"), "name a .png");
}

#[test]
fn a_sheet_comes_from_a_pattern_or_a_saved_census() {
    let folder = &tempfile::tempdir().unwrap();
    let folder = folder.path();
    answer(&mut command(folder, "life census -n 50 --seed k -o soups.json"));
    assert!(notes(folder, "life render soups.json --size 400").contains("kinds fit"));
    assert!(png_size(folder.join("soups-census.png")).iter().all(|&side| side <= 400));
    notes(folder, "life render xq4_153 --census -o glider.png");
    png_size(folder.join("glider.png"));
    let gun = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/gun.rle");
    assert_refused(command(folder, "life render --census").arg(gun), "the pattern grows");
    assert_refused(command(folder, "life render --ash").arg(gun), "choose a generation");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
}

#[test]
fn a_huge_png_is_drawn_in_little_memory() {
    let folder = &tempfile::tempdir().unwrap();
    let arguments = "life render xq4_153 --window 0,0,512,512 --size 8192 --memory 32M -o a.png";
    notes(folder.path(), arguments);
    assert_eq!(png_size(folder.path().join("a.png")), [8192; 2]);
}

#[test]
fn a_preview_fits_a_screen_and_replaces_no_other_file() {
    let folder = &tempfile::tempdir().unwrap();
    let folder = folder.path();
    let islands = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/islands.png");
    fs::copy(islands, folder.join("map.png")).unwrap();
    for job in ["classify --radius 14", "flood", "distance"] {
        let job = format!("terrain {job} map.png --sea-level 110");
        answer(&mut command(folder, &format!("{job} --preview p.png --preview-size 1000x800")));
        let [width, height] = png_size(folder.join("p.png"));
        assert!(width == 1000 && (500..=800).contains(&height), "{job}");
        assert_refused(&mut command(folder, &format!("{job} --preview map.png")), "is the input");
    }
    let both = "terrain classify map.png --sea-level 110 -o data.png --preview";
    assert_refused(&mut command(folder, &format!("{both} ./data.png")), "a file each");
    answer(&mut command(folder, &format!("{both} p.png")));
    assert_eq!(png_size(folder.join("data.png")), [800, 400]);
}
