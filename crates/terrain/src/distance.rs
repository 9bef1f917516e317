//! The distance of every cell to the coast.
//!
//! An `Embedding` says where the cells lie in space, and `Nearest` finds the nearest cell of a set
//! for any block by itself. So the distances are never held whole, and go to a file as they come.

use std::io::{Seek, Write};
use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, TILE_SIZE, set_bits};
use gridwright_raster::{Cells, Format, Header};
use strum::{Display, EnumString, VariantNames};

use crate::nearest::{BLOCK, Block, Embedding, Nearest, Scratch};
use crate::{Class, Error, Terrain, limits};

/// Which water has a coast.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Coast {
    /// The ocean with its bays. Lakes count as land.
    #[default]
    Ocean,
    /// Lakes as well.
    Water,
}

/// From each cell's centre to the nearest centre across the coast: positive in the water, negative
/// elsewhere, infinite if there is no coast, and NaN for no data.
///
/// ```
/// use gridwright_base::Control;
/// use gridwright_terrain::{Coast, Map, Options};
///
/// let (options, control) = (&Options::default(), &Control::default());
/// let terrain = Map::read(&b"SSVVV"[..], options, control)?.classify(options, control)?;
/// let mut cells = [0.0; 5];
/// terrain.distances(Coast::Ocean, control)?.fill(&mut cells, control)?;
/// assert_eq!(cells, [-2.0, -1.0, 1.0, 2.0, 3.0]);
/// # Ok::<(), gridwright_terrain::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Distances<'a> {
    pub(crate) terrain: &'a Terrain,
    embedding: Embedding,
    land: Nearest,
    water: Nearest,
    /// The cells that have no distance.
    blank: Option<BitGrid>,
}

impl Terrain {
    /// Prepares to measure the distances to the coast: in true kilometres, or in cells if the map
    /// has no coordinate system.
    pub fn distances(&self, coast: Coast, control: &Control) -> Result<Distances<'_>, Error> {
        let (classes, shape) = (&self.classes, self.classes.shape());
        let mut embedding = match self.georeference.crs {
            None if self.georeference.irregular().is_none() => {
                Embedding::plane(shape, [1.0, 0.0], [0.0, 1.0])
            }
            _ => Embedding::in_kilometres(&self.georeference, shape, control)?,
        };
        if self.rules.wraps() {
            embedding = embedding.wrapped(self.period);
        }
        limits::ensure_grids(2, &classes.land, control)?;
        let (land, lake) = ([Class::Mountain, Class::Coast, Class::Peninsula], [Class::Lake]);
        let (dry, wet): (&[_], &[_]) =
            if coast == Coast::Ocean { (&lake, &[]) } else { (&[], &lake) };
        let land = Nearest::new(classes.acting_as(&[&land, dry].concat()), &embedding, control)?;
        let water = Nearest::new(
            classes.acting_as(&[&[Class::Ocean, Class::Bay], wet].concat()),
            &embedding,
            control,
        )?;
        let blank = match (embedding.ground(), classes.nodata()) {
            (Some(ground), Some(nodata)) => Some(ground.without(nodata).inverse()),
            (ground, nodata) => ground.map(BitGrid::inverse).or(nodata.cloned()),
        };
        Ok(Distances { terrain: self, embedding, land, water, blank })
    }
}

impl Distances<'_> {
    /// `km`, or `cell`.
    pub fn unit(&self) -> &'static str {
        if self.terrain.georeference.is_placed() { "km" } else { "cell" }
    }

    /// Writes each cell's distance to `cells`, row after row. Panics unless there is one for each.
    pub fn fill(&self, cells: &mut [f32], control: &Control) -> Result<(), Stop> {
        let shape = self.terrain.classes.shape();
        assert_eq!(cells.len() as u64, shape.cells());
        control.begin(shape.cells());
        shape.share(
            cells.chunks_mut(BLOCK * shape.width).zip(Block::rows(shape)),
            |(cells, blocks)| {
                let mut scratch = Scratch::new(shape);
                blocks.cut(BLOCK).try_for_each(|block| {
                    self.measure(&block, &mut cells[block.xs.start..], shape.width, &mut scratch);
                    control.advance((block.xs.len() * block.ys.len()) as u64)
                })
            },
        )
    }

    fn measure(&self, block: &Block, cells: &mut [f32], stride: usize, scratch: &mut Scratch) {
        self.land.measure(&self.embedding, block.clone(), 1.0, scratch);
        self.water.measure(&self.embedding, block.clone(), -1.0, scratch);
        for (row, y) in cells.chunks_mut(stride).zip(block.ys.clone()) {
            let row = &mut row[..block.xs.len()];
            row.copy_from_slice(scratch.buffer.row(&block.xs, y));
            let Some(blank) = &self.blank else { continue };
            for (cells, tile) in row
                .chunks_mut(TILE_SIZE)
                .zip(&blank.strip(y / TILE_SIZE)[block.xs.start / TILE_SIZE..])
            {
                let inside = u64::MAX >> (TILE_SIZE - cells.len());
                set_bits(tile.rows()[y % TILE_SIZE] & inside).for_each(|at| cells[at] = f32::NAN);
            }
        }
    }

    /// All that [`write`](Self::write) says beside the cells.
    pub fn header(&self) -> Header {
        let mut header = self.terrain.plain_header("distance").with_nodata(f32::NAN);
        header.metadata.units = Some(self.unit().into());
        header
    }

    /// Writes the distances, in a format that holds floats.
    pub fn write(
        &self,
        format: Format,
        out: impl Write + Seek,
        control: &Control,
    ) -> Result<(), Error> {
        Ok(format.write(&self.header(), self, out, control)?)
    }
}

impl Cells for Distances<'_> {
    type Sample = f32;

    fn fill(&self, xs: Range<usize>, ys: Range<usize>, out: &mut [f32], stride: usize) {
        let (window, mut scratch) = (Block { xs, ys }, Scratch::new(self.terrain.classes.shape()));
        for block in window.cut(BLOCK) {
            let start =
                (block.ys.start - window.ys.start) * stride + block.xs.start - window.xs.start;
            self.measure(&block, &mut out[start..], stride, &mut scratch);
        }
    }
}
