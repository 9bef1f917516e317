//! A map's heights, held whole for the jobs that need more of them than land and water.

use gridwright_base::Control;
use gridwright_grid::Shape;
use gridwright_raster::{Georeference, Metadata, Positive, Raster, Scaling, Select, View};
use ndarray::ArrayView2;

use super::decision::Plan;
use super::{described, legend, plan};
use crate::{Choice, Error, Map, Options};

/// Heights or depths, in any unit.
pub struct Heights {
    /// Row after row, with NaN for no data.
    pub cells: Vec<f32>,
    pub shape: Shape,
    pub metadata: Metadata,
    georeference: Georeference,
    choices: Vec<Choice>,
}

impl Heights {
    /// Whether these options tell the land of a raster by its height.
    pub fn are_in(raster: &Raster, options: &Options) -> bool {
        matches!(plan(raster, options), Plan::Level { .. })
    }

    /// Whether a raster says itself that it holds land and water, and so no heights.
    pub fn are_denied_by(raster: &Raster, options: &Options) -> bool {
        let unaided = Options { band: options.band, ..Options::default() };
        matches!(plan(raster, &unaided), Plan::Lists { .. })
    }

    pub fn read(raster: Raster, options: &Options, control: &Control) -> Result<Self, Error> {
        options.check()?;
        let choices = described(&raster, options);
        let band = raster.select(Select { band: options.band, view: View::Levels })?;
        let (shape, georeference) = (band.shape(), band.georeference.clone());
        let metadata = Metadata { nodata: Vec::new(), ..band.metadata.clone() };
        Ok(Self {
            cells: band.into_vec(f32::NAN, control)?,
            shape,
            metadata,
            georeference,
            choices,
        })
    }

    /// Applies any scale and offset.
    pub fn unpack(&mut self, control: &Control) -> Result<(), Error> {
        let Some(Scaling { scale, offset }) = self.metadata.scaling.take() else { return Ok(()) };
        self.change(|stored| (f64::from(stored) * scale + offset) as f32, control)
    }

    /// Makes heights of depths.
    pub fn turn_upward(&mut self, options: &Options, control: &Control) -> Result<(), Error> {
        let is_depth = options.depth || legend::vertical(&self.metadata) == Some(Positive::Down);
        self.metadata.positive = Some(Positive::Up);
        if is_depth { self.change(|depth| 0.0 - depth, control) } else { Ok(()) }
    }

    fn change(
        &mut self,
        change: impl Fn(f32) -> f32 + Sync,
        control: &Control,
    ) -> Result<(), Error> {
        self.shape.share(self.cells.chunks_mut(1 << 20), |cells| {
            cells.iter_mut().for_each(|cell| *cell = change(*cell));
            Ok(control.checkpoint()?)
        })
    }

    /// The land and water of the cells as they are now.
    pub fn map(&self, options: &Options, control: &Control) -> Result<Map, Error> {
        let cells = ArrayView2::from_shape((self.shape.height, self.shape.width), &self.cells);
        let mut raster = Raster::from_array(cells.expect("a band has its own size"))?;
        raster.georeference = self.georeference.clone();
        raster.bands_mut()[0] = self.metadata.clone();
        let mut map =
            Map::from_raster(raster, &Options { band: None, ..options.clone() }, control)?;
        map.choices.extend(self.choices.iter().cloned());
        Ok(map)
    }
}
