//! The moments of a move, which drawings show and the reader recognises.

/// The most rows that a drawing shows of one stage.
pub(crate) const MAX_DRAWN_ROWS: usize = 60;

/// A moment of a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// The piece has landed.
    Drop,
    /// Every block has fallen down its column.
    Gravity,
    /// The full rows are gone.
    Clear,
}

impl Stage {
    /// In order of time.
    pub const ALL: [Self; 3] = [Self::Drop, Self::Gravity, Self::Clear];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["drop", "gravity", "clear"][self as usize]
    }
}
