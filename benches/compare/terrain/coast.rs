//! A model's mask, floods and distances, against xarray, SciPy, DIPlib and OpenCV.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};

use super::ask;
use crate::harness::{Bench, Outcome, Run};
use crate::python;

/// From Debian's `ferret-datasets`.
const ETOPO5: &str = "/usr/share/ferret-vis/data/etopo5.cdf";
const PEER: &str = "benches/peers/coast.py";

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    mask(bench)?;
    floods(bench)?;
    distances(bench)
}

fn mask(bench: &Bench) -> anyhow::Result<()> {
    let name = "coast/mask: ETOPO5, NetCDF to NetCDF";
    if !bench.wants(name) {
        return Ok(());
    }
    let files = ["ours.nc", "peer.nc"].map(|name| bench.scratch.join(name));
    let ours = terrain(["mask", ETOPO5, "--sea-level", "0", "-o"]).args([&files[0]]);
    let peer = Run::new(python::with_peers(bench)?).args([PEER, "mask", ETOPO5]).args([&files[1]]);
    let [ours, peer] = bench.race([&ours, &peer])?;
    ensure!(ask(bench, PEER, "are_equal", &files)? == true, "{name}: the masks differ");
    bench.report(name, &ours, "xarray + SciPy", &peer);
    Ok(())
}

fn floods(bench: &Bench) -> anyhow::Result<()> {
    let name = "coast/flood: ETOPO5, array to array";
    if bench.wants(name) {
        race(bench, ["race_flood", name, ETOPO5])?;
    }
    let rough = bench.scratch.join("rough.nc");
    let save = |side| ask(bench, PEER, "save_rough_land", [Path::new(side), &rough]);
    // On more, the peer takes many minutes.
    let name = "coast/flood: 3000² of rough land, array to array";
    if bench.wants(name) {
        save("3000")?;
        race(bench, ["race_flood".as_ref(), name.as_ref(), rough.as_os_str()])?;
    }
    let name = "coast/flood: 10000² of rough land, file to file";
    if bench.wants(name) {
        let (cells, levels) = (save("10000")?, bench.scratch.join("levels.nc"));
        let flood = terrain(["flood", "--rise", "1"]).args([&rough, Path::new("-o"), &levels]);
        let [ours] = bench.race([&flood])?;
        let files = [rough.clone(), levels];
        ensure!(ask(bench, PEER, "levels_hold", &files)? == true, "{name}: wrong levels");
        files.iter().try_for_each(std::fs::remove_file)?;
        let bytes = ours.peak_mib * f64::from(1 << 20) / cells.as_f64().context("no count")?;
        report_alone(name, &ours, &format!("{bytes:.1} bytes a cell"));
    }
    Ok(())
}

fn distances(bench: &Bench) -> anyhow::Result<()> {
    let [globe, lsmask] =
        ["globe.tif", "lsmask.tif"].map(|name| bench.data.join("terrain").join(name));
    for surface in ["plane", "sphere"] {
        let name = format!("coast/distance: lsmask.tif on a {surface}, array to array");
        if bench.wants(&name) {
            race(
                bench,
                ["race_distance".as_ref(), name.as_ref(), lsmask.as_os_str(), surface.as_ref()],
            )?;
        }
    }
    let name = "coast/distance: 4096² noise, array to array";
    if bench.wants(name) {
        race(bench, ["race_noise_distance", name, "4096"])?;
    }
    let name = "coast/distance: globe.tif, file to file";
    if bench.wants(name) {
        let files = ["fine.nc", "coarse.nc"].map(|name| bench.scratch.join(name));
        let [fine, coarse] = [(&globe, &files[0]), (&lsmask, &files[1])]
            .map(|(map, output)| terrain(["distance"]).args([map, Path::new("-o"), output]));
        let [fine, _] = bench.race([&fine, &coarse])?;
        ensure!(
            ask(bench, PEER, "distances_agree", &files)? == true,
            "{name}: lsmask.tif has other distances"
        );
        files.iter().try_for_each(std::fs::remove_file)?;
        report_alone(name, &fine, "");
    }
    Ok(())
}

fn terrain<const N: usize>(words: [&str; N]) -> Run {
    Run::gridwright().args(["terrain"]).args(words)
}

/// A row that has no peer.
fn report_alone(name: &str, ours: &Outcome, note: &str) {
    println!("| {name} | {:.4} | {:.0} | {note} | | | |", ours.seconds, ours.peak_mib);
}

/// Runs a job of the peer script that prints a row.
fn race(bench: &Bench, words: impl IntoIterator<Item: AsRef<OsStr>>) -> anyhow::Result<()> {
    python::finish(Command::new(python::with_package(bench)?).arg(PEER).args(words))
}
