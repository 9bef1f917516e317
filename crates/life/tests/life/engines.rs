//! Every engine against the naive stepper, and against each other where that is too slow.

use gridwright_grid::simd::at_every_level;
use gridwright_life::{BigInt, BigUint, Bounds, Control, Engine, Error, Pattern, Stop, Universe};

use crate::random::{self, for_seeds, with_rule};
use crate::{ENGINES, advanced, naive, pattern};

fn square_soup(seed: u64, side: i64) -> Pattern {
    Pattern::from_cells(random::soup(&mut fastrand::Rng::with_seed(seed), 0..side, 0..side))
        .unwrap()
}

#[test]
fn every_rule_family_matches_the_naive_stepper() {
    for_seeds(60, |rng| {
        let (table, cells) = (random::table(rng, true), random::scattered_soups(rng));
        let steps = [rng.u64(..4), rng.u64(..20), rng.u64(..10)];
        let expected = naive::on_plane(&table, &cells, steps.iter().sum());
        let start = with_rule(&cells, &random::map_name(&table));
        at_every_level(|| {
            for engine in ENGINES {
                assert_eq!(
                    advanced(&start, engine, &steps).cells().unwrap(),
                    expected,
                    "{start:?} {engine:?}"
                );
            }
        });
    });
}

#[test]
fn sleeping_tiles_wake_in_time() {
    for_seeds(12, |rng| {
        let cells = random::scattered_soups(rng);
        let steps: Vec<_> = (0..12).map(|_| [1, 1, 3, 8, 16, 150][rng.usize(..6)]).collect();
        let expected =
            naive::on_plane(&naive::life_like(&[3], &[2, 3]), &cells, steps.iter().sum());
        let mut pattern = with_rule(&cells, "Life");
        at_every_level(|| {
            assert_eq!(advanced(&pattern, Engine::Tiles, &steps).cells().unwrap(), expected)
        });
        for step in steps {
            pattern = advanced(&pattern, ENGINES[rng.usize(..3)], &[step]);
        }
        assert_eq!(pattern.cells().unwrap(), expected);
    });
}

/// Gliders leave the tiles while they lead. Here faster ships catch them, and debris lies ahead.
#[test]
fn escaping_gliders_are_back_in_time() {
    const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let spaceship = pattern("o2bo$4bo$o3bo$b4o!").cells().unwrap();
    let rules = ["B3/S23", "B36/S23"];
    for_seeds(40, |rng| {
        let (mut cells, flip) = (Vec::new(), [(); 2].map(|()| if rng.bool() { 1 } else { -1 }));
        let mut add = |object: &[(i64, i64)], (left, top): (i64, i64)| {
            cells.extend(object.iter().map(|(x, y)| (flip[0] * (left + x), flip[1] * (top + y))));
        };
        add(&random::soup(rng, 0..20, 0..20), (0, 0));
        for _ in 0..rng.u8(1..6) {
            let (x, y) = (rng.i64(-300..900), rng.i64(-300..900));
            add(&GLIDER, (x, y));
            let (ahead, aside) = (rng.i64(20..400), rng.i64(-4..5));
            match rng.u8(..8) {
                0 => add(&spaceship, (x - ahead, y + ahead + aside)),
                1 => add(&[(0, 0), (1, 0), (2, 0)], (x + ahead, y + ahead + aside)),
                2 => add(&GLIDER.map(|(x, y)| (-x, y)), (x + 2 * ahead, y + aside)),
                3 => add(&GLIDER, (x - ahead / 8, y + aside)),
                _ => {}
            }
        }
        let start = with_rule(&cells, rules[rng.usize(..2)]);
        let steps = [rng.u64(..3000), rng.u64(..1000)];
        let [tiles, hash] = [Engine::Tiles, Engine::Hash].map(|it| advanced(&start, it, &steps));
        assert_eq!(tiles.cells().unwrap(), hash.cells().unwrap(), "{start:?}");
    });
}

#[test]
fn a_glider_that_has_escaped_costs_next_to_nothing() {
    let work = |gliders: i64| {
        let glider = pattern("bo$2bo$3o!").cells().unwrap();
        let cells = (0..gliders).flat_map(|at| glider.iter().map(move |(x, y)| (x + 100 * at, *y)));
        let mut universe =
            Universe::new(Pattern::from_cells(cells).unwrap()).with_engine(Engine::Tiles);
        universe.advance(&100_000u32.into(), &Control::default()).unwrap();
        assert_eq!(universe.bounds().unwrap().x, 25_000.into());
        universe.work()
    };
    assert!(work(20) < 4 * work(1));
}

#[test]
fn every_bounded_grid_matches_the_naive_stepper() {
    for_seeds(120, |rng| {
        let (table, (suffix, grid)) = (random::table(rng, false), random::grid(rng));
        let (cells, steps) = (random::grid_soup(rng, &grid), [rng.u64(..30), rng.u64(..4), 1]);
        let expected = naive::on_grid(&table, &grid, &cells, steps.iter().sum());
        let start = with_rule(&cells, &format!("{}:{suffix}", random::map_name(&table)));
        at_every_level(|| {
            assert_eq!(
                advanced(&start, Engine::Auto, &steps).cells().unwrap(),
                expected,
                "{start:?}"
            );
        });
    });
}

#[test]
fn a_settled_torus_skips_to_the_end() {
    let blinker_on_the_seam = with_rule(&[(-10, 0), (9, 0), (8, 0)], "B3/S23:T20,20");
    let end = advanced(&blinker_on_the_seam, Engine::Auto, &[(1 << 60) + 1]);
    assert_eq!(end.cells().unwrap(), [(9, -1), (9, 0), (9, 1)]);
}

#[test]
fn results_do_not_depend_on_threads_or_engine() {
    let (soup, mut ends) = (square_soup(1, 2200), Vec::new());
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut hashed = Universe::new(soup.clone()).with_engine(Engine::Hash);
        pool.install(|| hashed.advance(&301u16.into(), &Control::default())).unwrap();
        let (work, end) = (hashed.work(), hashed.into_pattern());
        assert!(pool.install(|| advanced(&soup, Engine::Tiles, &[301])) == end);
        ends.push((work, end));
    }
    assert!(ends.iter().all(|end| *end == ends[0]));
}

#[test]
fn threads_share_a_store_that_has_to_be_collected() {
    let soup = square_soup(2, 1700);
    let mut universe = Universe::new(soup.clone()).with_engine(Engine::Hash);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let tight = Control::default().with_memory_limit(64 << 20);
    pool.install(|| universe.advance(&2048u16.into(), &tight)).unwrap();
    assert!(universe.into_pattern() == advanced(&soup, Engine::Tiles, &[2048]));
}

#[test]
fn engines_agree_under_a_cap_that_forces_collections() {
    for_seeds(3, |rng| {
        let (soup, generations) = (square_soup(rng.u64(..), 300), rng.u64(3000..9000));
        let expected = advanced(&soup, Engine::Tiles, &[generations]).cells().unwrap();
        for engine in [Engine::Hash, Engine::Auto] {
            let mut universe = Universe::new(soup.clone()).with_engine(engine);
            let tight = Control::default().with_memory_limit(1 << 20);
            universe.advance(&generations.into(), &tight).unwrap();
            assert!(universe.into_pattern().cells().unwrap() == expected);
        }
    });
}

#[test]
fn a_run_that_cannot_fit_stops_at_a_true_generation() {
    let seeds = with_rule(&random::soup(&mut fastrand::Rng::with_seed(0), 0..9, 0..9), "B2/S");
    for engine in ENGINES {
        let mut universe = Universe::new(seeds.clone()).with_engine(engine);
        let outcome =
            universe.advance(&100_000u32.into(), &Control::default().with_memory_limit(1 << 20));
        assert!(matches!(
            outcome,
            Err(Error::Stopped(Stop::OutOfMemory { .. }) | Error::Thrashing)
        ));
        let reached = u64::try_from(universe.generation()).unwrap();
        assert!(reached > 0);
        universe.advance(&20u8.into(), &Control::default()).unwrap();
        assert!(
            universe.into_pattern().cells().unwrap()
                == advanced(&seeds, Engine::Tiles, &[reached + 20]).cells().unwrap()
        );
    }
}

#[test]
fn counts_and_coordinates_are_exact_past_64_bits() {
    let mut gun = pattern(crate::fate::GOSPER_GUN);
    let periods = BigUint::from(10u8).pow(25);
    gun.advance_with(&(&periods * 30u8), &Control::default()).unwrap();
    assert_eq!(gun.population(), &periods * 5u8 + 36u8);

    let mut glider = pattern("bo$2bo$3o!");
    glider.advance_with(&(BigUint::from(1u8) << 1000), &Control::default()).unwrap();
    let at = BigInt::from(1) << 998u16;
    assert_eq!(glider.bounds(), Some(Bounds { x: at.clone(), y: at, ..Bounds::new(0, 0, 3, 3) }));
    assert!(glider.advance_with(&(BigUint::from(1u8) << 1024), &Control::default()).is_err());
}

#[test]
fn a_series_visits_the_start_each_step_and_the_end() {
    let mut seen = Vec::new();
    let visit = |now: &Universe| {
        seen.push(now.generation().to_string());
        Ok::<_, Error>(())
    };
    Universe::new(pattern("3o!"))
        .advance_in_steps(&10u8.into(), &4u8.into(), &Control::default(), visit)
        .unwrap();
    assert_eq!(seen, ["0", "4", "8", "10"]);
}
