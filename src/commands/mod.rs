//! One module for each job's subcommands.

mod contest;
mod life;
mod terrain;
mod tetris;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve, check and set the three contest problems
    #[command(subcommand)]
    Contest(contest::Command),
    /// Run, identify and draw Life patterns
    #[command(subcommand)]
    Life(life::Command),
    /// Find the oceans, lakes, shores, bays and peninsulas of a map
    #[command(subcommand)]
    Terrain(terrain::Command),
    /// Find the best drop on a Tetris board
    #[command(subcommand)]
    Tetris(tetris::Command),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Contest(command) => command.run(),
            Self::Life(command) => command.run(),
            Self::Terrain(command) => command.run(),
            Self::Tetris(command) => command.run(),
        }
    }
}
