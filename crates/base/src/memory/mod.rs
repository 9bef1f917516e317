//! One budget that adds up: the allocator counts, and a [`Control`](crate::Control) compares.
//!
//! A job says only what it is about to allocate. What every other stage, thread and library holds
//! at that moment is already in the count, provided that the program installs the [`Meter`].

mod account;
mod meter;
mod system;

pub use self::account::{Account, allocated, raise_overhead, used};
pub use self::meter::{Meter, Watch};
pub use self::system::{address_space, affordable_threads, attainable_limit, default_limit};
