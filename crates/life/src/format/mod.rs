//! Pattern files.

pub(crate) mod apgcode;
mod builder;
mod grid;
mod life106;
mod lines;
mod macrocell;
mod markup;
mod matrix;
mod mcell;
mod options;
mod plaintext;
mod prose;
mod read;
mod reading;
mod rle;
mod rule_reader;
mod scan;
mod spelling;
mod write;

pub use options::ReadOptions;
pub use write::{Compression, Format};
