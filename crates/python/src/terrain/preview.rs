//! Previews, as the bytes of a PNG.

use gridwright_terrain::{Coast, Flood, Preview, Size};
use pyo3::prelude::*;

use super::input::Input;
use crate::error::Result;
use crate::values::{Whole, not_one_of};

#[pyfunction]
pub fn preview(
    input: Input,
    show: &str,
    rises: Vec<f64>,
    lakes: bool,
    title: String,
    sides: [Whole<usize>; 2],
) -> Result<Vec<u8>> {
    let preview = &Preview { title, size: Size::new(sides[0].0, sides[1].0) };
    let (png, _) = input.run(|source, options, control| {
        let picture = match show {
            "classes" => source
                .map(options, control)?
                .classify(options, control)?
                .preview(preview, control)?,
            "flood" => Flood::of(source.raster(control)?, options, control)?
                .preview(&rises, preview, control)?,
            "distance" => {
                let terrain = source.map(options, control)?.classify(options, control)?;
                let coast = if lakes { Coast::Water } else { Coast::Ocean };
                terrain.distances(coast, control)?.preview(preview, control)?
            }
            _ => return Err(not_one_of("show", &["classes", "flood", "distance"], show)),
        };
        let mut png = Vec::new();
        picture.write_png(&mut png)?;
        Ok(png)
    })?;
    Ok(png)
}
