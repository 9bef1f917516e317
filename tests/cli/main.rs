//! The command, run as a process.

mod census;
mod contest;
mod life;
mod life_families;
mod manual;
mod pictures;
#[cfg(unix)]
mod signals;
mod terrain;
mod tetris;

use assert_cmd::Command;

/// The command with these arguments.
fn gridwright<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwright"));
    command.args(arguments);
    command
}

/// The standard output of a command that must succeed.
#[track_caller]
fn answer(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// Checks that a command exits with status 1 and a message that holds `cause`.
#[track_caller]
fn assert_refused(command: &mut Command, cause: &str) {
    let refusal = command.assert().code(1);
    let message = String::from_utf8_lossy(&refusal.get_output().stderr);
    assert!(message.contains(cause), "expected {cause:?} in {message:?}");
}
