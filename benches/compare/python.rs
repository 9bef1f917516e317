//! The Python package against its peers, array to array in one process. A script in
//! `benches/peers` times and checks each row, and prints it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, ensure};

use crate::harness::Bench;

const PEERS: [&str; 8] = [
    "diplib",
    "netCDF4",
    "xarray",
    "python-lifelib",
    "rasterio",
    "opencv-python-headless",
    "connected-components-3d",
    "scipy",
];

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let rows = [
        ("python/classify: 8192² noise, 65% water", "arrays", "noise"),
        ("python/classify: globe.tif", "arrays", "globe"),
        ("python/classify: 16 × 48 noise", "arrays", "tiny"),
        ("python/life: 1024² soup on a torus, 100 generations", "arrays", "soup"),
        ("python/life: 4,096 boards of 32²", "patterns", "boards"),
        ("python/algebra: a gun and an eater", "patterns", "small"),
        ("python/algebra: Gemini", "patterns", "gemini"),
    ];
    let rows = Vec::from_iter(rows.into_iter().filter(|(name, ..)| bench.wants(name)));
    if rows.is_empty() {
        return Ok(());
    }
    let python = with_package(bench)?;
    rows.into_iter().try_for_each(|(name, script, job)| {
        let script = format!("benches/peers/{script}.py");
        finish(Command::new(&python).args([&script, name, job]).arg(&bench.data))
    })
}

/// A Python that has the peers, in an environment that is made on first use.
pub fn with_peers(bench: &Bench) -> anyhow::Result<PathBuf> {
    let environment = bench.scratch.join("venv");
    let (python, ready) = (environment.join("bin/python"), environment.join("ready"));
    if std::fs::read_to_string(&ready).ok() != Some(PEERS.join(" ")) {
        finish(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
        install(&python, &PEERS)?;
        std::fs::write(ready, PEERS.join(" "))?;
    }
    Ok(python)
}

/// The same, with this checkout's package.
pub fn with_package(bench: &Bench) -> anyhow::Result<PathBuf> {
    static IS_INSTALLED: AtomicBool = AtomicBool::new(false);
    let python = with_peers(bench)?;
    if !IS_INSTALLED.swap(true, Relaxed) {
        install(&python, &["."])?;
    }
    Ok(python)
}

fn install(python: &Path, packages: &[&str]) -> anyhow::Result<()> {
    let words = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
    finish(Command::new(python).args(words).args(packages))
}

pub fn finish(command: &mut Command) -> anyhow::Result<()> {
    ensure!(command.status().context("cannot run Python")?.success(), "{command:?} failed");
    Ok(())
}
