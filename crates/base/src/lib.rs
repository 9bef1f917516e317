//! What every job needs from its surroundings: text in, whole files out, and one handle for
//! memory, progress and cancellation.

mod control;
pub mod memory;
pub mod output;
pub mod text;
pub mod words;

pub use control::{Control, Stop};
