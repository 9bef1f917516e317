//! The soup census, against the main engine and against apgsearch's results.

use std::collections::BTreeMap;
use std::path::Path;

use gridwright_grid::simd;
use gridwright_life::census::{Census, CensusError, CensusFormat, Progress, SoupSymmetry, Soups};
use gridwright_life::{Control, Pattern, Stop};

use crate::pattern;

const ROOT: &str = "k_gridwright";

const TRIPLE_PSEUDO: &str = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!";
const QUAD_PSEUDO: &str = "8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!";

type Counts = BTreeMap<String, u64>;

fn soups(rule: &str, symmetry: &str) -> Soups {
    Soups::new(ROOT, rule.parse().unwrap(), symmetry.parse().unwrap()).unwrap()
}

fn census(soups: &Soups, numbers: std::ops::Range<u64>) -> Census {
    let mut census = Census::new(soups.clone(), numbers);
    census.run(&Control::default()).unwrap();
    census
}

fn counts(census: &Census) -> Counts {
    census.tallies().into_iter().map(|(name, tally)| (name.to_owned(), tally.count)).collect()
}

fn objects(pattern: &Pattern) -> Counts {
    pattern.analyse(None, &Control::default()).unwrap().ash.unwrap().census.into_iter().collect()
}

/// The objects of a soup that the main engine has run until long after it settled.
fn objects_much_later(soups: &Soups, number: u64) -> Counts {
    let mut soup = soups.pattern(number).unwrap();
    soup.advance(30_000).unwrap();
    objects(&soup)
}

fn written(census: &Census, format: CensusFormat) -> String {
    let mut text = Vec::new();
    census.write(&mut text, format).unwrap();
    String::from_utf8(text).unwrap()
}

/// Against each symmetry's definition, one cell at a time.
#[test]
fn soups_have_their_symmetry() {
    let square = soups("life", "C1").pattern(0).unwrap().cells().unwrap();
    let first_row: Vec<_> = square.iter().filter(|cell| cell.1 == 0).map(|cell| cell.0).collect();
    assert_eq!((square.len(), &first_row[..]), (115, &[3, 4, 7, 9, 10, 13, 14, 15][..]));
    let transposed: Vec<_> = square.iter().map(|&(x, y)| (y, x)).collect();
    let mirrored_half = |keep: fn(&i64, &i64) -> bool| -> Vec<_> {
        square.iter().filter(|(x, y)| keep(x, y)).flat_map(|&(x, y)| [(x, y), (y, x)]).collect()
    };
    let (upper, lower, none) = (mirrored_half(i64::ge), mirrored_half(i64::le), Vec::new());

    for name in SoupSymmetry::names() {
        let (a, b) = [(0, 0), (1, 0), (1, 1)]["124".find(&name[name.len() - 1..]).unwrap_or(0)];
        let turned = |main: &[(i64, i64)], side: &[(i64, i64)]| -> Vec<_> {
            let main = main.iter().flat_map(|&(x, y)| [(x, y), (-a - x, -b - y)]);
            main.chain(side.iter().flat_map(|&(x, y)| [(-a - x, y), (x, -b - y)])).collect()
        };
        let expected = match name {
            "C1" => square.clone(),
            "C2_2" => turned(&transposed, &none),
            "C2_1" | "C2_4" => turned(&square, &none),
            "C4_1" | "C4_4" => turned(&square, &transposed),
            "D2_x" => upper.clone(),
            "D2_+1" | "D2_+2" => square.iter().flat_map(|&(x, y)| [(x, y), (x, -a - y)]).collect(),
            "D4_+1" | "D4_+2" | "D4_+4" => turned(&square, &square),
            "D4_x1" | "D4_x4" => turned(&upper, &lower),
            "D8_1" | "D8_4" => turned(&upper, &upper),
            rows => {
                let width: i64 = rows.split_once('x').unwrap().1.parse().unwrap();
                square.iter().map(|(x, y)| ((16 * y + x) % width, (16 * y + x) / width)).collect()
            }
        };
        let inflated =
            expected.iter().flat_map(|(x, y)| (0..4).map(move |i| (2 * x + i % 2, 2 * y + i / 2)));
        let soup = |name: &str| soups("life", name).pattern(0).unwrap();
        assert_eq!(soup(&format!("i{name}")), Pattern::from_cells(inflated).unwrap(), "i{name}");
        assert_eq!(soup(name), Pattern::from_cells(expected).unwrap(), "{name}");
    }
}

#[test]
fn counts_are_those_of_the_main_engine_at_every_level() {
    for (rule, symmetry) in [
        ("life", "C1"),
        ("life", "D4_+2"),
        ("life", "iC2_1"),
        ("tlife", "C1"),
        ("B3678/S34678", "D8_4"),
        ("B2-a/S12", "2x128"),
        ("B245/S3H", "C1"),
    ] {
        let (soups, mut expected) = (soups(rule, symmetry), Counts::new());
        for (name, count) in (0..25).flat_map(|number| objects_much_later(&soups, number)) {
            *expected.entry(name).or_default() += count;
        }
        simd::at_every_level(|| assert_eq!(counts(&census(&soups, 0..25)), expected, "{soups}"));
    }
}

/// In the first three, debris or a faster ship meets a glider that seemed to have escaped. In the
/// others a glider flies for hundreds of generations before it hits the ash. apgsearch errs on all.
#[test]
fn no_late_collision_is_missed() {
    let soups = soups("life", "C1");
    for number in [2946, 41_611, 122_102, 13_423, 54_511, 142_588, 146_047] {
        // The soups before it teach the search the ships, which it then takes off the board.
        let (with, without) = (number - 200..number + 1, number - 200..number);
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let mut expected = counts(&census(&soups, without));
        for (name, count) in objects_much_later(&soups, number) {
            *expected.entry(name).or_default() += count;
        }
        assert_eq!(counts(&one_thread.install(|| census(&soups, with))), expected, "{number}");
    }
}

#[test]
fn pseudo_objects_count_as_their_pieces() {
    for (rle, name, count) in [
        ("2ob2o$2ob2o!", "xs4_33", 2),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", "xs4_33", 4),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "xp2_7", 4),
        // Each table needs the other, and the beacon's blocks touch.
        ("2ob2o$bobo$bobo$2ob2o!", "xs12_raar", 1),
        ("2o$2o$2b2o$2b2o!", "xp2_318c", 1),
    ] {
        assert_eq!(objects(&pattern(rle)), Counts::from([(name.into(), count)]), "{rle}");
    }
    // Gabriel Nivasch's still lifes, which part into three and into four but no fewer.
    for (rle, parts) in [(TRIPLE_PSEUDO, 3), (QUAD_PSEUDO, 4)] {
        let (still, cells) = (pattern(rle), |name: &str| {
            name[2..].split('_').next().unwrap().parse::<u64>().unwrap()
        });
        let pieces = objects(&still);
        assert!(pieces.values().sum::<u64>() >= parts, "{pieces:?}");
        assert_eq!(
            still.population(),
            pieces.iter().map(|(name, n)| cells(name) * n).sum::<u64>().into()
        );
    }
}

#[test]
fn a_soup_that_grows_gets_a_name() {
    let has = |rule, number: u64, name: &str| {
        let found = counts(&census(&soups(rule, "C1"), number..number + 1));
        assert!(found.keys().any(|found| found.starts_with(name)), "{rule} {number}: {found:?}");
        found
    };
    let found = has("life", 58_107, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac");
    assert_eq!(found["xs4_33"], 1022);
    let found = has("life", 35_913, "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326");
    assert_eq!(found["xq4_153"], 97);
    has("seeds", 0, "zz_");
}

#[test]
fn a_stopped_census_goes_on_and_parts_merge() {
    let soups = soups("life", "C1");
    let whole = census(&soups, 0..3000);

    let (mut stopped, control) = (Census::new(soups.clone(), 0..3000), Control::default());
    assert_eq!(stopped.run_and_report(&control, |_| control.cancel()), Err(Stop::Cancelled));
    assert!((1..3000).contains(&stopped.soup_count()));
    let mut resumed = Census::from_json(&stopped.to_json()).unwrap();
    assert_eq!(resumed, stopped);
    resumed.run(&Control::default()).unwrap();
    assert_eq!(resumed, whole);

    let mut merged = census(&soups, 2000..3000);
    merged.merge(&census(&soups, 0..700)).unwrap();
    assert_eq!(merged.counted(), [0..700, 2000..3000]);
    assert_eq!(merged.merge(&census(&soups, 690..2001)), Err(CensusError::Overlap(690..700)));
    merged.merge(&census(&soups, 700..2000)).unwrap();
    assert_eq!(merged, whole);
    let other = census(&self::soups("life", "C2_1"), 5000..5001);
    assert!(matches!(merged.merge(&other), Err(CensusError::OtherSoups(_))));
}

#[test]
fn version_1_of_the_json_keeps_opening() {
    let saved = r#"{"version":1,"rule":"B3/S23","symmetry":"C1","seed":"k_gridwright","soups":1,"objects":4,"counted":[[0,1]],"remaining":[[1,2]],"census":{"xs6_696":2,"xs8_6996":1,"xp2_7":1},"samples":{"xs6_696":[0],"xs8_6996":[0],"xp2_7":[0]}}"#;
    let mut opened = Census::from_json(saved).unwrap();
    assert_eq!(opened.to_json(), saved);
    assert!(
        written(&opened, CensusFormat::Csv)
            .starts_with("apgcode,count,name,samples\nxs6_696,2,beehive,0\n")
    );
    opened.run(&Control::default()).unwrap();
    assert_eq!(opened, census(&soups("life", "C1"), 0..2));

    let later = Census::from_json(r#"{"version":2}"#);
    assert_eq!(later, Err(CensusError::LaterVersion(2)));
    for (good, bad) in [("xp2_7", "=1+1"), ("[[0,1]]", "[[0]]"), ("}}", "}"), ("B3/", "B9/")] {
        let opened = Census::from_json(&saved.replace(good, bad));
        assert!(matches!(opened, Err(CensusError::Malformed(_))), "{bad}");
    }
}

fn reference(name: &str) -> String {
    let folder = Path::new(&std::env::var("GRIDWRIGHT_DATA").unwrap()).join("life/census");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

fn parse_counts<'a>(entries: impl Iterator<Item = &'a str>, separator: char) -> Counts {
    let pairs = entries.map(|entry| entry.split_once(separator).unwrap());
    pairs.map(|(name, count)| (name.into(), count.parse().unwrap())).collect()
}

/// Ours and apgsearch's.
fn both(rule: &str, symmetry: &str, count: u64) -> [Counts; 2] {
    let theirs = reference(&format!("{rule}_{symmetry}_{count}.tsv"));
    [counts(&census(&soups(rule, symmetry), 0..count)), parse_counts(theirs.lines(), '\t')]
}

#[test]
#[ignore = "needs the reference censuses under $GRIDWRIGHT_DATA"]
fn counts_are_apgsearchs() {
    for (rule, symmetry) in [("b3s23", "C1"), ("b3s23", "D8_1"), ("b3s2-i34q", "C1")] {
        let [ours, theirs] = both(rule, symmetry, 10_000);
        assert_eq!(ours, theirs, "{rule} {symmetry}");
    }
    // What the late collisions of soups 13423, 54511, 142588 and 146047 change.
    let [ours, mut theirs] = both("b3s23", "C1", 200_000);
    let missed = [("xp2_7", -6), ("xs6_696", -2), ("xq4_153", -6), ("xs5_253", 1), ("xs6_356", -3)];
    for (name, change) in missed {
        theirs.insert(name.into(), theirs[name].strict_add_signed(change));
    }
    assert_eq!(ours, theirs);
}

#[test]
#[ignore = "needs the reference censuses under $GRIDWRIGHT_DATA"]
fn highlifes_common_objects_are_near_apgsearchs() {
    let [ours, theirs] = both("b36s23", "C1", 10_000);
    for (name, &count) in
        theirs.iter().filter(|&(name, &count)| name.starts_with('x') && count > 100)
    {
        assert!(ours[name].abs_diff(count) <= count / 100, "{name}: {} and {count}", ours[name]);
    }
}

#[test]
#[ignore = "needs the reference censuses under $GRIDWRIGHT_DATA"]
fn each_soup_and_the_log_are_apgsearchs() {
    let soups = soups("life", "C1");
    let by_soup = reference("b3s23_C1_10000.by-soup.tsv");
    let mut theirs = vec![Counts::new(); 10_000];
    for (number, entries) in by_soup.lines().filter_map(|line| line.split_once('\t')) {
        theirs[number.parse::<usize>().unwrap()] = parse_counts(entries.split_whitespace(), '*');
    }
    // A batch has no gaps, so a census of every other soup reports them one by one.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for first in 0..2 {
        let (mut census, mut expected) = (Census::new(soups.clone(), 0..0), Counts::new());
        (first..10_000).step_by(2).for_each(|number| census.plan(number..number + 1));
        let mut numbers = (first as usize..10_000).step_by(2);
        let compare = |progress: Progress| {
            let number = numbers.next().unwrap();
            for (name, count) in &theirs[number] {
                *expected.entry(name.clone()).or_default() += count;
            }
            assert_eq!(counts(progress.census), expected, "soup {number}");
        };
        one_thread.install(|| census.run_and_report(&Control::default(), compare)).unwrap();
        assert_eq!(numbers.next(), None);
    }

    let without_version = |log: &str| {
        log.lines().filter(|line| !line.starts_with("@VERSION")).collect::<Vec<_>>().join("\n")
    };
    let ours = written(&census(&soups, 0..100), CensusFormat::Apgsearch);
    assert_eq!(without_version(&ours), without_version(&reference("b3s23_C1_100.haul.txt")));
}
