//! `features --all-scales`: its score on named places, and its time against the plain table.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use super::{ask, json, maps};
use crate::harness::{Bench, Outcome, Run};

/// The most features of a kind above 2,000 km² with which a score counts.
const MAX_LARGE: u64 = 1000;

/// The least share of each kind of place to be found, in percent.
const WANTED: [(&str, u64); 3] = [("bay", 75), ("peninsula", 60), ("strait", 50)];

pub fn run(bench: &Bench, globe: &Path, lsmask: &Path) -> anyhow::Result<()> {
    let rows = [(lsmask, "geojson"), (lsmask, "csv"), (globe, "csv")];
    for (map, format) in rows {
        let file = map.file_name().unwrap_or_default().display();
        let name = format!("terrain/all scales: {file} to .{format}");
        if bench.wants(&name) {
            let tables = ["all", "plain"].map(|it| bench.scratch.join(format!("{it}.{format}")));
            let runs =
                [&features(map, &tables[0]).args(["--all-scales"]), &features(map, &tables[1])];
            let [all, plain] = bench.race(runs)?;
            if format == "csv" {
                ensure!(extends(&tables[0], &tables[1])?, "{name}: wrong islands or lakes");
            }
            let allowed = Outcome { seconds: 10.0 * plain.seconds, ..plain };
            bench.report(&name, &all, "10 runs of `features` alone", &allowed);
            if format == "geojson" {
                score(bench, map, &tables[0])?;
            }
        }
    }

    let name = "terrain/all scales: 2 × 2 copies of lsmask.tif";
    if bench.wants(name) {
        let [one, four] = [1, 2].map(|side| bench.scratch.join(format!("copies{side}.tif")));
        maps::mosaic(lsmask, 1, 1, &one)?;
        maps::mosaic(lsmask, 2, 2, &four)?;
        let table = bench.scratch.join("all.csv");
        let runs = [&four, &one].map(|map| features(map, &table).args(["--all-scales"]));
        let [large, small] = bench.race(runs.each_ref())?;
        let ratio = count(&large, "bay")? as f64 / count(&small, "bay")? as f64;
        ensure!((3.8..4.2).contains(&ratio), "{name}: {ratio} times the bays");
        let scaled = Outcome { seconds: 4.0 * small.seconds, ..small };
        bench.report(name, &large, "4 runs on one copy", &scaled);
    }
    Ok(())
}

fn features(map: &Path, table: &Path) -> Run {
    Run::gridwright().args(["terrain", "features", "--json"]).args([map, Path::new("-o"), table])
}

fn count(outcome: &Outcome, kind: &str) -> anyhow::Result<u64> {
    json(outcome)?["features"][kind].as_u64().context("no count")
}

/// Whether each row of the plain table starts the same row of the other.
fn extends(all: &Path, plain: &Path) -> anyhow::Result<bool> {
    let (all, plain) = (fs::read_to_string(all)?, fs::read_to_string(plain)?);
    let mut rows = all.lines();
    Ok(plain.lines().all(|start| rows.next().is_some_and(|row| row.starts_with(start))))
}

/// Checks and prints how many of Natural Earth's places a table finds, apart from the table of times.
fn score(bench: &Bench, map: &Path, table: &Path) -> anyhow::Result<()> {
    let places = bench.data.join("terrain/real/named_places.geojson");
    let scores = ask(bench, "benches/peers/places.py", "score", [map, table, &places])?;
    for (kind, percent) in WANTED {
        let [found, places, large] =
            ["found", "places", "large"].map(|it| scores[kind][it].as_u64().unwrap_or_default());
        ensure!(large <= MAX_LARGE, "{large} of kind {kind}");
        ensure!(found > 0 && 100 * found >= percent * places, "only {found} of kind {kind}");
        eprintln!("{kind}: {found} of {places} named places, with {large} above 2,000 km²");
    }
    Ok(())
}
