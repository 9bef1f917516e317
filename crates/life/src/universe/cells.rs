//! A universe's live cells, in the form of whichever engine had them last.

use std::borrow::Cow;
use std::mem;

use gridwright_base::{Control, Stop};
use num_bigint::BigUint;

use crate::error::Result;
use crate::hashlife::HashLife;
use crate::leaf::LEAF_SIZE;
use crate::patch::{Patch, Patches};
use crate::quadtree::{Quadtree, QuadtreeBuilder};
use crate::tiles::{TILE_SIZE, Tiles};
use crate::{Bounds, Error};

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a universe has only one")]
pub enum Cells {
    /// No engine has needed them yet.
    Loaded(Quadtree),
    Tiles(Tiles),
    Hash(HashLife),
}

impl Default for Cells {
    fn default() -> Self {
        Self::Loaded(Quadtree::default())
    }
}

impl Cells {
    pub fn population(&self) -> BigUint {
        match self {
            Self::Tiles(tiles) => tiles.population().into(),
            Self::Hash(store) if store.size().population < u64::MAX => {
                store.size().population.into()
            }
            _ => self.quadtree().population(),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Tiles(tiles) => tiles.bounds(),
            _ => self.quadtree().bounds(),
        }
    }

    pub fn to_quadtree(&self, control: &Control) -> Result<Cow<'_, Quadtree>, Stop> {
        Ok(match self {
            Self::Loaded(tree) => Cow::Borrowed(tree),
            Self::Hash(store) => Cow::Owned(store.to_quadtree(&control.beside(store.bytes()))?),
            Self::Tiles(tiles) => {
                let (mut builder, control) =
                    (QuadtreeBuilder::default(), control.beside(tiles.bytes()));
                tiles.patches(|patch| builder.paint(patch, &control))?;
                Cow::Owned(builder.finish(&control)?)
            }
        })
    }

    /// The same whatever the memory limit, as it takes about what the engine holds for them.
    pub fn quadtree(&self) -> Cow<'_, Quadtree> {
        self.to_quadtree(&unlimited()).expect("nothing stops it")
    }

    /// The same, with the engine's working memory freed first.
    pub fn into_quadtree(mut self) -> Quadtree {
        match &mut self {
            Self::Loaded(tree) => return mem::take(tree),
            Self::Tiles(tiles) => tiles.free_all_but_cells(),
            Self::Hash(store) => store.free_indexes(),
        }
        self.quadtree().into_owned()
    }

    /// Moves the cells into the `spare` store, or a new one.
    pub fn as_hash(
        &mut self,
        spare: &mut Option<HashLife>,
        control: &Control,
    ) -> Result<&mut HashLife, Stop> {
        if !matches!(self, Self::Hash(_)) {
            *self = Self::Loaded(self.to_quadtree(control)?.into_owned());
            let mut store = spare.take().unwrap_or_default();
            if store.load(&self.quadtree(), control).is_err() {
                // What it remembers may be in the way.
                store = HashLife::default();
                store.load(&self.quadtree(), control)?;
            }
            *self = Self::Hash(store);
        }
        let Self::Hash(store) = self else { unreachable!("converted above") };
        Ok(store)
    }

    pub fn as_tiles(&mut self, control: &Control) -> Result<&mut Tiles> {
        if !matches!(self, Self::Tiles(_)) {
            // What the hash engine remembers may fill all the memory, and is of no more use.
            *self = Self::Loaded(mem::take(self).into_quadtree());
            let tree = self.quadtree();
            if !tree.is_within_reach() {
                return Err(Error::Unsupported(
                    "the tile engine cannot hold cells more than 2^61 from the origin".into(),
                ));
            }
            let fewest_tiles =
                tree.size().leaves / TILE_SIZE.pow(2) as u64 * LEAF_SIZE.pow(2) as u64;
            control.ensure_memory(Tiles::bytes_for(fewest_tiles))?;
            let mut tiles = Tiles::default();
            tree.patches(|patch| control.checkpoint().and_then(|()| tiles.paint(patch, control)))?;
            *self = Self::Tiles(tiles);
        }
        let Self::Tiles(tiles) = self else { unreachable!("converted above") };
        Ok(tiles)
    }
}

impl Patches for Cells {
    fn patches<E>(&self, visit: impl FnMut(Patch) -> Result<(), E>) -> Result<(), E> {
        match self {
            Self::Tiles(tiles) => tiles.patches(visit),
            _ => self.quadtree().patches(visit),
        }
    }

    fn patch_rows<E>(&self, visit: impl FnMut(&[Patch]) -> Result<(), E>) -> Result<(), E> {
        match self {
            Self::Tiles(tiles) => tiles.patch_rows(visit),
            _ => self.quadtree().patch_rows(visit),
        }
    }
}

fn unlimited() -> Control {
    Control::default().with_memory_limit(u64::MAX)
}
