//! Terrain against Python scripts on rasterio, OpenCV and cc3d, and against itself at other sizes.

mod all_scales;
mod coast;
mod maps;

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use gridwright_base::Control;
use gridwright_terrain::Class;
use gridwright_terrain::raster::{Raster, Select};
use serde_json::Value;

use crate::harness::{Bench, Outcome, Run};

const PEER: &str = "benches/peers/terrain.py";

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
        let flooded = bench.scratch.join("peer.tif");
        let peer = python(bench, "flood_file")?.args([globe, &flooded]);
        let [ours, peer] = bench.race([&classify(bench, globe, "--outside ocean"), &peer])?;
        let files = [flooded, classes_of(bench, globe, "--outside ocean")];
        ensure!(ask(bench, PEER, "oceans_agree", files)? == true, "{name}: the oceans differ");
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
        let [ours, peer] = bench.race([&classify(bench, lsmask, &at_radius(55)), &peer])?;
        ensure!(openings_agree(bench, lsmask, 55)?, "{name}: the classes differ");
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
            let maps = [12288, 4096].map(|side| (side, bench.scratch.join(format!("{side}.pbm"))));
            maps.iter().try_for_each(|(side, path)| maps::bitmap(*side, is_land, path))?;
            let runs = maps.each_ref().map(|(_, path)| classify(bench, path, "--land 1"));
            let [large, small] = bench.race(runs.each_ref())?;
            for (side, path) in &maps {
                let classes = classes_of(bench, path, "--land 1");
                ensure!(baseline_agrees(bench, *side, is_land, &classes)?, "{name}: wrong classes");
            }
            bench.report(&name, &large, "9 runs on 4096²", &scaled(small, 9.0));
        }
    }

    let name = "terrain/radius: lsmask.tif, R = 800";
    if bench.wants(name) {
        let runs = [800, 8].map(|radius| classify(bench, lsmask, &at_radius(radius)));
        let [large, small] = bench.race(runs.each_ref())?;
        for radius in [800, 8] {
            ensure!(openings_agree(bench, lsmask, radius)?, "{name}: wrong classes at {radius}");
        }
        bench.report(name, &large, "R = 8", &small);
    }
    Ok(())
}

fn classify(bench: &Bench, map: &Path, words: &str) -> Run {
    let run = Run::gridwright().args(["terrain", "classify", "--json"]).args(words.split(' '));
    run.args([map, Path::new("-o"), &classes_of(bench, map, words)])
}

/// The file that such a run writes.
fn classes_of(bench: &Bench, map: &Path, words: &str) -> PathBuf {
    bench.scratch.join(format!("{} {words}.tif", map.file_stem().unwrap_or_default().display()))
}

fn at_radius(radius: u32) -> String {
    format!("--outside none --radius {radius}")
}

/// Whether that run has the peer's bays and peninsulas, cell for cell.
fn openings_agree(bench: &Bench, map: &Path, radius: u32) -> anyhow::Result<bool> {
    let words = [map.into(), radius.to_string().into(), classes_of(bench, map, &at_radius(radius))];
    Ok(ask(bench, PEER, "openings_agree", words)? == true)
}

/// Whether a file has the class that the contest's C++ solution gives each cell of a pattern.
fn baseline_agrees(
    bench: &Bench,
    side: usize,
    is_land: maps::Pattern,
    classes: &Path,
) -> anyhow::Result<bool> {
    let (input, control) = (bench.scratch.join("letters.txt"), &Control::default());
    maps::letters(side, is_land, &input)?;
    let mut baseline = Command::new(crate::contest::baseline(bench, "continents")?);
    let answer = baseline.stdin(File::open(input)?).output()?.stdout;
    // It prints the map and a line of counts, and then the same for the classes.
    let expected = answer.split(|&it| it == b'\n').skip(side + 1).take(side).flatten();
    let found =
        Raster::open(classes, control)?.select(Select::default())?.into_vec(0_u8, control)?;
    let letter = |&number: &u8| Some(Class::ALL.get(usize::from(number).checked_sub(1)?)?.letter());
    Ok(found.iter().map(letter).eq(expected.copied().map(Some)))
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
    Ok(Run::new(crate::python::with_peers(bench)?).args([PEER, job]))
}

/// The answer of a job of a peer `script`.
fn ask(
    bench: &Bench,
    script: &str,
    job: &str,
    words: impl IntoIterator<Item: AsRef<OsStr>>,
) -> anyhow::Result<Value> {
    let output =
        Command::new(crate::python::with_peers(bench)?).args([script, job]).args(words).output()?;
    ensure!(output.status.success(), "{job}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}
