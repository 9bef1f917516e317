//! What becomes of a pattern.

use gridwright_life::{Analysis, Fate, Rule, common_name};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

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
    let watch = |control: &_| Ok(pattern.pattern.analyse(limit, control)?);
    let Analysis { fate, ash, statistics, trend, .. } = Job::LONG.within(memory).run(py, watch)?;
    let fields = PyDict::new(py);
    fields.set_item("fate", fate.kind())?;
    fields.set_item("after", fate.after())?;
    if let Some(cycle) = fate.cycle() {
        let name = cycle.apgcode.as_ref().and_then(|it| common_name(it, pattern.pattern.rule()));
        fields.set_item("period", cycle.period)?;
        fields.set_item("displacement", cycle.displacement)?;
        fields.set_item("speed", cycle.speed())?;
        fields.set_item("apgcode", &cycle.apgcode)?;
        fields.set_item("common_name", name)?;
    }
    fields.set_item("trend", trend)?;
    match fate {
        Fate::Unknown { within } => fields.set_item("within", within)?,
        Fate::Grows(growth) => {
            fields.set_item("gain", growth.gain)?;
            fields.set_item("output", growth.output.into_py_dict(py)?)?;
        }
        _ => {}
    }
    if let Some(ash) = ash {
        fields.set_item("lifespan", ash.lifespan)?;
        fields.set_item("final_population", ash.population)?;
        fields.set_item("census", ash.census.into_py_dict(py)?)?;
    }
    if let Some(statistics) = statistics {
        let spelled = |[least, most]: [Rule; 2]| (least.to_string(), most.to_string());
        fields.set_item("min_population", statistics.populations.start())?;
        fields.set_item("max_population", statistics.populations.end())?;
        fields.set_item("heat", statistics.heat)?;
        fields.set_item("volatility", statistics.volatility)?;
        fields.set_item("mod", statistics.modulus)?;
        fields.set_item("rules", statistics.rules.map(spelled))?;
        fields.set_item("isotropic_rules", statistics.isotropic_rules.map(spelled))?;
    }
    Ok(fields)
}
