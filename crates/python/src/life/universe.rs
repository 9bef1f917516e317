//! A pattern that is run in many calls.

use gridwright_life as life;
use pyo3::prelude::*;

use super::pattern::job_for;
use super::{Memory, Pattern, engine_named, saturated};
use crate::error::Result;
use crate::values::{Big, Generations};

#[pyclass(module = "gridwright._native")]
pub struct Universe(life::Universe);

#[pymethods]
impl Universe {
    #[new]
    fn new(pattern: &Pattern, engine: &str) -> Result<Self> {
        Ok(Self(life::Universe::new(pattern.pattern.clone()).with_engine(engine_named(engine)?)))
    }

    fn load(&mut self, pattern: &Pattern) {
        self.0.load(pattern.pattern.clone());
    }

    fn advance(&mut self, py: Python, count: Generations, memory: Memory) -> Result<()> {
        let job = job_for(self.0.rule(), saturated(&self.0.population()), saturated(&count.0));
        job.within(memory).run(py, |control| Ok(self.0.advance(&count.0, control)?))
    }

    fn pattern(&self, py: Python) -> Result<Pattern> {
        let job = job_for(self.0.rule(), saturated(&self.0.population()), 0);
        job.run(py, |control| Ok(Pattern::new(self.0.to_pattern(control)?)))
    }

    #[getter]
    fn population(&self) -> Big {
        Big(self.0.population().into())
    }

    #[getter]
    fn generation(&self) -> Big {
        Big(self.0.generation().clone().into())
    }
}
