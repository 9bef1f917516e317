//! `stress` on programs that misbehave.

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

use super::contest;
use crate::{answer, assert_refused};

/// Tests a shell script as a solution of Life. In it, `$0` is the `gridwright` command.
fn stress(folder: &TempDir, time_limit: &str, script: &str) -> Command {
    let mut command = contest(["stress", "life", "--rounds", "1", "--time-limit", time_limit]);
    command.args(["-o", "found", "--", "sh", "-c", script, env!("CARGO_BIN_EXE_gridwright")]);
    command.current_dir(folder);
    command
}

#[test]
fn answers_are_compared_by_token() {
    let folder = TempDir::new().unwrap();
    let passed = answer(&mut stress(&folder, "60", r#""$0" contest solve life | tr '\n' '\t'"#));
    assert_eq!(passed, "passed: 40 inputs\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn each_failure_is_named_shrunk_and_saved_apart() {
    let folder = TempDir::new().unwrap();
    let failures = [
        ("60", "echo 7", "wrong answer on found/life-1.in"),
        ("60", "exit 3", "crash on found/life-2.in"),
        ("0.05", "sleep 600", "time-out on found/life-3.in"),
        ("60", "yes", "too much output on found/life-4.in"),
    ];
    let saved = |name: String| fs::read_to_string(folder.path().join("found").join(name)).unwrap();
    for (number, (time_limit, script, cause)) in (1..).zip(failures) {
        assert_refused(&mut stress(&folder, time_limit, script), cause);
        assert_eq!(saved(format!("life-{number}.in")), "1\n0 0\n1\n0\n");
        assert_eq!(saved(format!("life-{number}.ans")), "0\n");
    }
    assert_eq!(saved("life-1.out".into()), "7\n");
}

#[test]
fn the_report_draws_the_difference_and_keeps_the_programs_text_plain() {
    let folder = TempDir::new().unwrap();
    let failure = stress(&folder, "60", r"echo 1 0 1; printf '\033[2J' >&2").assert().code(1);
    let report = String::from_utf8_lossy(&failure.get_output().stdout);
    let expected = "Output line 1: expected `0`, found `1`\n\n\
        K = 1, rows 0 to 0, columns 0 to 1 (- missing, + extra):\n\
        input     expected  actual\n\
        #.        ..        .+\n\
        stderr: \\u{1b}[2J\n";
    assert!(report.ends_with(expected), "{report}");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_test() {
    let folder = TempDir::new().unwrap();
    let script = "sleep 600 & echo $! >> pids; setsid sleep 600 & echo $! >> pids; sleep 0.01";
    assert_refused(&mut stress(&folder, "60", script), "wrong answer");
    let pids = fs::read_to_string(folder.path().join("pids")).unwrap();
    assert!(pids.lines().all(|pid| !fs::exists(format!("/proc/{pid}")).unwrap()), "{pids}");
}

#[test]
fn an_interrupt_ends_the_program_and_leaves_no_scratch_files() {
    let folder = TempDir::new().unwrap();
    let mut command = stress(&folder, "600", "kill -INT $PPID; sleep 600");
    assert_refused(command.env("TMPDIR", folder.path()), "interrupted");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn no_shell_sees_the_command() {
    assert_refused(
        &mut contest(["stress", "life", "--", "echo 0; true"]),
        "cannot run echo 0; true",
    );
}
