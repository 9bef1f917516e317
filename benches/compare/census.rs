//! The soup census against apgsearch, and `life info` against `life run`.
//!
//! apgsearch calls Catagolue unless it is kept from it, and is built anew for each rule. So it is
//! not run here. Its speed is known in soups for each run of a yardstick, which is.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, ensure};
use gridwright_grid::simd;
use serde_json::Value;

use crate::harness::{Bench, Outcome, Run};
use crate::life::{Start, file};

const ROOT: &str = "k_gridwright";

/// The rule, the symmetry, the soups to time, and how many of them apgmera 5.43 counts on one
/// thread while the yardstick runs once.
const SEARCHES: [(&str, &str, u64, f64); 4] = [
    ("b3s23", "C1", 200_000, 15_000.0),
    ("b3s23", "D8_1", 200_000, 22_000.0),
    ("b3s2-i34q", "C1", 50_000, 620.0),
    ("b36s23", "C1", 10_000, 20.0),
];

/// The first of those figures for its AVX2 build. The others are known only with AVX-512.
const SOUPS_WITH_AVX2: f64 = 9700.0;

/// Golly's patterns, each with the generation from which its fate is clear, and its period.
const FATES: [(&str, &str, [u64; 2]); 7] = [
    ("acorn", "Life/Methuselahs/acorn.lif", [5206, 0]),
    ("lidka", "Life/Methuselahs/lidka-predecessor.rle", [29_055, 0]),
    ("iwona", "Life/Methuselahs/iwona.rle", [28_786, 0]),
    ("puffer-train", "Life/Puffers/puffer-train.rle", [5531, 140]),
    ("p59-gun", "Life/Guns/p59-gun-with-Snark-reflectors.rle", [0, 59]),
    ("wickstretcher", "Life/Puffers/zigzag-wickstretcher.rle", [0, 60]),
    ("loafer-gun-with-eater", "Life/Guns/loafer-gun-p210.rle", [1051, 210]),
];

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let mut searches = SEARCHES;
    if !simd::names().any(|level| level == "avx512") {
        searches[0].3 = SOUPS_WITH_AVX2;
    }
    for (rule, symmetry, soups, peer_soups) in searches {
        let name = format!("census/{rule}/{symmetry}");
        if !bench.wants(&name) {
            continue;
        }
        let search = |soups: u64, threads| {
            Run::gridwright()
                .args(["life", "census", "--json", "--seed", ROOT, "--threads", threads])
                .args(["--rule", rule, "--symmetry", symmetry, "--soups", &soups.to_string()])
        };
        let [known] = bench.race([&search(10_000, "2")])?;
        check(bench, &known, rule, symmetry).with_context(|| name.clone())?;

        let soup = file(bench, &Start::Soup(2048, "B3/S23"))?;
        let yardstick = Run::new("bgolly").args(["-q", "-q", "-m", "20000"]).args([soup]);
        let [one, two, yardstick] =
            bench.race([&search(soups, "1"), &search(soups, "2"), &yardstick])?;
        ensure!(one.stdout == two.stdout, "{name} depends on the number of threads");
        let peer = Outcome {
            seconds: yardstick.seconds * soups as f64 / peer_soups,
            peak_mib: f64::NAN,
            ..yardstick
        };
        bench.report(&format!("{name}, {soups} soups"), &one, "apgsearch, by the yardstick", &peer);
        bench.report(&format!("{name}, two threads"), &two, "one thread", &one);
    }
    FATES
        .iter()
        .try_for_each(|&(name, path, known)| fate(bench, &format!("info/{name}"), path, known))
}

/// Against apgsearch's counts. It gives up on HighLife's replicators at another point.
fn check(bench: &Bench, outcome: &Outcome, rule: &str, symmetry: &str) -> anyhow::Result<()> {
    let ours: BTreeMap<String, u64> =
        serde_json::from_value(serde_json::from_slice::<Value>(&outcome.stdout)?["census"].take())?;
    let path = bench.data.join(format!("life/census/{rule}_{symmetry}_10000.tsv"));
    let text = fs::read_to_string(path)?;
    let rows = text.lines().filter_map(|row| row.split_once('\t'));
    let theirs = rows.map(|(name, count)| anyhow::Ok((name.to_owned(), count.parse()?)));
    let theirs: BTreeMap<String, u64> = theirs.collect::<Result<_, _>>()?;
    for name in ours.keys().chain(theirs.keys()) {
        let [ours, theirs] = [&ours, &theirs].map(|counts| counts.get(name).copied().unwrap_or(0));
        let is_near = !name.starts_with('x') || ours.abs_diff(theirs) <= 10;
        ensure!(ours == theirs || (rule == "b36s23" && is_near), "{name}: {ours}, not {theirs}");
    }
    Ok(())
}

fn fate(bench: &Bench, name: &str, path: &'static str, known: [u64; 2]) -> anyhow::Result<()> {
    if bench.wants(name) {
        let life = |words: &[&str]| {
            anyhow::Ok(
                Run::gridwright()
                    .args(["life"])
                    .args(words)
                    .args([file(bench, &Start::Golly(path))?]),
            )
        };
        let [info, run] = bench.race([
            &life(&["info", "--json"])?,
            &life(&["run", "-g", &(known[0] + known[1]).to_string()])?,
        ])?;
        let found = serde_json::from_slice::<Value>(&info.stdout)?;
        let found = [found["after"].as_u64(), found["period"].as_u64().or(Some(0))];
        ensure!(found == known.map(Some), "{name} has the start and period {found:?}");
        bench.report(name, &info, "life run", &run);
    }
    Ok(())
}
