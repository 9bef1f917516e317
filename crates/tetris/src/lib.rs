//! The best drop of a Tetris piece, when every block then falls down its own column and each full
//! row clears for a point.
//!
//! ```
//! use gridwright_tetris::{Board, Piece};
//!
//! let board = Board::read(".#### .#### ..###".as_bytes())?;
//! let best = board.rank(&[Piece::T], 1)?[0];
//! assert_eq!((best.points, best.rotation.degrees(), best.column), (3, 90, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod columns;
mod draw;
mod piece;
mod play;
mod score;
mod stage;
mod text;

pub use board::Board;
pub use columns::{Columns, MAX_ROWS};
pub use piece::{Piece, Rotation, UnknownPiece};
pub use play::{Cell, Play};
pub use score::{MAX_RANKED, Placement, TooNarrow};
pub use stage::Stage;
