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
    let lines: Vec<_> = passed.lines().collect();
    assert_eq!(lines[0], "passed: 45 inputs");
    assert!(lines[1].starts_with("slowest run: ") && lines[1].ends_with(" s; the limit is 60 s"));
    assert!(lines[2].starts_with("peak memory: ") && lines[2].ends_with("the limit is 1.5 GiB"));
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
    let report = report(&mut stress(&folder, "60", r"echo 1 0 1; printf '\033[2J' >&2"));
    let expected = "Output line 1: expected `0`, found `1`\n\n\
        K = 1, rows 0 to 0, columns 0 to 1 (- missing, + extra):\n\
        input     expected  actual\n\
        #.        ..        .+\n\
        stderr: \\u{1b}[2J\n";
    assert!(report.ends_with(expected), "{report}");
}

/// The report of a test that must fail.
fn report(command: &mut Command) -> String {
    String::from_utf8_lossy(&command.assert().code(1).get_output().stdout).into()
}

#[test]
fn a_program_past_the_statements_memory_limit_fails() {
    let folder = TempDir::new().unwrap();
    let hog = r#"dd if=/dev/zero of=/dev/null bs=100000k count=1 2>/dev/null; "$0" contest solve continents"#;
    let test = |options: &[&str]| {
        let mut command = contest(["stress", "continents", "--rounds=1", "--time-limit=60"]);
        command.arg("--shrink-time=0").args(options).current_dir(&folder);
        command.args(["--", "sh", "-c", hog, env!("CARGO_BIN_EXE_gridwright")]);
        command
    };
    let report = report(&mut test(&[]));
    assert!(report.starts_with("Verdict: too much memory (ended at "), "{report}");
    assert!(report.contains("the limit is 64.0 MiB)\nInput: 1 case, 16 lines, 784 bytes\n"));
    let passed = answer(&mut test(&["--memory-limit", "128M"]));
    assert!(passed.contains("peak memory: 9") || passed.contains("peak memory: 10"), "{passed}");
}

#[test]
fn a_crash_shows_the_end_of_standard_error_and_saves_all_of_it() {
    let folder = TempDir::new().unwrap();
    let report =
        report(&mut stress(&folder, "60", "seq 30000 >&2; echo RecursionError >&2; exit 1"));
    assert!(report.ends_with("stderr: 30000\nstderr: RecursionError\n"), "{report}");
    let saved = fs::read_to_string(folder.path().join("found/life-1.err")).unwrap();
    assert_eq!(saved.lines().count(), 30_001);
}

#[test]
fn cells_in_the_wrong_order_are_called_that() {
    let folder = TempDir::new().unwrap();
    let reverse = "NF == 1 { while (n) print cell[n--]; print } NF == 2 { cell[++n] = $0 } \
                   END { while (n) print cell[n--] }";
    let report = report(&mut stress(
        &folder,
        "60",
        &format!(r#""$0" contest solve life | awk '{reverse}'"#),
    ));
    assert!(report.contains("The right cells in the wrong order"), "{report}");
    assert!(!report.contains("expected  actual"), "{report}");
}

#[test]
fn a_program_that_is_wrong_only_on_the_highest_score_fails() {
    let folder = TempDir::new().unwrap();
    let mut command =
        contest(["stress", "tetris", "--rounds=1", "--time-limit=60", "--shrink-time=0"]);
    command.args(["--", "sh", "-c", r#""$0" contest solve tetris | sed s/^45/44/"#]);
    let report = report(command.arg(env!("CARGO_BIN_EXE_gridwright")).current_dir(&folder));
    assert!(report.contains("expected `45`, found `44`"), "{report}");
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
