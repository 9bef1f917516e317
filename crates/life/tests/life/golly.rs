//! Agreement with Golly, on its own patterns, on random ones, and on a corpus of real files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gridwright_life::{Engine, Error, Format, Pattern, ReadOptions};

use crate::random::{self, for_seeds, with_rule};
use crate::{ENGINES, advanced, text};

/// What `bgolly` makes of a file by the absolute generation `until`. Its macrocell output keeps
/// the position, and its RLE output does not.
fn bgolly(file: &Path, until: u64, output: Format) -> Pattern {
    let folder = tempfile::tempdir().unwrap();
    let (algorithm, name) = match output {
        Format::Macrocell => ("HashLife", "out.mc"),
        _ => ("QuickLife", "out.rle"),
    };
    let saved = folder.path().join(name);
    let mut command = Command::new("bgolly");
    command
        .args(["-q", "-q", "-a", algorithm, "-m", &until.to_string(), "-o"])
        .args([&saved, file]);
    let run = command.output().expect("bgolly is installed");
    assert!(run.status.success(), "{run:?}");
    // On the plane, so that the cells are not moved to the grid's centre.
    Pattern::open_with(saved, &ReadOptions { rule: Some(Default::default()), ..Default::default() })
        .unwrap()
}

/// The cells, and with macrocell their position too.
fn cells(pattern: &Pattern, format: Format) -> Vec<String> {
    let lines = text(pattern, format);
    lines.lines().filter(|line| !line.starts_with(['#', 'x'])).map(str::to_owned).collect()
}

/// Saves `start`, and has both programs continue from there.
fn assert_continues_alike(start: &Pattern, generations: u64, engines: &[Engine]) {
    let rule = start.rule().to_string();
    let mut empty = with_rule(&[], &rule);
    empty.advance(1).unwrap();
    // Golly's HashLife does not run every B0 rule.
    let format = if empty.background_lives() { Format::Rle } else { Format::Macrocell };
    // Golly 3.3 runs a MAP rule upside down if it comes from a macrocell file, even its own.
    let by_rle = format == Format::Rle || rule.starts_with("MAP") || generations.is_multiple_of(2);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(if by_rle { "in.rle" } else { "in.mc" });
    start.save(&file).unwrap();
    let until = u64::try_from(start.generation()).unwrap() + generations;
    let expected = cells(&bgolly(&file, until, format), format);
    for &engine in engines {
        let ours = advanced(start, engine, &[generations]);
        assert!(cells(&ours, format) == expected, "{start:?} for {generations} on {engine:?}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn soups_agree_in_every_rule_family() {
    for_seeds(150, |rng| {
        let rule = random::map_name(&random::table(rng, true));
        let mut start = with_rule(&random::scattered_soups(rng), &rule);
        start.advance(rng.u64(..3)).unwrap();
        assert_continues_alike(&start, rng.u64(1..80), &ENGINES);
    });
}

#[test]
#[ignore = "needs bgolly"]
fn soups_agree_on_every_grid() {
    for_seeds(300, |rng| {
        let (rule, (suffix, grid)) =
            (random::map_name(&random::table(rng, true)), random::grid(rng));
        let (width, height) = grid.size;
        let suffix = match rng.u8(..16) {
            0 => format!("T0,{height}"),
            1 => format!("T{width},0"),
            2 => format!("P{width},0"),
            _ => suffix,
        };
        let start = with_rule(&random::grid_soup(rng, &grid), &format!("{rule}:{suffix}"));
        assert_continues_alike(&start, rng.u64(1..60), &[Engine::Auto]);
    });
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs Debian's golly package"]
fn gollys_own_patterns_agree() {
    let mut compared = 0;
    for file in files_under(Path::new("/usr/share/golly/Patterns")) {
        println!("{}", file.display());
        let name = file.to_string_lossy();
        if [".lua", ".mcl", ".zip"].iter().any(|other| name.ends_with(other)) {
            continue;
        }
        let start = match Pattern::open(&file) {
            Err(Error::Text(error)) if error.to_string().contains("cannot run the rule") => {
                continue;
            }
            other => other.unwrap(),
        };
        if !start.rule().is_life_like() {
            continue;
        }
        compared += 1;
        // Golly's two-state engines do not know the names of Banks's rules.
        if start.rule().to_string().starts_with("B0") || name.contains("Banks") {
            assert_continues_alike(&start, 64, &ENGINES);
            continue;
        }
        let until = u64::try_from(start.generation()).unwrap() + 64;
        let expected = cells(&bgolly(&file, until, Format::Macrocell), Format::Macrocell);
        let small = start.population() < 1_000_000u32.into();
        for engine in ENGINES.into_iter().filter(|&engine| small || engine != Engine::Tiles) {
            let ours = advanced(&start, engine, &[64]);
            assert!(cells(&ours, Format::Macrocell) == expected, "{engine:?}");
        }
    }
    assert!(compared > 150, "only {compared} patterns");
}

#[test]
#[ignore = "needs the corpus under $GRIDWRIGHT_DATA"]
fn the_corpus_has_its_expected_populations() {
    let corpus = Path::new(&std::env::var("GRIDWRIGHT_DATA").unwrap()).join("life/corpus");
    let table = fs::read_to_string(corpus.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let (file, expected) = row.split_once('\t').unwrap();
        let found = Pattern::open(corpus.join(file)).map(|mut pattern| {
            let before = pattern.population();
            pattern.advance(100).unwrap();
            format!("{before}\t{}", pattern.population())
        });
        assert_eq!(found.as_deref().unwrap_or("refuse\trefuse"), expected, "{file}: {found:?}");
    }
    assert!(table.lines().count() > 200);
}
