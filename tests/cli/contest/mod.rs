//! `gridwright contest`.

mod kit;
#[cfg(unix)]
mod nothing_lost;
mod solve;
#[cfg(unix)]
mod stress;

use std::fs;

use assert_cmd::Command;

const PROBLEMS: [&str; 3] = ["continents", "life", "tetris"];

fn contest<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Command {
    crate::gridwright(["contest"].into_iter().chain(arguments))
}

/// The statement's example and its answer.
fn example(problem: &str) -> [String; 2] {
    ["in", "ans"].map(|it| fs::read_to_string(format!("samples/{problem}.{it}")).unwrap())
}
