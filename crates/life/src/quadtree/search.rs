//! Finding a figure that stands in a ring of dead cells.
//!
//! The figure and its ring are cut into leaves. The fullest is looked for at every place at once:
//! each of its cells ands the tree's rows, moved by the cell's offset, into rows of candidates.
//! That is done once for each distinct neighbourhood of the tree. A figure that fills more than
//! one leaf then has its other leaves checked at each candidate.

use gridwright_base::{Control, Stop};
use gridwright_grid::set_bits;
use num_bigint::BigInt;

use super::{CENTRE_Y, Quadtree, SetOperation};
use crate::leaf::{LEAF_SIZE, Leaf};

/// One leaf of a figure, and where it lies from the corner of the figure's bounding box.
struct Piece {
    x: BigInt,
    y: BigInt,
    live: Leaf,
    /// The cells that must be as in `live`.
    known: Leaf,
}

impl Quadtree {
    /// The corner of the bounding box of each copy of `figure` that no other live cell touches.
    pub fn find(&self, figure: &Self, control: &Control) -> Result<Vec<(BigInt, BigInt)>, Stop> {
        if figure.size().population > self.size().population {
            return Ok(Vec::new());
        }
        let mut pieces = figure.pieces(control)?;
        pieces.sort_by_cached_key(|piece| piece.live.population());
        let Some(anchor) = pieces.pop() else { return Ok(Vec::new()) };
        let tests = anchor.tests();
        let candidates = self.map_neighbourhoods(|four| matches_in(four, &tests), control)?;

        let count = candidates.size().population;
        control.ensure_memory(count.saturating_mul(size_of::<(BigInt, BigInt)>() as u64))?;
        let mut found = Vec::with_capacity(count as usize);
        candidates.each_leaf(|left, top, leaf| {
            for (row, &bits) in leaf.rows.iter().enumerate() {
                for column in set_bits(bits.into()) {
                    control.checkpoint()?;
                    let (x, y) = (&left + column - &anchor.x, &top + row - &anchor.y);
                    if pieces.iter().rev().all(|piece| {
                        piece.matches(&self.window(&(&x + &piece.x), &(&y + &piece.y)))
                    }) {
                        found.push((x, y));
                    }
                }
            }
            Ok(())
        })?;
        Ok(found)
    }

    fn pieces(&self, control: &Control) -> Result<Vec<Piece>, Stop> {
        let Some(bounds) = self.bounds() else { return Ok(Vec::new()) };
        // With its ring at a leaf's corner, a small figure is one piece.
        let (left, top) = (BigInt::from(1), BigInt::from(1 + CENTRE_Y));
        let live = self.shifted(&(&left - bounds.x), &(&top - bounds.y), control)?;
        let known = live.dilated(control)?;
        control.ensure_memory(known.size().leaves.saturating_mul(size_of::<Piece>() as u64))?;
        let mut pieces = Vec::with_capacity(known.size().leaves as usize);
        known.each_leaf(|x, y, &known| {
            pieces.push(Piece { live: live.window(&x, &y), known, x: x - &left, y: y - &top });
            control.checkpoint()
        })?;
        Ok(pieces)
    }

    /// The cells and all that touch them.
    fn dilated(&self, control: &Control) -> Result<Self, Stop> {
        [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().try_fold(self.clone(), |cells, (dx, dy)| {
            cells.combined(
                &cells.shifted(&dx.into(), &dy.into(), control)?,
                SetOperation::Union,
                control,
            )
        })
    }
}

/// One cell of a piece.
struct Test {
    column: u32,
    row: usize,
    /// All ones if the cell must be dead.
    flip: u32,
}

impl Piece {
    /// Live cells first, since most of the plane fails those.
    fn tests(&self) -> Vec<Test> {
        let cells = |flip: u32| {
            (0..LEAF_SIZE).flat_map(move |row| {
                let columns =
                    set_bits(((self.live.rows[row] ^ flip) & self.known.rows[row]).into());
                columns.map(move |column| Test { column: column as u32, row, flip })
            })
        };
        cells(0).chain(cells(u32::MAX)).collect()
    }

    fn matches(&self, cells: &Leaf) -> bool {
        Leaf::from_fn(|row| cells.rows[row] & self.known.rows[row]) == self.live
    }
}

/// The cells of the first of four leaves from which all the tests pass.
fn matches_in(four: [&Leaf; 4], tests: &[Test]) -> Leaf {
    let mut rows = [0; 2 * LEAF_SIZE];
    Leaf::join(four, &mut rows);
    let mut places = Leaf { rows: [u32::MAX; _] };
    for &Test { column, row, flip } in tests {
        for (places, cells) in places.rows.iter_mut().zip(&rows[row..row + LEAF_SIZE]) {
            *places &= (cells >> column) as u32 ^ flip;
        }
        if places.is_empty() {
            break;
        }
    }
    places
}
