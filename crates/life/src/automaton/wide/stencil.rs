//! A sum over any neighbourhood, in a few reads.
//!
//! Adding up the cells along a direction, and taking the difference of the weights along it, cancel
//! out. Where the weights repeat, little of them is left. A square needs two directions, which makes
//! the summed-area table, and four reads at any range:
//!
//! ```text
//! . . . .              . - - -              + . . -
//! . 1 1 1    down      . . . .    across    . . . .
//! . 1 1 1     ->       . . . .      ->      . . . .
//! . 1 1 1              . + + +              - . . +
//! ```
//!
//! A diamond takes the two diagonals instead, a hexagon three directions, and so on.

use crate::rule::larger::{Neighbourhood, Offset};

/// Adding up along a direction takes about as long as this many reads.
const READS_TO_ADD_UP: usize = 5;

/// A place to read, and what to multiply it by.
pub type Tap = (Offset, i32);

pub struct Stencil {
    /// The cells are added up along each.
    pub directions: &'static [Offset],
    /// One list, or on a grid of triangles, one for even and one for odd cells.
    pub taps: Vec<Vec<Tap>>,
}

impl Stencil {
    pub fn new(neighbourhood: &Neighbourhood) -> Self {
        let grain = neighbourhood.grain();
        let mut weights = Weights::new(neighbourhood, 1);
        let (mut used, mut taps) = (0, weights.taps_up_to(usize::MAX));
        for (count, &direction) in (1..).zip(grain) {
            weights.differentiate(direction);
            let to_beat = taps.len().saturating_sub((count - used) * READS_TO_ADD_UP);
            let fewer = weights.taps_up_to(to_beat);
            if fewer.len() < to_beat {
                (used, taps) = (count, fewer);
            }
        }
        let mut stencil = Self { directions: &grain[..used], taps: vec![taps] };
        if neighbourhood.is_triangular {
            let mut weights = Weights::new(neighbourhood, -1);
            stencil.directions.iter().for_each(|&direction| weights.differentiate(direction));
            stencil.taps.push(weights.taps_up_to(usize::MAX));
        }
        stencil
    }
}

/// A square of weights, with a rim for the differences to spread into.
struct Weights {
    radius: i32,
    rows: Vec<i32>,
}

impl Weights {
    /// Upside down if `down` is -1.
    fn new(neighbourhood: &Neighbourhood, down: i32) -> Self {
        let radius = neighbourhood.reach() + 4;
        let mut rows = vec![0; (2 * radius as usize + 1).pow(2)];
        for (x, y) in neighbourhood.offsets() {
            rows[((y + radius) * (2 * radius + 1) + x + radius) as usize] =
                neighbourhood.weight((x, down * y));
        }
        Self { radius, rows }
    }

    fn differentiate(&mut self, (x, y): Offset) {
        let step = (y * (2 * self.radius + 1) + x) as usize;
        for at in 0..self.rows.len() - step {
            self.rows[at] -= self.rows[at + step];
        }
    }

    fn taps_up_to(&self, most: usize) -> Vec<Tap> {
        let (radius, size) = (self.radius, 2 * self.radius + 1);
        let used = (0..).zip(&self.rows).filter(|&(_, &weight)| weight != 0);
        used.map(|(at, &weight)| ((at % size - radius, at / size - radius), weight))
            .take(most)
            .collect()
    }
}
