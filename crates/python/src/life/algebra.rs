//! New patterns from old, and searches.

use gridwright_life::{FindOptions, SetOperation, Symmetry};
use pyo3::prelude::*;

use super::pattern::{FEW, Window, bounds_of};
use super::{Pattern, saturated};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::values::{Big, Whole, not_one_of};

const SYMMETRIES: [&str; 8] = [
    "identity",
    "flip_x",
    "flip_y",
    "rotate_180",
    "transpose",
    "rotate_90",
    "rotate_270",
    "anti_transpose",
];

#[pyfunction]
pub fn get_cell(pattern: &Pattern, x: Big, y: Big) -> u8 {
    pattern.pattern.get(x.0, y.0)
}

#[pyfunction]
pub fn set_cell(pattern: &Pattern, x: Big, y: Big, state: Whole<u8>) -> Result<Pattern> {
    let mut pattern = pattern.pattern.clone();
    pattern.set(x.0, y.0, state.0)?;
    Ok(Pattern::new(pattern))
}

#[pyfunction]
pub fn shift(py: Python, pattern: &Pattern, dx: Big, dy: Big) -> Result<Pattern> {
    pattern.job(0).run(py, |control| Ok(Pattern::new(pattern.pattern.shift(dx.0, dy.0, control)?)))
}

#[pyfunction]
pub fn transform(py: Python, pattern: &Pattern, name: &str) -> Result<Pattern> {
    let named = Symmetry::all().find(|&symmetry| SYMMETRIES[symmetry as usize] == name);
    let symmetry = named.ok_or_else(|| not_one_of("symmetry", &SYMMETRIES, name))?;
    pattern
        .job(0)
        .run(py, |control| Ok(Pattern::new(pattern.pattern.transform(symmetry, control)?)))
}

#[pyfunction]
pub fn crop(py: Python, pattern: &Pattern, window: Window) -> Result<Pattern> {
    let window = bounds_of(window)?;
    // Only the window's edges take time.
    let edges = saturated(&(&window.width + &window.height));
    let job = Job::short_if(edges.min(pattern.rough_population()) <= FEW);
    job.run(py, |control| Ok(Pattern::new(pattern.pattern.crop(&window, control)?)))
}

#[pyfunction]
pub fn combine(py: Python, left: &Pattern, operator: char, right: &Pattern) -> Result<Pattern> {
    let operation = match operator {
        '|' => SetOperation::Union,
        '&' => SetOperation::Intersection,
        '-' => SetOperation::Difference,
        '^' => SetOperation::SymmetricDifference,
        _ => return Err(Error::Invalid(format!("{operator} is no set operation"))),
    };
    let job = Job::short_if(left.rough_population().min(right.rough_population()) <= FEW);
    job.run(py, |control| {
        Ok(Pattern::new(left.pattern.combine(&right.pattern, operation, control)?))
    })
}

#[pyfunction]
pub fn components(py: Python, pattern: &Pattern, distance: Whole<u32>) -> Result<Vec<Pattern>> {
    let components =
        pattern.job(0).run(py, |control| Ok(pattern.pattern.components(distance.0, control)?))?;
    Ok(components.into_iter().map(Pattern::new).collect())
}

/// Each match's x, y, phase and symmetry.
#[pyfunction]
pub fn find(
    py: Python,
    pattern: &Pattern,
    figure: &Pattern,
    any_orientation: bool,
    any_phase: bool,
) -> Result<Vec<(Big, Big, u64, &'static str)>> {
    // A figure can have thousands of phases and orientations, and may explode as it is run.
    let job = if any_phase { Job::LONG } else { pattern.job(0) };
    let options = FindOptions { any_orientation, any_phase };
    let matches =
        job.run(py, |control| Ok(pattern.pattern.find(&figure.pattern, options, control)?))?;
    let fields = matches
        .into_iter()
        .map(|at| (Big(at.x), Big(at.y), at.phase, SYMMETRIES[at.symmetry as usize]));
    Ok(fields.collect())
}
