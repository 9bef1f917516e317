//! Bays and peninsulas at a scale, against laying a disc at every cell.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridwright_grid::simd::at_every_level;
use gridwright_terrain::{BitGrid, Connectivity, Outside, Rules, Shape};

use crate::classify::{any_rules, classes, letters};
use crate::maps::{self, cells};
use crate::naive::{self, Cell, SIDES};

fn grid_of(shape: Shape, bodies: impl IntoIterator<Item = Vec<Cell>>) -> BitGrid {
    let mut set = vec![false; shape.width * shape.height];
    bodies.into_iter().flatten().for_each(|(x, y)| set[y * shape.width + x] = true);
    BitGrid::from_fn(shape, |x, y| set[y * shape.width + x])
}

/// What is covered by the discs that lie wholly in `element`.
fn opened(element: &BitGrid, is_sea: bool, radius: isize, outside: Outside) -> BitGrid {
    let shape = element.shape();
    let square = (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy)));
    let disc = Vec::from_iter(square.filter(|(dx, dy)| dx * dx + dy * dy <= radius * radius));
    let margin = if outside == Outside::Ocean { radius } else { 0 };
    let mut covered = Vec::new();
    for y in -margin..shape.height as isize + margin {
        for x in -margin..shape.width as isize + margin {
            let cell = |&(dx, dy): &(isize, isize)| {
                naive::step(shape, outside == Outside::Wrap, (0, 0), (x + dx, y + dy))
            };
            let may_hang_over = is_sea || outside != Outside::Ocean;
            if disc.iter().map(cell).all(|it| it.map_or(may_hang_over, |(x, y)| element.get(x, y)))
            {
                covered.push(disc.iter().filter_map(cell).collect());
            }
        }
    }
    grid_of(shape, covered)
}

fn by_discs(land: &BitGrid, rules: &Rules, radius: usize) -> Vec<u8> {
    let (shape, wrap) = (land.shape(), rules.outside == Outside::Wrap);
    let exact = naive::classify(land, rules);
    let ocean = BitGrid::from_fn(shape, |x, y| b"OJ".contains(&exact[y * shape.width + x]));
    let open_land = opened(&ocean.inverse(), false, radius as isize, rules.outside);
    let mut mainlands = naive::bodies(&ocean.inverse(), Connectivity::Four, wrap);
    mainlands.retain(|body| body.iter().any(|&(x, y)| open_land.get(x, y)));
    let mainland = grid_of(shape, mainlands);
    let open_sea = opened(&mainland.inverse(), true, radius as isize, rules.outside);

    let no_slivers = |parts: BitGrid, connectivity, open: &BitGrid, is_open_outside: bool| {
        let is_fjord = |body: &[Cell]| {
            let sides =
                body.iter().flat_map(|&cell| SIDES.map(|to| naive::step(shape, wrap, cell, to)));
            let mouths = sides.filter(|next| next.map_or(is_open_outside, |(x, y)| open.get(x, y)));
            let (columns, rows): (BTreeSet<_>, BTreeSet<_>) = body.iter().copied().unzip();
            let is_long = columns.len().pow(2) + rows.len().pow(2) >= radius * radius;
            is_long && body.len() >= radius && 2 * body.len() >= radius * mouths.count()
        };
        let bodies = naive::bodies(&parts, connectivity, wrap).into_iter();
        grid_of(shape, bodies.filter(|body| 2 * body.len() >= radius * radius || is_fjord(body)))
    };
    let is_island = rules.outside == Outside::Ocean;
    let bays = no_slivers(ocean.without(&open_sea), rules.connectivity, &open_sea, is_island);
    let unreached = mainland.without(&open_land).without(&land.inverse());
    let peninsulas = no_slivers(unreached, Connectivity::Four, &open_land, false);
    let letter = |((x, y), exact)| match exact {
        _ if bays.get(x, y) => b'J',
        _ if peninsulas.get(x, y) => b'P',
        b'J' => b'O',
        b'P' => b'R',
        other => other,
    };
    cells(shape).zip(exact).map(letter).collect()
}

#[test]
fn the_classes_are_those_of_a_naive_disc_test() {
    let random = &mut Rng::with_seed(1);
    let mut narrows = 0;
    for _ in 0..200 {
        let land = if random.bool() {
            maps::any(random)
        } else {
            maps::coast(maps::shape(random), random)
        };
        let radius = random.choice([1, 2, 3, 5, 8]).unwrap();
        let rules = Rules { radius: Some(radius as u32), ..any_rules(&land, random) };
        let expected = by_discs(&land, &rules, radius);
        narrows += usize::from(expected.contains(&b'J') && expected.contains(&b'P'));
        at_every_level(|| {
            assert!(letters(&classes(&land, &rules)) == expected, "{:?}, {rules:?}", land.shape());
        });
    }
    assert!(narrows > 20);
}

#[test]
fn a_disc_may_be_larger_than_the_map() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..30 {
        let land = maps::coast(Shape { width: 9, height: 12 }, random);
        let rules = Rules { radius: Some(14), ..any_rules(&land, random) };
        assert!(letters(&classes(&land, &rules)) == by_discs(&land, &rules, 14));
    }
}

#[test]
fn threads_that_share_the_columns_agree() {
    let land = maps::coast(Shape { width: 1000, height: 600 }, &mut Rng::with_seed(3));
    let rules = Rules { radius: Some(6), outside: Outside::Wrap, ..Rules::default() };
    let [alone, shared] = [1, 7].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| letters(&classes(&land, &rules)))
    });
    assert!(alone == shared && alone.contains(&b'J'));
}
