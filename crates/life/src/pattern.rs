//! Live cells, with their rule, their generation and what their author said about them.

use std::fmt;

use gridwright_base::Control;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::cells::Cells;
use crate::engine::Pace;
use crate::error::Result;
use crate::format::Notes;
use crate::kernel::Kernel;
use crate::tiles::{Tiles, can_hold};
use crate::{Bounds, Engine, Error, Rule};

/// A finite set of live cells at some generation of a rule.
///
/// ```
/// use gridwright_life::Pattern;
///
/// let mut blinker = Pattern::from_cells([(-1, 0), (0, 0), (1, 0)])?;
/// blinker.advance(1)?;
/// assert_eq!(blinker.cells()?, [(0, -1), (0, 0), (0, 1)]);
/// # Ok::<(), gridwright_life::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    pub(crate) cells: Cells,
    pub(crate) rule: Rule,
    /// Compiled when first needed.
    pub(crate) kernel: Option<Kernel>,
    pub(crate) generation: BigUint,
    pub(crate) notes: Notes,
    pub(crate) engine: Engine,
    pub(crate) pace: Pace,
}

impl Pattern {
    pub(crate) fn new(cells: Cells) -> Self {
        let (rule, kernel, generation, notes, engine, pace) = Default::default();
        Self { cells, rule, kernel, generation, notes, engine, pace }
    }

    /// Generation 0 of Conway's Life with live cells at these `(x, y)`, each up to 2^61 from the
    /// origin. x grows to the right and y downward.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self> {
        Self::from_cells_with(cells, &Control::default())
    }

    /// [`from_cells`](Self::from_cells), within a memory limit.
    pub fn from_cells_with(
        cells: impl IntoIterator<Item = (i64, i64)>,
        control: &Control,
    ) -> Result<Self> {
        let mut tiles = Tiles::default();
        for (x, y) in cells {
            if !can_hold((x, y)) {
                return Err(Error::Unsupported(format!(
                    "({x}, {y}) is more than 2^61 from the origin"
                )));
            }
            tiles.set((x, y), control)?;
        }
        Ok(Self::new(Cells::Tiles(tiles)))
    }

    /// The same cells under another rule. They must lie inside its grid, if it has one.
    pub fn with_rule(mut self, rule: Rule) -> Result<Self> {
        if let Some(topology) = rule.topology
            && let Some(bounds) = self.bounds()
        {
            let (right, bottom) = bounds.end();
            let inside = |first: &BigInt, end: BigInt, grid: std::ops::Range<i64>| {
                *first >= grid.start.into() && end <= grid.end.into()
            };
            if !inside(&bounds.x, right, topology.columns())
                || !inside(&bounds.y, bottom, topology.rows())
            {
                return Err(Error::OffGrid { bounds: bounds.into(), rule: rule.into() });
            }
        }
        match &mut self.cells {
            Cells::Tiles(tiles) => tiles.forget_passes(),
            Cells::Tree(tree) => tree.forget_futures(),
        }
        Ok(Self { rule, kernel: None, pace: Pace::default(), ..self })
    }

    /// Fixes the engine that [`advance`](Self::advance) uses. The results are the same.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How many generations have passed, counting those before the file was saved.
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

    /// About how much memory the pattern holds, and a clone would.
    pub fn bytes(&self) -> u64 {
        self.cells.bytes()
    }

    /// Whether a B0 rule has brought empty space to life in this generation. The pattern's
    /// "live" cells are then the dead ones, as in Golly.
    pub fn background_lives(&self) -> bool {
        self.rule.background_lives(self.generation.bit(0))
    }

    /// Every live cell's `(x, y)`, row by row.
    pub fn cells(&self) -> Result<Vec<(i64, i64)>> {
        if matches!(self.cells, Cells::Tree(_))
            && self.bounds().is_some_and(|b| !b.is_within_reach())
        {
            return Err(Error::Unsupported("some cells are more than 2^61 from the origin".into()));
        }
        let count = self.population().to_u64().unwrap_or(u64::MAX);
        Control::default().ensure_memory(count.saturating_mul(size_of::<(i64, i64)>() as u64))?;
        let mut cells = Vec::with_capacity(count as usize);
        self.cells.each((0, 0), |x, y| cells.push((x, y)));
        Ok(cells)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("rule", &self.rule.to_string())
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish()
    }
}
