//! The land that each rise of the sea reaches.

use gridwright_base::Control;
use gridwright_picture::color::{Color, ORANGE, VERMILION, YELLOW, gradient};
use gridwright_picture::{Canvas, Key, abbreviated, grouped};
use gridwright_raster::Cells;

use super::{LAND, NO_DATA, Preview, SEA, Viewport, round_numbers};
use crate::{Error, Flood, Rise};

/// From what floods first to what floods last.
const COLORS: [Color; 4] = [[0x6a, 0x0c, 0x48], VERMILION, ORANGE, YELLOW];
/// A legend with more would crowd out the map, and their colours could not be told apart.
const MAX_RISES: usize = 10;

impl Flood {
    /// A picture of the land that each of `rises` is the first to flood, with all that it adds to
    /// the sea in the legend. With none, round ones are chosen that cover up to the lowest third
    /// of the land; of more than ten, ten are shown.
    pub fn preview(
        &self,
        rises: &[f64],
        preview: &Preview,
        control: &Control,
    ) -> Result<Canvas, Error> {
        let (levels, sea_level) = (self.levels(), self.sea_level());
        let read =
            |y, row: &mut [f32]| Cells::fill(&levels, 0..row.len(), y..y + 1, row, row.len());
        let mut rises = rises.to_vec();
        if rises.is_empty() {
            let mut land = Viewport::survey(self.terrain().classes.shape(), read, control)?;
            land.retain(|&level| level > sea_level as f32);
            land.sort_unstable_by(f32::total_cmp);
            rises =
                round_numbers(land.get(land.len() / 3).map_or(10.0, |it| it - sea_level as f32), 5);
        }
        rises.sort_unstable_by(f64::total_cmp);
        rises.dedup();
        let count = rises.len().min(MAX_RISES);
        let rises = Vec::from_iter((1..=count).map(|step| rises[step * rises.len() / count - 1]));

        let unit = self.header().metadata.units.map_or(String::new(), |unit| format!(" {unit}"));
        let colors =
            Vec::from_iter([SEA].into_iter().chain(gradient(&COLORS, count)).chain([LAND]));
        let mut legend = vec![Key::Swatch(SEA, "sea".into())];
        for (&rise, &color) in rises.iter().zip(&colors[1..]) {
            let size = match self.rise(rise, control)? {
                Rise { area_km2: Some(area), .. } if area < 100.0 => format!("{area:.2} km²"),
                Rise { area_km2: Some(area), .. } => format!("{} km²", abbreviated(area.round())),
                Rise { cells, .. } => format!("{} cells", grouped(cells)),
            };
            legend.push(Key::Swatch(color, format!("+{}{unit:.12}: {size}", abbreviated(rise))));
        }
        legend.push(Key::Swatch(LAND, "dry".into()));

        let edges =
            Vec::from_iter([0.0].iter().chain(&rises).map(|rise| (sea_level + rise) as f32));
        let color = |level: f32| match level.is_nan() {
            true => NO_DATA,
            false => colors[edges.partition_point(|&edge| edge < level)],
        };
        preview.page(self.terrain(), "Flood levels", legend, control, |viewport| {
            Ok(viewport.paint(4, read, color, control)?)
        })
    }
}
