//! What becomes of a pattern.

use gridwright_life::Fate;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{Memory, Pattern, saturated};
use crate::job::Job;
use crate::values::Generations;

/// The fields of `Info` that this fate has.
#[pyfunction]
pub fn fate<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    limit: Option<Generations>,
    memory: Memory,
) -> PyResult<Bound<'py, PyDict>> {
    let limit = limit.map(|limit| saturated(&limit.0));
    let watch = |control: &_| Ok(pattern.pattern.fate(limit, control)?);
    let (fate, fields) = (Job::LONG.within(memory).run(py, watch)?, PyDict::new(py));
    fields.set_item("fate", fate.kind())?;
    match fate {
        Fate::Dies { after } => fields.set_item("after", after)?,
        Fate::Unknown { within } => fields.set_item("within", within)?,
        Fate::Repeats(cycle) => {
            fields.set_item("after", cycle.after)?;
            fields.set_item("period", cycle.period)?;
            fields.set_item("displacement", cycle.displacement)?;
            fields.set_item("speed", cycle.speed())?;
            fields.set_item("apgcode", cycle.apgcode)?;
        }
    }
    Ok(fields)
}
