//! `features --all-scales`: its score on named places, and its time against the plain table.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::Value;

use super::{json, maps};
use crate::harness::{Bench, Outcome, Run};

/// The most features of a kind above 2,000 km² with which a score counts.
const MAX_LARGE: u64 = 1000;

pub fn run(bench: &Bench, globe: &Path, lsmask: &Path) -> anyhow::Result<()> {
    let rows = [(lsmask, "geojson"), (lsmask, "csv"), (globe, "csv")];
    for (map, format) in rows {
        let file = map.file_name().unwrap_or_default().display();
        let name = format!("terrain/all scales: {file} to .{format}");
        if bench.wants(&name) {
            let [ours, plain] =
                ["all", "plain"].map(|it| bench.scratch.join(format!("{it}.{format}")));
            let runs = [&features(map, &ours).args(["--all-scales"]), &features(map, &plain)];
            let [all, plain] = bench.race(runs)?;
            ensure!(count(&all, "island")? == count(&plain, "island")?, "{name}: wrong islands");
            bench.report(&name, &all, "`features` alone", &plain);
            if format == "geojson" {
                score(bench, map, &ours)?;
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

/// Prints how many of Natural Earth's places a table finds, apart from the table of times.
fn score(bench: &Bench, map: &Path, table: &Path) -> anyhow::Result<()> {
    let places = bench.data.join("terrain/real/named_places.geojson");
    let mut scorer = Command::new(crate::python::with_peers(bench)?);
    let output = scorer.arg("benches/peers/places.py").args([map, table, &places]).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let scores: serde_json::Map<String, Value> = serde_json::from_slice(&output.stdout)?;
    for (kind, score) in scores {
        let [found, places, large] = ["found", "places", "large"].map(|it| &score[it]);
        ensure!(large.as_u64().is_some_and(|it| it <= MAX_LARGE), "{large} of kind {kind}");
        eprintln!("{kind}: {found} of {places} named places, with {large} above 2,000 km²");
    }
    Ok(())
}
