//! Naming what a pattern does.

use std::collections::HashMap;

use gridwright_life::{Analysis, Control, Fate, Pattern, Symmetry, Universe};

use crate::pattern;

pub const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

const R_PENTOMINO: &str = "b2o$2o$bo!";

fn analyse(pattern: &Pattern) -> Analysis {
    pattern.analyse(None, &Control::default()).unwrap()
}

fn fate(text: &str, generations: u64) -> Fate {
    pattern(text).fate(Some(generations), &Control::default()).unwrap()
}

#[test]
fn well_known_objects_get_their_catagolue_names() {
    for (rle, words, period, speed, apgcode) in [
        ("2o$2o!", "still", 1, None, "xs4_33"),
        ("2o$o!", "still after 1 generation", 1, None, "xs4_33"),
        ("b2o$o2bo$b2o!", "still", 1, None, "xs6_696"),
        ("2o$obo$2bo$2b2o!", "still", 1, None, "xs7_178c"),
        ("3o!", "oscillates", 2, None, "xp2_7"),
        ("10o!", "oscillates after 2 generations", 15, None, "xp15_4r4z4r4"),
        ("bo2bo$o$o3bo$4o!", "travels", 4, Some("c/2 orthogonal"), "xq4_6frc"),
        (
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
            "oscillates",
            3,
            None,
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        ),
        ("2o43b2o$2o43b2o!", "still", 1, None, "xs8_33yzy033"),
    ] {
        let fate = fate(rle, 100);
        assert_eq!(fate.to_string(), words, "{rle}");
        let Fate::Repeats(cycle) = fate else { panic!("{rle}") };
        assert_eq!((cycle.period, cycle.speed().as_deref()), (period, speed), "{rle}");
        assert_eq!(cycle.apgcode.as_deref(), Some(apgcode));
        assert_eq!(self::fate(apgcode, 100).kind(), words.split(' ').next().unwrap());
    }
}

#[test]
fn the_limit_is_exact() {
    let diehard = "6bo$2o$bo3b3o!";
    assert_eq!(fate(diehard, 130), Fate::Dies { after: 130 });
    assert_eq!(fate(diehard, 129), Fate::Unknown { within: 129 });
    assert_eq!(fate(R_PENTOMINO, 1103), Fate::Settles { after: 1103 });
    assert_eq!(fate(R_PENTOMINO, 1102), Fate::Unknown { within: 1102 });
    assert_eq!(fate("10o!", 17).kind(), "oscillates");
    assert_eq!(fate("10o!", 16), Fate::Unknown { within: 16 });
}

#[test]
fn a_glider_on_a_torus_repeats_when_it_is_back() {
    let Fate::Repeats(cycle) = fate("x = 3, y = 3, rule = B3/S23:T10,10\nbo$2bo$3o!", 100) else {
        panic!()
    };
    assert_eq!((cycle.period, cycle.displacement, cycle.apgcode), (40, (0, 0), None));
}

#[test]
fn a_hexagonal_rule_has_twelve_symmetries() {
    for domino in ["o$bo!", "2o!", "o$o!"] {
        let fate = fate(&format!("x = 2, y = 2, rule = B2/S34H\n{domino}"), 10);
        assert_eq!(fate.cycle().unwrap().apgcode.as_deref(), Some("xp2_3"), "{domino}");
    }
}

#[test]
fn methuselahs_have_their_known_lifespans() {
    for (rle, lifespan, population, gliders) in [
        (R_PENTOMINO, 1103, 116, 6),
        ("bo$3bo$2o2b3o!", 5206, 633, 13),
        ("o3b3o$3o2bo$bo!", 17_331, 1744, 40),
        ("3o$obo$obo!", 173, 55, 0),
    ] {
        let ash = analyse(&pattern(rle)).ash.unwrap();
        assert_eq!((ash.lifespan, ash.population), (lifespan, population), "{rle}");
        let found = ash.census.iter().find(|(name, _)| name == "xq4_153");
        assert_eq!(found.map_or(0, |&(_, count)| count), gliders, "{rle}");
    }
}

#[test]
fn a_glider_that_will_hit_something_has_not_settled() {
    let glider = pattern("bo$2bo$3o!").cells().unwrap();
    let with_block = |x: i64, y: i64| {
        let block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        analyse(&Pattern::from_cells(glider.iter().copied().chain(block)).unwrap())
    };
    assert!(with_block(5000, 5000).ash.unwrap().lifespan > 19_000);
    assert_eq!(with_block(5020, 5000).fate, Fate::Settles { after: 0 });
}

#[test]
fn guns_and_puffers_have_their_true_periods() {
    let puffer_2 = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!";
    let block_layer = "6bo$4bob2o$4bobo$4bo$2bo$obo!";
    // The figure eight makes the population's period 120.
    let gun_and_more = GOSPER_GUN.replace('!', "20$2o$2obo$4bo$bo$2bob2o$4b2o!");
    for (rle, period, speed, output) in [
        (GOSPER_GUN, 30, None, Some(("xq4_153", 1))),
        (&gun_and_more, 30, None, Some(("xq4_153", 1))),
        (puffer_2, 140, Some("c/2 orthogonal"), None),
        (block_layer, 288, Some("c/12 diagonal"), Some(("xs4_33", 8))),
    ] {
        let Fate::Grows(growth) = analyse(&pattern(rle)).fate else { panic!("{rle}") };
        assert_eq!(
            (growth.cycle.period, growth.cycle.speed().as_deref()),
            (period, speed),
            "{rle}"
        );
        if let Some((name, count)) = output {
            assert_eq!(growth.output, [(name.to_owned(), count)], "{rle}");
        }
    }
}

#[test]
fn a_wickstretcher_grows_unless_something_lies_in_its_way() {
    let stretcher = pattern(
        "12b2o$3o9bobo$o2b3o6bo9bo$bobo16b2obo$6bo4b2o2bo3b2o2bo$4bo6b2o2bob2o2bo$6bob2obo3b5o$15b2o$7bo2b6o$8b7o$10b3o2$13bo$12bobo$13b2o!",
    );
    let Fate::Grows(growth) = analyse(&stretcher).fate else { panic!() };
    assert_eq!((growth.cycle.period, growth.cycle.displacement), (4, (-1, -1)));
    assert_eq!((growth.gain, growth.output), (2, Vec::new()));

    let block = pattern("2o$2o!").shift(-500, -500, &Control::default()).unwrap();
    let fate = (stretcher | block).fate(Some(1500), &Control::default()).unwrap();
    assert_eq!(fate, Fate::Unknown { within: 1500 });
}

#[test]
fn a_puffer_whose_trail_a_ship_will_run_into_is_not_steady() {
    let puffer = pattern("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!");
    let chaser = pattern("3bo$4bo$o3bo$b4o!").shift(-100_000, 7, &Control::default()).unwrap();
    let fate = (puffer | chaser).fate(Some(12_000), &Control::default()).unwrap();
    assert_eq!(fate, Fate::Unknown { within: 12_000 });
}

/// Its ships fly side by side, some too close to each other to be taken off the board.
#[test]
fn a_large_soup_settles() {
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        let cells = (0..400 * 400).filter(|_| random.bool()).map(|at| (at % 400, at / 400));
        assert_eq!(analyse(&Pattern::from_cells(cells).unwrap()).fate.kind(), "settles");
    }
}

#[test]
fn an_ark_has_its_period_and_a_replicator_its_trend() {
    let ark = analyse(&pattern("10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!"));
    assert_eq!(
        (ark.fate.kind(), ark.fate.cycle().unwrap().period, ark.trend),
        ("grows", 1344, None)
    );
    let trend = |text| pattern(text).analyse(Some(1100), &Control::default()).unwrap().trend;
    assert_eq!(trend("x = 1, y = 1, rule = B1/S012345678\no!"), Some("zz_QUADRATIC"));
    assert_eq!(trend(R_PENTOMINO), None);
}

/// Against the cells of each phase. Any phase, turned any way, must have the same name.
#[test]
fn the_ash_of_small_soups_has_the_figures_of_its_phases() {
    let (mut random, control, mut cycles) = (fastrand::Rng::with_seed(22), Control::default(), 0);
    for rule in ["B3/S23", "B3/S2-i34q", "B36/S125", "B2e3i/S5i"].into_iter().cycle().take(200) {
        let cells = (0..81).filter(|_| random.bool()).map(|i| (i % 9 + i / 54 * 70, i / 9));
        let mut now = Pattern::from_cells(cells).unwrap().with_rule(rule.parse().unwrap()).unwrap();
        let found = now.analyse(Some(400), &control).unwrap();
        let (Fate::Repeats(cycle), Some(figures)) = (found.fate, found.statistics) else {
            continue;
        };
        now.advance(cycle.after).unwrap();
        let (mut ever, mut always, mut changes) = (now.clone(), now.clone(), 0);
        for _ in 0..cycle.period {
            let before = now.clone();
            now.advance(1).unwrap();
            changes += (&before ^ &now).cells().unwrap().len();
            (ever, always) = (&ever | &now, &always & &now);
        }
        assert_eq!(figures.heat, changes as f64 / cycle.period as f64, "{rule}");
        let [ever, always] = [ever, always].map(|cells| cells.cells().unwrap().len() as f64);
        let volatility = if cycle.displacement == (0, 0) { 1.0 - always / ever } else { 1.0 };
        assert_eq!(figures.volatility, volatility, "{rule}");

        now.advance(random.u64(..cycle.period)).unwrap();
        let turned = now.transform(Symmetry::all().nth(random.usize(..8)).unwrap(), &control);
        let again = analyse(&turned.unwrap());
        assert_eq!(again.fate.cycle().unwrap().apgcode, cycle.apgcode, "{rule}");
        assert_eq!(again.ash.unwrap().census, found.ash.unwrap().census, "{rule}");
        cycles += 1;
    }
    assert!(cycles > 50);
}

#[test]
fn a_gun_that_fires_at_a_far_eater_oscillates() {
    let eater = pattern("2o$obo$2bo$2b2o!").cells().unwrap();
    let eater = eater.into_iter().map(|(x, y)| (x + 500 + 14, y + 500));
    let both = Pattern::from_cells(pattern(GOSPER_GUN).cells().unwrap().into_iter().chain(eater));
    let Fate::Repeats(cycle) = analyse(&both.unwrap()).fate else { panic!() };
    assert_eq!(cycle.period, 30);
    assert!(cycle.after > 1900);
}

#[test]
fn oscillators_and_ships_have_their_known_figures() {
    for (apgcode, populations, heat, volatility, modulus, rules) in [
        ("xq4_153", 5..=5, 4.0, 1.0, 2, ["B3/S23", "B3678/S0235678"]),
        ("xp2_7", 3..=3, 4.0, 0.8, 1, ["B3/S2", "B345678/S02345678"]),
        ("xp2_318c", 6..=8, 2.0, 0.25, 2, ["B3/S23", "B35678/S01235678"]),
        ("xp15_4r4z4r4", 12..=40, 22.4, 1.0, 15, ["B3/S23", "B3/S023"]),
    ] {
        let found = analyse(&pattern(apgcode)).statistics.unwrap();
        assert_eq!((found.populations, found.modulus), (populations, modulus), "{apgcode}");
        assert!(
            (found.heat - heat).abs() + (found.volatility - volatility).abs() < 1e-9,
            "{apgcode}"
        );
        assert_eq!(found.rules.unwrap().map(|rule| rule.to_string()), rules, "{apgcode}");
        for rule in found.rules.into_iter().chain(found.isotropic_rules).flatten() {
            let fate = analyse(&pattern(apgcode).with_rule(rule).unwrap()).fate;
            assert_eq!(fate.cycle().unwrap().apgcode.as_deref(), Some(apgcode), "{rule}");
        }
    }
}

/// Against remembering every generation, and against the main engine's populations.
#[test]
fn small_soups_do_what_the_main_engine_shows() {
    const GENERATIONS: u64 = 600;
    let (mut random, control) = (fastrand::Rng::with_seed(16), Control::default());
    let rules =
        ["B3/S23", "B3/S2-i34q", "B245/S3H", "B3/S23:T9,7", "B0123478/S34678", "B013/S0123:K6*,6"];
    for rule in rules.into_iter().cycle().take(180) {
        let cells: Vec<_> =
            (0..25).filter(|_| random.bool()).map(|i| (i % 5 - 2, i / 5 - 2)).collect();
        let soup = Pattern::from_cells(cells).unwrap().with_rule(rule.parse().unwrap()).unwrap();
        let (mut universe, mut seen, mut populations) =
            (Universe::new(soup.clone()), HashMap::new(), Vec::new());
        let mut repeat = None;
        for generation in 0..=GENERATIONS {
            let cells = universe.cells(&control).unwrap();
            let (x, y) = cells.first().copied().filter(|_| !rule.contains(':')).unwrap_or_default();
            let shape: Vec<_> = cells.iter().map(|cell| (cell.0 - x, cell.1 - y)).collect();
            populations.push(cells.len() as u64);
            let first = *seen.entry((shape, universe.background_lives())).or_insert(generation);
            if cells.is_empty() {
                repeat = repeat.or(Some((generation, None)));
            } else if first < generation {
                repeat = repeat.or(Some((first, Some(generation - first))));
            }
            universe.advance(&1u8.into(), &control).unwrap();
        }

        let Analysis { fate, ash, .. } = soup.analyse(Some(GENERATIONS), &control).unwrap();
        let found = matches!(fate, Fate::Dies { .. } | Fate::Repeats(_));
        let found = found.then(|| (fate.after().unwrap(), fate.cycle().map(|cycle| cycle.period)));
        assert_eq!(found, repeat, "{rule} {:?}", soup.cells());
        // Every period here divides this one.
        let lag = 480;
        if let Some(ash) = ash.filter(|ash| ash.lifespan < GENERATIONS - lag) {
            let differs = |&at: &usize| populations[at] != populations[at + lag as usize];
            let lifespan = (0..=(GENERATIONS - lag) as usize).rfind(differs).map_or(0, |at| at + 1);
            assert_eq!(
                (ash.lifespan, ash.population),
                (lifespan as u64, populations[lifespan]),
                "{rule}"
            );
        }
    }
}
