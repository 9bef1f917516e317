//! From a tree to patches, top to bottom, in memory proportional to one band of leaves.

use super::{CENTRE_Y, EMPTY, Id, LEAF_LEVEL, Level, Tree};
use crate::patch::Patch;

impl Tree {
    /// Visits each band of leaves, left to right. Coordinates wrap round at 64 bits, so their
    /// differences are right wherever a small enough pattern lies.
    pub fn bands<E>(&self, visit: &mut impl FnMut(&[Patch]) -> Result<(), E>) -> Result<(), E> {
        let corner = side(self.level - 1).wrapping_neg();
        self.bands_of(&[(corner, self.root)], corner.wrapping_add(CENTRE_Y), self.level, visit)
    }

    fn bands_of<E>(
        &self,
        squares: &[(i64, Id)],
        y: i64,
        level: Level,
        visit: &mut impl FnMut(&[Patch]) -> Result<(), E>,
    ) -> Result<(), E> {
        if squares.is_empty() {
            return Ok(());
        }
        if level == LEAF_LEVEL {
            let rows: Vec<_> =
                squares.iter().map(|&(_, id)| self.leaf(id).map(u64::from)).collect();
            let patches = squares.iter().zip(&rows).map(|(&(x, _), rows)| Patch { x, y, rows });
            return visit(&patches.collect::<Vec<_>>());
        }
        let half = side(level - 1);
        for (west, y) in [(0, y), (2, y.wrapping_add(half))] {
            let halves = squares.iter().flat_map(|&(x, id)| {
                let quadrants = self.quadrants(id, level);
                [(x, quadrants[west]), (x.wrapping_add(half), quadrants[west + 1])]
            });
            let band: Vec<_> = halves.filter(|&(_, id)| id != EMPTY).collect();
            self.bands_of(&band, y, level - 1, visit)?;
        }
        Ok(())
    }
}

fn side(level: Level) -> i64 {
    1i64.unbounded_shl(level.into())
}
