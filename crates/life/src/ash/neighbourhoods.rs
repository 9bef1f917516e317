//! The 3×3 square around every cell, kept up as cells are born and die.

use gridwright_base::{Control, Stop};
use gridwright_grid::set_bits;
use rustc_hash::FxHashMap;

use super::cell::Cell;
use crate::memory::reserve;
use crate::rule::table::{FULL, Square};

/// Cells are kept in blocks of this width and height.
const BLOCK: usize = 8;
const UNLINKED: u32 = u32::MAX;
/// Beside a square's own bits: its site is in the list of those that have changed.
const LISTED: Square = FULL + 1;

/// A cell's number. They are dense, so a list can hold something for each.
pub type Site = usize;

#[derive(Default)]
pub struct Neighbourhoods {
    squares: Vec<Square>,
    /// Each block's position, and the nine blocks around it in reading order.
    blocks: Vec<(Cell, [u32; 9])>,
    index: FxHashMap<Cell, u32>,
    changed: Vec<u32>,
}

impl Neighbourhoods {
    /// More than any site so far.
    pub fn sites(&self) -> usize {
        self.squares.len()
    }

    #[inline]
    pub fn site(&mut self, Cell { x, y }: Cell) -> Site {
        const SIZE: i32 = BLOCK as i32;
        let block = self.block_at(Cell::new(x.div_euclid(SIZE), y.div_euclid(SIZE))) as usize;
        (block * BLOCK + y.rem_euclid(SIZE) as usize) * BLOCK + x.rem_euclid(SIZE) as usize
    }

    #[inline]
    pub fn square(&self, site: Site) -> Square {
        self.squares[site] & FULL
    }

    /// The live cells of a site's square, each with its bit.
    #[inline]
    pub fn live(&mut self, site: Site) -> impl Iterator<Item = (Site, Square)> {
        set_bits(self.square(site).into()).map(move |bit| (self.beside(site, 8 - bit), 1 << bit))
    }

    /// Brings dead cells to life and kills live ones. `visit` then sees each site whose square has
    /// changed.
    pub fn toggle(
        &mut self,
        sites: &[Site],
        control: &Control,
        mut visit: impl FnMut(&mut Self, Site),
    ) -> Result<(), Stop> {
        const BATCH: usize = 1024;
        let (mut changed, mut count) = (std::mem::take(&mut self.changed), 0);
        for batch in sites.chunks(BATCH) {
            control.checkpoint()?;
            let more = (count + 9 * batch.len()).saturating_sub(changed.len());
            reserve(&mut changed, more, control)?;
            changed.resize(changed.len() + more, 0);
            for &site in batch {
                for (way, near) in self.around(site).into_iter().enumerate() {
                    let square = &mut self.squares[near];
                    changed[count] = near as u32;
                    count += usize::from(*square & LISTED == 0);
                    *square = (*square ^ 1 << way) | LISTED;
                }
            }
        }
        for &site in &changed[..count] {
            self.squares[site as usize] &= FULL;
            visit(self, site as usize);
        }
        self.changed = changed;
        Ok(())
    }

    #[inline(always)]
    fn around(&mut self, site: Site) -> [Site; 9] {
        let mut around = [0; 9];
        for (way, near) in around.iter_mut().enumerate() {
            *near = self.beside(site, way);
        }
        around
    }

    /// One of the nine sites around this one, in reading order.
    #[inline(always)]
    fn beside(&mut self, site: Site, way: usize) -> Site {
        let (x, y) =
            (site % BLOCK + way % 3 + BLOCK - 1, site / BLOCK % BLOCK + way / 3 + BLOCK - 1);
        let (own, link) = (site / (BLOCK * BLOCK), 3 * (y / BLOCK) + x / BLOCK);
        let block = match self.blocks[own].1[link] {
            UNLINKED => self.link(own, link),
            block => block,
        };
        (block as usize * BLOCK + y % BLOCK) * BLOCK + x % BLOCK
    }

    #[cold]
    fn link(&mut self, own: usize, link: usize) -> u32 {
        let way = Cell::new(link as i32 % 3 - 1, link as i32 / 3 - 1);
        let block = self.block_at(self.blocks[own].0 + way);
        self.blocks[own].1[link] = block;
        block
    }

    #[inline]
    fn block_at(&mut self, position: Cell) -> u32 {
        *self.index.entry(position).or_insert_with(|| {
            self.blocks.push((position, [UNLINKED; 9]));
            self.squares.resize(self.blocks.len() * BLOCK * BLOCK, 0);
            self.blocks.len() as u32 - 1
        })
    }

    /// Replaces `sites` with those of `cells`.
    pub fn locate(
        &mut self,
        cells: &[Cell],
        sites: &mut Vec<Site>,
        control: &Control,
    ) -> Result<(), Stop> {
        sites.clear();
        reserve(sites, cells.len(), control)?;
        cells.chunks(1024).try_for_each(|cells| {
            sites.extend(cells.iter().map(|&cell| self.site(cell)));
            control.checkpoint()
        })
    }
}
