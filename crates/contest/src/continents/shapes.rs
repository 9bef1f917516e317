//! Maps that aim at real mistakes. Every map is 48 by 16, so a size is that of the busy part.

use super::{HEIGHT, Map, WIDTH};
use crate::generate::{Dice, Shape, Size};

pub const ALL: &[Shape<Map>] = &[
    Shape { name: "noise", aim: "random land", make: noise },
    Shape { name: "islands", aim: "islands of a cell or two", make: islands },
    Shape { name: "inlets", aim: "narrow inlets, which an early bay would seal", make: inlets },
    Shape { name: "lakes", aim: "lakes, some meeting the ocean at a corner", make: lakes },
    Shape { name: "edge", aim: "land on the edge of the map", make: edge },
    Shape { name: "bays", aim: "bays that need three bays beside them", make: bays },
    Shape { name: "spits", aim: "long, branching peninsulas", make: spits },
    Shape { name: "rings", aim: "one channel that winds through rings of land", make: rings },
    Shape { name: "solid", aim: "a block of land, or no land at all", make: solid },
];

/// The busy part of a map, true for land.
struct Patch {
    width: usize,
    height: usize,
    land: Vec<Vec<bool>>,
}

impl Patch {
    /// Each cell is land with the chance in percent that `chance(x, y)` gives.
    fn new(dice: &mut Dice, size: Size, chance: impl Fn(usize, usize) -> usize) -> Self {
        let width = dice.sized(size, [3, 6, 10, 24, WIDTH, WIDTH]);
        let height = dice.sized(size, [3, 5, 8, 12, HEIGHT, HEIGHT]);
        let row = |y| (0..width).map(|x| dice.percent(chance(x, y))).collect();
        Self { width, height, land: (0..height).map(row).collect() }
    }

    /// Draws winding lines of land or water, which start at the top or the left.
    fn scribble(mut self, dice: &mut Dice, is_land: bool) -> Self {
        for _ in 0..1 + self.width * self.height / 50 {
            let starts =
                [(dice.below(self.width), 0, (0, 1)), (0, dice.below(self.height), (1, 0))];
            let (mut x, mut y, (mut dx, mut dy)) = dice.pick(&starts);
            for _ in 0..self.width + self.height {
                let Some(cell) = self.land.get_mut(y).and_then(|row| row.get_mut(x)) else { break };
                *cell = is_land;
                (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                if dice.percent(25) {
                    (dx, dy) = dice.pick(&[(dy, dx), (-dy, -dx)]);
                }
            }
        }
        self
    }

    fn anywhere(self, dice: &mut Dice) -> Map {
        let corner = (dice.within(0..=WIDTH - self.width), dice.within(0..=HEIGHT - self.height));
        self.at(corner, dice)
    }

    /// Puts the patch in the ocean, and mirrors the map at random.
    fn at(self, (left, top): (usize, usize), dice: &mut Dice) -> Map {
        let cell =
            |x: usize, y: usize| self.land.get(y.checked_sub(top)?)?.get(x.checked_sub(left)?);
        let mut map = Map::from_fn(|x, y| cell(x, y) == Some(&true));
        if dice.percent(50) {
            map.0.reverse();
        }
        if dice.percent(50) {
            map.0.iter_mut().for_each(|row| row.reverse());
        }
        map
    }
}

fn noise(dice: &mut Dice, size: Size) -> Map {
    let chance = dice.within(25..=60);
    Patch::new(dice, size, |_, _| chance).anywhere(dice)
}

fn islands(dice: &mut Dice, size: Size) -> Map {
    Patch::new(dice, size, |x, y| if (x + y) % 2 == 0 { 40 } else { 4 }).anywhere(dice)
}

fn inlets(dice: &mut Dice, size: Size) -> Map {
    Patch::new(dice, size, |_, _| 95).scribble(dice, false).anywhere(dice)
}

fn lakes(dice: &mut Dice, size: Size) -> Map {
    Patch::new(dice, size, |x, y| if (x + y) % 2 == 0 { 40 } else { 85 }).anywhere(dice)
}

fn edge(dice: &mut Dice, size: Size) -> Map {
    Patch::new(dice, size, |x, y| if x.min(y) < 2 { 75 } else { 45 }).at((0, 0), dice)
}

/// Between four pillars lies a cell that touches no land, and only bays.
fn bays(dice: &mut Dice, size: Size) -> Map {
    Patch::new(dice, size, |x, y| if x % 2 == 0 && y % 2 == 0 { 90 } else { 4 }).anywhere(dice)
}

fn spits(dice: &mut Dice, size: Size) -> Map {
    Patch::new(dice, size, |_, _| 4).scribble(dice, true).anywhere(dice)
}

fn rings(dice: &mut Dice, size: Size) -> Map {
    let mut patch = Patch::new(dice, size, |_, _| 0);
    let (width, height) = (patch.width, patch.height);
    for (y, row) in patch.land.iter_mut().enumerate() {
        for (x, cell) in row.iter_mut().enumerate() {
            let ring = x.min(y).min(width - 1 - x).min(height - 1 - y);
            let gate = if ring % 4 == 0 { ring } else { width - 1 - ring };
            *cell = ring % 2 == 0 && (x, y) != (gate, ring + 1);
        }
    }
    patch.anywhere(dice)
}

fn solid(dice: &mut Dice, size: Size) -> Map {
    let chance = if size == Size::Tiny { 0 } else { 100 };
    Patch::new(dice, size, |_, _| chance).anywhere(dice)
}
