//! `auto` against the better of the two engines, on patterns of each kind.

use std::path::Path;

use anyhow::ensure;

use crate::harness::{Bench, Run};
use crate::life::GOLLY_PATTERNS;

/// Each with the generations to run, and the step of its series.
const PATTERNS: [(&str, &str, &str); 8] = [
    ("Methuselahs/iwona.rle", "2e5", "500"),
    ("Methuselahs/acorn.lif", "1e6", "1000"),
    ("Guns/vacuum-cleaner.rle", "2e4", "50"),
    ("Puffers/puffer-train.rle", "2e4", "100"),
    ("Rakes/spider-rake.rle", "1e4", "64"),
    ("Breeders/switch-engine-breeder.rle", "2e4", "250"),
    ("Oscillators/low-period.rle", "5e4", "1000"),
    ("Signal-Circuitry/stargate.rle", "5e4", "10"),
];

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    for (file, generations, every) in PATTERNS {
        for options in [format!("-g {generations}"), format!("-g {generations} --every {every}")] {
            let name = format!("life/engines/{file} {options}");
            if !bench.wants(&name) {
                continue;
            }
            let run = Run::gridwright()
                .args(["life", "run"])
                .args([Path::new(GOLLY_PATTERNS).join("Life").join(file)]);
            let runs = ["auto", "tiles", "hash"]
                .map(|engine| run.clone().args(options.split(' ')).args(["--engine", engine]));
            let [auto, tiles, hash] = bench.race(runs.each_ref())?;
            ensure!(
                auto.stdout == tiles.stdout && auto.stdout == hash.stdout,
                "{name}: the answers differ"
            );
            let (engine, better) =
                if tiles.seconds < hash.seconds { ("tiles", tiles) } else { ("hash", hash) };
            bench.report(&name, &auto, engine, &better);
        }
    }
    Ok(())
}
