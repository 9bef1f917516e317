//! The other rule families against `bgolly`, at the step size that suits it best. Both must end
//! with the same cells.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use gridwright_life::{Pattern, ReadOptions, Rule};

use crate::harness::{Bench, Run};
use crate::life::saved_by;

const GOLLY: &str = "/usr/share/golly";
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

enum Start {
    /// A square: its rule and grid, its side, and the share of it in state 1.
    Soup(&'static str, &'static str, usize, f32),
    Golly(&'static str),
}
use Start::{Golly, Soup};

/// Each is a name, a start, the generations, and `bgolly`'s step size.
#[rustfmt::skip]
const WORKLOADS: [(&str, Start, u64, u64); 13] = [
    ("generations/brians-brain", Soup("/2/3", "", 512, 0.3), 1024, 32),
    ("generations/star-wars", Soup("345/2/4", "", 512, 0.3), 1024, 32),
    ("generations/lava", Golly("Generations/Lava.mcl"), 1024, 1),
    ("history/soup", Soup("LifeHistory", "", 1024, 0.5), 4096, 32),
    ("larger/bosco-torus", Soup(BOSCO, ":T1024,1024", 1024, 0.5), 1024, 1024),
    ("larger/bosco-plane", Soup(BOSCO, "", 1024, 0.5), 1024, 1024),
    ("larger/circle-10", Soup("R10,C0,M1,S97..167,B97..134,NC", ":T1024,1024", 1024, 0.5), 256, 256),
    ("larger/diamond-7", Soup("R7,C4,M1,S20..60,B28..44,NN", ":T1024,1024", 1024, 0.3), 256, 256),
    ("files/wireworld-primes", Golly("WireWorld/primes.mc"), 1 << 22, 1 << 22),
    ("files/langtons-loops", Golly("Loops/Langtons-Loops.rle"), 1 << 20, 1 << 20),
    ("files/evoloop", Golly("Loops/Evoloop.rle"), 1 << 14, 64),
    ("files/devore", Golly("Self-Rep/Devore/Devore-rep.rle"), 1 << 24, 1 << 24),
    ("files/sand", Golly("Margolus/Sand.rle"), 1 << 12, 64),
];

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    for (name, start, generations, step_size) in &WORKLOADS {
        let name = format!("families/{name}");
        if !bench.wants(&name) {
            continue;
        }
        let algorithm = match name.split('/').nth(1) {
            Some("generations") => "Generations",
            Some("larger") => "Larger than Life",
            _ => "RuleLoader",
        };
        let file = file(bench, start)?;
        let until = (Pattern::open(&file)?.generation() + *generations).to_string();
        let golly = Run::new("bgolly")
            .args(["-q", "-q", "-a", algorithm, "-M", "4000", "-s", &format!("{GOLLY}/Rules/")])
            .args(["-m", &until, "-i", &step_size.to_string()]);
        let ours =
            Run::gridwright().args(["life", "run", "--json", "-g", &generations.to_string()]);
        let last = if algorithm == "RuleLoader" { "last.mc" } else { "last.rle" };
        let [expected, found] = [&golly, &ours].map(|run| saved_by(bench, run, &file, last));
        ensure!(expected? == found?, "{name}: the answers differ");
        let [golly, ours] = bench.race([&golly.args([&file]), &ours.args([&file])])?;
        bench.report(&name, &ours, algorithm, &golly);
    }
    Ok(())
}

fn file(bench: &Bench, start: &Start) -> anyhow::Result<PathBuf> {
    Ok(match *start {
        Golly(path) => Path::new(GOLLY).join("Patterns").join(path),
        Soup(rule, grid, side, density) => {
            let mut rng = fastrand::Rng::with_seed(side as u64);
            let cells = Vec::from_iter((0..side * side).map(|_| u8::from(rng.f32() < density)));
            let rule: Rule = format!("{rule}{grid}").parse()?;
            let options = ReadOptions { rule: Some(rule), ..ReadOptions::default() };
            let path = bench.scratch.join("soup.rle");
            Pattern::from_array(&cells, side, None, &options)?.save(&path)?;
            path
        }
    })
}
