//! One module for each job's subcommands.

mod contest;
mod life;
mod manual;
mod terrain;
mod tetris;

use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve, check and set the three contest problems
    #[command(subcommand, after_help = "Example:\n  gridwright contest solve life life.in")]
    Contest(contest::Command),
    /// Run, identify and draw Life patterns
    #[command(subcommand, after_help = "Example:\n  gridwright life run breeder.lif -g 2^40")]
    Life(life::Command),
    /// Find the oceans, lakes, shores, bays and peninsulas of a map
    #[command(
        subcommand,
        after_help = "Example:\n  gridwright terrain classify mask.tif -o classes.tif"
    )]
    Terrain(terrain::Command),
    /// Find the best drop on a Tetris board
    #[command(subcommand, after_help = "Example:\n  gridwright tetris best board.txt --piece T")]
    Tetris(tetris::Command),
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

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Contest(command) => command.run(),
            Self::Life(command) => command.run(),
            Self::Terrain(command) => command.run(),
            Self::Tetris(command) => command.run(),
            Self::Completions { shell } => manual::print_completions(shell),
            Self::Man { output } => manual::write_pages(output.as_deref()),
        }
    }
}
