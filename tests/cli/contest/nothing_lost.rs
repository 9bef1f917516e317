//! An existing file survives whatever goes wrong with its replacement.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::{contest, example};
use crate::assert_refused;

const GRIDWRIGHT: &str = env!("CARGO_BIN_EXE_gridwright");

/// Runs `mishap` in a folder that holds one file, `map`, and checks that it is all as before.
fn assert_survives(mishap: impl FnOnce(&TempDir)) {
    let ([map, _], folder) = (example("continents"), TempDir::new().unwrap());
    fs::write(folder.path().join("map"), &map).unwrap();
    mishap(&folder);
    assert_eq!(fs::read_to_string(folder.path().join("map")).unwrap(), map);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

fn shell(folder: &TempDir, script: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", script, GRIDWRIGHT]).current_dir(folder);
    command
}

#[test]
fn an_output_that_is_the_input() {
    for script in [
        r#""$0" contest solve continents map -o ./map"#,
        r#""$0" contest solve continents -o map < map"#,
    ] {
        assert_survives(|folder| assert_refused(&mut shell(folder, script), "map is the input"));
    }
}

#[test]
fn an_output_that_the_shell_appends_to() {
    let folder = TempDir::new().unwrap();
    let script = r#"echo old > log; echo 1 0 0 1 | "$0" contest solve life -o /dev/stdout >> log"#;
    shell(&folder, script).assert().success();
    assert_eq!(fs::read(folder.path().join("log")).unwrap(), b"old\n0\n");
}

#[test]
fn a_write_that_fails() {
    let script = r#"ulimit -f 1; "$0" contest gen tetris -o map"#;
    assert_survives(|folder| assert_refused(&mut shell(folder, script), "cannot write map"));
    let mut command = contest(["gen", "life", "-o", "map/below"]);
    assert_survives(|folder| assert_refused(command.current_dir(folder), "cannot write map/below"));
}

#[test]
fn an_interrupt() {
    for signal in [Signal::INT, Signal::TERM] {
        assert_survives(|folder| {
            let mut command = Command::new(GRIDWRIGHT);
            command.args(["contest", "solve", "life", "-o", "map"]).stdin(Stdio::piped());
            let mut child = command.current_dir(folder).spawn().unwrap();
            let _waiting_for = child.stdin.take();
            while fs::read_dir(folder).unwrap().count() == 1 && child.try_wait().unwrap().is_none()
            {
                std::thread::sleep(Duration::from_millis(1));
            }
            kill_process(Pid::from_child(&child), signal).unwrap();
            assert_eq!(child.wait().unwrap().code(), None);
        });
    }
}

#[test]
fn a_link_is_written_through_even_when_it_leads_nowhere_yet() {
    let folder = TempDir::new().unwrap();
    let script = r#"mkdir in; ln -s ../second in/first; ln -s answer second
        for cell in 0 1; do echo 1 0 $cell 0 | "$0" contest solve life -o in/first; done"#;
    shell(&folder, script).assert().success();
    assert!(["in/first", "second"].iter().all(|name| folder.path().join(name).is_symlink()));
    assert_eq!(fs::read(folder.path().join("answer")).unwrap(), b"1\n0 1\n");
    let script = r#"ln -s loop loop; "$0" contest gen life -o loop"#;
    assert_refused(&mut shell(&folder, script), "symbolic links");
}

#[test]
fn a_replaced_file_keeps_its_owner_and_mode_but_not_setuid() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let folder = TempDir::new().unwrap();
    let path = folder.path().join("theirs");
    fs::write(&path, "old").unwrap();
    if rustix::process::geteuid().is_root() {
        chown(&path, Some(1234), Some(5678)).unwrap();
    }
    fs::set_permissions(&path, PermissionsExt::from_mode(0o4640)).unwrap();
    let before = path.metadata().unwrap();
    contest(["gen", "life", "-o", "theirs"]).current_dir(&folder).assert().success();
    let after = path.metadata().unwrap();
    assert_eq!((after.uid(), after.gid(), after.mode()), (before.uid(), before.gid(), 0o100_640));
    assert_ne!(after.len(), before.len());
}
