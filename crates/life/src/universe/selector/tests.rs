//! The selector by itself, between engines that are only formulas.

use super::*;

/// A pattern, as what each engine's next generation costs at each age.
struct Model {
    leaves: f64,
    on_tiles: fn(f64) -> Cost,
    on_hash: fn(f64) -> Cost,
    population: fn(f64) -> f64,
}

const STEADY: Model =
    Model { leaves: 100.0, on_tiles: |_| 1e3, on_hash: |_| 4e3, population: |_| 1e3 };

/// Runs `generations` in turns of 64. Returns the cost, and the age at each switch.
fn run(model: &Model, generations: f64) -> (Cost, Vec<f64>) {
    let (mut selector, mut total, mut switches) = (Selector::default(), 0.0, Vec::new());
    selector.start(model.leaves, || model.leaves);
    let (mut age, mut last) = (0.0, Choice::Tiles);
    while age < generations {
        if std::mem::replace(&mut last, selector.choice()) != last {
            switches.push(age);
        }
        let rate = if last == Choice::Tiles { model.on_tiles } else { model.on_hash };
        let stretch =
            Stretch { generations: 64.0, cost: 64.0 * rate(age), left: generations - age - 64.0 };
        if last == Choice::Tiles {
            selector.tiles_ran(stretch, model.leaves, || Sample {
                population: (model.population)(age),
                awake: 1.0,
            });
        } else {
            selector.hash_holds(model.leaves);
            selector.hash_finished(stretch);
        }
        (age, total) = (age + 64.0, total + stretch.cost);
    }
    (total, switches)
}

#[test]
fn a_short_or_cheap_run_has_no_trial() {
    assert!(run(&Model { on_tiles: |_| 1e6, ..STEADY }, 1024.0).1.is_empty());
    assert!(run(&Model { on_tiles: |_| 0.1, ..STEADY }, 1e6).1.is_empty());
}

#[test]
fn a_lost_trial_costs_a_bounded_share() {
    for on_hash in [|_| 1.2e3, |_| 4e3, |_| 4e4] {
        for generations in [64e2, 64e3, 64e4] {
            let (cost, switches) = run(&Model { on_hash, ..STEADY }, generations);
            assert!(!switches.is_empty() && cost < 1.45 * 1e3 * generations, "{cost} {switches:?}");
        }
    }
}

#[test]
fn a_trial_outlasts_a_slow_start() {
    let warming = Model { on_hash: |age| if age < 4000.0 { 4e3 } else { 1.0 }, ..STEADY };
    let (cost, switches) = run(&warming, 64e3);
    assert_eq!(switches, [128.0]);
    assert!(cost < 4e3 * 4100.0);
}

#[test]
fn hashing_is_left_when_it_stops_paying() {
    let breaking = Model { on_hash: |age| if age < 32e3 { 1.0 } else { 1e4 }, ..STEADY };
    let (_, switches) = run(&breaking, 64e3);
    assert!((32e3..34e3).contains(&switches[1]), "{switches:?}");
}

#[test]
fn tiles_get_another_look_when_the_pattern_may_have_calmed_down() {
    let on_tiles = |age| if age < 3000.0 { 1e3 } else { 10.0 };
    let (cost, switches) = run(&Model { on_tiles, on_hash: |_| 1.2e3, ..STEADY }, 1e6);
    assert!(cost < 2.0 * (3e6 + 1e7), "{cost} {switches:?}");
}

#[test]
fn a_soup_burns_down_before_its_trial() {
    let soup = Model { population: |age| 1e6 / age.clamp(1.0, 4000.0), on_hash: |_| 1.0, ..STEADY };
    assert!((4000.0..=16_384.0).contains(&run(&soup, 64e3).1[0]));
}

#[test]
fn only_a_large_folded_pattern_starts_on_the_hash_engine() {
    let first = |leaves, distinct_nodes| {
        let mut selector = Selector::default();
        selector.start(leaves, || distinct_nodes);
        selector.choice()
    };
    assert_eq!(
        [first(1e9, 1e4), first(1e6, 1.3e6), first(50.0, 5.0)],
        [Choice::Hash, Choice::Tiles, Choice::Tiles]
    );
}

#[test]
fn a_step_is_abandoned_once_it_has_cost_the_allowance() {
    let mut selector = Selector::default();
    selector.start(1e4, || 1.0);
    selector.hash_holds(1e4);
    let whole_run = selector.cost_on_tiles(1e4);
    let step = |cost| Stretch { generations: 100.0, cost, left: 9900.0 };
    assert!(!selector.is_hopeless(step(whole_run / 10.0)));
    selector.hash_abandoned(step(whole_run / 2.0));
    assert_eq!(selector.choice(), Choice::Tiles);
}

#[test]
fn a_growing_pattern_s_trial_may_fall_further_behind() {
    let choice_at = |leaves| {
        let mut selector = Selector::default();
        selector.start_hashed(1e3);
        selector.hash_holds(1e3);
        selector.hash_holds(leaves);
        let cost = selector.cost_on_tiles(1e4) / 2.0;
        selector.hash_finished(Stretch { generations: 100.0, cost, left: 1e4 });
        selector.choice()
    };
    assert_eq!([1e3, 1.2e3, 2e3].map(choice_at), [Choice::Tiles, Choice::Tiles, Choice::Hash]);
}
