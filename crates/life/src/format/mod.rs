//! Pattern files.

pub(crate) mod apgcode;
mod draft;
mod life106;
mod lines;
mod macrocell;
mod notes;
mod plaintext;
mod read;
mod rle;
mod write;

pub(crate) use notes::Notes;
pub use read::ReadOptions;
pub use write::Format;
