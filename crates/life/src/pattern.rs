//! Live cells, with their rule, their generation and what their author said about them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gridwright_base::Control;
use num_bigint::BigUint;

use crate::error::Result;
use crate::metadata::{Kind, Metadata};
use crate::patch::{Patch, is_within_reach};
use crate::quadtree::{Layers, Node, QuadtreeBuilder};
use crate::rule::no_such_state;
use crate::{Bounds, Error, Rule};

/// What a cell holds. In a two-state rule, 0 is dead and 1 lives.
pub type State = u8;

/// A finite set of cells at some generation of a rule.
///
/// Where a rule has more than two states, every cell that is not in state 0 counts as alive, except
/// that the even states of a [History or Super](Rule::has_marks) rule are marks on dead cells.
///
/// It is a plain value, and a clone shares its memory. Two are equal if their cells and rules are,
/// whatever their generations and comments.
///
/// ```
/// use gridwright_life::Pattern;
///
/// let mut blinker = Pattern::from_cells([(-1, 0), (0, 0), (1, 0)])?;
/// blinker.advance(1)?;
/// assert_eq!(blinker.cells()?, [(0, -1), (0, 0), (0, 1)]);
/// # Ok::<(), gridwright_life::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    pub(crate) cells: Layers,
    pub(crate) rule: Rule,
    pub(crate) generation: BigUint,
    pub(crate) metadata: Option<Arc<Metadata>>,
}

impl Pattern {
    pub(crate) fn new(cells: impl Into<Layers>) -> Self {
        Self { cells: cells.into(), ..Self::default() }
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
        let mut builder = QuadtreeBuilder::default();
        for (x, y) in cells {
            if !is_within_reach(x, y) {
                return Err(Error::out_of_reach());
            }
            builder.paint(Patch { x, y, rows: &[1] }, control)?;
        }
        Ok(Self::new(builder.finish(control)?.shared()))
    }

    /// The same cells under another rule, which must have their states. They must lie inside its
    /// grid, if it has one. A two-state rule takes the live cells of a History or Super pattern.
    pub fn with_rule(mut self, rule: Rule) -> Result<Self> {
        let control = &Control::default();
        if self.rule.has_marks() && rule.states() == 2 {
            if self.has_walls(control)? {
                let cause =
                    "state 6 changes the evolution, so it cannot be dropped like other marks";
                return Err(Error::Unsupported(cause.into()));
            }
            self.cells = self.cells.planes()[0].clone().into();
        } else if rule.states() < self.rule.states() {
            let highest = self.states(control)?.into_keys().next_back();
            ensure_state(&rule, highest.unwrap_or(0))?;
        }
        if let Some(topology) = rule.topology
            && let Some(bounds) = self.occupied_bounds().filter(|bounds| !topology.contains(bounds))
        {
            return Err(Error::OffGrid { bounds: bounds.into(), rule: rule.into() });
        }
        Ok(Self { cells: self.cells.with_kind(rule.cell_kind()), rule, ..self })
    }

    /// Whether it has the one mark that changes how the live cells evolve.
    pub(crate) fn has_walls(&self, control: &Control) -> Result<bool> {
        const WALL: State = 6;
        Ok(self.rule.has_marks() && !self.cells.in_state(WALL, control)?.is_empty())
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

    /// The number of cells that are not in state 0, and so with any marks.
    pub fn occupied_population(&self) -> BigUint {
        self.cells.occupied().population()
    }

    /// How many cells are in each state that any is in, 0 aside.
    ///
    /// ```
    /// use gridwright_life::{Control, Pattern};
    ///
    /// let mut blinker: Pattern = "x = 3, y = 1, rule = LifeHistory\n3A!".parse()?;
    /// blinker.advance(1)?;
    /// assert_eq!(blinker.population(), 3u8.into());
    /// assert_eq!(blinker.states(&Control::default())?, [(1, 3u8.into()), (2, 2u8.into())].into());
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn states(&self, control: &Control) -> Result<BTreeMap<State, BigUint>> {
        Ok(self.cells.count_states(control)?)
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.cells.occupied().is_empty()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds()
    }

    /// The same for every cell that is not in state 0, and so with any marks.
    pub fn occupied_bounds(&self) -> Option<Bounds> {
        self.cells.occupied().bounds()
    }

    /// The whole of a bounded grid, or else the [bounds](Self::occupied_bounds). Where a grid has an
    /// infinite side, that follows the live cells.
    pub fn extent(&self) -> Bounds {
        let mut extent = self.occupied_bounds().unwrap_or(Bounds::new(0, 0, 0, 0));
        let (width, height) = self.rule.topology.map_or((0, 0), |grid| grid.size());
        if width > 0 {
            (extent.x, extent.width) = ((-(width / 2)).into(), width.unsigned_abs().into());
        }
        if height > 0 {
            (extent.y, extent.height) = ((-(height / 2)).into(), height.unsigned_abs().into());
        }
        extent
    }

    /// About how much memory the pattern holds.
    pub fn bytes(&self) -> u64 {
        self.cells.planes().iter().map(|plane| plane.distinct_nodes() * Node::BYTES).sum()
    }

    /// Whether a B0 rule has brought empty space to life in this generation. The pattern's
    /// "live" cells are then the dead ones, as in Golly.
    pub fn background_lives(&self) -> bool {
        self.rule.background_lives(self.generation.bit(0))
    }

    /// Every live cell's `(x, y)`, row by row.
    pub fn cells(&self) -> Result<Vec<(i64, i64)>> {
        self.cells.to_cells(&Control::default())
    }

    /// The name that the file gave.
    pub fn name(&self) -> Option<Cow<'_, str>> {
        self.metadata().of_kind(Kind::Name).next()
    }

    /// The file's comments, line by line.
    pub fn comments(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.metadata().of_kind(Kind::Comment)
    }

    /// How many more patterns the file's closing comments hold. [`ReadOptions::pick`] reads them.
    ///
    /// [`ReadOptions::pick`]: crate::ReadOptions::pick
    pub fn unread_patterns(&self) -> usize {
        self.metadata().unread_patterns
    }

    pub(crate) fn metadata(&self) -> &Metadata {
        static NONE: Metadata = Metadata::NONE;
        self.metadata.as_deref().unwrap_or(&NONE)
    }

    /// What equality compares. On another background, the same stored cells are their opposites.
    fn identity(&self) -> (&Rule, bool, &Layers) {
        (&self.rule, self.background_lives(), &self.cells)
    }
}

pub(crate) fn ensure_state(rule: &Rule, state: State) -> Result<()> {
    if u16::from(state) < rule.states() {
        return Ok(());
    }
    Err(Error::Unsupported(no_such_state(rule.states().into(), state.into())))
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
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
