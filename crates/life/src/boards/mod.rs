//! Many boards of one size at once, from a byte for each cell to the same.
//!
//! Unlike a pattern's, these cells are plain: under a B0 rule too, 1 is alive.

mod fields;
mod strips;

use fearless_simd::dispatch;
use gridwright_base::{Control, Stop};
use gridwright_grid::simd;
use rayon::prelude::*;

use crate::error::Result;
use crate::kernel::Kernel;
use crate::{Error, Rule};
use strips::{Layout, Strips};

/// With fewer cells times generations, waking a thread costs more than it gives.
const WORTH_THREADS: u64 = 1 << 22;
/// Reading and writing a cell take as long as this many generations.
const GENERATIONS_TO_COPY: u64 = 8;

/// What lies past a board's edges.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// The opposite edge: the board is a torus.
    #[default]
    Wrapped,
    /// Cells that are dead for ever.
    Dead,
}

/// The size, edges and rule that a batch of boards share.
///
/// ```
/// use gridwright_life::{Boards, Control, Edges, Rule};
///
/// let boards = Boards { width: 3, height: 3, edges: Edges::Dead, rule: Rule::CONWAY };
/// let mut after = [0; 9];
/// boards.step(&[0, 0, 0, 1, 1, 1, 0, 0, 0], &mut after, 1, &Control::default())?;
/// assert_eq!(after, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// # Ok::<(), gridwright_life::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Boards {
    /// The cells in a row.
    pub width: usize,
    /// The rows of a board.
    pub height: usize,
    /// What lies past them.
    pub edges: Edges,
    /// It names no grid of its own.
    pub rule: Rule,
}

impl Boards {
    /// Advances the boards in `cells`, which lie one after another and row by row, with all but 0
    /// alive. Writes them to `out` as 0 and 1.
    pub fn step(
        &self,
        cells: &[u8],
        out: &mut [u8],
        generations: u64,
        control: &Control,
    ) -> Result<()> {
        let area = self.width.saturating_mul(self.height);
        if self.rule.is_bounded() {
            let cause = format!(
                "the boards are the grid, so the rule cannot name one as {} does",
                self.rule
            );
            return Err(Error::Unsupported(cause));
        } else if !self.rule.is_life_like() {
            let cause =
                format!("boards take a two-state rule on the 3×3 neighbourhood, not {}", self.rule);
            return Err(Error::Unsupported(cause));
        } else if !cells.len().is_multiple_of(area) || out.len() != cells.len() {
            return Err(Error::Unsupported(
                "expected whole boards, and as much room for the result".into(),
            ));
        } else if cells.is_empty() {
            return Ok(());
        }
        let kernel = Kernel::of_tables([self.rule.table; 2]);
        let layout = Layout::new(self, cells.len() / area, generations);
        let step = |strips: &mut Result<Strips, Stop>, (cells, out): (&[u8], &mut [u8])| {
            let strips = strips.as_mut().map_err(|stop| stop.clone())?;
            dispatch!(simd::level(), simd => strips.step(simd, &kernel, cells, out, generations, control))
        };
        let (group, new_strips) = (layout.boards * area, || Strips::new(&layout, control));
        let work =
            (cells.len() as u64).saturating_mul(generations.saturating_add(GENERATIONS_TO_COPY));
        // Success must not depend on how many threads there are.
        let has_room =
            || layout.bytes() * rayon::current_num_threads() as u64 <= control.spare_memory() / 2;
        if work >= WORTH_THREADS && cells.len() > group && has_room() {
            cells
                .par_chunks(group)
                .zip(out.par_chunks_mut(group))
                .try_for_each_init(new_strips, step)?;
        } else {
            let mut strips = new_strips();
            cells
                .chunks(group)
                .zip(out.chunks_mut(group))
                .try_for_each(|group| step(&mut strips, group))?;
        }
        Ok(())
    }
}
