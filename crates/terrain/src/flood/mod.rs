//! What a rising sea reaches.
//!
//! A cell's flood level is the lowest level at which the sea gets there: the least, over all paths
//! from the sea, of the highest cell on the path. So land behind a dike stays dry until the dike is
//! topped, and one raster answers for every rise.

mod block;
mod graph;
mod levels;

use std::io::{Seek, Write};

use gridwright_base::Control;
use gridwright_grid::bytes::sieve;
use gridwright_grid::{BitGrid, TILE_SIZE, Tile};
use gridwright_raster::{Format, Header, Metadata, Positive, Raster};
use ndarray::{Array2, ArrayView2};

use crate::components::runs;
use crate::read::Heights;
use crate::{Class, Element, Error, Options, Terrain};

/// The flood level of every cell of a map.
///
/// ```
/// use gridwright_base::Control;
/// use gridwright_terrain::raster::Raster;
/// use gridwright_terrain::{Flood, Options};
///
/// let heights = ndarray::array![[-2.0, 3.0, 1.0, 5.0]];
/// let control = &Control::default();
/// let flood = Flood::of(Raster::from_array(heights.view())?, &Options::default(), control)?;
/// assert_eq!(flood.levels(), ndarray::array![[0.0, 3.0, 3.0, 5.0]]);
/// assert_eq!((flood.rise(2.0, control)?.cells, flood.rise(3.0, control)?.cells), (0, 2));
/// # Ok::<(), gridwright_terrain::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Flood {
    terrain: Terrain,
    levels: Array2<f32>,
    sea_level: f64,
    /// The cells that no rise adds: the sea, and those that are not counted.
    excluded: BitGrid,
    units: Option<String>,
}

/// What a rise adds to the sea.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rise {
    /// From the sea level, in the unit of the heights.
    pub rise: f64,
    /// How many cells.
    pub cells: u64,
    /// Their true area, where the georeferencing tells.
    pub area_km2: Option<f64>,
}

impl Flood {
    /// Floods a raster of heights or depths from the ocean that [`Map::classify`](crate::Map::classify)
    /// finds at the options' sea level, or else at 0. Any scale and offset are applied first.
    pub fn of(raster: Raster, options: &Options, control: &Control) -> Result<Self, Error> {
        if Heights::are_denied_by(&raster, options) {
            return Err(Error::NoHeights);
        }
        let sea_level = options.sea_level.unwrap_or(0.0);
        let mut options = options.clone();
        options.sea_level = options.sea_level.or((!options.has_lists()).then_some(sea_level));
        let mut heights = Heights::read(raster, &options, control)?;
        heights.unpack(control)?;
        let terrain = heights.map(&options, control)?.find_sea(&options, control)?;
        heights.turn_upward(&options, control)?;
        let Heights { mut cells, shape, metadata, .. } = heights;

        let (classes, sea) = (&terrain.classes, terrain.sea(control)?);
        if sea.count() == 0 {
            return Err(Error::NoSea);
        }
        // No data lets the sea through if it acts as water, and is otherwise a wall.
        if let Some(nodata) = classes.nodata() {
            let water = classes.acting_as(&[Class::Ocean, Class::Bay, Class::Lake]);
            paint(&mut cells, &nodata.without(&water), f32::INFINITY, control)?;
        }
        levels::raise(
            &mut cells,
            &sea,
            sea_level as f32,
            terrain.rules.topology(Element::Water),
            control,
        )?;
        if let Some(nodata) = classes.nodata() {
            paint(&mut cells, nodata, f32::NAN, control)?;
        }
        let levels = Array2::from_shape_vec((shape.height, shape.width), cells)
            .expect("it is the map's size");
        let excluded =
            terrain.uncounted().map(|it| BitGrid::combine([&sea, &it], |[sea, it]| sea | it));
        Ok(Self {
            excluded: excluded.unwrap_or(sea),
            terrain,
            levels,
            sea_level,
            units: metadata.units,
        })
    }

    /// The map as it is before any rise.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The level of the sea before any rise.
    pub fn sea_level(&self) -> f64 {
        self.sea_level
    }

    /// Each cell's flood level. That is the sea level in the sea, NaN for no data, and infinite
    /// where no data walls the sea out.
    pub fn levels(&self) -> ArrayView2<'_, f32> {
        self.levels.view()
    }

    /// The map and its levels, to keep.
    pub fn into_parts(self) -> (Terrain, Array2<f32>) {
        (self.terrain, self.levels)
    }

    /// The cells that a rise adds to the sea.
    pub fn flooded(&self, rise: f64, control: &Control) -> Result<BitGrid, Error> {
        Rise::check(rise)?;
        let (shape, level) = (self.excluded.shape(), (self.sea_level + rise) as f32);
        let levels = self.levels.as_slice().expect("the levels lie row after row");
        control.begin(shape.strips() as u64);
        let reached = BitGrid::try_from_strips(shape, |strip| {
            let rows = levels[strip * TILE_SIZE * shape.width..].chunks(shape.width);
            let mut words = vec![0; shape.rows_of(strip).len() * shape.across()];
            for (words, row) in words.chunks_mut(shape.across()).zip(rows) {
                sieve(row, |it| it <= level, words);
            }
            control.advance(1).map(|()| Tile::cut(&words, shape.across()).collect())
        });
        Ok(reached?.without(&self.excluded))
    }

    /// Their number and their area.
    pub fn rise(&self, rise: f64, control: &Control) -> Result<Rise, Error> {
        let flooded = self.flooded(rise, control)?;
        Ok(Rise {
            rise,
            cells: flooded.count(),
            area_km2: self.terrain.area_of(&flooded, control)?,
        })
    }

    /// All that [`write`](Self::write) says beside the cells.
    pub fn header(&self) -> Header {
        let metadata = Metadata {
            units: self.units.clone(),
            positive: Some(Positive::Up),
            ..Metadata::default()
        };
        Header { metadata, ..self.terrain.plain_header("flood_level") }.with_nodata(f32::NAN)
    }

    /// Writes the levels, in a format that holds floats.
    pub fn write(
        &self,
        format: Format,
        out: impl Write + Seek,
        control: &Control,
    ) -> Result<(), Error> {
        Ok(format.write(&self.header(), &self.levels(), out, control)?)
    }
}

fn paint(cells: &mut [f32], chosen: &BitGrid, level: f32, control: &Control) -> Result<(), Error> {
    let shape = chosen.shape();
    shape.share(cells.chunks_mut(TILE_SIZE * shape.width).enumerate(), |(strip, cells)| {
        for run in runs(chosen, strip) {
            cells[run.y as usize % TILE_SIZE * shape.width..][run.columns()].fill(level);
        }
        Ok(control.checkpoint()?)
    })
}

impl Rise {
    /// Refuses a number that is no rise.
    pub fn check(rise: f64) -> Result<f64, Error> {
        if (0.0..f64::from(f32::MAX)).contains(&rise) { Ok(rise) } else { Err(Error::Rise(rise)) }
    }
}
