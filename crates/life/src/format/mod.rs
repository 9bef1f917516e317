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
mod plaintext;
mod prose;
mod read;
mod rle;
mod rule_reader;
mod scan;
mod write;

pub use read::ReadOptions;
pub(crate) use rule_reader::no_such_state;
pub use write::Format;
