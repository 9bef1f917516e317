//! Floods and masks, which start from a raster's own values.

use std::path::PathBuf;

use gridwright_terrain::raster::Point;
use gridwright_terrain::{Channel, Flood, Mask, MaskOptions};
use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::input::Input;
use super::results::{self, Delivered, Destination};
use crate::error::Result;

/// The levels, and their unit.
#[pyfunction]
pub fn flood_level<'py>(
    py: Python<'py>,
    input: Input,
    output: Option<PathBuf>,
) -> Result<(Delivered<'py>, Option<String>)> {
    let file = output.as_deref().map(Destination::create).transpose()?;
    let (flood, _) = input.run(|source, options, control| {
        let flood = Flood::of(source.raster(control)?, options, control)?;
        match file {
            Some(file) => {
                file.write(|format, out| flood.write(format, out, control)).map(|()| None)
            }
            None => Ok(Some(flood)),
        }
    })?;
    let Some(flood) = flood else { return Ok((None, None)) };
    let units = flood.header().metadata.units;
    let (terrain, levels) = flood.into_parts();
    Ok((
        Some(results::in_stored_order(
            PyArray2::from_owned_array(py, levels).into_any(),
            &terrain,
        )?),
        units,
    ))
}

/// The cells and the area that each rise adds.
#[pyfunction]
pub fn flood(input: Input, rises: Vec<f64>) -> Result<Vec<(f64, u64, Option<f64>)>> {
    let (rises, _) = input.run(|source, options, control| {
        let flood = Flood::of(source.raster(control)?, options, control)?;
        let measure = |rise| flood.rise(rise, control).map(|it| (it.rise, it.cells, it.area_km2));
        Ok(rises.into_iter().map(measure).collect::<std::result::Result<_, _>>()?)
    })?;
    Ok(rises)
}

/// The fields of `gridwright._coast.Edits`.
#[derive(FromPyObject)]
pub struct Edits {
    connect: Vec<[f64; 2]>,
    passages: Vec<Vec<[f64; 2]>>,
    dams: Vec<Vec<[f64; 2]>>,
    fill_inlets: bool,
}

impl From<Edits> for MaskOptions {
    fn from(Edits { connect, passages, dams, fill_inlets }: Edits) -> Self {
        let points =
            |pairs: Vec<[f64; 2]>| Vec::from_iter(pairs.into_iter().map(|[x, y]| Point { x, y }));
        let [passages, dams] =
            [passages, dams].map(|lines| lines.into_iter().map(points).collect());
        Self { connect: points(connect), passages, dams, fill_inlets }
    }
}

#[pyfunction]
pub fn mask<'py>(
    py: Python<'py>,
    input: Input,
    edits: Edits,
    output: Option<PathBuf>,
) -> Result<Delivered<'py>> {
    let file = output.as_deref().map(Destination::create).transpose()?;
    let (mask, job) = input.run(|source, options, control| {
        Ok(Mask::of(source.raster(control)?, options, &edits.into(), control)?)
    })?;
    if let Some(file) = file {
        return job
            .run(py, |control| file.write(|format, out| mask.write(format, out, control)))
            .map(|()| None);
    }
    let fill = |cells: &mut [u8], control: &_| {
        results::copy(&mask.bytes(), mask.wet().shape(), cells, control)
    };
    results::array(py, job, mask.terrain(), fill).map(Some)
}

#[pyfunction]
pub fn mask_summary<'py>(
    py: Python<'py>,
    input: Input,
    edits: Edits,
) -> Result<Bound<'py, PyDict>> {
    let ((area, wet, mask), _) = input.run(|source, options, control| {
        let mask = Mask::of(source.raster(control)?, options, &edits.into(), control)?;
        Ok((mask.area_km2(control)?, mask.wet().count(), mask))
    })?;
    let (summary, changes) = (PyDict::new(py), mask.changes());
    let channel = |&Channel { from, cells, mouth, highest }: &Channel| {
        (from.x, from.y, cells, mouth.map(|it| [it.x, it.y]), highest)
    };
    summary.set_item("wet", wet)?;
    summary.set_item("area_km2", area)?;
    summary.set_item("opened", changes.opened)?;
    summary.set_item("dammed", changes.dammed)?;
    summary.set_item("channels", Vec::from_iter(changes.channels.iter().map(channel)))?;
    summary.set_item("ponds", changes.ponds)?;
    summary.set_item("pond_cells", changes.pond_cells)?;
    summary.set_item(
        "largest_ponds",
        Vec::from_iter(changes.largest_ponds.iter().map(|it| (it.cells, it.at.x, it.at.y))),
    )?;
    summary.set_item("filled", changes.filled)?;
    Ok(summary)
}
