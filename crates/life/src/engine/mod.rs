//! Advancing a pattern, on one engine or on each in turn.

mod pace;
mod run;

use gridwright_base::Control;
use num_bigint::BigUint;

use crate::error::Result;
use crate::{Error, Pattern};
pub(crate) use pace::Pace;
use run::Run;

/// How generations are computed. Bounded grids always run on tiles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Engine {
    /// Times the other two during the run, and stays on the faster.
    #[default]
    Auto,
    /// Steps every changing cell. Best for chaos.
    Tiles,
    /// HashLife. Best for whatever repeats itself.
    Hash,
}

impl Pattern {
    /// Advances by `generations`, within the default memory limit.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_with(&generations.into(), &Control::default())
    }

    /// Advances by any number of generations. After an error the pattern is whole, at the last
    /// [generation](Self::generation) that it reached.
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
        Run::new(self, generations, control)?.advance(generations.clone())
    }

    /// Advances by `generations`, and shows the pattern to `visit` at the start, after `every`
    /// generations again and again, and at the end.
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
        let mut run = Run::new(self, generations, control)?;
        let mut left = generations.clone();
        visit(run.pattern)?;
        while left != BigUint::ZERO {
            let step = every.min(&left).clone();
            left -= &step;
            run.advance(step)?;
            visit(run.pattern)?;
        }
        Ok(())
    }
}
