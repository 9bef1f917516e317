//! Pattern files.

pub(crate) mod apgcode;
mod builder;
mod life106;
mod lines;
mod macrocell;
mod mcell;
mod plaintext;
mod read;
mod rle;
mod rule_reader;
mod write;

pub use read::ReadOptions;
pub(crate) use rule_reader::no_such_state;
pub use write::Format;
