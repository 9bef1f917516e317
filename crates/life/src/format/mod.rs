//! Pattern files.

pub(crate) mod apgcode;
mod builder;
mod life106;
mod lines;
mod macrocell;
mod plaintext;
mod read;
mod rle;
mod write;

pub use read::ReadOptions;
pub use write::Format;
