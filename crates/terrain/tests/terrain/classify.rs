//! The exact rules, under every option.

use fastrand::Rng;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd::at_every_level;
use gridwright_terrain::{
    BitGrid, Class, Classes, Connectivity, Error, Ocean, Outside, Rules, Shape, classify,
};

use crate::maps::{self, cells};
use crate::naive;

pub fn classes(land: &BitGrid, rules: &Rules) -> Classes {
    classify(land.clone(), rules, &Control::default()).unwrap()
}

pub fn letters(classes: &Classes) -> Vec<u8> {
    cells(classes.shape()).map(|(x, y)| classes.get(x, y).unwrap().letter()).collect()
}

pub fn any_rules(land: &BitGrid, random: &mut Rng) -> Rules {
    let Shape { width, height } = land.shape();
    let point = (random.usize(..width), random.usize(..height));
    Rules {
        outside: random.choice([Outside::Ocean, Outside::Wrap, Outside::None]).unwrap(),
        ocean: random.choice([Ocean::Auto, Ocean::Edge, Ocean::Largest, Ocean::Points]).unwrap(),
        ocean_at: Vec::from_iter(Some(point).filter(|&(x, y)| !land.get(x, y))),
        connectivity: random.choice([Connectivity::Four, Connectivity::Eight]).unwrap(),
        ..Rules::default()
    }
}

#[track_caller]
fn assert_literal(land: &BitGrid, rules: &Rules) {
    let expected = naive::classify(land, rules);
    at_every_level(|| {
        let classes = classes(land, rules);
        assert!(letters(&classes) == expected, "{:?} under {rules:?}", land.shape());
        let counts = classes.counts();
        for class in Class::ALL {
            let count = expected.iter().filter(|&&letter| letter == class.letter()).count();
            assert_eq!(counts[class], count as u64);
        }
    });
}

#[test]
fn the_default_is_the_statement() {
    let random = &mut Rng::with_seed(1);
    (0..150).for_each(|_| assert_literal(&maps::any(random), &Rules::default()));
}

#[test]
fn every_option_matches_the_naive_classifier() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..400 {
        let land = maps::any(random);
        assert_literal(&land, &any_rules(&land, random));
    }
}

#[test]
fn maps_that_threads_share_match_too() {
    let random = &mut Rng::with_seed(3);
    let shape = Shape { width: 700, height: 801 };
    for land in [maps::noise(shape, 0.37, random), maps::spiral(shape), maps::maze(shape, random)] {
        assert_literal(&land, &Rules::default());
    }
}

#[test]
fn under_wrap_rotating_the_map_rotates_the_result() {
    let random = &mut Rng::with_seed(4);
    for _ in 0..100 {
        let land = maps::any(random);
        let shape = land.shape();
        let rules = Rules { outside: Outside::Wrap, ocean_at: vec![], ..any_rules(&land, random) };
        let shift = random.usize(..shape.width);
        let from = |x| (x + shift) % shape.width;
        let rotated = classes(&BitGrid::from_fn(shape, |x, y| land.get(from(x), y)), &rules);
        let plain = classes(&land, &rules);
        assert!(cells(shape).all(|(x, y)| rotated.get(x, y) == plain.get(from(x), y)));
    }
}

#[test]
fn the_caller_can_stop_it() {
    let land = maps::spiral(Shape { width: 100, height: 100 });
    let run = |control| classify(land.clone(), &Rules::default(), &control);
    let starved = run(Control::default().with_memory_limit(1000));
    assert!(matches!(starved, Err(Error::Stopped(Stop::OutOfMemory { .. }))));
    let control = Control::default();
    control.cancel();
    assert!(matches!(run(control), Err(Error::Stopped(Stop::Cancelled))));
}
