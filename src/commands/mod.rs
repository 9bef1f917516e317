//! One module for each job's subcommands.

mod contest;
mod life;
mod manual;
mod terrain;
mod tetris;

use std::path::PathBuf;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Solve, check and set the three contest problems
    #[command(after_help = "Example:\n  gridwright contest solve life life.in")]
    Contest(Job<contest::Command>),
    /// Run, identify and draw Life patterns
    #[command(after_help = "Example:\n  gridwright life run breeder.lif -g 2^40")]
    Life(Job<life::Command>),
    /// Find the oceans, lakes, shores, bays and peninsulas of a map
    #[command(after_help = "Example:\n  gridwright terrain classify mask.tif -o classes.tif")]
    Terrain(Job<terrain::Command>),
    /// Find the best drop on a Tetris board
    #[command(after_help = "Example:\n  gridwright tetris best board.txt --piece T")]
    Tetris(Job<tetris::Command>),
    /// Print a script that completes this command in a shell
    #[command(
        after_help = "Example:\n  gridwright completions bash > ~/.local/share/bash-completion/completions/gridwright"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, or write one for each subcommand
    #[command(
        after_help = "Examples:\n  gridwright man | man -l -\n  gridwright man -o ~/.local/share/man/man1"
    )]
    Man {
        /// The folder for all the pages
        #[arg(short, long, value_name = "DIR")]
        output: Option<PathBuf>,
    },
}

// clap defers only arguments, so this spares a run from building the other jobs' subcommands.
#[derive(clap::Args)]
pub struct Job<C: clap::Subcommand> {
    #[command(subcommand)]
    command: C,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Contest(job) => job.command.run(),
            Self::Life(job) => job.command.run(),
            Self::Terrain(job) => job.command.run(),
            Self::Tetris(job) => job.command.run(),
            Self::Completions { shell } => manual::print_completions(shell),
            Self::Man { output } => manual::write_pages(output.as_deref()),
        }
    }
}
