//! Pictures, as the bytes of their files.

use std::time::Duration;

use gridwright_life::draw::{Drawing, Frames, Framing, GridLines, Sheet, Size};
use gridwright_life::{Bounds, Control, Universe};
use pyo3::prelude::*;

use super::census::Census;
use super::{Memory, Pattern};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::values::{Big, Generations, Whole, not_one_of};

type Sides = [Whole<usize>; 2];

/// The window, the size, and whether there are grid lines.
type DrawingOptions<'py> = (Option<Bound<'py, PyAny>>, Sides, bool);

/// The generations, those in a step, and the frames in a second.
type FrameOptions = (Option<Generations>, Option<Generations>, Option<f64>);

fn size([width, height]: Sides) -> Size {
    Size::new(width.0, height.0)
}

fn drawing((window, sides, has_lines): DrawingOptions) -> Result<Drawing> {
    let framing = match window.as_ref().map(|it| (it, it.extract::<String>())) {
        None => Framing::Subject,
        Some((_, Ok(word))) if word == "all" => Framing::Everything,
        Some((_, Ok(word))) => return Err(not_one_of("window", &["all", "four numbers"], &word)),
        Some((numbers, Err(_))) => {
            let [x, y, width, height] = numbers.extract::<[Big; 4]>()?.map(|it| it.0);
            let [width, height] = [width, height].map(|it| it.to_biguint().unwrap_or_default());
            Framing::Window(Bounds { x, y, width, height })
        }
    };
    let grid_lines = if has_lines { GridLines::Auto } else { GridLines::Never };
    Ok(Drawing { framing, size: size(sides), grid_lines })
}

fn frames((generations, every, fps): FrameOptions) -> Result<Frames> {
    if fps.is_some_and(|fps| !(0.01..=50.0).contains(&fps)) {
        return Err(Error::invalid("fps is from 0.01 to 50"));
    }
    let [generations, every] = [generations, every].map(|it| it.map(|count| count.0));
    Ok(Frames { generations, every, frame_time: fps.map(|fps| Duration::from_secs_f64(1.0 / fps)) })
}

fn file<T>(
    py: Python,
    memory: Memory,
    write: impl FnOnce(&mut Vec<u8>, &Control) -> std::result::Result<T, gridwright_life::Error> + Send,
) -> Result<Vec<u8>> {
    Job::LONG.within(memory).run(py, |control| {
        let mut bytes = Vec::new();
        write(&mut bytes, control)?;
        Ok(bytes)
    })
}

#[pyfunction]
pub fn png(
    py: Python,
    pattern: &Pattern,
    options: DrawingOptions,
    memory: Memory,
) -> Result<Vec<u8>> {
    let drawing = drawing(options)?;
    file(py, memory, |out, control| pattern.pattern.write_png(out, &drawing, control))
}

#[pyfunction]
pub fn gif(
    py: Python,
    pattern: &Pattern,
    options: DrawingOptions,
    steps: FrameOptions,
    memory: Memory,
) -> Result<Vec<u8>> {
    let (drawing, frames) = (drawing(options)?, frames(steps)?);
    file(py, memory, |out, control| {
        Universe::new(pattern.pattern.clone()).write_gif(out, &drawing, &frames, control)
    })
}

#[pyfunction]
pub fn plot(
    py: Python,
    pattern: &Pattern,
    sides: Sides,
    steps: FrameOptions,
    memory: Memory,
) -> Result<Vec<u8>> {
    let frames = frames(steps)?;
    file(py, memory, |out, control| {
        Universe::new(pattern.pattern.clone()).write_plot(out, size(sides), &frames, control)
    })
}

#[pyfunction]
pub fn ash_sheet(py: Python, pattern: &Pattern, sides: Sides, memory: Memory) -> Result<Vec<u8>> {
    file(py, memory, |out, control| {
        Sheet::of_ash(&pattern.pattern, None, control)?.write_png(out, size(sides), control)
    })
}

#[pyfunction]
pub fn census_sheet(py: Python, census: &Census, sides: Sides) -> Result<Vec<u8>> {
    file(py, None, |out, control| Sheet::of_census(&census.0).write_png(out, size(sides), control))
}
