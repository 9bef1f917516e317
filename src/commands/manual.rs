//! Shell completions and manual pages, made from the command's own definition.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::Arguments;
use crate::files::Output;

pub fn print_completions(shell: Shell) -> anyhow::Result<()> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), env!("CARGO_BIN_NAME"), &mut script);
    let mut output = Output::standard();
    output.write_all(&script)?;
    Ok(output.finish()?)
}

pub fn write_pages(folder: Option<&Path>) -> anyhow::Result<()> {
    let Some(folder) = folder else {
        let mut output = Output::standard();
        clap_mangen::Man::new(Arguments::command()).render(&mut output)?;
        return Ok(output.finish()?);
    };
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Arguments::command(), folder))
        .with_context(|| format!("cannot write the pages in {}", folder.display()))
}
