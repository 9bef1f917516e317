//! An ocean in one piece, as a model needs it.

mod cells;
mod channel;
mod editor;
mod inlets;

use std::io::{Seek, Write};

use gridwright_base::Control;
use gridwright_grid::BitGrid;
use gridwright_grid::bytes::Lookup;
use gridwright_raster::{Category, Format, Header, Raster};

use self::channel::Relief;
use self::editor::Editor;
pub use self::editor::{Changes, Channel, MaskOptions};
use crate::read::Heights;
use crate::{Class, Error, LandRule, Map, Options, Terrain};

/// The wet cells of an ocean in one piece. No data is wet or dry, as it acts.
///
/// ```
/// use gridwright_base::Control;
/// use gridwright_terrain::raster::{Point, Raster};
/// use gridwright_terrain::{Mask, MaskOptions, Options};
///
/// let control = &Control::default();
/// let raster = Raster::read(&b"VVSSSSS VVSVSVS VVSSSSS"[..], control)?;
/// let edits = MaskOptions { connect: vec![Point { x: 3.5, y: 1.5 }], ..MaskOptions::default() };
/// let mask = Mask::of(raster, &Options::default(), &edits, control)?;
/// assert!(mask.wet().get(2, 1) && mask.wet().get(3, 1) && !mask.wet().get(5, 1));
/// assert_eq!((mask.changes().channels[0].cells, mask.changes().ponds), (1, 1));
/// # Ok::<(), gridwright_terrain::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Mask {
    terrain: Terrain,
    wet: BitGrid,
    changes: Changes,
}

impl Mask {
    /// Makes the mask of a raster. Of separate oceans the largest is kept, and those that
    /// [`ocean_at`](crate::ClassifyOptions::ocean_at) names are connected to it.
    pub fn of(
        raster: Raster,
        options: &Options,
        edits: &MaskOptions,
        control: &Control,
    ) -> Result<Self, Error> {
        let connect = [&edits.connect[..], &options.classify.ocean_at].concat();
        let (map, relief) = if !connect.is_empty() && Heights::are_in(&raster, options) {
            let mut heights = Heights::read(raster, options, control)?;
            let map = heights.map(options, control)?;
            heights.turn_upward(options, control)?;
            let relief = match *map.land_rule() {
                LandRule::Level { level, .. } => Some(Relief { heights, sea_level: level }),
                _ => None,
            };
            (map, relief)
        } else {
            (Map::from_raster(raster, options, control)?, None)
        };
        let terrain = map.find_sea(options, control)?;
        let mut editor = Editor::new(&terrain, control)?;
        editor.draw(edits)?;
        editor.connect(&connect, relief.as_ref())?;
        drop(relief);
        let (wet, changes) = editor.finish(edits)?;
        Ok(Self { terrain, wet, changes })
    }

    /// The map as it was.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The cells of the ocean.
    pub fn wet(&self) -> &BitGrid {
        &self.wet
    }

    /// Their true area, where the georeferencing tells.
    pub fn area_km2(&self, control: &Control) -> Result<Option<f64>, Error> {
        Ok(self.terrain.area_of(&self.wet, control)?)
    }

    /// What was changed.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// A byte for each cell: 1 for wet, and 0 for dry.
    pub fn bytes(&self) -> Lookup<'_, 1> {
        Lookup::new([&self.wet], &[0, 1])
    }

    /// All that [`write`](Self::write) says beside the cells.
    pub fn header(&self, format: Format) -> Header {
        let mut header = self.terrain.plain_header("mask");
        header.metadata.standard_name = Some("sea_binary_mask".into());
        header.metadata.categories = vec![Category::new(0, "land"), Category::new(1, "sea")];
        if format == Format::Png {
            header.palette = vec![Class::Mountain.color(), Class::Ocean.color()];
        }
        header
    }

    /// Writes those bytes, or as letters their digits.
    pub fn write(
        &self,
        format: Format,
        out: impl Write + Seek,
        control: &Control,
    ) -> Result<(), Error> {
        let cells =
            if format == Format::Letters { Lookup::new([&self.wet], b"01") } else { self.bytes() };
        Ok(format.write(&self.header(format), &cells, out, control)?)
    }
}
