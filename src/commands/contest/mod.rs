//! `gridwright contest`.

mod orphans;
mod report;
mod solve;
mod stress;

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwright_contest::{Error, Problem, Size};
use strum::VariantNames;

use crate::files::{self, Output};
use crate::{console, machine};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Answer an input in the judge's format
    #[command(after_help = "Example:\n  gridwright contest solve life samples/life.in")]
    Solve(solve::Solve),
    /// Check an input strictly against the statement's format and bounds
    #[command(after_help = "Example:\n  gridwright contest validate tetris samples/tetris.in")]
    Validate {
        #[command(flatten)]
        named: Named,
        /// The input [default: standard input]
        file: Option<PathBuf>,
    },
    /// Make a valid input that aims at a kind of mistake
    #[command(after_help = shapes_help())]
    Gen {
        #[command(flatten)]
        named: Named,
        /// The same seed gives the same input on every machine
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// One of the shapes below [default: chosen by the seed]
        #[arg(long, value_name = "NAME")]
        shape: Option<String>,
        /// How large the cases are; `max` is at the statement's bounds
        #[arg(long, default_value_t = Size::Medium, value_parser = one_of::<Size>())]
        size: Size,
        /// Where to write the input [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Find a small input on which a program is wrong
    #[command(after_help = "Example:\n  gridwright contest stress life -- python3 solution.py")]
    Stress(stress::Options),
    /// Write a problem package for Kattis, DOMjudge and other ICPC judges
    #[command(after_help = "Example:\n  gridwright contest package tetris -o tetris")]
    Package {
        #[command(flatten)]
        named: Named,
        /// A new or empty folder. Judges want its name in lower-case letters and digits
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
}

#[derive(clap::Args)]
pub struct Named {
    /// Which problem
    #[arg(value_parser = one_of::<Problem>(), ignore_case = true)]
    problem: Problem,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Validate { named, file } => {
                let file = file.as_deref();
                let cases = named.problem.validate(files::open(file)?);
                let cases = cases.map_err(|error| explain(error, file))?;
                let noun = if cases == 1 { "case" } else { "cases" };
                Ok(files::print(format_args!("valid: {cases} {noun}"))?)
            }
            Self::Gen { named, seed, shape, size, output } => {
                let input = named.problem.generate(seed, shape.as_deref(), size)?;
                let mut output = Output::create(output.as_deref())?;
                output.write_all(input.as_bytes())?;
                Ok(output.finish()?)
            }
            Self::Stress(options) => options.run(),
            Self::Package { named, output } => {
                let control = machine::control();
                console::cancel_on_interrupt(&control)?;
                let written = named.problem.write_package(&output, &control);
                written.with_context(|| format!("cannot write {}", output.display()))
            }
        }
    }
}

/// Names the input if it is at fault, and leaves a closed pipe for `main` to recognise.
fn explain(error: Error, input: Option<&Path>) -> anyhow::Error {
    match error {
        Error::Input(_) => anyhow::Error::new(error).context(files::input_name(input)),
        Error::Io(error) => error.into(),
        other => other.into(),
    }
}

fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

fn shapes_help() -> String {
    let mut help = String::new();
    for problem in Problem::ALL {
        let shapes = problem.shapes().into_iter().map(|(name, aim)| format!("  {name:13}{aim}\n"));
        let _ = writeln!(help, "Shapes of {problem}:\n{}", shapes.collect::<String>());
    }
    help + "Example:\n  gridwright contest gen life --seed 7 --shape border --size small"
}
