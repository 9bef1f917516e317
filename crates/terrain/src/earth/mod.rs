//! A coarse outline of the Earth, against which a map's defaults are checked.
//!
//! Its cells are half a degree wide, and say only what holds at least 50 km round them. `outline.py`
//! derives it from Natural Earth.

use std::sync::LazyLock;

use gridwright_base::Control;
use gridwright_grid::{BitGrid, Shape};
use gridwright_raster::{Georeference, Point, Raster, Select};

use crate::components::Run;

const WIDTH: usize = 720;
const HEIGHT: usize = 360;

/// How far apart a map is sampled, if it is not too large for that.
const SPACING_KM: f64 = 25.0;
const MAX_SAMPLES_ACROSS: usize = 96;

/// What a cell of the outline says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Zone {
    Unsure,
    OpenSea,
    DeepInland,
    /// Far from the sea, and in or near a great lake.
    Lakeland,
}

impl Zone {
    fn at(Point { x, y }: Point) -> Self {
        static CELLS: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let control = &Control::default();
            let raster = Raster::read(&include_bytes!("outline.png")[..], control);
            let cells = raster.and_then(|it| it.select(Select::default())?.into_vec(0, control));
            cells.expect("the outline is a PNG")
        });
        let column = ((x + 180.0).rem_euclid(360.0) / 360.0 * WIDTH as f64) as usize;
        let row = ((90.0 - y) / 180.0 * HEIGHT as f64) as usize;
        let index = CELLS[row.min(HEIGHT - 1) * WIDTH + column.min(WIDTH - 1)];
        [Self::Unsure, Self::OpenSea, Self::DeepInland, Self::Lakeland][usize::from(index)]
    }

    fn is_far_from_sea(self) -> bool {
        matches!(self, Self::DeepInland | Self::Lakeland)
    }
}

/// How a map's land and water agree with the outline.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// The open sea is water, and the continents are land.
    Upright,
    /// The other way round.
    Inverted,
    /// Neither, or the map does not hold both.
    Unknown,
}

/// The outline under one map.
#[derive(Debug, Clone, Copy)]
pub struct Outline<'a> {
    place: &'a Georeference,
    shape: Shape,
    /// The cells in [`SPACING_KM`], roughly.
    stride: usize,
}

impl<'a> Outline<'a> {
    /// Unless the map is not placed on Earth.
    pub fn under(place: &'a Georeference, shape: Shape) -> Option<Self> {
        let crs =
            place.crs.as_ref().filter(|crs| crs.ellipsoid().is_some_and(|it| it.is_earth()))?;
        let cell_km = place.transform?.signed_area().abs().sqrt() * crs.metres_per_unit()? / 1000.0;
        Some(Self { place, shape, stride: ((SPACING_KM / cell_km) as usize).max(1) })
    }

    fn zone(&self, x: usize, y: usize) -> Zone {
        self.place.lon_lat(x as f64 + 0.5, y as f64 + 0.5).map_or(Zone::Unsure, Zone::at)
    }

    /// Cells along a side, about `stride` apart, with the first and the last.
    fn along(&self, length: usize, most: usize) -> impl Iterator<Item = usize> + use<> {
        let steps = (length - 1).div_ceil(self.stride).min(most);
        (0..=steps).map(move |step| step * (length - 1) / steps.max(1))
    }

    /// Compares the cells that lie far from any shore.
    pub fn fit(&self, land: &BitGrid, nodata: Option<&BitGrid>) -> Fit {
        const MIN_SAMPLES: usize = 3;
        // For the open sea and for the continents, the samples of water, of land and of no data.
        let mut counts = [[0; 3]; 2];
        for y in self.along(self.shape.height, MAX_SAMPLES_ACROSS) {
            for x in self.along(self.shape.width, MAX_SAMPLES_ACROSS) {
                let counts = match self.zone(x, y) {
                    Zone::OpenSea => &mut counts[0],
                    Zone::DeepInland => &mut counts[1],
                    Zone::Unsure | Zone::Lakeland => continue,
                };
                let is_missing = nodata.is_some_and(|nodata| nodata.get(x, y));
                counts[if is_missing { 2 } else { land.get(x, y).into() }] += 1;
            }
        }
        // A map of the sea floor has no data on the continents, whichever way it is read.
        let [[wet_sea, dry_sea, _], [wet_land, dry_land, blank_land]] = counts;
        let prevails = |these: usize, others: usize| these >= MIN_SAMPLES && these >= 4 * others;
        if prevails(wet_sea, dry_sea) && prevails(dry_land + blank_land, wet_land) {
            Fit::Upright
        } else if prevails(dry_sea, wet_sea) && prevails(wet_land + blank_land, dry_land) {
            Fit::Inverted
        } else {
            Fit::Unknown
        }
    }

    /// For cells all round the map's edge, whether each lies far from the sea.
    pub fn edge_is_inland(&self) -> impl Iterator<Item = bool> {
        let Shape { width, height } = self.shape;
        let rows = self.along(width, width).flat_map(move |x| [(x, 0), (x, height - 1)]);
        let columns = self.along(height, height).flat_map(move |y| [(0, y), (width - 1, y)]);
        rows.chain(columns).map(|(x, y)| self.zone(x, y).is_far_from_sea())
    }

    /// Whether a whole run lies far from the sea.
    pub fn is_inland(&self, run: Run) -> bool {
        let mut cells = self.along(run.columns().len(), usize::MAX);
        cells.all(|x| self.zone(run.start as usize + x, run.y as usize).is_far_from_sea())
    }
}
