//! The pattern algebra against maps from cells to states.

use std::collections::BTreeMap;

use gridwright_life::{BigUint, Bounds, Control, FindOptions, Symmetry};

use super::{States, coloured, pattern_of, rule, states_of};
use crate::pattern;
use crate::random::{self, for_seeds};

#[test]
fn every_operation_keeps_the_states() {
    let control = &Control::default();
    for_seeds(40, |rng| {
        let rule = rule(["/2/3", "//256", "LifeSuper"][rng.usize(..3)]);
        let [a, b] = [(); 2].map(|()| {
            let cells = [random::scattered_soups(rng), random::soup(rng, -5..5, -5..5)].concat();
            coloured(rng, cells, rule.states())
        });
        let (p, q) = (pattern_of(&a, rule), pattern_of(&b, rule));
        let kept = |cells: &States, keep: &dyn Fn(&(i64, i64)) -> bool| {
            States::from_iter(cells.clone().into_iter().filter(|(cell, _)| keep(cell)))
        };
        let (only_a, only_b) =
            (kept(&a, &|it| !b.contains_key(it)), kept(&b, &|it| !a.contains_key(it)));
        let lives =
            |state: Option<&u8>| state.is_some_and(|state| !rule.has_marks() || state % 2 == 1);
        let pasted = kept(&b, &|cell| lives(b.get(cell)) || !lives(a.get(cell)));
        assert_eq!(states_of(&(&p | &q)), a.clone().into_iter().chain(pasted).collect());
        assert_eq!(states_of(&(&p & &q)), kept(&a, &|cell| b.contains_key(cell)));
        assert_eq!(states_of(&(&p - &q)), only_a);
        assert_eq!(states_of(&(&p ^ &q)), only_a.into_iter().chain(only_b).collect());

        let moved =
            p.transform(Symmetry::Rotate90, control).unwrap().shift(37, -5, control).unwrap();
        assert_eq!(
            states_of(&moved),
            a.iter().map(|(&(x, y), &state)| ((37 - y, x - 5), state)).collect()
        );
        let cropped = p.crop(&Bounds::new(-3, -40, 70, 42), control).unwrap();
        assert_eq!(
            states_of(&cropped),
            kept(&a, &|(x, y)| (-3..67).contains(x) && (-40..2).contains(y))
        );
        assert_eq!(
            p.components(1, control).unwrap().into_iter().reduce(|all, part| all | part).unwrap(),
            p
        );

        let mut counts = BTreeMap::<u8, BigUint>::new();
        a.values().for_each(|&state| *counts.entry(state).or_default() += 1u8);
        assert_eq!(p.states(control).unwrap(), counts);

        let (mut edited, mut expected) = (p.clone(), a.clone());
        for _ in 0..20 {
            let (cell, state) = ((rng.i64(-5..5), rng.i64(-5..5)), rng.u16(..rule.states()) as u8);
            edited.set(cell.0, cell.1, state).unwrap();
            assert_eq!(edited.get(cell.0, cell.1), state);
            expected.insert(cell, state);
        }
        assert_eq!(edited, pattern_of(&expected, rule));
    });
}

#[test]
fn patterns_that_differ_in_one_state_are_unequal() {
    let [a, b] =
        ["AB", "AC"].map(|runs| pattern(&format!("x = 2, y = 1, rule = 345/2/4\n{runs}!")));
    assert_ne!(a, b);
    assert!(a.clone().set(0, 0, 4).unwrap_err().to_string().contains("no state 4"));
    assert!(b.with_rule(rule("/2/3")).unwrap_err().to_string().contains("no state 3"));
    assert_eq!(a.with_rule(rule("LifeHistory")).unwrap().population(), 1u8.into());
}

#[test]
fn a_search_matches_states_and_ignores_marks() {
    let find = |cells: &str, figure: &str, options| {
        let found = pattern(cells).find(&pattern(figure), options, &Control::default()).unwrap();
        Vec::from_iter(found.iter().map(|it| i64::try_from(&it.x).unwrap()))
    };
    let (ships, ship) =
        ("x = 0, y = 0, rule = /2/3\nAB3.BA3.2A$AB3.BA3.2A!", "x = 2, y = 2, rule = /2/3\nAB$AB!");
    assert_eq!(find(ships, ship, FindOptions::default()), [0]);
    assert_eq!(find(ships, ship, FindOptions { any_orientation: true, any_phase: true }), [0, 5]);
    assert_eq!(
        find("x = 0, y = 0, rule = LifeHistory\nBACB$DEAB!", "2o$2o!", FindOptions::default()),
        [1]
    );
}
