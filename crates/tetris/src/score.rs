//! The points of every placement, from one pass over the columns.
//!
//! After gravity the full rows number as many as the shortest column has blocks. A placement that
//! misses the lowest column therefore changes nothing, and one that covers it stays within three
//! columns of it. Everything farther away matters only through its minimum:
//!
//! ```text
//! count   7 6 9 | 5 8 4 2 3 6 8 | 7 5 9
//!           far |       ^ near  | far
//! ```

use std::array;
use std::cmp::Reverse;
use std::ops::Range;

use crate::{Columns, Piece, Rotation};

/// The most placements that a user may ask to have ranked, which bounds the memory of the table.
pub const MAX_RANKED: u64 = 100_000;

/// Where a piece is dropped, and what that scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The piece as it is turned.
    pub rotation: &'static Rotation,
    /// The leftmost column that it covers, counted from 0.
    pub column: usize,
    /// How many rows clear.
    pub points: usize,
}

impl Placement {
    /// The columns that the piece covers.
    pub fn columns(&self) -> Range<usize> {
        self.column..self.column + self.rotation.width()
    }

    /// How many blocks the piece adds to the board's column `x`.
    pub fn blocks_in(&self, x: usize) -> usize {
        self.rotation.blocks_in(x.wrapping_sub(self.column))
    }
}

/// No rotation fits between the walls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("only piece I fits a board of one column")]
pub struct TooNarrow;

impl Columns {
    /// The most points that `piece` can score.
    pub fn best_points(&self, piece: Piece) -> Result<usize, TooNarrow> {
        let scorer = Scorer::new(self);
        let candidates = scorer.placements(piece.rotations(), scorer.starts.clone());
        candidates.map(|placement| placement.points).max().ok_or(TooNarrow)
    }

    /// The best `count` distinct placements of any of `pieces`. Ties go to the leftmost column,
    /// then to the piece named first, then to the least turned.
    pub fn rank(&self, pieces: &[Piece], count: usize) -> Result<Vec<Placement>, TooNarrow> {
        let scorer = Scorer::new(self);
        let rotations = pieces.iter().flat_map(|piece| piece.rotations());
        let gains = |placement: &Placement| placement.points > self.count(scorer.lowest);
        let mut ranking: Vec<_> =
            scorer.placements(rotations.clone(), scorer.starts.clone()).collect();
        if ranking.is_empty() {
            return Err(TooNarrow);
        }
        ranking.retain(gains);
        ranking.sort_by_key(|placement| Reverse(placement.points));
        let others = scorer.placements(rotations, 0..self.width()).filter(|it| !gains(it));
        Ok(ranking.into_iter().chain(others).take(count).collect())
    }
}

/// How far from a column a piece that covers it can reach.
const REACH: usize = 3;

struct Scorer {
    width: usize,
    lowest: usize,
    /// Where a piece that covers the lowest column may start.
    starts: Range<usize>,
    /// The counts from the first of `starts` on. Those past the wall never limit.
    near: [usize; 2 * REACH + 1],
    least_far: usize,
}

impl Scorer {
    fn new(columns: &Columns) -> Self {
        let (lowest, width) = (columns.lowest(), columns.width());
        let first = lowest.saturating_sub(REACH);
        let count = |x| if x < width { columns.count(x) } else { usize::MAX };
        let near: [_; 2 * REACH + 1] = array::from_fn(|offset| count(first + offset));
        let beyond = width.min(first + near.len())..width;
        let least_far = columns.least(0..first).min(columns.least(beyond));
        Self { width, lowest, starts: first..lowest + 1, near, least_far }
    }

    /// The placements that start in one of `starts` and fit, from left to right.
    fn placements(
        &self,
        rotations: impl IntoIterator<Item = &'static Rotation> + Clone,
        starts: Range<usize>,
    ) -> impl Iterator<Item = Placement> {
        starts.flat_map(move |column| {
            let fits = move |it: &&Rotation| column + it.width() <= self.width;
            rotations.clone().into_iter().filter(fits).map(move |it| self.score(it, column))
        })
    }

    fn score(&self, rotation: &'static Rotation, column: usize) -> Placement {
        let mut counts = self.near;
        if self.starts.contains(&column) {
            let covered = &mut counts[column - self.starts.start..][..=REACH];
            covered.iter_mut().zip(0..).for_each(|(count, x)| *count += rotation.blocks_in(x));
        }
        Placement { rotation, column, points: counts.into_iter().fold(self.least_far, usize::min) }
    }
}
