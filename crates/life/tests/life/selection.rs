//! Runs that choose their engine, and bounded grids that skip their cycles.

use std::collections::HashMap;

use gridwright_life::{BigUint, Control, Engine, Error, Pattern, Stop, Universe};

use crate::random::{self, for_seeds, with_rule};
use crate::{ENGINES, advanced, naive, pattern};

const GUN: &str = include_str!("../../../../samples/gun.rle");

/// The work that a series takes, or a count past `limit` once it has taken that much.
fn work(start: &Pattern, engine: Engine, generations: u64, every: u64, limit: u64) -> u64 {
    let mut universe = Universe::new(start.clone()).with_engine(engine);
    let visit = |now: &Universe| {
        if now.work() > limit { Err(Error::Stopped(Stop::Cancelled)) } else { Ok(()) }
    };
    let outcome =
        universe.advance_in_steps(&generations.into(), &every.into(), &Control::default(), visit);
    assert!(outcome.is_ok() || universe.work() > limit);
    universe.work()
}

#[test]
fn auto_works_at_most_half_as_much_again_as_the_better_engine() {
    let mut rng = fastrand::Rng::with_seed(7);
    let corners = Vec::from_iter((0..2000).map(|_| (rng.i64(..) >> 20, rng.i64(..) >> 20)));
    let blinkers =
        Pattern::from_cells(corners.iter().flat_map(|&(x, y)| (x..x + 3).map(move |x| (x, y))))
            .unwrap();
    let soup = random::soup(&mut rng, 0..150, 0..150);
    for (start, generations, every) in [
        (pattern(GUN), 60_000, 100),
        (pattern(GUN), 1 << 17, 1 << 12),
        (blinkers.clone(), 1_000_000, 1_000_000),
        (blinkers, 1_000_000, 10_000),
        (with_rule(&soup, "Life"), 30_000, 30_000),
        (with_rule(&soup, "Life"), 30_000, 250),
        (with_rule(&soup, "B37/S23"), 6000, 6000),
        (with_rule(&soup, "B34/S34"), 1800, 200),
    ] {
        /// What the first look at a small pattern may take.
        const SLACK: u64 = 1_000_000;
        let auto = work(&start, Engine::Auto, generations, every, u64::MAX);
        assert_eq!(auto, work(&start, Engine::Auto, generations, every, u64::MAX));
        for engine in [Engine::Tiles, Engine::Hash] {
            let fixed = work(&start, engine, generations, every, auto);
            assert!(
                auto <= fixed / 2 * 3 + SLACK,
                "{start:?} every {every}: {auto}, {engine:?} {fixed}"
            );
        }
    }
}

#[test]
fn a_run_that_switches_both_ways_matches_the_naive_stepper() {
    const CHECKED: u64 = 143;
    let (table, start) =
        (naive::life_like(&[2], &[]), random::soup(&mut fastrand::Rng::with_seed(1), 0..9, 0..9));
    let (mut universe, mut expected, mut engines) =
        (Universe::new(with_rule(&start, "B2/S")), start, Vec::new());
    // The run is announced as long, so that it is worth a trial.
    let outcome =
        universe.advance_in_steps(&100_000u32.into(), &11u8.into(), &Control::default(), |now| {
            assert!(now.cells(&Control::default())? == expected, "{now:?}");
            expected = naive::on_plane(&table, &expected, 11);
            engines.extend(now.last_engine());
            if *now.generation() < CHECKED.into() {
                Ok(())
            } else {
                Err(Error::Stopped(Stop::Cancelled))
            }
        });
    engines.dedup();
    assert!(
        outcome.is_err() && engines.starts_with(&[Engine::Tiles, Engine::Hash, Engine::Tiles]),
        "{engines:?}"
    );
}

#[test]
fn a_universe_is_reused_from_pattern_to_pattern() {
    for engine in ENGINES {
        let mut universe = Universe::default().with_engine(engine);
        for_seeds(12, |rng| {
            let table =
                if rng.bool() { random::table(rng, true) } else { naive::life_like(&[3], &[2, 3]) };
            let cells = random::scattered_soups(rng);
            universe.load(with_rule(&cells, &random::map_name(&table)));
            universe.advance(&17u8.into(), &Control::default()).unwrap();
            assert_eq!(
                universe.cells(&Control::default()).unwrap(),
                naive::on_plane(&table, &cells, 17)
            );
        });
    }
    let (mut universe, far) =
        (Universe::default().with_engine(Engine::Hash), BigUint::from(1u8) << 40);
    let [first, again] = [(); 2].map(|()| {
        universe.load(pattern("b2o$2o$bo!"));
        universe.advance(&far, &Control::default()).unwrap();
        universe.work()
    });
    assert!(again < first / 10, "{first} {again}");
}

#[test]
fn a_bounded_grid_reaches_any_generation() {
    let mut cycles = 0;
    for_seeds(150, |rng| {
        let (table, (suffix, grid)) = (random::table(rng, false), random::grid(rng));
        if grid.size.0 * grid.size.1 > 100 {
            return;
        }
        let (mut states, mut seen) = (vec![random::grid_soup(rng, &grid)], HashMap::new());
        let first = loop {
            let (last, now) = (states.len() - 1, &states[states.len() - 1]);
            match seen.insert(now.clone(), last) {
                Some(first) => break first,
                None if last > 300 => return,
                None => states.push(naive::on_grid(&table, &grid, now, 1)),
            }
        };
        let (period, generations) =
            (states.len() - 1 - first, BigUint::from(10u8).pow(30) + rng.u16(..));
        let mut pattern = with_rule(&states[0], &format!("{}:{suffix}", random::map_name(&table)));
        pattern.advance_with(&generations, &Control::default()).unwrap();
        let phase = usize::try_from((&generations - first) % period).unwrap();
        assert_eq!(
            (pattern.generation(), &pattern.cells().unwrap()),
            (&generations, &states[first + phase])
        );
        cycles += usize::from(period > 2);
    });
    assert!(cycles >= 5, "{cycles}");
}

#[test]
fn a_glider_on_a_torus_is_back_every_400_generations() {
    let start = pattern("x = 3, y = 3, rule = B3/S23:T100,100\nbo$2bo$3o!");
    assert_eq!(advanced(&start, Engine::Auto, &[1_000_000_000_000]), start);
    let mut universe = Universe::new(start.clone());
    let visit = |now: &Universe| {
        let phase = (now.generation() % 400u32).try_into().unwrap();
        assert_eq!(now.to_pattern(&Control::default())?, advanced(&start, Engine::Auto, &[phase]));
        Ok::<_, Error>(())
    };
    universe
        .advance_in_steps(
            &10u64.pow(13).into(),
            &999_999_999_989u64.into(),
            &Control::default(),
            visit,
        )
        .unwrap();
}
