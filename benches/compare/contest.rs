//! The contest suite.

use crate::harness::Bench;

pub fn run(_: &Bench) -> anyhow::Result<()> {
    Ok(())
}
