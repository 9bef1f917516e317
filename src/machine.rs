//! How much of the machine a run may use: threads, vector instructions and memory.

use std::process;
use std::sync::OnceLock;

use anyhow::anyhow;
use clap::builder::PossibleValuesParser;
use gridwright_base::memory::{self, Meter};
use gridwright_base::{Control, Stop, output};
use gridwright_grid::simd;

use crate::console;

#[global_allocator]
static METER: Meter = Meter;

/// The limit of `--memory`, if it was given.
static MEMORY_LIMIT: OnceLock<u64> = OnceLock::new();

/// The program's code, its stacks and its libraries, which the meter does not see.
const OVERHEAD: u64 = 8 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct Machine {
    /// Most memory to use, such as 512M or 4G [default: 3/4 of what the system allows]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_bytes)]
    memory: Option<u64>,

    /// Most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Vector instructions to use [default: the best that this machine has]
    #[arg(long, global = true, value_name = "LEVEL")]
    #[arg(value_parser = PossibleValuesParser::new(simd::names()))]
    simd: Option<String>,
}

impl Machine {
    /// Applies these options to the whole process.
    pub fn apply(self) -> anyhow::Result<()> {
        if let Some(level) = &self.simd {
            simd::choose(level);
        }
        let mut ceiling = u64::MAX;
        if let Some(asked) = self.memory {
            let room = memory::address_space().map_or(u64::MAX, |space| space / 4 * 3);
            let limit = *MEMORY_LIMIT.get_or_init(|| asked.min(room));
            control().checkpoint()?;
            ceiling = limit.saturating_add(limit / 16) - OVERHEAD;
        }
        memory::set_backstop(ceiling, refuse);
        // The default pool starts only when it is first used.
        if self.threads.is_some() || self.memory.or(memory::address_space()).is_some() {
            let threads = memory::affordable_threads(self.memory, self.threads.map(usize::from));
            rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
        }
        Ok(())
    }
}

/// A fresh handle on a job, under the limit of `--memory`.
pub fn control() -> Control {
    let control = Control::default().with_overhead(OVERHEAD);
    match MEMORY_LIMIT.get() {
        Some(&limit) => control.with_memory_limit(limit),
        None => control,
    }
}

/// Ends a run that is about to pass its limit without having asked.
extern "C" fn refuse(needed: u64) {
    let (needed, limit) = (needed.saturating_add(OVERHEAD), control().memory_limit());
    console::report(&match needed > limit {
        true => Stop::OutOfMemory { needed, limit }.into(),
        false => anyhow!("the system has no more memory for this"),
    });
    output::abandon_all(|| process::exit(1));
}

/// A size such as `512M`, in powers of 1024.
pub fn parse_bytes(text: &str) -> Result<u64, parse_size::Error> {
    parse_size::Config::new().with_binary().parse_size(text)
}
