//! How much of the machine a run may use: threads, vector instructions and memory.

mod cap;

use clap::builder::PossibleValuesParser;
use gridwright_base::memory;
use gridwright_grid::simd;

pub use self::cap::control;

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
        cap::apply(self.memory)?;
        // The default pool starts only when it is first used.
        if self.threads.is_some() || self.memory.or(memory::address_space()).is_some() {
            let threads = memory::affordable_threads(self.memory, self.threads.map(usize::from));
            rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
        }
        Ok(())
    }
}

/// A size such as `512M`, in powers of 1024.
pub fn parse_bytes(text: &str) -> Result<u64, parse_size::Error> {
    parse_size::Config::new().with_binary().parse_size(text)
}
