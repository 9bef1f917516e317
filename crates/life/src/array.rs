//! Patterns to and from a byte for each cell, row after row.

use gridwright_base::{Control, Stop};
use gridwright_grid::bytes::sieve;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::cells::Cells;
use crate::error::Result;
use crate::patch::Patch;
use crate::tiles::{self, Tiles};
use crate::tree::{CENTRE_Y, EMPTY, Id, LEAF_LEVEL, Level, Tree};
use crate::{Bounds, Error, Pattern, ReadOptions, Rule};

impl Pattern {
    /// Generation 0 from rows of `width` bytes, in which all but 0 are alive. The first cell is at
    /// `corner`: by default the origin, or on a bounded grid where the rows are in its middle.
    ///
    /// ```
    /// use gridwright_life::{Control, Pattern, ReadOptions};
    ///
    /// let mut blinker = Pattern::from_array(&[1, 1, 1], 3, None, &ReadOptions::default())?;
    /// blinker.advance(1)?;
    /// let mut cells = [0; 6];
    /// blinker.paint(&mut cells, 2, (&0.into(), &(-1).into()), &Control::default())?;
    /// assert_eq!(cells, [0, 1, 0, 1, 0, 1]);
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn from_array(
        cells: &[u8],
        width: usize,
        corner: Option<(i64, i64)>,
        ReadOptions { rule, control }: &ReadOptions,
    ) -> Result<Self> {
        let (rule, width) = (rule.unwrap_or(Rule::CONWAY), width.max(1));
        let height = cells.len().div_ceil(width);
        let start = |side: usize| if rule.is_bounded() { -(side as i64 / 2) } else { 0 };
        let (left, top) = corner.unwrap_or((start(width), start(height)));
        if !Bounds::new(left, top, width as u64, height as u64).is_within_reach() {
            return Err(Error::Unsupported("some cells are more than 2^61 from the origin".into()));
        }

        let (mut tiles, across) = (Tiles::default(), width.min(cells.len()).div_ceil(64));
        let mut words = vec![0; across * height.min(tiles::SIDE)];
        for (y, band) in (top..).step_by(tiles::SIDE).zip(cells.chunks(tiles::SIDE * width)) {
            control.checkpoint()?;
            words.fill(0);
            for (row, words) in band.chunks(width).zip(words.chunks_mut(across)) {
                sieve(row, |cell| cell != 0, words);
            }
            for (column, x) in (0..across).zip((left..).step_by(64)) {
                let word = |row| words.get(row * across + column).copied().unwrap_or(0);
                let rows: [u64; tiles::SIDE] = std::array::from_fn(word);
                tiles.paint(Patch { x, y, rows: &rows }, control)?;
            }
        }
        Self::new(Cells::Tiles(tiles)).with_rule(rule)
    }

    /// Puts 1 for each live cell in zeroed rows of `width` bytes, whose first cell is at `(x, y)`.
    pub fn paint(
        &self,
        cells: &mut [u8],
        width: usize,
        (x, y): (&BigInt, &BigInt),
        control: &Control,
    ) -> Result<()> {
        let height = cells.len().checked_div(width).unwrap_or(0);
        let mut canvas = Canvas { cells, width: width as i64, height: height as i64, control };
        match (&self.cells, x.to_i64().zip(y.to_i64())) {
            (Cells::Tree(tree), _) => {
                let (root, level) = tree.root();
                let half = BigInt::from(1) << (level - 1);
                canvas.node(tree, root, level, -&half - x, CENTRE_Y - &half - y)?;
            }
            (Cells::Tiles(tiles), Some((x, y))) => tiles.patches().try_for_each(|it| {
                canvas.patch(Patch { x: it.x.saturating_sub(x), y: it.y.saturating_sub(y), ..it })
            })?,
            (Cells::Tiles(_), None) => {}
        }
        Ok(())
    }
}

/// Coordinates count from the first of the cells.
struct Canvas<'a> {
    cells: &'a mut [u8],
    width: i64,
    height: i64,
    control: &'a Control,
}

impl Canvas<'_> {
    fn node(
        &mut self,
        tree: &Tree,
        id: Id,
        level: Level,
        x: BigInt,
        y: BigInt,
    ) -> Result<(), Stop> {
        let side = BigInt::from(1) << level;
        let shows = |at: &BigInt, cells: i64| *at > -&side && *at < cells.into();
        if id == EMPTY || !shows(&x, self.width) || !shows(&y, self.height) {
            return Ok(());
        }
        if let (LEAF_LEVEL, Some(x), Some(y)) = (level, x.to_i64(), y.to_i64()) {
            return self.patch(Patch { x, y, rows: &tree.leaf(id).map(u64::from) });
        }
        let (middle_x, middle_y) = (&x + (&side >> 1), &y + (&side >> 1));
        let corners = [(&x, &y), (&middle_x, &y), (&x, &middle_y), (&middle_x, &middle_y)];
        let mut quadrants = tree.quadrants(id, level).into_iter().zip(corners);
        quadrants.try_for_each(|(id, (x, y))| self.node(tree, id, level - 1, x.clone(), y.clone()))
    }

    fn patch(&mut self, Patch { x, y, rows }: Patch) -> Result<(), Stop> {
        if !(-64..self.width).contains(&x) || !(-64..self.height).contains(&y) {
            return Ok(());
        }
        let (left, right) = (x.max(0), self.width.min(x + 64));
        for (y, &bits) in (y..self.height).zip(rows).filter(|&(y, &bits)| y >= 0 && bits != 0) {
            let bytes = bits.unbounded_shr((left - x) as u32).to_le_bytes().map(spread);
            let row = &mut self.cells[(y * self.width) as usize..][left as usize..right as usize];
            // The word may reach over the next patch.
            row.iter_mut().zip(bytes.as_flattened()).for_each(|(cell, alive)| *cell |= alive);
        }
        self.control.checkpoint()
    }
}

/// A byte for each bit, the lowest first.
fn spread(bits: u8) -> [u8; 8] {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let own_bits = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
    ((own_bits + 0x7f * ONES) >> 7 & ONES).to_le_bytes()
}
