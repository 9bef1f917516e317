//! Patterns that never change, so that threads can share them.

use std::path::PathBuf;

use gridwright_base::output::WholeFile;
use gridwright_life::{self as life, Bounds, Compression, Format, ReadOptions, Rule, Universe};
use numpy::prelude::*;
use numpy::{PyArray1, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::prelude::*;

use super::{Memory, engine_named, saturated};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::values::{Big, Generations, Whole};

/// Going once through this many cells or bytes takes a millisecond or so.
pub const FEW: u64 = 1 << 18;

/// x, y, width and height.
pub type Window = [Big; 4];

#[pyclass(frozen, eq, hash, module = "gridwright._native")]
#[derive(PartialEq, Hash)]
pub struct Pattern {
    pub pattern: life::Pattern,
}

#[pymethods]
impl Pattern {
    #[staticmethod]
    fn read(
        py: Python,
        path: PathBuf,
        rule: Option<&str>,
        rules: Vec<PathBuf>,
        pick: Option<Whole<usize>>,
        memory: Memory,
    ) -> Result<Self> {
        let options = read_options(rules, pick)?.beside(&path);
        let open = |options: &_| life::Pattern::open_with(&path, options);
        Self::made(py, Job::LONG.within(memory), rule, options, open)
            .map_err(|it| it.in_file(&path))
    }

    #[staticmethod]
    fn from_text(
        py: Python,
        text: &str,
        rule: Option<&str>,
        rules: Vec<PathBuf>,
        pick: Option<Whole<usize>>,
        memory: Memory,
    ) -> Result<Self> {
        // A short text can hold a long run of cells, unless its numbers are short too.
        let has_long_runs = || text.split(|c: char| !c.is_ascii_digit()).any(|it| it.len() > 4);
        let job = Job::short_if(text.len() < 1 << 14 && !has_long_runs()).within(memory);
        Self::made(py, job, rule, read_options(rules, pick)?, |options| {
            life::Pattern::read(text.as_bytes(), options)
        })
    }

    #[staticmethod]
    fn from_array(
        py: Python,
        cells: PyReadonlyArray2<u8>,
        corner: Option<[Whole<i64>; 2]>,
        rule: Option<&str>,
    ) -> Result<Self> {
        let (width, cells) = (cells.shape()[1], cells.as_slice().map_err(Error::invalid)?);
        let corner = corner.map(|[x, y]| (x.0, y.0));
        let job = Job::short_if(cells.len() as u64 <= 16 * FEW);
        Self::made(py, job, rule, ReadOptions::default(), |options| {
            life::Pattern::from_array(cells, width, corner, options)
        })
    }

    #[staticmethod]
    fn from_cells(py: Python, cells: PyReadonlyArray2<i64>, rule: Option<&str>) -> Result<Self> {
        let (cells, _) = cells.as_slice().map_err(Error::invalid)?.as_chunks();
        Self::made(
            py,
            Job::short_if(cells.len() as u64 <= FEW),
            rule,
            ReadOptions::default(),
            |options| {
                let wanted = cells.iter().take_while(|_| !options.control.is_cancelled());
                let pattern =
                    life::Pattern::from_cells_with(wanted.map(|&[x, y]| (x, y)), &options.control)?;
                pattern.with_rule(options.rule.unwrap_or_default())
            },
        )
    }

    #[staticmethod]
    fn states_of_rule(rule: &str) -> Result<u16> {
        Ok(Rule::find(rule, &[]).map_err(Error::invalid)?.states())
    }

    fn with_rule(&self, py: Python, rule: &str) -> Result<Self> {
        let rule = Rule::find(rule, &[]).map_err(Error::invalid)?;
        self.job(0).run(py, |_| Ok(Self::new(self.pattern.clone().with_rule(rule)?)))
    }

    fn advance(
        &self,
        py: Python,
        count: Generations,
        engine: &str,
        memory: Memory,
    ) -> Result<Self> {
        let engine = engine_named(engine)?;
        self.job(saturated(&count.0)).within(memory).run(py, |control| {
            let mut universe = Universe::new(self.pattern.clone()).with_engine(engine);
            universe.advance(&count.0, control)?;
            Ok(Self::new(universe.into_pattern()))
        })
    }

    fn populations(
        &self,
        py: Python,
        count: Generations,
        every: Generations,
        memory: Memory,
    ) -> Result<Vec<Big>> {
        // Here and again in Python.
        const BYTES_A_STEP: u64 = 100;
        let steps = saturated(&(&count.0 / (&every.0).max(&1u8.into())));
        self.job(saturated(&count.0)).within(memory).run(py, |control| {
            control.ensure_memory(steps.saturating_mul(BYTES_A_STEP))?;
            let mut populations = Vec::new();
            Universe::new(self.pattern.clone()).advance_in_steps(
                &count.0,
                &every.0,
                control,
                |now| {
                    populations.push(Big(now.population().into()));
                    Ok::<_, Error>(())
                },
            )?;
            Ok(populations)
        })
    }

    #[getter]
    fn population(&self) -> Big {
        Big(self.pattern.population().into())
    }

    #[getter]
    fn generation(&self) -> Big {
        Big(self.pattern.generation().clone().into())
    }

    #[getter]
    fn rule(&self) -> String {
        self.pattern.rule().to_string()
    }

    #[getter]
    fn name(&self) -> Option<String> {
        self.pattern.name().map(String::from)
    }

    #[getter]
    fn background_lives(&self) -> bool {
        self.pattern.background_lives()
    }

    #[getter]
    fn colors(&self) -> Option<Vec<(u8, u8, u8)>> {
        Some(self.pattern.rule().colors()?.into_iter().map(Into::into).collect())
    }

    fn states(&self, py: Python) -> Result<Vec<(u8, Big)>> {
        let counts = self.job(0).run(py, |control| Ok(self.pattern.states(control)?))?;
        Ok(counts.into_iter().map(|(state, cells)| (state, Big(cells.into()))).collect())
    }

    #[getter]
    fn unread_patterns(&self) -> usize {
        self.pattern.unread_patterns()
    }

    #[getter]
    fn is_empty(&self) -> bool {
        self.pattern.is_empty()
    }

    fn bounds(&self) -> Option<(Big, Big, Big, Big)> {
        self.pattern.bounds().map(window_of)
    }

    fn extent(&self) -> (Big, Big, Big, Big) {
        window_of(self.pattern.extent())
    }

    fn cells<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<i64>>> {
        let pairs = |_: &_| Ok(Vec::from_iter(self.pattern.cells()?.into_iter().map(Into::into)));
        let pairs: Vec<[i64; 2]> = self.job(0).run(py, pairs)?;
        Ok(PyArray1::from_vec(py, pairs.into_flattened()))
    }

    fn paint(&self, py: Python, mut cells: PyReadwriteArray2<u8>, x: Big, y: Big) -> Result<()> {
        let (width, cells) = (cells.shape()[1], cells.as_slice_mut().map_err(Error::invalid)?);
        let job = Job::short_if(cells.len() as u64 <= 16 * FEW);
        job.run(py, |control| Ok(self.pattern.paint(cells, width, (&x.0, &y.0), control)?))
    }

    /// Returns what the format drops.
    fn write(&self, py: Python, path: PathBuf) -> Result<Vec<&'static str>> {
        let format = Format::of_path(&path)?;
        let written = Job::LONG.run(py, |control| {
            let mut file = WholeFile::create(&path)?;
            self.pattern.write_with(&mut file, format, Compression::of_path(&path), control)?;
            file.finish()?;
            Ok(format.losses(&self.pattern))
        });
        written.map_err(|error| error.in_file(&path))
    }

    /// A tree is for a pickle, which has to carry its rule file wherever it goes.
    fn to_text(&self, py: Python, as_tree: bool) -> Result<Vec<u8>> {
        let format = if as_tree { Format::Macrocell } else { Format::Rle };
        self.job(0).run(py, |control| {
            // At worst, RLE takes a few bytes for each live cell.
            if !as_tree {
                control.ensure_memory(self.rough_population().saturating_mul(8))?;
            }
            let mut text = Vec::new();
            let rule = *self.pattern.rule();
            let pattern =
                self.pattern.clone().with_rule(if as_tree { rule.embedded() } else { rule })?;
            pattern.write_with(&mut text, format, Compression::None, control)?;
            Ok(text)
        })
    }
}

impl Pattern {
    pub fn new(pattern: life::Pattern) -> Self {
        Self { pattern }
    }

    fn made(
        py: Python,
        job: Job,
        rule: Option<&str>,
        options: ReadOptions,
        make: impl FnOnce(&ReadOptions) -> std::result::Result<life::Pattern, life::Error> + Send,
    ) -> Result<Self> {
        let rule = rule
            .map(|rule| Rule::find(rule, &options.rule_folders))
            .transpose()
            .map_err(Error::invalid)?;
        job.run(py, |control| {
            Ok(Self::new(make(&ReadOptions { rule, control: control.clone(), ..options })?))
        })
    }

    pub fn rough_population(&self) -> u64 {
        saturated(&self.pattern.population())
    }

    pub fn job(&self, generations: u64) -> Job {
        job_for(self.pattern.rule(), self.rough_population(), generations)
    }
}

/// The job of looking at so many cells and running them, during which they may spread.
pub fn job_for(rule: &Rule, population: u64, generations: u64) -> Job {
    let spread = (generations / 4 + 1).saturating_pow(2);
    // In the other families, marks or a wide range make work that the population does not show.
    Job::short_if(rule.is_life_like() && population.max(1).saturating_mul(spread) <= FEW)
}

pub fn bounds_of([x, y, width, height]: Window) -> Result<Bounds> {
    let length = |cells: Big| {
        cells.0.try_into().map_err(|_| Error::invalid("a window's side cannot be negative"))
    };
    Ok(Bounds { x: x.0, y: y.0, width: length(width)?, height: length(height)? })
}

fn window_of(Bounds { x, y, width, height }: Bounds) -> (Big, Big, Big, Big) {
    (Big(x), Big(y), Big(width.into()), Big(height.into()))
}

fn read_options(rule_folders: Vec<PathBuf>, pick: Option<Whole<usize>>) -> Result<ReadOptions> {
    let pick = pick.map(|pick| pick.0.try_into().map_err(|_| Error::invalid("pick counts from 1")));
    Ok(ReadOptions { rule_folders, pick: pick.transpose()?, ..ReadOptions::default() })
}
