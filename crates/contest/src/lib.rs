//! Three contest problems in their judges' formats: answer an input, check or make one, find the
//! input on which a program is wrong, or set the problem on a judge.
//!
//! ```
//! use gridwright_base::Control;
//! use gridwright_contest::{PieceOrder, Problem};
//!
//! let (blinker, mut answer) = ("3  0 -1  0 0  0 1  1", Vec::new());
//! Problem::Life.solve(blinker.as_bytes(), &mut answer, PieceOrder::default(), &Control::default())?;
//! assert_eq!(answer, b"3\n-1 0\n0 0\n1 0\n");
//! # Ok::<(), gridwright_contest::Error>(())
//! ```

mod case;
mod continents;
mod error;
mod generate;
mod life;
mod package;
mod problem;
mod stress;
mod tetris;
mod validate;

pub use case::Size;
pub use error::Error;
pub use problem::Problem;
pub use stress::{Counterexample, Fault, Mismatch, Origin, Saved, Stress, Usage, Verdict};
pub use tetris::PieceOrder;
