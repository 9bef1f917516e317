//! Seeded maps to test on.

use fastrand::Rng;
use gridwright_terrain::{BitGrid, Shape};

/// Every cell's column and row, in reading order.
pub fn cells(shape: Shape) -> impl Iterator<Item = (usize, usize)> {
    (0..shape.height).flat_map(move |y| (0..shape.width).map(move |x| (x, y)))
}

/// A size with sides around the edges of words and tiles.
pub fn shape(random: &mut Rng) -> Shape {
    let mut side = || random.choice([1, 2, 3, 7, 16, 48, 63, 64, 65, 128, 129, 200]).unwrap();
    Shape { width: side(), height: side() }
}

/// A map of any kind.
pub fn any(random: &mut Rng) -> BitGrid {
    let shape = shape(random);
    match random.u8(..6) {
        0 => spiral(shape),
        1 => maze(shape, random),
        2 | 3 => blocks(shape, random),
        _ => noise(shape, random.f64() * 0.6 + 0.2, random),
    }
}

pub fn noise(shape: Shape, land: f64, random: &mut Rng) -> BitGrid {
    BitGrid::from_fn(shape, |_, _| random.f64() < land)
}

/// Overlapping rectangles, some large enough to fill tiles and some one cell thin.
pub fn blocks(shape: Shape, random: &mut Rng) -> BitGrid {
    let span = |side: usize, random: &mut Rng| {
        let start = random.usize(..side) & random.choice([!0, !63]).unwrap();
        start..start + random.choice([1, 2, 5, 11, 20, 64, 128, 200]).unwrap()
    };
    let block = |_| (span(shape.width, random), span(shape.height, random));
    let blocks: Vec<_> = (0..shape.width.max(shape.height) % 23).map(block).collect();
    let inverted = usize::from(random.bool());
    BitGrid::from_fn(shape, |x, y| {
        blocks.iter().filter(|(xs, ys)| xs.contains(&x) && ys.contains(&y)).count() % 2 == inverted
    })
}

/// One wall of land, a cell thick, that winds to the middle.
pub fn spiral(shape: Shape) -> BitGrid {
    BitGrid::from_fn(shape, |x, y| {
        let ring = x.min(y).min(shape.width - 1 - x).min(shape.height - 1 - y);
        (ring % 2 == 0) != (x == ring && y == ring + 1)
    })
}

/// Passages of water that each lead north or west.
pub fn maze(shape: Shape, random: &mut Rng) -> BitGrid {
    let north: Vec<_> = cells(shape).map(|_| random.bool()).collect();
    let leads_north = |x: usize, y: usize| north[y / 2 * shape.width + x / 2];
    BitGrid::from_fn(shape, |x, y| match (x % 2, y % 2) {
        (0, 0) => true,
        (1, 0) => !leads_north(x, y),
        (0, _) => leads_north(x, y),
        _ => false,
    })
}

/// Rounded shores, a little ragged.
pub fn coast(shape: Shape, random: &mut Rng) -> BitGrid {
    let waves = [(); 6].map(|()| [(); 3].map(|()| random.f64() - 0.5));
    BitGrid::from_fn(shape, |x, y| {
        let wave = |[a, b, c]: [f64; 3]| (a * x as f64 / 2.0 + b * y as f64 / 2.0 + 7.0 * c).sin();
        waves.map(wave).iter().sum::<f64>() > random.f64() / 2.0
    })
}
