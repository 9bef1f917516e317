//! `--memory` against the real peak, for every subcommand near its least cap.
//!
//! This is a program of its own and holds no input whole, because Linux starts a child's peak at
//! its parent's.
#![cfg(target_os = "linux")]

mod inputs;
mod run;

use std::collections::BTreeSet;

use anyhow::ensure;
use rayon::prelude::*;

use self::run::{Folder, MIB};

/// Each takes several times the memory of the bare process, where it can.
const COMMANDS: &[&str] = &[
    "contest solve life fans.in -o x.out",
    "contest solve continents noise.txt -o x.out",
    "contest solve tetris wide.in",
    "contest validate tetris max.in",
    "contest gen tetris --size max -o x.in",
    "contest package tetris -o tetris",
    "contest stress continents --rounds 1 -- ./solve",
    "life run blinkers.lif -g 10 --engine hash -o x.mc",
    "life run blinkers.lif -g 10 --engine tiles -o x.rle",
    "life run soup.rle -g 100 -o x.lif",
    "life run line.mc -g 0 -o x.rle",
    "life run xq4_153 -g 100000 --every 1 --json",
    "life info blinkers.lif",
    "life census --soups 200 --seed k_test",
    "life render soup.rle --size 4096 -o x.png",
    "life render soup.rle -g 2 --size 2048 -o x.gif",
    "terrain classify checker.pbm -o x.tif",
    "terrain classify checker.pbm --radius 9 -o x.png",
    "terrain features holes.pbm --crs EPSG:4326 -o x.geojson",
    "terrain features snake.pbm --crs EPSG:4326 -o x.geojson",
    "terrain classify holes.pbm --crs EPSG:4326 --radius 30km -o x.nc",
    "terrain flood checker.pbm --rise 1 -o x.nc",
    "terrain distance holes.pbm -o x.nc",
    "terrain mask checker.pbm --fill-inlets -o x.nc",
    "terrain features holes.pbm --all-scales",
    "life run soup.rle --rule B2/S/C5 -g 50 -o x.mc",
    "tetris best wide.txt --top 1000",
    "completions bash",
    "man -o pages",
];

/// It needs a terminal, and its jobs are those of `run` and `render`.
const UNTESTED: &[&str] = &["life view"];

#[test]
fn every_subcommand_is_listed() {
    let folder = Folder::new();
    let below = |path: &str| {
        let help = folder.stdout(&format!("{path} --help"));
        let rows = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let rows = rows.take_while(|line| !line.is_empty()).filter(|row| !row.starts_with("   "));
        let names = rows.filter_map(|row| row.split_whitespace().next());
        names
            .filter(|&name| name != "help")
            .map(|name| format!("{path} {name}"))
            .collect::<Vec<_>>()
    };
    let leaves = below("").into_iter().flat_map(|job| match below(&job) {
        none if none.is_empty() => vec![job],
        subcommands => subcommands,
    });
    let is_listed =
        |name: &String| COMMANDS.iter().chain(UNTESTED).any(|it| it.starts_with(name.trim()));
    assert_eq!(leaves.filter(|name| !is_listed(name)).collect::<BTreeSet<_>>(), BTreeSet::new());
}

#[test]
fn every_subcommand_keeps_within_its_cap_and_needs_no_more_than_twice_its_peak() {
    let faults: Vec<_> = COMMANDS.par_iter().filter_map(|command| check(command).err()).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn check(command: &str) -> anyhow::Result<()> {
    let folder = Folder::new();
    inputs::write_for(command, folder.path());
    let free = folder.run(command);
    ensure!(free.is_success, "{command}: {}", free.stderr);

    let fits = |cap: u64, threads: u32| {
        let command = format!("--memory={cap} --threads={threads} {command}");
        let capped = folder.run(&command);
        ensure!(capped.peak <= cap + cap / 10, "{command}: the peak is {}", capped.peak);
        ensure!(capped.is_success || capped.is_refusal(), "{command}: {}", capped.stderr);
        Ok(capped.is_success)
    };
    let (mut refused, mut enough) = (9 * MIB, 2 * free.peak);
    ensure!(fits(enough, 16)?, "{command} is refused twice its peak of {}", free.peak);
    while enough - refused > enough / 8 {
        let cap = refused.midpoint(enough);
        *(if fits(cap, 1)? { &mut enough } else { &mut refused }) = cap;
    }
    // The size of the bare process differs a little from run to run.
    ensure!(fits(enough + enough / 8, 16)?, "{command} fits {enough} bytes only on one thread");
    Ok(())
}

#[test]
fn a_run_that_outgrows_its_cap_is_saved_within_it() {
    for (engine, cap) in [("tiles", 24), ("tiles", 29), ("hash", 24), ("hash", 33), ("auto", 26)] {
        let folder = Folder::new();
        let command = format!("life run soup.rle --rule B2/S -g 1e9 --engine {engine} -o x.mc");
        inputs::write_for(&command, folder.path());
        let stopped = folder.run(&format!("{command} --memory {cap}M"));
        assert!(
            stopped.is_refusal() && stopped.stderr.contains("x.stopped-at-"),
            "{engine}: {}",
            stopped.stderr
        );
        assert!(stopped.peak <= cap * MIB * 11 / 10, "{engine}: {} under {cap}M", stopped.peak);
    }
}

#[test]
fn a_limit_on_address_space_gives_a_refusal_and_no_abort() {
    let (folder, command) = (Folder::new(), "life run blinkers.lif -g 10 --engine hash -o x.mc");
    inputs::write_for(command, folder.path());
    for options in ["", "--memory 1G", "--threads 16"] {
        let limited = folder.run_after("ulimit -v 50000", &format!("{command} {options}"));
        assert!(limited.is_refusal(), "{options}: {}", limited.stderr);
    }
}
