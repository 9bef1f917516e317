//! Life against `bgolly`, from Debian's `golly` package. Both must find the same population.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridwright_life::Pattern;

use crate::harness::{Bench, Outcome, Run};

pub const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";

pub enum Start {
    /// A square, half alive: its side and its rule.
    Soup(i64, &'static str),
    Golly(&'static str),
    Large(&'static str),
}
use Start::{Golly, Large, Soup};

const CHAOS: [(&str, Start, u64); 11] = [
    ("soup-2048", Soup(2048, "B3/S23"), 1024),
    ("soup-4096", Soup(4096, "B3/S23"), 1024),
    ("soup-2048-long", Soup(2048, "B3/S23"), 20_000),
    ("lidka", Golly("Life/Methuselahs/lidka-predecessor.rle"), 30_000),
    ("highlife", Soup(2048, "B36/S23"), 1024),
    ("day-and-night", Soup(2048, "B3678/S34678"), 1024),
    ("tlife", Soup(2048, "B3/S2-i34q"), 1024),
    ("isotropic", Soup(2048, "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6"), 1024),
    ("torus-100", Soup(100, "B3/S23:T100,100"), 20_000),
    ("torus-1024", Soup(1024, "B3/S23:T1024,1024"), 1024),
    ("klein-512", Soup(512, "B3/S23:K512*,512"), 1024),
];

const ORDER: [(&str, Start, u64); 8] = [
    ("turing-machine", Golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1 << 30),
    ("metapixel-galaxy", Golly("HashLife/metapixel-galaxy.mc.gz"), 1 << 30),
    ("twinprimes", Golly("Life/Miscellaneous/twinprimes.rle"), 1 << 18),
    ("catacryst", Golly("HashLife/catacryst.mc"), 1 << 26),
    ("unlimited-novelty", Golly("HashLife/unlimited-novelty.mc"), 1 << 18),
    ("pi", Large("pi.mc.gz"), 1 << 26),
    ("gemini", Large("gemini.mc.gz"), 1 << 16),
    ("caterpillar", Large("caterpillar.mc.gz"), 64),
];

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    for (name, start, generations) in &CHAOS {
        let options = ["", "--engine tiles", "--engine tiles --threads 1"];
        compare(bench, &format!("life/chaos/{name}"), start, *generations, "QuickLife", options)?;
    }
    let mut ratios = Vec::new();
    for (name, start, generations) in &ORDER {
        let name = format!("life/order/{name}");
        ratios.extend(compare(
            bench,
            &name,
            start,
            *generations,
            "HashLife",
            ["", "--engine hash"],
        )?);
    }
    if ratios.len() == ORDER.len() {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        println!("| life/order, geometric mean | | | | | | {mean:.1}× |");
    }
    Ok(())
}

/// Prints a row for each set of options, and returns the ratio of the first.
fn compare<const N: usize>(
    bench: &Bench,
    name: &str,
    start: &Start,
    generations: u64,
    algorithm: &str,
    options: [&str; N],
) -> anyhow::Result<Option<f64>> {
    if !bench.wants(name) {
        return Ok(None);
    }
    let file = file(bench, start)?;
    let until = (Pattern::open(&file)?.generation() + generations).to_string();
    let golly =
        Run::new("bgolly").args(["-a", algorithm, "-M", "4000", "-m", &until]).args([&file]);
    let ours = options.map(|options| {
        let run = Run::gridwright().args(["life", "run", "--json", "-g", &generations.to_string()]);
        run.args(options.split_whitespace()).args([&file])
    });
    let outcomes = bench.race_all(std::iter::once(&golly).chain(&ours))?;
    let mut ratios = Vec::new();
    for (options, ours) in options.iter().zip(&outcomes[1..]) {
        let summary: serde_json::Value = serde_json::from_slice(&ours.stdout)?;
        ensure!(
            summary["population"] == golly_population(&outcomes[0])?,
            "{name}: the answers differ"
        );
        ratios.push(bench.report(
            format!("{name} {options}").trim(),
            ours,
            algorithm,
            &outcomes[0],
        ));
    }
    Ok(ratios.first().copied())
}

/// The last line is like `1,024: 170,912`.
pub fn golly_population(outcome: &Outcome) -> anyhow::Result<String> {
    let (_, population) =
        str::from_utf8(&outcome.stdout)?.rsplit_once(": ").context("no population")?;
    Ok(population.trim().replace(',', ""))
}

pub fn file(bench: &Bench, start: &Start) -> anyhow::Result<PathBuf> {
    Ok(match *start {
        Golly(path) => Path::new(GOLLY_PATTERNS).join(path),
        Large(name) => bench.data.join("life/large").join(name),
        Soup(side, rule) => {
            let (mut rng, range) = (fastrand::Rng::with_seed(side as u64), -side / 2..side / 2);
            let cells = range.clone().flat_map(|y| range.clone().map(move |x| (x, y)));
            let path = bench.scratch.join("soup.rle");
            Pattern::from_cells(cells.filter(|_| rng.bool()))?
                .with_rule(rule.parse()?)?
                .save(&path)?;
            path
        }
    })
}
