//! Maps that aim at real mistakes. Every map is 48 by 16, so a size is that of the busy part.

use super::{HEIGHT, TestCase, WIDTH};
use crate::case::{Rng, Shape, Size};

pub const ALL: &[Shape<TestCase>] = &[
    Shape { name: "noise", aim: "random land", make: noise },
    Shape { name: "islands", aim: "islands of a cell or two", make: islands },
    Shape { name: "inlets", aim: "narrow inlets, which an early bay would seal", make: inlets },
    Shape { name: "lakes", aim: "lakes, some meeting the ocean at a corner", make: lakes },
    Shape { name: "edge", aim: "land on the edge of the map", make: edge },
    Shape { name: "bays", aim: "bays that need three bays beside them", make: bays },
    Shape { name: "spits", aim: "long, branching peninsulas", make: spits },
    Shape { name: "rings", aim: "one channel that winds through rings of land", make: rings },
    Shape { name: "solid", aim: "a block of land, or no land at all", make: solid },
    Shape { name: "snake", aim: "one winding peninsula: the most sweeps", make: snake },
    Shape { name: "basin", aim: "the largest lake", make: basin },
];

/// The busy part of a map, true for land.
struct Patch {
    width: usize,
    height: usize,
    land: Vec<Vec<bool>>,
}

impl Patch {
    /// Each cell is land with the chance in percent that `chance(x, y)` gives.
    fn new(rng: &mut Rng, size: Size, chance: impl Fn(usize, usize) -> usize) -> Self {
        let width = size.choose(rng, [3, 6, 10, 24, WIDTH, WIDTH]);
        let height = size.choose(rng, [3, 5, 8, 12, HEIGHT, HEIGHT]);
        let row = |y| (0..width).map(|x| rng.percent(chance(x, y))).collect();
        Self { width, height, land: (0..height).map(row).collect() }
    }

    fn paint(self, is_land: impl Fn(usize, usize) -> bool) -> Self {
        let row = |y| (0..self.width).map(|x| is_land(x, y)).collect();
        Self { land: (0..self.height).map(row).collect(), ..self }
    }

    /// Draws winding lines of land or water, which start at the top or the left.
    fn scribble(mut self, rng: &mut Rng, is_land: bool) -> Self {
        for _ in 0..1 + self.width * self.height / 50 {
            let starts = [(rng.below(self.width), 0, (0, 1)), (0, rng.below(self.height), (1, 0))];
            let (mut x, mut y, (mut dx, mut dy)) = rng.pick(&starts);
            for _ in 0..self.width + self.height {
                let Some(cell) = self.land.get_mut(y).and_then(|row| row.get_mut(x)) else { break };
                *cell = is_land;
                (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                if rng.percent(25) {
                    (dx, dy) = rng.pick(&[(dy, dx), (-dy, -dx)]);
                }
            }
        }
        self
    }

    fn anywhere(self, rng: &mut Rng) -> TestCase {
        let corner = (rng.within(0..=WIDTH - self.width), rng.within(0..=HEIGHT - self.height));
        self.at(corner, rng)
    }

    /// Puts the patch in the ocean, and mirrors the map at random.
    fn at(self, (left, top): (usize, usize), rng: &mut Rng) -> TestCase {
        let cell =
            |x: usize, y: usize| self.land.get(y.checked_sub(top)?)?.get(x.checked_sub(left)?);
        let mut map = TestCase::from_fn(|x, y| cell(x, y) == Some(&true));
        if rng.percent(50) {
            map.0.reverse();
        }
        if rng.percent(50) {
            map.0.iter_mut().for_each(|row| row.reverse());
        }
        map
    }
}

fn noise(rng: &mut Rng, size: Size) -> TestCase {
    let chance = rng.within(25..=60);
    Patch::new(rng, size, |_, _| chance).anywhere(rng)
}

fn islands(rng: &mut Rng, size: Size) -> TestCase {
    Patch::new(rng, size, |x, y| if (x + y) % 2 == 0 { 40 } else { 4 }).anywhere(rng)
}

fn inlets(rng: &mut Rng, size: Size) -> TestCase {
    Patch::new(rng, size, |_, _| 95).scribble(rng, false).anywhere(rng)
}

fn lakes(rng: &mut Rng, size: Size) -> TestCase {
    Patch::new(rng, size, |x, y| if (x + y) % 2 == 0 { 40 } else { 85 }).anywhere(rng)
}

fn edge(rng: &mut Rng, size: Size) -> TestCase {
    Patch::new(rng, size, |x, y| if x.min(y) < 2 { 75 } else { 45 }).at((0, 0), rng)
}

/// Between four pillars lies a cell that touches no land, and only bays.
fn bays(rng: &mut Rng, size: Size) -> TestCase {
    Patch::new(rng, size, |x, y| if x % 2 == 0 && y % 2 == 0 { 90 } else { 4 }).anywhere(rng)
}

fn spits(rng: &mut Rng, size: Size) -> TestCase {
    Patch::new(rng, size, |_, _| 4).scribble(rng, true).anywhere(rng)
}

fn rings(rng: &mut Rng, size: Size) -> TestCase {
    let patch = Patch::new(rng, size, |_, _| 0);
    let (width, height) = (patch.width, patch.height);
    let is_land = |x: usize, y: usize| {
        let ring = x.min(y).min(width - 1 - x).min(height - 1 - y);
        let gate = if ring.is_multiple_of(4) { ring } else { width - 1 - ring };
        ring.is_multiple_of(2) && (x, y) != (gate, ring + 1)
    };
    patch.paint(is_land).anywhere(rng)
}

fn solid(rng: &mut Rng, size: Size) -> TestCase {
    let chance = if size == Size::Tiny { 0 } else { 100 };
    Patch::new(rng, size, |_, _| chance).anywhere(rng)
}

/// It hangs from a mainland two rows deep, so it becomes peninsula from its tip alone.
fn snake(rng: &mut Rng, size: Size) -> TestCase {
    let patch = Patch::new(rng, size, |_, _| 0);
    let bends = [0, patch.width - 1];
    patch.paint(|x, y| y < 2 || y % 2 == 1 || x == bends[y / 2 % 2]).anywhere(rng)
}

fn basin(rng: &mut Rng, size: Size) -> TestCase {
    let patch = Patch::new(rng, size, |_, _| 0);
    let (right, bottom) = (patch.width - 1, patch.height - 1);
    patch.paint(|x, y| x == 0 || y == 0 || x == right || y == bottom).anywhere(rng)
}
