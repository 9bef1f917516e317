//! Whether other threads may be using the same tables.

use std::ops::Deref;

/// A sole user reads and writes with plain instructions, which wait for nothing and take vectors.
pub enum Access<'a, T> {
    Sole(&'a mut T),
    Shared(&'a T),
}

impl<T> Access<'_, T> {
    #[inline(always)]
    pub fn is_sole(&self) -> bool {
        matches!(self, Self::Sole(_))
    }

    /// The same access to a part.
    #[inline(always)]
    pub fn part<U>(
        &mut self,
        sole: impl FnOnce(&mut T) -> &mut U,
        shared: impl FnOnce(&T) -> &U,
    ) -> Access<'_, U> {
        match self {
            Self::Sole(whole) => Access::Sole(sole(whole)),
            Self::Shared(whole) => Access::Shared(shared(whole)),
        }
    }
}

impl<T> Deref for Access<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match self {
            Self::Sole(it) => it,
            Self::Shared(it) => it,
        }
    }
}
