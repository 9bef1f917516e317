//! New patterns from old: edits, moves and set operations. None of them spells the cells out.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use gridwright_base::Control;
use num_bigint::BigInt;

use crate::error::Result;
use crate::generations::GENERATION_BITS;
use crate::pattern::ensure_state;
use crate::quadtree::{Layers, MAX_DISTANCE, Quadtree};
use crate::{Bounds, Error, Pattern, SetOperation, State, Symmetry};

impl Pattern {
    /// The state of the cell at `(x, y)`.
    pub fn get(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> State {
        self.cells.state_at(&x.into(), &y.into())
    }

    /// Gives the cell at `(x, y)` this state. After an error the pattern is unchanged.
    ///
    /// ```
    /// use gridwright_life::Pattern;
    ///
    /// let mut block: Pattern = "2o$o!".parse()?;
    /// block.set(1, 1, 1)?;
    /// assert_eq!((block.get(1, 1), &block), (1, &"xs4_33".parse()?));
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn set(&mut self, x: impl Into<BigInt>, y: impl Into<BigInt>, state: State) -> Result<()> {
        let (x, y) = (coordinate(x)?, coordinate(y)?);
        ensure_state(&self.rule, state)?;
        let (place, control) = (Quadtree::of_cell(&x, &y), &Control::default());
        let cell = Layers::uniform(&place, state, self.rule.cell_kind(), control)?;
        let cell = self.anonymous(cell).with_rule(self.rule)?.cells;
        self.cells =
            self.cells.without(&place, control)?.combined(&cell, SetOperation::Union, control)?;
        Ok(())
    }

    /// The pattern `dx` cells to the right and `dy` down. It must stay inside a bounded grid.
    pub fn shift(
        &self,
        dx: impl Into<BigInt>,
        dy: impl Into<BigInt>,
        control: &Control,
    ) -> Result<Self> {
        let cells = self.cells.shifted(&coordinate(dx)?, &coordinate(dy)?, control)?;
        self.with_cells(cells).with_rule(self.rule)
    }

    /// The pattern turned or mirrored about cell (0, 0), or about the middle of a bounded grid.
    /// The rule stays as it is.
    ///
    /// ```
    /// use gridwright_life::{Control, Pattern, Symmetry};
    ///
    /// let turned = "3o!".parse::<Pattern>()?.transform(Symmetry::Rotate90, &Control::default())?;
    /// assert_eq!(turned.cells()?, [(0, 0), (0, 1), (0, 2)]);
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn transform(&self, symmetry: Symmetry, control: &Control) -> Result<Self> {
        // The middle of an even side lies half a cell before 0.
        let (width, height) = self.rule.topology.map_or((0, 0), |grid| grid.size());
        let [x, y] = [width, height].map(|length| i64::from(length > 0 && length % 2 == 0));
        let (moved_x, moved_y) = symmetry.of_point((x, y));
        let back = ((moved_x - x) / 2, (moved_y - y) / 2);
        self.with_cells(self.cells.transformed(symmetry, back, control)?).with_rule(self.rule)
    }

    /// The cells that lie in `window`, where they are.
    pub fn crop(&self, window: &Bounds, control: &Control) -> Result<Self> {
        Ok(self.with_cells(self.cells.cropped(window, control)?))
    }

    /// A set operation on the cells of two patterns that have the same rule and background. The
    /// result has this one's generation, and no name or comments.
    ///
    /// With more than two states, the sets are the cells that are not 0, and each keeps its state.
    /// Where both have a cell, an intersection takes this one's. A union takes the other's, unless
    /// that would put a mark in place of a live cell.
    ///
    /// The operators `|`, `&`, `-` and `^` do the same, and panic where this fails.
    ///
    /// ```
    /// use gridwright_life::{Control, Pattern, Symmetry};
    ///
    /// let (glider, control): (Pattern, _) = ("bo$2bo$3o!".parse()?, Control::default());
    /// let oncoming = glider.transform(Symmetry::Rotate180, &control)?.shift(10, 10, &control)?;
    /// let collision = &glider | &oncoming;
    /// assert_eq!(collision.population(), 10u8.into());
    /// assert_eq!(collision - glider, oncoming);
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn combine(
        &self,
        other: &Self,
        operation: SetOperation,
        control: &Control,
    ) -> Result<Self> {
        if self.rule != other.rule {
            return Err(Error::DifferentRules(Box::new([self.rule, other.rule])));
        } else if self.background_lives() != other.background_lives() {
            return Err(Error::DifferentBackgrounds);
        }
        Ok(self.anonymous(self.cells.combined(&other.cells, operation, control)?))
    }

    /// The connected groups of cells, each where it is, in the reading order of their first cells.
    /// Two cells connect if they are at most `distance` columns and rows apart, from 1 to 32: at 1
    /// they touch, and at 2 they share a neighbour. A bounded grid's edges are not crossed.
    pub fn components(&self, distance: u32, control: &Control) -> Result<Vec<Self>> {
        if !(1..=MAX_DISTANCE).contains(&distance) {
            return Err(Error::Unsupported(format!("the distance is from 1 to {MAX_DISTANCE}")));
        }
        let components = self.cells.occupied().components(distance, control)?;
        control.ensure_memory((components.len() * size_of::<Self>()) as u64)?;
        let with_states = |cells: Quadtree| match self.cells.has_higher_states() {
            true => Ok(self.anonymous(self.cells.within(&cells, control)?)),
            false => Ok(self.anonymous(cells.into())),
        };
        components.into_iter().map(with_states).collect()
    }

    fn with_cells(&self, cells: Layers) -> Self {
        Self { metadata: self.metadata.clone(), ..self.anonymous(cells) }
    }

    fn anonymous(&self, cells: Layers) -> Self {
        Self { cells, rule: self.rule, generation: self.generation.clone(), metadata: None }
    }
}

fn coordinate(number: impl Into<BigInt>) -> Result<BigInt> {
    let too_far = || Error::Unsupported(format!("a distance is below 2^{GENERATION_BITS}"));
    Some(number.into()).filter(|number| number.bits() <= GENERATION_BITS).ok_or_else(too_far)
}

macro_rules! operators {
    ($($operator:ident $method:ident $operation:ident),*) => {$(
        impl $operator for &Pattern {
            type Output = Pattern;

            #[track_caller]
            fn $method(self, other: Self) -> Pattern {
                match self.combine(other, SetOperation::$operation, &Control::default()) {
                    Ok(combined) => combined,
                    Err(error) => panic!("{error}"),
                }
            }
        }

        impl $operator for Pattern {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: Self) -> Self {
                (&self).$method(&other)
            }
        }
    )*};
}
operators!(BitOr bitor Union, BitAnd bitand Intersection, Sub sub Difference, BitXor bitxor SymmetricDifference);
