//! Ships go into the tree and out of it the same way: their cells are inverted.

use std::cmp::Ordering;
use std::convert::Infallible;

use gridwright_base::{Control, Stop};

use super::ship::{Catalogue, SIZE, Ship};
use crate::hashlife::HashLife;
use crate::hashlife::table::Id;
use crate::leaf::{LEAF_LEVEL, LEAF_SIZE, Leaf, Level};
use crate::patch::{Part, Patch};

/// What a ship has in one leaf, which is counted from the root's corner.
struct Piece<'a> {
    column: u64,
    row: u64,
    cells: Part<'a>,
}

impl HashLife {
    /// After an error the pattern is unchanged.
    pub(super) fn toggle(
        &mut self,
        ships: &[Ship],
        catalogue: &Catalogue,
        control: &Control,
    ) -> Result<(), Stop> {
        let farthest = ships.iter().map(|ship| ship.x.abs().max(ship.y.abs())).max();
        let Some(farthest) = farthest else { return Ok(()) };
        while 1 << (self.level - 1) < farthest + SIZE as i64 {
            self.widen();
        }

        let half = 1 << (self.level - 1);
        control.ensure_memory((2 * ships.len() * size_of::<Piece>()) as u64)?;
        let mut pieces = Vec::with_capacity(2 * ships.len());
        for &Ship { x, y, model } in ships {
            let patch = Patch { x: x + half, y: y + half, rows: &catalogue.model(model).rows };
            let Ok(()) = patch.cut::<LEAF_SIZE, Infallible>(|(column, row), cells| {
                pieces.push(Piece { column: column as u64, row: row as u64, cells });
                Ok(())
            });
        }
        pieces.sort_unstable_by(Piece::in_z_order);
        let root = self.invert(self.root, self.level, &pieces, control)?;
        self.set_root(root, self.level);
        Ok(())
    }

    fn invert(
        &mut self,
        id: Id,
        level: Level,
        pieces: &[Piece],
        control: &Control,
    ) -> Result<Id, Stop> {
        if level == LEAF_LEVEL {
            let (mut ships, old) = (Leaf::EMPTY, self.leaf(id));
            pieces.iter().for_each(|piece| piece.cells.paint(&mut ships.rows, |row| row as u32));
            let new = Leaf::from_fn(|y| old.rows[y] ^ ships.rows[y]);
            self.work.leaves += 2;
            self.make_room(1, level, control)?;
            return Ok(self.leaves.import(&[&new], (0, 0)));
        }
        let mut quadrants = self.quadrants(id, level);
        for pieces in pieces.chunk_by(|a, b| a.quadrant(level) == b.quadrant(level)) {
            let quadrant = &mut quadrants[pieces[0].quadrant(level)];
            *quadrant = self.invert(*quadrant, level - 1, pieces, control)?;
        }
        self.work.lookups += 3;
        self.make_room(1, level, control)?;
        Ok(self.join(quadrants, level))
    }
}

impl Piece<'_> {
    /// Which quadrant it is in, of its square of `level`.
    fn quadrant(&self, level: Level) -> usize {
        let bit = level - LEAF_LEVEL - 1;
        ((self.row >> bit & 1) * 2 + (self.column >> bit & 1)) as usize
    }

    /// The order of a walk through the tree: by the coordinate that differs in the higher bit.
    fn in_z_order(&self, other: &Self) -> Ordering {
        if (self.column ^ other.column).leading_zeros() < (self.row ^ other.row).leading_zeros() {
            self.column.cmp(&other.column)
        } else {
            self.row.cmp(&other.row)
        }
    }
}
