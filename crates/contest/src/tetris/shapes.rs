//! Boards that aim at real mistakes. On random cells the piece hardly matters, so most shapes
//! choose the column counts first, and then scatter the blocks to fit.

use gridwright_tetris::{Piece, Rotation};

use super::game::HEADROOM;
use super::{Game, PieceOrder};
use crate::generate::{Dice, Shape, Size};

pub const ALL: &[Shape<Game>] = &[
    Shape { name: "noise", aim: "random blocks", make: noise },
    Shape { name: "left-wall", aim: "a gap at the left wall that one rotation fills", make: left },
    Shape { name: "right-wall", aim: "the same at the right wall", make: right },
    Shape { name: "misfit", aim: "a gap in the shape of any piece", make: misfit },
    Shape { name: "two-gaps", aim: "two gaps, of which a piece fills only one", make: two_gaps },
    Shape { name: "well", aim: "solid stacks and one empty column", make: well },
    Shape { name: "empty", aim: "no blocks", make: empty },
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
    fn new(dice: &mut Dice, size: Size) -> Self {
        let depth = dice.sized(size, [1, 4, 7, 16, 46, 46]);
        let width = dice.sized(size, [4, 5, 9, 40, 2000, 100_000]);
        let level = dice.within(depth.div_ceil(2)..=depth);
        let counts = (0..width).map(|_| depth.min(level + dice.below(3))).collect();
        Self { piece: dice.within(1..=7), depth, level, counts }
    }

    fn own_rotation(&self, dice: &mut Dice) -> Rotation {
        dice.pick(PieceOrder::default().piece(self.piece).rotations())
    }

    /// Cuts a gap that `rotation` fills. `place` chooses its column, given the last possible one.
    fn cut(&mut self, rotation: Rotation, place: impl FnOnce(usize) -> usize) {
        let column = place(self.counts.len() - rotation.width());
        for x in 0..rotation.width() {
            self.counts[column + x] = self.level.saturating_sub(rotation.blocks_in(x));
        }
    }

    /// Deals the holes to the rows in turn, so that none is full if that can be helped.
    fn scatter(self, dice: &mut Dice) -> Game {
        let mut rows = vec![vec![b'#'; self.counts.len()]; self.depth];
        let mut turns = (0..self.depth).cycle();
        for (x, count) in self.counts.iter().enumerate() {
            turns.by_ref().take(self.depth - count).for_each(|y| rows[y][x] = b'.');
        }
        dice.shuffle(&mut rows);
        self.fill(dice, |_, x, y| rows[y][x] == b'#')
    }

    /// The board of `is_block(dice, x, y)` with `y` from the floor, and a hole in any full row.
    fn fill(&self, dice: &mut Dice, is_block: impl Fn(&mut Dice, usize, usize) -> bool) -> Game {
        let width = self.counts.len();
        let mut rows = vec![vec![b'.'; width]; HEADROOM];
        for y in (0..self.depth).rev() {
            let cell = |x| if is_block(dice, x, y) { b'#' } else { b'.' };
            let mut row: Vec<_> = (0..width).map(cell).collect();
            if !row.contains(&b'.') {
                row[dice.below(width)] = b'.';
            }
            rows.push(row);
        }
        Game { piece: self.piece, rows }
    }
}

fn noise(dice: &mut Dice, size: Size) -> Game {
    let chance = dice.within(30..=95);
    Plan::new(dice, size).fill(dice, |dice, _, _| dice.percent(chance))
}

fn left(dice: &mut Dice, size: Size) -> Game {
    let mut plan = Plan::new(dice, size);
    plan.cut(plan.own_rotation(dice), |_| 0);
    plan.scatter(dice)
}

fn right(dice: &mut Dice, size: Size) -> Game {
    let mut plan = Plan::new(dice, size);
    plan.cut(plan.own_rotation(dice), |last| last);
    plan.scatter(dice)
}

fn misfit(dice: &mut Dice, size: Size) -> Game {
    let (mut plan, piece) = (Plan::new(dice, size), dice.pick(&Piece::ALL));
    plan.cut(dice.pick(piece.rotations()), |last| dice.within(0..=last));
    plan.scatter(dice)
}

fn two_gaps(dice: &mut Dice, size: Size) -> Game {
    let mut plan = Plan::new(dice, size);
    (0..2).for_each(|_| plan.cut(plan.own_rotation(dice), |last| dice.within(0..=last)));
    plan.scatter(dice)
}

fn well(dice: &mut Dice, size: Size) -> Game {
    let plan = Plan::new(dice, size);
    let well = dice.below(plan.counts.len());
    plan.fill(dice, |_, x, y| x != well && y < plan.counts[x])
}

fn empty(dice: &mut Dice, size: Size) -> Game {
    Plan::new(dice, size).fill(dice, |_, _, _| false)
}
