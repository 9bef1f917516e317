//! Boards that aim at real mistakes. On random cells the piece hardly matters, so most shapes
//! choose the column counts first, and then scatter the blocks to fit.

use gridwright_tetris::{Piece, Rotation};

use super::{HEADROOM, PieceOrder, TestCase};
use crate::case::{Rng, Shape, Size};

pub const ALL: &[Shape<TestCase>] = &[
    Shape { name: "noise", aim: "random blocks", make: noise },
    Shape { name: "left-wall", aim: "a gap at the left wall that one rotation fills", make: left },
    Shape { name: "right-wall", aim: "the same at the right wall", make: right },
    Shape { name: "misfit", aim: "a gap in the shape of any piece", make: misfit },
    Shape { name: "two-gaps", aim: "two gaps, of which a piece fills only one", make: two_gaps },
    Shape { name: "well", aim: "solid stacks and one empty column", make: well },
    Shape { name: "empty", aim: "no blocks", make: empty },
    Shape { name: "brim", aim: "one hole in each row: the highest score", make: brim },
];

/// A board as its column counts.
struct Plan {
    piece: usize,
    /// The rows that may hold blocks.
    depth: usize,
    /// What every column reaches, but for the gaps.
    level: usize,
    counts: Vec<usize>,
}

impl Plan {
    fn new(rng: &mut Rng, size: Size) -> Self {
        let depth = size.choose(rng, [1, 4, 7, 16, 46, 46]);
        let width = size.choose(rng, [4, 5, 9, 40, 2000, 100_000]);
        let level = rng.within(depth.div_ceil(2)..=depth);
        let counts = (0..width).map(|_| depth.min(level + rng.below(3))).collect();
        Self { piece: rng.within(1..=7), depth, level, counts }
    }

    fn own_rotation(&self, rng: &mut Rng) -> Rotation {
        rng.pick(PieceOrder::default().piece(self.piece).rotations())
    }

    /// Cuts a gap that `rotation` fills. `place` chooses its column, given the last possible one.
    fn cut(&mut self, rotation: Rotation, place: impl FnOnce(usize) -> usize) {
        let column = place(self.counts.len() - rotation.width());
        for x in 0..rotation.width() {
            self.counts[column + x] = self.level.saturating_sub(rotation.blocks_in(x));
        }
    }

    /// Deals the holes to the rows in turn, so that none is full if that can be helped.
    fn scatter(self, rng: &mut Rng) -> TestCase {
        let mut rows = vec![vec![b'#'; self.counts.len()]; self.depth];
        let mut turns = (0..self.depth).cycle();
        for (x, count) in self.counts.iter().enumerate() {
            turns.by_ref().take(self.depth - count).for_each(|y| rows[y][x] = b'.');
        }
        rng.shuffle(&mut rows);
        self.fill(rng, |_, x, y| rows[y][x] == b'#')
    }

    /// The board of `is_block(rng, x, y)` with `y` from the floor, and a hole in any full row.
    fn fill(&self, rng: &mut Rng, is_block: impl Fn(&mut Rng, usize, usize) -> bool) -> TestCase {
        let width = self.counts.len();
        let mut rows = vec![vec![b'.'; width]; HEADROOM];
        for y in (0..self.depth).rev() {
            let cell = |x| if is_block(rng, x, y) { b'#' } else { b'.' };
            let mut row: Vec<_> = (0..width).map(cell).collect();
            if !row.contains(&b'.') {
                row[rng.below(width)] = b'.';
            }
            rows.push(row);
        }
        TestCase { piece: self.piece, rows }
    }
}

fn noise(rng: &mut Rng, size: Size) -> TestCase {
    let chance = rng.within(30..=95);
    Plan::new(rng, size).fill(rng, |rng, _, _| rng.percent(chance))
}

fn left(rng: &mut Rng, size: Size) -> TestCase {
    let mut plan = Plan::new(rng, size);
    plan.cut(plan.own_rotation(rng), |_| 0);
    plan.scatter(rng)
}

fn right(rng: &mut Rng, size: Size) -> TestCase {
    let mut plan = Plan::new(rng, size);
    plan.cut(plan.own_rotation(rng), |last| last);
    plan.scatter(rng)
}

fn misfit(rng: &mut Rng, size: Size) -> TestCase {
    let (mut plan, piece) = (Plan::new(rng, size), rng.pick(&Piece::ALL));
    plan.cut(rng.pick(piece.rotations()), |last| rng.within(0..=last));
    plan.scatter(rng)
}

fn two_gaps(rng: &mut Rng, size: Size) -> TestCase {
    let mut plan = Plan::new(rng, size);
    (0..2).for_each(|_| plan.cut(plan.own_rotation(rng), |last| rng.within(0..=last)));
    plan.scatter(rng)
}

fn well(rng: &mut Rng, size: Size) -> TestCase {
    let plan = Plan::new(rng, size);
    let well = rng.below(plan.counts.len());
    plan.fill(rng, |_, x, y| x != well && y < plan.counts[x])
}

fn empty(rng: &mut Rng, size: Size) -> TestCase {
    Plan::new(rng, size).fill(rng, |_, _, _| false)
}

/// No row may be full, so no board scores more than one whose holes are all in different columns.
fn brim(rng: &mut Rng, size: Size) -> TestCase {
    let mut plan = Plan::new(rng, size);
    let mut columns: Vec<_> = (0..plan.counts.len()).collect();
    rng.shuffle(&mut columns);
    plan.counts.fill(plan.depth);
    columns.iter().cycle().take(plan.depth).for_each(|&x| plan.counts[x] -= 1);
    plan.scatter(rng)
}
