//! A pattern's live cells, in the form of whichever engine had them last.

use std::borrow::Cow;
use std::convert::Infallible;

use gridwright_base::{Control, Stop};
use gridwright_grid::set_bits;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::error::Result;
use crate::patch::Patch;
use crate::tiles::{self, Tiles};
use crate::tree::{LEAF_SIDE, Tree, TreeBuilder};
use crate::{Bounds, Error};

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a pattern has only one")]
pub enum Cells {
    Tiles(Tiles),
    Tree(Tree),
}

impl Cells {
    pub fn population(&self) -> BigUint {
        match self {
            Self::Tiles(tiles) => tiles.population().into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Tiles(tiles) => tiles.bounds(),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Tiles(tiles) => tiles.bytes(),
            Self::Tree(tree) => tree.bytes(),
        }
    }

    /// Visits patches that share their rows, left to right, from the top band down. Coordinates
    /// wrap round at 64 bits.
    pub fn bands<E>(&self, mut visit: impl FnMut(&[Patch]) -> Result<(), E>) -> Result<(), E> {
        match self {
            Self::Tree(tree) => tree.bands(&mut visit),
            Self::Tiles(tiles) => {
                let mut patches: Vec<_> = tiles.patches().collect();
                patches.sort_unstable_by_key(|patch| (patch.y, patch.x));
                patches.chunk_by(|a, b| a.y == b.y).try_for_each(visit)
            }
        }
    }

    /// Visits the words that have live cells in reading order, each with the place of its bit 0
    /// as seen from `origin`.
    pub fn words<E>(
        &self,
        origin: (i64, i64),
        mut visit: impl FnMut(i64, i64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.bands(|band| {
            for row in 0..band[0].rows.len() {
                let y = band[0].y.wrapping_sub(origin.1).wrapping_add(row as i64);
                for patch in band.iter().filter(|patch| patch.rows[row] != 0) {
                    visit(patch.x.wrapping_sub(origin.0), y, patch.rows[row])?;
                }
            }
            Ok(())
        })
    }

    /// Visits each live cell in reading order, as seen from `origin`.
    pub fn each(&self, origin: (i64, i64), mut visit: impl FnMut(i64, i64)) {
        let Ok(()) = self.words::<Infallible>(origin, |x, y, bits| {
            set_bits(bits).for_each(|bit| visit(x.wrapping_add(bit as i64), y));
            Ok(())
        });
    }

    pub fn to_tree(&self, control: &Control) -> Result<Cow<'_, Tree>, Stop> {
        match self {
            Self::Tree(tree) => Ok(Cow::Borrowed(tree)),
            Self::Tiles(_) => {
                self.moved_tree((&BigInt::ZERO, &BigInt::ZERO), control).map(Cow::Owned)
            }
        }
    }

    /// A tree of the cells moved by `offset`. They must be within reach.
    pub fn moved_tree(&self, offset: (&BigInt, &BigInt), control: &Control) -> Result<Tree, Stop> {
        let (mut builder, control) = (TreeBuilder::new(offset), control.beside(self.bytes()));
        self.bands(|band| band.iter().try_for_each(|&patch| builder.paint(patch, &control)))?;
        builder.finish(&control)
    }

    pub fn as_tree(&mut self, control: &Control) -> Result<&mut Tree, Stop> {
        if let Cow::Owned(tree) = self.to_tree(control)? {
            *self = Self::Tree(tree);
        }
        let Self::Tree(tree) = self else { unreachable!("converted above") };
        Ok(tree)
    }

    pub fn as_tiles(&mut self, control: &Control) -> Result<&mut Tiles> {
        if let Self::Tree(tree) = self {
            if tree.bounds().is_some_and(|bounds| !bounds.is_within_reach()) {
                return Err(Error::Unsupported(
                    "the tile engine cannot hold cells more than 2^61 from the origin".into(),
                ));
            }
            let leaves = tree.expanded_leaves().to_u64().unwrap_or(u64::MAX);
            let fewest_tiles =
                leaves / (tiles::SIDE * tiles::SIDE) as u64 * (LEAF_SIDE * LEAF_SIDE) as u64;
            control.ensure_memory(Tiles::bytes_for(fewest_tiles))?;
            // What the tree remembers may fill all the memory, and is of no more use.
            tree.forget_futures();
            let (mut tiles, control) = (Tiles::default(), control.beside(tree.bytes()));
            self.bands(|band| {
                control.checkpoint()?;
                band.iter().try_for_each(|&patch| tiles.paint(patch, &control))
            })?;
            *self = Self::Tiles(tiles);
        }
        let Self::Tiles(tiles) = self else { unreachable!("converted above") };
        Ok(tiles)
    }
}
