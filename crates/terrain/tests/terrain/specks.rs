//! Removing specks, against following each body's largest neighbour.

use std::cmp::Reverse;

use fastrand::Rng;
use gridwright_terrain::{BitGrid, Connectivity, Outside, Rules};

use crate::classify::{any_rules, classes, letters};
use crate::maps;
use crate::naive::{self, SIDES};

fn without_specks(land: &BitGrid, rules: &Rules) -> BitGrid {
    let (shape, wrap) = (land.shape(), rules.outside == Outside::Wrap);
    let mut bodies = naive::bodies(&land.inverse(), rules.connectivity, wrap);
    let first_land = bodies.len();
    bodies.extend(naive::bodies(land, Connectivity::Four, wrap));
    let body_at = naive::numbering(shape, &bodies);
    let largest_neighbour = |body: usize| {
        let steps = |&cell| SIDES.iter().filter_map(move |&to| naive::step(shape, wrap, cell, to));
        let around = bodies[body].iter().flat_map(steps).filter_map(&body_at);
        around.filter(|&it| it != body).max_by_key(|&it| (bodies[it].len(), Reverse(it)))
    };
    let ends_as_land = |start: usize| {
        let mut path = vec![start];
        while bodies[path[path.len() - 1]].len() < rules.min_area as usize {
            match largest_neighbour(path[path.len() - 1]) {
                Some(next) if !path.contains(&next) => path.push(next),
                _ => return start >= first_land,
            }
        }
        path[path.len() - 1] >= first_land
    };
    let is_land = Vec::from_iter((0..bodies.len()).map(ends_as_land));
    BitGrid::from_fn(shape, |x, y| is_land[body_at((x, y)).unwrap()])
}

#[test]
fn specks_join_their_largest_neighbour() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..120 {
        let land = maps::any(random);
        let plain = Rules { ocean_at: vec![], ..any_rules(&land, random) };
        let rules = Rules { min_area: random.choice([2, 3, 10, 70]).unwrap(), ..plain.clone() };
        let expected = letters(&classes(&without_specks(&land, &rules), &plain));
        assert!(letters(&classes(&land, &rules)) == expected, "{:?}, {rules:?}", land.shape());
    }
}
