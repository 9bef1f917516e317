//! Agreement with Golly, cell for cell, on random rules and on real files.
//!
//! Debian's Golly 3.3 has no Super rules, no History rule but Life's, and three neighbourhoods for
//! Larger than Life. The others are compared when a later `bgolly` is on the path, and are held
//! to Golly 5's results on real files in any case.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use gridwright_life::{Control, Pattern, ReadOptions};

use super::engines::{grid, soup};
use super::twins::{self, Twin};
use super::{coloured, pattern_of, rule};
use crate::golly::files_under;
use crate::random::{self, for_seeds};
use crate::{ENGINES, advanced};

const GOLLY: &str = "/usr/share/golly";

fn is_golly_3() -> bool {
    let usage = Command::new("bgolly").output().expect("bgolly is installed");
    String::from_utf8_lossy(&usage.stdout).contains("bgolly 3.")
}

/// Has both programs run `file`, with Golly's rules in `rules`.
fn assert_continues_alike(file: &Path, rules: &Path, generations: u64) {
    let start = Pattern::open(file).unwrap();
    let name = start.rule().to_string();
    let algorithm = match name.split(':').next().unwrap() {
        name if name.contains(',') => "Larger than Life",
        _ if start.rule().is_life_like() => "HashLife",
        _ if start.rule().has_marks() && !is_golly_3() => "Super",
        name if name.contains('/') => "Generations",
        _ => "RuleLoader",
    };
    // Only macrocell output keeps the position.
    let keeps_position = algorithm != "Larger than Life";
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join(if keeps_position { "out.mc" } else { "out.rle" });
    let until = (start.generation() + generations).to_string();
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-a", algorithm, "-m", &until, "-s"]).arg(rules.join(""));
    let run = command.arg("-o").args([&saved, file]).output().expect("bgolly is installed");
    assert!(run.status.success() && saved.exists(), "{run:?}");

    let any_states = rule("//256");
    let placed = |pattern: Pattern| match pattern.bounds().filter(|_| !keeps_position) {
        Some(at) => pattern.shift(-at.x, -at.y, &Control::default()).unwrap(),
        None => pattern,
    };
    let options = ReadOptions { rule: Some(any_states), ..ReadOptions::default() };
    let expected = placed(Pattern::open_with(saved, &options).unwrap());
    let is_small = start.population() < 200_000u32.into() && start.rule().can_be_hashed();
    for &engine in if is_small { &ENGINES[..2] } else { &ENGINES[2..] } {
        let ours = advanced(&start, engine, &[generations]).with_rule(any_states).unwrap();
        assert!(placed(ours) == expected, "{start:?} for {generations} on {engine:?}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_continues_from_our_files_in_random_rules() {
    let mut families: Vec<fn(&mut Rng) -> Twin> = vec![
        twins::generations,
        twins::life_history,
        twins::old_larger_than_life,
        twins::table,
        twins::table,
        twins::tree,
        twins::wolfram,
    ];
    if !is_golly_3() {
        families.extend([twins::history, twins::super_marks, twins::larger_than_life]
            as [fn(&mut Rng) -> Twin; 3]);
    }
    for_seeds(40 * families.len() as u64, |rng| {
        let twin = families[rng.usize(..families.len())](rng);
        let start = if rng.bool() {
            pattern_of(&soup(rng, &twin), twin.rule(""))
        } else {
            let (suffix, grid) = grid(rng, &twin);
            let cells = random::grid_soup(rng, &grid);
            pattern_of(&coloured(rng, cells, twin.states), twin.rule(&suffix))
        };
        let folder = tempfile::tempdir().unwrap();
        let mut rules = Path::new(GOLLY).join("Rules");
        if let Some(text) = &twin.file {
            rules = folder.path().into();
            fs::write(rules.join(format!("{}.rule", twin.name)), text).unwrap();
        }
        let by_rle =
            twin.name.contains(',') || twin.states == 2 && twin.file.is_none() || rng.bool();
        let file = folder.path().join(if by_rle { "in.rle" } else { "in.mc" });
        start.save(&file).unwrap();
        assert_continues_alike(&file, &rules, rng.u64(1..40).div_ceil(twin.reach as u64));
    });
}

#[test]
#[ignore = "needs Debian's golly package"]
fn gollys_own_patterns_agree() {
    let mut compared = 0;
    for file in files_under(&Path::new(GOLLY).join("Patterns")) {
        println!("{}", file.display());
        if [".lua", ".py", ".zip"].iter().any(|other| file.to_string_lossy().ends_with(other)) {
            continue;
        }
        let rule = match Pattern::open(&file) {
            Err(error) if error.to_string().contains("von Neumann's rules") => continue,
            other => *other.unwrap().rule(),
        };
        if !rule.is_life_like() {
            let is_wide = rule.to_string().contains("R500");
            assert_continues_alike(
                &file,
                &Path::new(GOLLY).join("Rules"),
                if is_wide { 3 } else { 37 },
            );
            compared += 1;
        }
    }
    assert!(compared > 110, "only {compared} patterns");
}

#[test]
#[ignore = "needs the corpus under $GRIDWRIGHT_DATA"]
fn the_corpus_has_its_expected_cells() {
    let corpus = PathBuf::from(std::env::var("GRIDWRIGHT_DATA").unwrap()).join("life/multistate");
    let options =
        ReadOptions { rule_folders: vec![corpus.join("rules")], ..ReadOptions::default() };
    let table = fs::read_to_string(corpus.join("expected.tsv")).unwrap();
    let cells = |pattern: &Pattern| {
        pattern.states(&options.control).unwrap().into_values().sum::<gridwright_life::BigUint>()
    };
    let mut wrong = Vec::new();
    for row in table.lines().skip(1) {
        let file = row.split('\t').next().unwrap();
        let found = Pattern::open_with(corpus.join(file), &options).map(|start| {
            format!("\t{}\t{}", cells(&start), cells(&advanced(&start, ENGINES[2], &[100])))
        });
        if !found.as_ref().is_ok_and(|found| row.ends_with(found)) {
            wrong.push(format!("{row}: {found:?}"));
        }
    }
    assert!(wrong.is_empty() && table.lines().count() > 160, "{wrong:#?}");
}
