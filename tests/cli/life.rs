//! `gridwright life`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::{answer, assert_refused, gridwright};

const GLIDER: &str = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
/// On this torus the glider comes back only after four million generations, and never sleeps.
const ENDLESS: &str = "--rule B3/S23:T999,998 -g 2^62";

fn life(folder: &Path, words: &str) -> Command {
    let mut command = gridwright(["life"].into_iter().chain(words.split(' ')));
    command.current_dir(folder).write_stdin(GLIDER);
    command
}

fn piped(words: &str) -> Command {
    life(Path::new("."), words)
}

fn object(command: &mut Command) -> Value {
    serde_json::from_str(&answer(command)).unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn run_reports_where_the_pattern_ends() {
    let expected = "name          Glider
rule          B3/S23
generation    1024
population    5
bounding box  3 x 3 at (256, 256)
";
    for words in ["run -g 1,024", "run - -g 2^10 --engine hash", "run -g 1024 --engine tiles"] {
        assert_eq!(answer(&mut piped(words)), expected);
    }
    let far = object(&mut piped("run -g 1e30 --json"));
    assert_eq!(far["generation"], format!("1{}", "0".repeat(30)));
    assert_eq!(far["bounding_box"]["x"], format!("25{}", "0".repeat(28)));
    assert_eq!(object(&mut piped("run -g 1 --rule B0/S --json"))["background"], "live");
}

#[test]
fn every_prints_a_series() {
    let mut r_pentomino = piped("run -g 5 --every 2");
    assert_eq!(
        answer(r_pentomino.write_stdin("b2o$2o$bo!")),
        "generation,population\n0,5\n2,7\n4,8\n5,9\n"
    );
}

#[test]
fn a_saved_run_continues_from_where_it_stands() {
    let folder = tempfile::tempdir().unwrap();
    answer(&mut life(folder.path(), "run -g 7 -o größe.mc.gz"));
    answer(&mut life(folder.path(), "run größe.mc.gz -g 6 -o b.RLE"));
    let expected = "#CXRLE Pos=4,4 Gen=16\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(answer(&mut life(folder.path(), "run b.RLE -g 3 -o -")), expected);
}

#[test]
fn edits_apply_in_their_order_before_the_run() {
    let edited =
        |edits: &str| answer(&mut piped(&format!("run -o - {edits}"))).replace("#N Glider\n", "");
    for (edits, position, cells) in [
        ("-g 0 --shift 10,-1e3", "10,-1000", "bo$2bo$3o!"),
        ("-g 0 --rotate 90", "-2,0", "o$obo$2o!"),
        ("-g 0 --shift 5,0 --flip x", "-7,0", "bo$o$3o!"),
        ("-g 0 --flip x --shift 5,0", "3,0", "bo$o$3o!"),
        ("-g 0 --shift -1,0 --crop -1,1,9,9 --shift 0,1", "-1,2", "2bo$3o!"),
        ("-g 4 --flip y", "1,-3 Gen=4", "3o$2bo$bo!"),
    ] {
        let file = edited(edits);
        assert!(
            file.starts_with(&format!("#CXRLE Pos={position}\n"))
                && file.ends_with(&format!("\n{cells}\n")),
            "{edits}: {file}"
        );
    }
    for edit in ["--rotate 45", "--flip z", "--shift 1", "--crop 0,0,0,1"] {
        piped(&format!("run -g 0 {edit}")).assert().code(2);
    }
}

#[test]
fn one_of_several_patterns_is_picked() {
    let two = format!("{GLIDER}x = 3, y = 1\n3o!");
    assert_refused(piped("info").write_stdin(&*two), "2 patterns: choose one with --pick 1 to 2");
    assert_eq!(object(piped("run -g 0 --json --pick 2").write_stdin(two))["population"], "3");
    let address = "https://catagolue.hatsya.com/object/xq4_153/b36s23";
    assert_eq!(object(&mut piped(&format!("run {address} -g 0 --json")))["rule"], "B36/S23");
}

#[test]
fn a_closed_pipe_ends_the_writing_quietly() {
    use std::process::{Command, Stdio};

    for format in ["rle", "mc", "cells", "lif"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridwright"));
        command.args([
            "life",
            "run",
            "samples/gun.rle",
            "-g",
            "2000",
            "-o",
            "-",
            "--format",
            format,
        ]);
        let ended = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
    }
}

#[test]
fn a_format_that_drops_something_says_so() {
    let run = piped("run -g 4 -o - --format cells")
        .assert()
        .success()
        .stdout("!Name: Glider\n.O.\n..O\nOOO\n");
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("position, generation"));
}

#[test]
fn failures_leave_existing_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.rle"), GLIDER).unwrap();
    assert_refused(&mut life(folder.path(), "run old.rle -g 1 -o ./old.rle"), "is the input");
    assert_refused(life(folder.path(), "run -g 1 -o old.rle").write_stdin("hello world"), "line 1");
    assert_refused(&mut life(folder.path(), "run -g 1 -o old.rle --rule 345/9/4"), "9 neighbours");
    assert_refused(&mut life(folder.path(), "run -g 1 -o new.doc"), ".rle, .mc");
    assert_refused(&mut life(folder.path(), "run -g 1 -o no/such.rle"), "cannot write");
    assert_refused(&mut life(folder.path(), "run missing.rle -g 1"), "missing.rle");
    assert_eq!(names(folder.path()), ["old.rle"]);
    assert_eq!(fs::read_to_string(folder.path().join("old.rle")).unwrap(), GLIDER);
    piped("run -g 1.5").assert().code(2);
    piped("run -g 1 -o - --json").assert().code(2);
}

#[test]
fn passing_the_memory_cap_is_an_error() {
    assert_refused(&mut piped("run -g 1e6 --rule B2/S --memory 20M"), "memory");
}

/// Checks that a stopped run left only its partial file, and that this is a true generation.
fn assert_stopped_cleanly(folder: &Path) {
    let [name] = &names(folder)[..] else { panic!("{:?}", names(folder)) };
    let generation = name.strip_prefix("out.stopped-at-").unwrap().strip_suffix(".rle").unwrap();
    let again = answer(&mut piped(&format!("run --rule B3/S23:T999,998 -g {generation} -o -")));
    assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), again);
}

#[test]
fn max_time_saves_the_generation_reached() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(
        &mut life(folder.path(), &format!("run {ENDLESS} --max-time 50ms -o out.cells")),
        "out of time",
    );
    assert_stopped_cleanly(folder.path());
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_generation_reached() {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwright"));
    command
        .args(format!("life run {ENDLESS} --every 8 -o out.rle").split(' '))
        .current_dir(&folder);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(GLIDER.as_bytes()).unwrap();
    // The first rows of the series show that the run is under way.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
    assert_stopped_cleanly(folder.path());
}

#[test]
fn info_names_a_spaceship_and_admits_what_it_cannot_tell() {
    let ship = object(&mut piped("info --json"));
    let facts = ["period", "displacement", "speed", "apgcode"].map(|key| ship[key].clone());
    assert_eq!(facts, [json!(4), json!([1, 1]), json!("c/4 diagonal"), json!("xq4_153")]);
    assert_eq!(object(&mut piped("info xq4_153 -g 3 --json"))["period"], Value::Null);
    assert!(answer(&mut piped("info xq4_153 -g 3")).contains("within 3 generations"));
}

#[test]
fn render_picks_the_picture_by_its_extension() {
    let folder = tempfile::tempdir().unwrap();
    for (name, magic) in [("a.png", &b"\x89PNG"[..]), ("a.gif", b"GIF89a")] {
        answer(&mut life(folder.path(), &format!("render -g 8 --window -5,-5,20,20 -o {name}")));
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(magic));
    }
    assert_refused(&mut life(folder.path(), "render -o a.jpg"), ".png or .gif");
    assert_refused(
        &mut life(folder.path(), "render -g 1e9 --every 1 -o b.gif"),
        "at most 10000 steps",
    );
}

#[test]
fn the_viewer_needs_a_terminal() {
    assert_refused(&mut piped("view xq4_153"), "needs a terminal");
}
