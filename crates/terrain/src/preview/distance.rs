//! Zones of distance from the coast: blue at sea, and brown on land.

use gridwright_base::Control;
use gridwright_picture::color::{BLUE, Color, SKY, gradient};
use gridwright_picture::{Canvas, Key, abbreviated};
use gridwright_raster::Cells;

use super::{NO_DATA, Preview, SEA, Viewport, round_numbers};
use crate::{Distances, Error};

/// From the coast outward. One side starts pale and the other dark, so that the coast is sharp.
const WATER: [Color; 4] = [SEA, SKY, BLUE, [0x08, 0x30, 0x5e]];
const LAND: [Color; 3] = [[0x7a, 0x4a, 0x14], [0xcf, 0xa2, 0x58], [0xf6, 0xe8, 0xc3]];
const ZONES: usize = 6;

impl Distances<'_> {
    /// A picture of the distances, in zones that end at round numbers.
    pub fn preview(&self, preview: &Preview, control: &Control) -> Result<Canvas, Error> {
        let read = |y, row: &mut [f32]| Cells::fill(self, 0..row.len(), y..y + 1, row, row.len());
        let some = Viewport::survey(self.terrain.classes.shape(), read, control)?;
        let sizes = || some.iter().map(|distance| distance.abs());
        let mut edges = round_numbers(0.8 * sizes().fold(0.0, f32::max), ZONES - 1);
        // A zone that is narrower than a cell would be empty.
        let least = sizes().fold(f32::INFINITY, f32::min);
        edges.retain(|&edge| edge >= least.into());

        let [water, land] =
            [&WATER[..], &LAND].map(|it| Vec::from_iter(gradient(it, edges.len() + 1)));
        let ticks =
            [0.0].iter().chain(&edges).map(|&edge| abbreviated(edge)).chain([String::new()]);
        let unit = if self.unit() == "km" { "km" } else { "cells" };
        let scale = |place: &str, colors: &[Color]| Key::Scale {
            label: format!("{unit} {place}"),
            colors: colors.into(),
            ticks: ticks.clone().collect(),
        };
        let legend = vec![scale("offshore", &water), scale("inland", &land)];
        let color = |distance: f32| {
            let zone = edges.partition_point(|&edge| edge < distance.abs().into());
            match distance {
                ..0.0 => land[zone],
                0.0.. => water[zone],
                _ => NO_DATA,
            }
        };
        preview.page(self.terrain, "Distance to the coast", legend, control, |viewport| {
            Ok(viewport.paint(1, read, color, control)?)
        })
    }
}
