//! Life against `bgolly`, from Debian's `golly` package, and lifelib. All must find the same cells.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridwright_life::{Control, Pattern, ReadOptions};

use crate::harness::{Bench, Run};
use crate::python;

pub const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";

pub enum Start {
    /// A square, half alive: its side and its rule.
    Soup(i64, &'static str),
    Golly(&'static str),
    Large(&'static str),
}
use Start::{Golly, Large, Soup};

const CHAOS: [(&str, Start, u64); 12] = [
    ("soup 2048², 1,024", Soup(2048, "B3/S23"), 1024),
    ("soup 4096², 1,024", Soup(4096, "B3/S23"), 1024),
    ("soup 2048², 20,000", Soup(2048, "B3/S23"), 20_000),
    ("iwona, 30,000", Golly("Life/Methuselahs/iwona.rle"), 30_000),
    ("lidka, 30,000", Golly("Life/Methuselahs/lidka-predecessor.rle"), 30_000),
    ("HighLife 2048², 1,024", Soup(2048, "B36/S23"), 1024),
    ("Day & Night 2048², 1,024", Soup(2048, "B3678/S34678"), 1024),
    ("tlife 2048², 1,024", Soup(2048, "B3/S2-i34q"), 1024),
    (
        "tangled isotropic rule 2048², 1,024",
        Soup(2048, "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6"),
        1024,
    ),
    ("torus 100², 20,000", Soup(100, "B3/S23:T100,100"), 20_000),
    ("torus 1024², 1,024", Soup(1024, "B3/S23:T1024,1024"), 1024),
    ("Klein bottle 512², 1,024", Soup(512, "B3/S23:K512*,512"), 1024),
];

const ORDER: [(&str, Start, u64); 8] = [
    ("turing-machine, 2^30", Golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1 << 30),
    ("metapixel-galaxy, 2^30", Golly("HashLife/metapixel-galaxy.mc.gz"), 1 << 30),
    ("twinprimes, 2^18", Golly("Life/Miscellaneous/twinprimes.rle"), 1 << 18),
    ("catacryst, 2^26", Golly("HashLife/catacryst.mc"), 1 << 26),
    ("unlimited-novelty, 2^18", Golly("HashLife/unlimited-novelty.mc"), 1 << 18),
    ("pi, 2^26", Large("pi.mc.gz"), 1 << 26),
    ("gemini, 2^16", Large("gemini.mc.gz"), 1 << 16),
    ("caterpillar, 64", Large("caterpillar.mc.gz"), 64),
];

const STREAMS: [(&str, Start, u64); 3] = [
    ("demonoid, 2^19", Large("demonoid.mc.gz"), 1 << 19),
    ("demonoid-c512, 2^19", Golly("HashLife/demonoid-c512-hashlife-friendly.mc.gz"), 1 << 19),
    ("gemini, 2^18", Large("gemini.mc.gz"), 1 << 18),
];

#[derive(Clone, Copy)]
enum Peer {
    Golly(&'static str),
    Lifelib(&'static str),
}

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let groups: [(_, &[_], &[_]); 3] = [
        ("chaos", &CHAOS, &[Peer::Golly("QuickLife")]),
        ("order", &ORDER, &[Peer::Golly("HashLife"), Peer::Lifelib("HashLife")]),
        ("streams", &STREAMS, &[Peer::Lifelib("StreamLife")]),
    ];
    for (group, rows, peers) in groups {
        for (name, start, generations) in rows {
            let name = format!("life/{group}/{name}");
            if bench.wants(&name) {
                compare(bench, &name, &file(bench, start)?, *generations, peers)?;
            }
        }
    }
    Ok(())
}

/// Prints a row for each peer, and one for a single thread.
fn compare(
    bench: &Bench,
    name: &str,
    file: &Path,
    generations: u64,
    peers: &[Peer],
) -> anyhow::Result<()> {
    let ours = Run::gridwright().args(["life", "run", "-g", &generations.to_string()]);
    let alone = ours.clone().args(["--threads", "1"]);
    let theirs = peers.iter().map(|peer| peer.command(bench, file, generations));
    let theirs = theirs.collect::<anyhow::Result<Vec<_>>>()?;

    // The cells are saved in runs of their own, so that no time goes on writing.
    let expected = saved_by(bench, &ours, file, "ours.mc")?;
    ensure!(saved_by(bench, &alone, file, "ours.mc")? == expected, "{name}: one thread differs");
    for (peer, run) in peers.iter().zip(&theirs) {
        let saved = if matches!(peer, Peer::Golly("QuickLife")) { "peer.rle" } else { "peer.mc" };
        ensure!(saved_by(bench, run, file, saved)? == expected, "{name}: the answers differ");
    }

    let runs = Vec::from_iter([ours, alone].into_iter().chain(theirs).map(|run| run.args([file])));
    let mut outcomes = bench.race_all(&runs)?.into_iter();
    let (ours, alone) = outcomes.next().zip(outcomes.next()).context("we ran")?;
    for (peer, mut outcome) in peers.iter().zip(outcomes) {
        let peer = match peer {
            Peer::Golly(algorithm) => format!("bgolly {algorithm}"),
            Peer::Lifelib(algorithm) => {
                // The script's own figures leave out Python's start.
                (outcome.seconds, outcome.peak_mib) = serde_json::from_slice(&outcome.stdout)?;
                format!("lifelib {algorithm}")
            }
        };
        bench.report(name, &ours, &peer, &outcome);
        bench.report(&format!("{name} --threads 1"), &alone, &peer, &outcome);
    }
    Ok(())
}

impl Peer {
    /// It still lacks the file, which has to come last.
    fn command(self, bench: &Bench, file: &Path, generations: u64) -> anyhow::Result<Run> {
        Ok(match self {
            Self::Golly(algorithm) => {
                let until = (Pattern::open(file)?.generation() + generations).to_string();
                Run::new("bgolly").args(["-q", "-q", "-a", algorithm, "-M", "4000", "-m", &until])
            }
            Self::Lifelib(algorithm) => Run::new(python::with_peers(bench)?).args([
                "benches/peers/lifetree.py",
                algorithm,
                &generations.to_string(),
            ]),
        })
    }
}

/// The cells that `run` makes of `file`, and saves under `name`. Not every peer keeps their position.
pub fn saved_by(bench: &Bench, run: &Run, file: &Path, name: &str) -> anyhow::Result<Pattern> {
    let (path, rule) = (bench.scratch.join(name), Some(*Pattern::open(file)?.rule()));
    run.clone().args(["-o"]).args([&path, file]).once(bench)?;
    let pattern = Pattern::open_with(&path, &ReadOptions { rule, ..ReadOptions::default() })?;
    fs::remove_file(&path)?;
    let at = pattern.occupied_bounds().context("no cell is left")?;
    // This rule has room for any state, on a plane.
    let plane = pattern.with_rule("/2/256".parse()?)?;
    Ok(plane.shift(-at.x, -at.y, &Control::default())?)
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
