//! Patterns to and from a byte for each cell, row after row.

use gridwright_base::{Control, Stop};
use gridwright_grid::bytes::sieve;
use num_bigint::BigInt;

use crate::error::Result;
use crate::leaf::LEAF_SIZE;
use crate::patch::{Patch, Patches};
use crate::pattern::ensure_state;
use crate::quadtree::{Layers, QuadtreeBuilder};
use crate::{Bounds, Error, Pattern, ReadOptions, Rule};

impl Pattern {
    /// Generation 0 from rows of `width` bytes, each a state; in a two-state rule, all but 0 are
    /// alive. The first cell is at `corner`: by default the origin, or on a bounded grid where the
    /// rows are in its middle.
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
        ReadOptions { rule, control, .. }: &ReadOptions,
    ) -> Result<Self> {
        const ROWS: usize = 2 * LEAF_SIZE;
        let (rule, width) = (rule.unwrap_or(Rule::CONWAY), width.max(1));
        let height = cells.len().div_ceil(width);
        let start = |length: usize| if rule.is_bounded() { -(length as i64 / 2) } else { 0 };
        let (left, top) = corner.unwrap_or((start(width), start(height)));
        if !Bounds::new(left, top, width as u64, height as u64).is_within_reach() {
            return Err(Error::out_of_reach());
        }

        let (kind, across) = (rule.cell_kind(), width.min(cells.len()).div_ceil(64));
        let mut planes = Vec::from_iter((0..kind.planes).map(|_| QuadtreeBuilder::default()));
        let mut words = vec![0; across * height.min(ROWS)];
        for (y, rows) in (top..).step_by(ROWS).zip(cells.chunks(ROWS * width)) {
            control.checkpoint()?;
            if kind.planes > 1 {
                ensure_state(&rule, rows.iter().fold(0, |highest, &state| highest.max(state)))?;
            }
            for (plane, builder) in planes.iter_mut().enumerate() {
                let bits = if kind.planes > 1 { 1 << plane } else { u8::MAX };
                words.fill(0);
                for (row, words) in rows.chunks(width).zip(words.chunks_mut(across)) {
                    sieve(row, |cell| cell & bits != 0, words);
                }
                for (column, x) in (0..across).zip((left..).step_by(64)) {
                    let word = |row| words.get(row * across + column).copied().unwrap_or(0);
                    let rows: [u64; ROWS] = std::array::from_fn(word);
                    builder.paint(Patch { x, y, rows: &rows }, control)?;
                }
            }
        }
        Self::new(Layers::from_builders(planes, kind, control)?.shared()).with_rule(rule)
    }

    /// Puts each cell's state in zeroed rows of `width` bytes, whose first cell is at `(x, y)`.
    pub fn paint(
        &self,
        cells: &mut [u8],
        width: usize,
        (x, y): (&BigInt, &BigInt),
        control: &Control,
    ) -> Result<()> {
        let height = cells.len().checked_div(width).unwrap_or(0);
        let window =
            Bounds { x: x.clone(), y: y.clone(), width: width.into(), height: height.into() };
        let (left, top) = window.wrapped_corner();
        for (plane, tree) in self.cells.planes().iter().enumerate() {
            tree.cropped(&window, control)?.patches(|patch| -> Result<(), Stop> {
                let (x, y) = (patch.x.wrapping_sub(left), patch.y.wrapping_sub(top));
                let (first, end) = (x.max(0) as usize, width.min((x + LEAF_SIZE as i64) as usize));
                for (y, &bits) in (y..).zip(patch.rows).filter(|&(_, &bits)| bits != 0) {
                    let bytes = ((bits >> (first as i64 - x)) as u32).to_le_bytes().map(spread);
                    let row = &mut cells[y as usize * width..][first..end];
                    if plane == 0 {
                        row.copy_from_slice(&bytes.as_flattened()[..end - first]);
                    } else {
                        row.iter_mut()
                            .zip(bytes.as_flattened())
                            .for_each(|(cell, bit)| *cell |= bit << plane);
                    }
                }
                control.checkpoint()
            })?;
        }
        Ok(())
    }
}

/// A byte for each bit, the lowest first.
fn spread(bits: u8) -> [u8; 8] {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let own_bits = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
    ((own_bits + 0x7f * ONES) >> 7 & ONES).to_le_bytes()
}
