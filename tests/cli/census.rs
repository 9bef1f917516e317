//! `gridwright life census`, and what `life info` says of the same objects.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::{answer, assert_refused, gridwright};

fn census(folder: &Path, words: &str) -> Command {
    let mut command = gridwright(["life", "census"].into_iter().chain(words.split(' ')));
    command.current_dir(folder);
    command
}

fn object(command: &mut Command) -> Value {
    serde_json::from_str(&answer(command)).unwrap()
}

#[test]
fn threads_and_vector_levels_change_nothing() {
    let run = |more| answer(&mut census(Path::new("."), &format!("-n 600 --seed s --json {more}")));
    let expected = run("--threads 1");
    assert_eq!(run("--threads 5"), expected);
    let lowest = gridwright_grid::simd::names().last().unwrap();
    assert_eq!(run(&format!("--simd {lowest}")), expected);
}

#[test]
fn a_sample_soup_holds_its_object() {
    let here = Path::new(".");
    let found = object(&mut census(here, "--soups 100 --seed k_gridwright --json"));
    assert_eq!(
        (&found["census"]["xs4_33"], &found["samples"]["xs6_bd"]),
        (&json!(747), &json!([85]))
    );
    let soup = answer(&mut census(here, "--seed k_gridwright --soup 85"));
    let info = object(gridwright(["life", "info", "--json"]).write_stdin(soup));
    assert_eq!(info["census"]["xs6_bd"], 1);
}

#[test]
fn rare_finds_are_announced() {
    let mut command = census(Path::new("."), "-n 1 --first 58107 --seed k_gridwright");
    let news = String::from_utf8(command.assert().success().get_output().stderr.clone()).unwrap();
    assert!(news.contains("soup 58107 has yl144_") && news.contains("switch engine"), "{news}");
}

#[test]
fn a_stopped_census_is_saved_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    for _ in 0..2 {
        assert_refused(&mut census(here, "-n 5000 --seed s --max-time 0 -o all.csv"), "--resume");
    }
    let saved: Vec<_> = fs::read_dir(here).unwrap().map(|it| it.unwrap().file_name()).collect();
    assert_eq!(saved.len(), 2, "the second stop replaces nothing, and there is no result");
    let saved = saved[0].to_str().unwrap();
    assert!(saved.starts_with("all.stopped-at-"));

    let whole = answer(&mut census(here, "-n 5000 --seed s --format csv"));
    assert_eq!(answer(&mut census(here, &format!("--resume {saved} --format csv"))), whole);
    assert_refused(&mut census(here, &format!("--resume {saved} --seed t")), "the other of");
    assert_refused(&mut census(here, &format!("--resume {saved} -o {saved}")), "input");

    assert_refused(&mut census(here, "-n 5000 --seed s --checkpoint state --max-time 0"), "state");
    assert_eq!(answer(&mut census(here, "-n 5000 --checkpoint state --format csv")), whole);
    assert_eq!(answer(&mut census(here, "--merge state --format csv")), whole);
}

#[test]
fn separate_soups_merge_and_an_overlap_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    answer(&mut census(here, "-n 40 --seed s --rule tlife -o a.json"));
    answer(&mut census(here, "-n 60 --first 40 --seed s --rule B3/S2-i34q -o b.json"));
    let whole = answer(&mut census(here, "-n 100 --seed s --rule tlife --format apgsearch"));
    assert!(whole.contains("@RULE b3s2-i34q\n"));
    assert_eq!(answer(&mut census(here, "--merge b.json a.json --format apgsearch")), whole);
    assert_refused(
        &mut census(here, "--merge a.json b.json a.json"),
        "0 to 39 would be counted twice",
    );
}

#[test]
fn what_cannot_be_counted_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "not a census").unwrap();
    for (words, cause) in [
        ("-n 1 --rule B03/S23", "without B0"),
        ("-n 1 --rule B3/S23:T20,20", "unbounded"),
        ("-n 1 --symmetry C3", "D8_1"),
        ("-n 1 -o result.xlsx", ".csv"),
        ("-n 2^63 --first 2^63", "below 2^64"),
        ("-n 1 --checkpoint notes", "not a census saved as JSON"),
    ] {
        assert_refused(&mut census(folder.path(), words), cause);
    }
    assert_eq!(fs::read_to_string(folder.path().join("notes")).unwrap(), "not a census");
}
