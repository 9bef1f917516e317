//! Both engines against each family's twin, on the plane and on grids.

use fastrand::Rng;
use gridwright_grid::simd::at_every_level;
use gridwright_life::{BigUint, Control, Engine, Error, Pattern, Stop, Universe};

use super::twins::{self, Twin};
use super::{States, coloured, pattern_of, rule, states_of};
use crate::naive::Grid;
use crate::random::{self, for_seeds};
use crate::{ENGINES, advanced, pattern};

/// A soup across the edges of words, tiles and leaves.
pub fn soup(rng: &mut Rng, twin: &Twin) -> States {
    let [x, y] = [(); 2].map(|()| rng.i64(-60..50));
    let [width, height] = [(); 2].map(|()| rng.i64(2..20) + twin.reach);
    let cells = random::soup(rng, x..x + width, y..y + height);
    coloured(rng, cells, twin.states)
}

/// A grid that the twin's family allows, as its suffix and as it is joined.
pub fn grid(rng: &mut Rng, twin: &Twin) -> (String, Grid) {
    if !twin.rule("").is_larger_than_life() {
        let (suffix, grid) = random::grid(rng);
        return (format!(":{suffix}"), grid);
    }
    let ([width, height], wraps) = ([(); 2].map(|()| 2 * twin.reach + rng.i64(0..40)), rng.bool());
    let source =
        move |(x, y): (i64, i64)| wraps.then(|| (x.rem_euclid(width), y.rem_euclid(height)));
    let suffix = format!(":{}{width},{height}", if wraps { 'T' } else { 'P' });
    (suffix, Grid { size: (width, height), source: Box::new(source) })
}

fn assert_runs_to(start: &Pattern, steps: &[u64], expected: &States) {
    let lives = |state: &&u8| !start.rule().has_marks() || *state % 2 == 1;
    let population = BigUint::from(expected.values().filter(lives).count());
    let engines = if start.rule().can_be_hashed() { &ENGINES[..2] } else { &[Engine::Auto] };
    at_every_level(|| {
        for &engine in engines {
            let mut universe = Universe::new(start.clone()).with_engine(engine);
            steps
                .iter()
                .for_each(|&step| universe.advance(&step.into(), &Control::default()).unwrap());
            let (counted, bounds, end) =
                (universe.population(), universe.bounds(), universe.into_pattern());
            assert!(states_of(&end) == *expected, "{start:?} for {steps:?} on {engine:?}");
            assert_eq!([&counted, &end.population()], [&population; 2]);
            assert_eq!(bounds, end.bounds());
        }
    });
}

fn assert_matches_twin(seeds: u64, family: fn(&mut Rng) -> Twin) {
    for_seeds(seeds, |rng| {
        let twin = family(rng);
        let steps = [rng.u64(..4), rng.u64(..20), rng.u64(..10)]
            .map(|step| step.div_ceil(twin.reach as u64));
        let cells = soup(rng, &twin);
        assert_runs_to(
            &pattern_of(&cells, twin.rule("")),
            &steps,
            &twin.on_plane(&cells, steps.iter().sum()),
        );

        let (suffix, grid) = grid(rng, &twin);
        let cells = random::grid_soup(rng, &grid);
        let cells = coloured(rng, cells, twin.states);
        let expected = twin.on_grid(&grid, &cells, steps.iter().sum());
        assert_runs_to(&pattern_of(&cells, twin.rule(&suffix)), &steps, &expected);
    });
}

#[test]
fn generations_match_their_twin() {
    assert_matches_twin(30, twins::generations);
}

#[test]
fn history_matches_its_twin() {
    assert_matches_twin(25, twins::history);
}

#[test]
fn super_matches_its_twin() {
    assert_matches_twin(50, twins::super_marks);
}

#[test]
fn larger_than_life_matches_its_twin() {
    assert_matches_twin(90, twins::larger_than_life);
}

#[test]
fn tables_match_their_twin() {
    assert_matches_twin(40, twins::table);
}

#[test]
fn tables_too_intricate_for_a_tree_match_their_twin() {
    for_seeds(3, |rng| {
        let twin = twins::intricate_table(rng);
        let (cells, rule) = (soup(rng, &twin), twin.rule(""));
        assert!(format!("{rule:?}").contains("Masks"));
        assert_runs_to(&pattern_of(&cells, rule), &[1, 2], &twin.on_plane(&cells, 3));
    });
}

#[test]
fn trees_match_their_twin() {
    assert_matches_twin(20, twins::tree);
}

#[test]
fn wolframs_rules_match_their_twin() {
    assert_matches_twin(10, twins::wolfram);
}

#[test]
fn long_runs_agree_between_engines_that_sleep_and_take_turns() {
    let names = ["/2/3", "345/2/4", "23/3/9", "LifeHistory", "LifeSuper", "WireWorld"];
    for_seeds(12, |rng| {
        let rule = rule(names[rng.usize(..names.len())]);
        let cells = random::scattered_soups(rng);
        let start = pattern_of(&coloured(rng, cells, rule.states()), rule);
        let steps = [rng.u64(100..200), 64, rng.u64(..100)];
        let on_tiles = advanced(&start, Engine::Tiles, &steps);
        let in_turns = ENGINES
            .iter()
            .rev()
            .zip(steps)
            .fold(start, |now, (&on, step)| advanced(&now, on, &[step]));
        assert_eq!(in_turns, on_tiles);
    });
}

#[test]
fn a_wide_rule_wakes_its_tiles_across_groups_and_edges() {
    // Life itself, so that the two-state kernel can say what is right.
    for_seeds(4, |rng| {
        let grid = ["", ":T700,530", ":P520,700"][rng.usize(..3)];
        let cells = coloured(rng, random::soup(&mut rng.clone(), -260..260, -260..260), 2);
        let [wide, plain] = ["R1,C2,S2-3,B3", "Life"].map(|name| {
            advanced(
                &pattern_of(&cells, rule(&format!("{name}{grid}"))),
                Engine::Tiles,
                &[301, 200],
            )
        });
        assert_eq!(wide.cells().unwrap(), plain.cells().unwrap());
    });
}

#[test]
fn a_cell_is_felt_at_the_greatest_range() {
    let mut cell = pattern("x = 1, y = 1, rule = R500,C3,S,B1,NN\nA!");
    cell.advance(1).unwrap();
    let states = cell.states(&Control::default()).unwrap();
    assert_eq!(states, [(1, (2 * 500 * 501u32).into()), (2, 1u8.into())].into());
}

#[test]
fn a_trail_is_counted_past_64_bits() {
    let mut glider = pattern("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!");
    let trail = |glider: &Pattern| glider.states(&Control::default()).unwrap()[&2].clone();
    let (early, later) =
        (advanced(&glider, Engine::Tiles, &[40]), advanced(&glider, Engine::Tiles, &[44]));
    let periods = BigUint::from(10u8).pow(30);
    glider.advance_with(&(&periods * 4u8 + 40u8), &Control::default()).unwrap();
    assert_eq!(glider.population(), 5u8.into());
    assert_eq!(trail(&glider), trail(&early) + periods * (trail(&later) - trail(&early)));
}

#[test]
fn a_grid_of_several_states_reaches_any_generation() {
    let ring = pattern("x = 7, y = 1, rule = WireWorld:T7,5\nBA5C!");
    assert_eq!(
        advanced(&ring, Engine::Auto, &[7 * (1 << 50) + 2]),
        advanced(&ring, Engine::Auto, &[2])
    );
}

#[test]
fn a_run_that_meets_the_memory_limit_is_left_whole() {
    for name in ["1234/1/3", "R2,C3,S,B1-3"] {
        let start = pattern(&format!("x = 3, y = 2, rule = {name}\n2A$.2A!"));
        let mut universe = Universe::new(start.clone()).with_engine(Engine::Tiles);
        let outcome =
            universe.advance(&4000u32.into(), &Control::default().with_memory_limit(1 << 20));
        assert!(matches!(outcome, Err(Error::Stopped(Stop::OutOfMemory { .. }))), "{outcome:?}");
        let stopped = universe.into_pattern();
        assert_eq!(
            stopped,
            advanced(&start, Engine::Tiles, &[stopped.generation().try_into().unwrap()])
        );
    }
}
