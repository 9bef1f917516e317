//! Terrain against Python scripts on rasterio, OpenCV and cc3d, and against itself at other sizes.

mod all_scales;
mod coast;
mod maps;

use std::path::Path;

use anyhow::{Context, ensure};
use serde_json::Value;

use crate::harness::{Bench, Outcome, Run};

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let [globe, lsmask] =
        ["globe.tif", "lsmask.tif"].map(|name| bench.data.join("terrain").join(name));
    against_peers(bench, &globe, &lsmask)?;
    all_scales::run(bench, &globe, &lsmask)?;
    at_other_sizes(bench, &globe, &lsmask)?;
    coast::run(bench)
}

fn against_peers(bench: &Bench, globe: &Path, lsmask: &Path) -> anyhow::Result<()> {
    let name = "terrain/classify: globe.tif, file to file";
    if bench.wants(name) {
        let peer = python(bench, "flood_file")?.args([globe, &bench.scratch.join("peer.tif")]);
        let [ours, peer] = bench.race([&classify(bench, globe, "--outside ocean"), &peer])?;
        ensure!(json(&peer)? == count(&ours, &["ocean", "bay"])?, "{name}: the oceans differ");
        bench.report(name, &ours, "rasterio + OpenCV, flood alone", &peer);
    }

    let name = "terrain/features: globe.tif";
    if bench.wants(name) {
        let ours =
            Run::gridwright().args(["terrain", "features", "--outside", "ocean"]).args([globe]);
        let [ours, peer] = bench.race([&ours, &python(bench, "islands")?.args([globe])])?;
        let islands = str::from_utf8(&ours.stdout)?.lines().filter(|row| row.contains("island"));
        let sizes = islands.map(|row| row.split(',').nth(2)?.parse::<u64>().ok());
        ensure!(json(&peer)? == Value::from_iter(sizes), "{name}: the islands differ");
        bench.report(name, &ours, "rasterio + cc3d, islands alone", &peer);
    }

    let name = "terrain/radius: lsmask.tif, R = 55";
    if bench.wants(name) {
        let peer = python(bench, "openings")?.args([lsmask]).args(["55"]);
        let [ours, peer] =
            bench.race([&classify(bench, lsmask, "--outside none --radius 55"), &peer])?;
        ensure!(json(&peer)? == count(&ours, &["bay", "peninsula"])?, "{name}: the classes differ");
        bench.report(name, &ours, "rasterio + OpenCV distance transforms", &peer);
    }
    Ok(())
}

/// In these rows the peer is a smaller job, with its time scaled up: 1× is an equal cost.
fn at_other_sizes(bench: &Bench, globe: &Path, lsmask: &Path) -> anyhow::Result<()> {
    let scaled = |outcome: Outcome, by: f64| Outcome { seconds: by * outcome.seconds, ..outcome };
    for (across, down) in [(2, 1), (5, 2)] {
        let name = format!("terrain/size: {across} × {down} copies of globe.tif");
        if bench.wants(&name) {
            let (mosaic, copies) = (bench.scratch.join("mosaic.tif"), across * down);
            maps::mosaic(globe, across, down, &mosaic)?;
            let [large, small] =
                [&*mosaic, globe].map(|map| classify(bench, map, "--outside ocean"));
            let [large, small] = bench.race([&large, &small])?;
            for class in ["bay", "lake", "mountain", "coast", "peninsula"] {
                let expected = copies as u64 * count(&small, &[class])?;
                ensure!(count(&large, &[class])? == expected, "{name}: wrong count of {class}");
            }
            let peer_name = format!("{copies} runs on globe.tif");
            bench.report(&name, &large, &peer_name, &scaled(small, copies as f64));
        }
    }

    for (pattern, is_land) in maps::PATTERNS {
        let name = format!("terrain/size: 12288² {pattern}");
        if bench.wants(&name) {
            let mut runs = Vec::new();
            for side in [12288, 4096] {
                let path = bench.scratch.join(format!("{side}.pbm"));
                let land = maps::bitmap(side, is_land, &path)?;
                runs.push((classify(bench, &path, "--land 1"), land));
            }
            let [large, small] = bench.race([&runs[0].0, &runs[1].0])?;
            let land = count(&large, &["mountain", "coast", "peninsula"])?;
            ensure!(land == runs[0].1, "{name}: wrong count of land");
            bench.report(&name, &large, "9 runs on 4096²", &scaled(small, 9.0));
        }
    }

    let name = "terrain/radius: lsmask.tif, R = 800";
    if bench.wants(name) {
        let [large, small] =
            ["--radius 800", "--radius 8"].map(|words| classify(bench, lsmask, words));
        let [large, small] = bench.race([&large, &small])?;
        let sea = ["ocean", "bay"];
        ensure!(count(&large, &sea)? == count(&small, &sea)?, "{name}: the oceans differ");
        bench.report(name, &large, "R = 8", &small);
    }
    Ok(())
}

fn classify(bench: &Bench, map: &Path, words: &str) -> Run {
    let run = Run::gridwright().args(["terrain", "classify", "--json"]).args(words.split(' '));
    run.args([map, Path::new("-o"), &bench.scratch.join("classes.tif")])
}

fn json(outcome: &Outcome) -> anyhow::Result<Value> {
    Ok(serde_json::from_slice(&outcome.stdout)?)
}

fn count(outcome: &Outcome, classes: &[&str]) -> anyhow::Result<u64> {
    let summary = json(outcome)?;
    classes.iter().map(|class| summary["counts"][class].as_u64().context("no count")).sum()
}

/// A job of the peer script.
fn python(bench: &Bench, job: &str) -> anyhow::Result<Run> {
    Ok(Run::new(crate::python::with_peers(bench)?).args(["benches/peers/terrain.py", job]))
}
