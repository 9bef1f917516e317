//! What a disc covers and how large things are beside it, in cells or in kilometres.

use gridwright_base::Control;
use gridwright_grid::{BitGrid, Shape, TILE_SIZE};
use gridwright_raster::{CellSize, Georeference, Metric};

use super::disc::Disc;
use crate::components::Run;
use crate::nearest::{Embedding, Nearest};
use crate::{Error, MAX_RADIUS};

/// A disc, and the unit that goes with its radius.
pub enum Reach {
    Cells { radius: u32, disc: Disc },
    Kilometres(Box<Geodesic>),
}

/// A disc on the ground.
pub struct Geodesic {
    radius: f64,
    place: Georeference,
    shape: Shape,
    embedding: Embedding,
    metric: Metric,
}

impl Reach {
    /// With `wrap`, a disc that passes the east edge comes back from the west.
    pub fn in_cells(radius: u32, wrap: bool) -> Self {
        Self::Cells { radius, disc: Disc::new(radius, wrap) }
    }

    /// The map repeats after `period` columns, if it has one.
    pub fn in_kilometres(
        radius: f64,
        place: &Georeference,
        shape: Shape,
        period: Option<usize>,
        control: &Control,
    ) -> Result<Self, Error> {
        let embedding = Embedding::in_kilometres(place, shape, control)?;
        let embedding = period.into_iter().fold(embedding, Embedding::wrapped);
        let (place, metric) = (place.clone(), Metric::of(place, shape));
        Ok(Self::Kilometres(Box::new(Geodesic { radius, place, shape, embedding, metric })))
    }

    pub fn radius(&self) -> f64 {
        match self {
            Self::Cells { radius, .. } => (*radius).into(),
            Self::Kilometres(geodesic) => geodesic.radius,
        }
    }

    /// The size of the cells of a run, in the radius's unit.
    pub fn cell(&self, run: Run) -> CellSize {
        match self {
            Self::Cells { .. } => CellSize { area: 1.0, top: 1.0, bottom: 1.0, side: 1.0 },
            Self::Kilometres(geodesic) => geodesic.metric.cell(run.middle().0, run.y as usize),
        }
    }

    /// The tiles round the map that hold the centre of every disc that reaches it.
    pub fn margin(&self) -> isize {
        match self {
            Self::Cells { radius, .. } => (*radius as usize).div_ceil(TILE_SIZE) as isize,
            Self::Kilometres(geodesic) => geodesic.margin(),
        }
    }

    /// The cells that the discs around the `centres` cover. They may have a margin round the map.
    pub fn dilate(&self, centres: &BitGrid, control: &Control) -> Result<BitGrid, Error> {
        match self {
            Self::Cells { disc, .. } => Ok(disc.dilate(centres, control)?),
            Self::Kilometres(geodesic) => geodesic.dilate(centres, control),
        }
    }
}

impl Geodesic {
    /// Of the cells in the middle of the map and along its edges.
    fn shortest_side(&self) -> f64 {
        let Shape { width, height } = self.shape;
        let cells = [0, height / 2, height - 1]
            .map(|y| [0, width / 2, width - 1].map(|x| self.metric.cell(x, y)));
        let sides = cells.as_flattened().iter().flat_map(|it| [it.side, it.top.max(it.bottom)]);
        sides.filter(|&side| side > 0.0).fold(f64::INFINITY, f64::min)
    }

    /// Nothing lies round a map that the margin would take round the Earth and onto itself.
    fn margin(&self) -> isize {
        let cells = (1.5 * self.radius / self.shortest_side()).min(MAX_RADIUS.into());
        let tiles = (cells / TILE_SIZE as f64).ceil();
        let degrees = self.place.in_degrees().map_or(0.0, |it| it.numbers()[0].abs());
        let room = (360.0 / degrees - self.shape.width as f64) / TILE_SIZE as f64;
        if self.place.period(self.shape).is_some() { 0 } else { tiles.min(room.floor()) as isize }
    }

    fn dilate(&self, centres: &BitGrid, control: &Control) -> Result<BitGrid, Error> {
        let margin = (centres.shape().height - self.shape.height) as f64 / 2.0;
        let place = Georeference {
            transform: Some(self.place.affine().moved(-margin, -margin)),
            ..self.place.clone()
        };
        let wider = (margin > 0.0)
            .then(|| Embedding::in_kilometres(&place, centres.shape(), control))
            .transpose()?;
        let embedding = wider.as_ref().unwrap_or(&self.embedding);
        Ok(Nearest::new(centres.clone(), embedding, control)?.within(
            embedding,
            self.radius,
            control,
        )?)
    }
}
