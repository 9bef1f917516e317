//! A universe's cells, in the form of whichever engine had them last.

use std::borrow::Cow;
use std::mem;

use gridwright_base::{Control, Stop};
use num_bigint::BigUint;

use crate::error::Result;
use crate::hashlife::HashLife;
use crate::leaf::LEAF_SIZE;
use crate::patch::{Patch, Patches};
use crate::quadtree::{Layers, QuadtreeBuilder};
use crate::rule::{CellKind, MAX_PLANES};
use crate::tiles::{TILE_SIZE, Tiles};
use crate::{Bounds, Error, Rule, squares};

/// The most that is kept of what the hash engine remembers, while the tiles run.
const MAX_SPARE_BYTES: u64 = 64 << 20;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a universe has only one")]
pub enum Cells {
    /// No engine has needed them yet.
    Loaded(Layers),
    Tiles(Tiles),
    Hash(HashLife),
}

impl Default for Cells {
    fn default() -> Self {
        Self::Loaded(Layers::default())
    }
}

impl Cells {
    pub fn population(&self) -> BigUint {
        match self {
            Self::Tiles(tiles) => tiles.population().into(),
            Self::Hash(store) if store.size().population < u64::MAX => {
                store.size().population.into()
            }
            _ => self.layers().population(),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Tiles(tiles) => tiles.bounds(),
            Self::Hash(store) if store.has_plain_leaves() => squares::bounds(store),
            _ => self.layers().bounds(),
        }
    }

    pub fn to_layers(&self, control: &Control) -> Result<Cow<'_, Layers>, Stop> {
        Ok(match self {
            Self::Loaded(tree) => Cow::Borrowed(tree),
            Self::Hash(store) => Cow::Owned(store.to_layers(&control.beside(store.bytes()))?),
            Self::Tiles(tiles) => {
                let control = control.beside(tiles.bytes());
                Cow::Owned(Layers::from_builders(self.builders(&control)?, tiles.kind(), &control)?)
            }
        })
    }

    fn builders(&self, control: &Control) -> Result<[QuadtreeBuilder; MAX_PLANES], Stop> {
        let mut builders: [QuadtreeBuilder; MAX_PLANES] = Default::default();
        self.planes(|plane, patch| builders[plane].paint(patch, control))?;
        Ok(builders)
    }

    /// Visits the patches of every plane, each with its plane's number, in any order.
    pub fn planes<E>(&self, mut visit: impl FnMut(usize, Patch) -> Result<(), E>) -> Result<(), E> {
        if let Self::Tiles(tiles) = self {
            return tiles
                .plane_patches(tiles.kind().planes)
                .try_for_each(|(plane, patch)| visit(plane, patch));
        }
        let layers = self.layers();
        let mut planes = layers.planes().iter().enumerate();
        planes.try_for_each(|(plane, tree)| tree.patches(|patch| visit(plane, patch)))
    }

    /// [`to_layers`](Self::to_layers) whatever the memory limit, as it takes about what the engine
    /// holds for them.
    pub fn layers(&self) -> Cow<'_, Layers> {
        self.to_layers(&Control::unlimited()).expect("nothing stops it")
    }

    /// The same, with the engine's working memory freed first.
    pub fn into_layers(mut self) -> Layers {
        match &mut self {
            Self::Loaded(tree) => mem::take(tree),
            Self::Tiles(tiles) => {
                tiles.free_all_but_cells();
                let (kind, control) = (tiles.kind(), Control::unlimited());
                let builders = self.builders(&control).expect("nothing stops it");
                // The tree takes the place of the tiles.
                drop(self);
                Layers::from_builders(builders, kind, &control).expect("nothing stops it")
            }
            Self::Hash(store) => {
                store.free_indexes();
                self.layers().into_owned()
            }
        }
    }

    /// Moves the cells into the `spare` store, or a new one.
    pub fn as_hash(
        &mut self,
        rule: &Rule,
        spare: &mut Option<HashLife>,
        control: &Control,
    ) -> Result<&mut HashLife, Stop> {
        if !matches!(self, Self::Hash(_)) {
            *self = Self::Loaded(self.to_layers(control)?.into_owned());
            let mut store = spare.take().unwrap_or_else(|| HashLife::new(rule));
            if store.load(&self.layers(), control).is_err() {
                // What it remembers may be in the way.
                store = HashLife::new(rule);
                store.load(&self.layers(), control)?;
            }
            *self = Self::Hash(store);
        }
        let Self::Hash(store) = self else { unreachable!("converted above") };
        Ok(store)
    }

    /// Moves the cells onto tiles. A small store becomes the `spare`, for the next trial.
    pub fn as_tiles(
        &mut self,
        kind: CellKind,
        spare: &mut Option<HashLife>,
        control: &Control,
    ) -> Result<&mut Tiles> {
        if !matches!(self, Self::Tiles(_)) {
            *self = Self::Loaded(match mem::take(self) {
                Self::Hash(store)
                    if store.bytes() < MAX_SPARE_BYTES.min(control.spare_memory() / 32) =>
                {
                    spare.insert(store).to_layers(&Control::unlimited())?
                }
                cells => cells.into_layers(),
            });
            let (layers, mut tiles) = (self.layers(), Tiles::new(kind));
            let tree = layers.occupied();
            if !tree.is_within_reach() {
                return Err(Error::Unsupported(
                    "the tile engine cannot hold cells more than 2^61 from the origin".into(),
                ));
            }
            let fewest_tiles =
                tree.size().leaves / TILE_SIZE.pow(2) as u64 * LEAF_SIZE.pow(2) as u64;
            control.ensure_memory(tiles.bytes_for(fewest_tiles))?;
            self.planes(|plane, patch| {
                control.checkpoint().and_then(|()| tiles.paint(plane, patch, control))
            })?;
            *self = Self::Tiles(tiles);
        }
        let Self::Tiles(tiles) = self else { unreachable!("converted above") };
        Ok(tiles)
    }
}

/// The live cells.
impl Patches for Cells {
    fn patches<E>(&self, visit: impl FnMut(Patch) -> Result<(), E>) -> Result<(), E> {
        match self {
            Self::Tiles(tiles) if tiles.kind().live_planes == 1 => tiles.patches(visit),
            _ => self.layers().patches(visit),
        }
    }

    fn patch_rows<E>(&self, visit: impl FnMut(&[Patch]) -> Result<(), E>) -> Result<(), E> {
        match self {
            Self::Tiles(tiles) if tiles.kind().live_planes == 1 => tiles.patch_rows(visit),
            _ => self.layers().patch_rows(visit),
        }
    }
}
