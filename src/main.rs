//! The `gridwright` command: arguments in, messages and an exit status out.

mod commands;
mod console;
mod files;
mod interrupt;
mod machine;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Fast, exact rules on grids: Conway's Life, land and water maps, and Tetris drops.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(after_help = "Examples:
  gridwright contest solve life life.in
  gridwright life run breeder.lif -g 2^40
  gridwright terrain classify mask.tif -o classes.tif
  gridwright tetris best board.txt --piece T")]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,

    #[command(flatten)]
    machine: machine::Machine,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::report(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    arguments.machine.apply()?;
    arguments.command.run()
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
