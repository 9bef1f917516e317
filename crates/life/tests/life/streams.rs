//! Long streams of gliders that never repeat, with the default options.

use fastrand::Rng;
use gridwright_life::{Control, Engine, Pattern, Universe};

use crate::naive::Cell;
use crate::{advanced, pattern};

const LENGTH: i64 = 1 << 14;

/// Two streams that pass each other, and an eater that the first flies into.
fn two_way_traffic(rng: &mut Rng) -> Pattern {
    let glider = pattern("bo$2bo$3o!").cells().unwrap();
    let mut cells: Vec<Cell> = pattern("2o$obo$2bo$2b2o!").cells().unwrap();
    for (sign, lane) in [(1, 0), (-1, 40)] {
        let mut at = 20;
        while at < LENGTH {
            cells.extend(glider.iter().map(|(x, y)| (sign * x - at + lane, sign * y - at)));
            at += rng.i64(20..80);
        }
    }
    Pattern::from_cells(cells).unwrap()
}

#[test]
fn passing_streams_cost_less_than_stepping_each_glider() {
    let (start, generations) = (two_way_traffic(&mut Rng::with_seed(0)), 4 * LENGTH as u64 + 7);
    let [tiles, hash, auto] = [Engine::Tiles, Engine::Hash, Engine::Auto].map(|engine| {
        let mut universe = Universe::new(start.clone()).with_engine(engine);
        universe.advance(&generations.into(), &Control::default()).unwrap();
        (universe.work(), universe.into_pattern())
    });
    assert!(hash.1 == tiles.1 && auto.1 == tiles.1);
    assert!(hash.0.max(auto.0) < tiles.0 / 4, "{} {} {}", tiles.0, hash.0, auto.0);
}

#[test]
fn streams_fly_under_a_cap_that_forces_collections() {
    let start = two_way_traffic(&mut Rng::with_seed(1));
    let mut universe = Universe::new(start.clone()).with_engine(Engine::Hash);
    universe.advance(&50_000u32.into(), &Control::default().with_memory_limit(1 << 20)).unwrap();
    assert!(universe.into_pattern() == advanced(&start, Engine::Tiles, &[50_000]));
}
