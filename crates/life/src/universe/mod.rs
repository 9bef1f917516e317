//! Where a pattern runs: on one engine, or on each in turn.

mod cells;
mod driver;
mod selector;

use std::sync::Arc;
use std::{fmt, mem};

use gridwright_base::Control;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::automaton::Automaton;
use crate::error::Result;
use crate::hashlife::HashLife;
use crate::metadata::Metadata;
use crate::patch::{Patches, is_within_reach};
use crate::tiles::Tiles;
use crate::{Bounds, Error, Pattern, Rule};
pub(crate) use cells::Cells;
use driver::{Driver, History};

/// How generations are computed. Bounded grids and Larger than Life always run on tiles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    /// Counts the work of the other two during the run, and stays on the cheaper.
    #[default]
    Auto,
    /// Steps every changing cell. Best for chaos.
    Tiles,
    /// HashLife. Best for whatever repeats itself.
    Hash,
}

/// A pattern being run, with all that makes its next step cheap: the compiled rule, the engine's
/// own form of the cells, and what HashLife remembers.
///
/// ```
/// use gridwright_life::{Control, Engine, Pattern, Universe};
///
/// let (glider, control): (Pattern, _) = ("bo$2bo$3o!".parse()?, Control::default());
/// let mut universe = Universe::new(glider.clone()).with_engine(Engine::Hash);
/// for _ in 0..100 {
///     universe.advance(&4u8.into(), &control)?;
/// }
/// assert_eq!(universe.bounds().unwrap().x, 100.into());
///
/// universe.load("3o!".parse()?);
/// universe.advance(&1u8.into(), &control)?;
/// assert_eq!(universe.into_pattern().cells()?, [(1, -1), (1, 0), (1, 1)]);
/// # Ok::<(), gridwright_life::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Universe {
    pub(crate) cells: Cells,
    rule: Rule,
    generation: BigUint,
    metadata: Option<Arc<Metadata>>,
    engine: Engine,
    /// Compiled when first needed.
    kernel: Option<Automaton>,
    /// What the hash engine has learned from earlier patterns of this rule.
    spare_store: Option<HashLife>,
    history: History,
}

impl Universe {
    /// A universe that holds `pattern`.
    pub fn new(pattern: Pattern) -> Self {
        let Pattern { cells, rule, generation, metadata } = pattern;
        Self { cells: Cells::Loaded(cells), rule, generation, metadata, ..Self::default() }
    }

    /// Fixes the engine. The results are the same.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Replaces the pattern. If the rule is the same, what was worked out for it is kept.
    pub fn load(&mut self, pattern: Pattern) {
        let old = mem::replace(self, Self::new(pattern));
        self.engine = old.engine;
        if old.rule == self.rule {
            self.kernel = old.kernel;
            self.spare_store =
                if let Cells::Hash(store) = old.cells { Some(store) } else { old.spare_store };
        }
    }

    /// [Loads](Self::load) what [`Pattern::from_cells`] would make, straight onto the tile engine.
    /// With [`cells`](Self::cells), this is the quickest way through many short runs.
    pub fn load_cells(
        &mut self,
        cells: impl IntoIterator<Item = (i64, i64)>,
        control: &Control,
    ) -> Result<()> {
        self.load(Pattern::default());
        let mut tiles = Tiles::default();
        for (x, y) in cells {
            if !is_within_reach(x, y) {
                return Err(Error::out_of_reach());
            }
            tiles.set((x, y), control)?;
        }
        self.cells = Cells::Tiles(tiles);
        Ok(())
    }

    /// Advances by any number of generations. After an error the pattern is whole, at the last
    /// [generation](Self::generation) that it reached.
    pub fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        Driver::new(self, generations, control)?.advance(generations.clone())
    }

    /// Advances by `generations`, and shows the universe to `visit` at the start, after `every`
    /// generations again and again, and at the end. The engine is chosen for the whole run.
    pub fn advance_in_steps<E: From<Error>>(
        &mut self,
        generations: &BigUint,
        every: &BigUint,
        control: &Control,
        mut visit: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        if *every == BigUint::ZERO {
            return Err(Error::Unsupported("a step is at least one generation".into()).into());
        }
        let mut driver = Driver::new(self, generations, control)?;
        let mut left = generations.clone();
        visit(driver.universe)?;
        while left != BigUint::ZERO {
            let step = every.min(&left).clone();
            left -= &step;
            driver.advance(step)?;
            visit(driver.universe)?;
        }
        Ok(())
    }

    /// The pattern as it stands.
    pub fn to_pattern(&self, control: &Control) -> Result<Pattern> {
        let cells = self.cells.to_layers(control)?.into_owned();
        let (generation, metadata) = (self.generation.clone(), self.metadata.clone());
        Ok(Pattern { cells, rule: self.rule, generation, metadata })
    }

    /// The pattern as it stands. This frees the engine's memory as it goes, and never fails, so
    /// that a run that has met its memory limit can still be saved.
    pub fn into_pattern(self) -> Pattern {
        let Self { cells, rule, generation, metadata, spare_store, .. } = self;
        drop(spare_store);
        Pattern { cells: cells.into_layers(), rule, generation, metadata }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// As [`Pattern::generation`].
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.cells.population()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds()
    }

    /// As [`Pattern::occupied_bounds`].
    pub fn occupied_bounds(&self) -> Option<Bounds> {
        if self.rule.has_marks() { self.cells.layers().occupied().bounds() } else { self.bounds() }
    }

    /// As [`Pattern::background_lives`].
    pub fn background_lives(&self) -> bool {
        self.rule.background_lives(self.generation.bit(0))
    }

    /// Every live cell's `(x, y)`, row by row.
    pub fn cells(&self, control: &Control) -> Result<Vec<(i64, i64)>> {
        match &self.cells {
            Cells::Tiles(tiles) if tiles.kind().live_planes == 1 => {
                Ok(tiles.list(tiles.population(), control)?)
            }
            other => other.to_layers(control)?.to_cells(control),
        }
    }

    /// The engine that was asked for.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The engine that ran the last generation, if one has. It is never [`Engine::Auto`].
    pub fn last_engine(&self) -> Option<Engine> {
        match self.cells {
            Cells::Loaded(_) => None,
            Cells::Tiles(_) => Some(Engine::Tiles),
            Cells::Hash(_) => Some(Engine::Hash),
        }
    }

    /// The work that the engines have counted since the pattern was loaded, in units of roughly a
    /// nanosecond. The same run on as many threads counts the same, unless the hash engine
    /// gives up a step that threads share.
    pub fn work(&self) -> u64 {
        self.history.cost.to_u64().unwrap_or(u64::MAX)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &self.rule.to_string())
            .field("generation", &self.generation)
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}

impl Pattern {
    /// Advances by `generations`, within the default memory limit.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_with(&generations.into(), &Control::default())
    }

    /// Advances by any number of generations, in a [`Universe`] of its own. After an error the
    /// pattern is whole, at the last [generation](Self::generation) that it reached.
    ///
    /// ```
    /// use gridwright_life::{BigUint, Control, Pattern};
    ///
    /// let mut glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
    /// glider.advance_with(&BigUint::from(10u8).pow(30), &Control::default())?;
    /// assert_eq!(glider.bounds().unwrap().x.to_string(), "250000000000000000000000000000");
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        let mut universe = Universe::new(mem::take(self));
        let outcome = universe.advance(generations, control);
        *self = universe.into_pattern();
        outcome
    }
}
