//! `gridwright life run`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::anyhow;
use clap::error::ErrorKind;
use gridwright_life::{
    BigUint, Control, Error, Format, Pattern, Stop, Universe, parse_generations,
};

use super::saving::{golly_reads_as_rle, write_pattern};
use super::series::{Form, Series};
use super::stop::{save_partial, with_deadline};
use super::summary::Summary;
use super::{Input, parse_step_size};
use crate::files::{self, Output};
use crate::{console, machine};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// Generations to advance, such as 1000, 1,024, 1e6 or 2^40
    #[arg(short, long, value_name = "N", value_parser = parse_generations)]
    generations: BigUint,

    /// Save the result as .rle, .mc, .cells or .lif, with .gz to compress; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The output's format, whatever its name [default for standard output: rle]
    #[arg(long, value_enum, requires = "output")]
    format: Option<FormatName>,

    /// Print the population every N generations, as CSV
    #[arg(long, value_name = "N", value_parser = parse_step_size)]
    every: Option<BigUint>,

    /// Stop after this long, such as 90s or 2h, and save how far the run got beside the output
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    max_time: Option<Duration>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Rle,
    Mc,
    Cells,
    Lif,
}

pub fn parse_time(text: &str) -> anyhow::Result<Duration> {
    Ok(match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds)?,
        Err(_) => humantime::parse_duration(text)?,
    })
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let path = files::named(arguments.output.as_deref());
    let is_piped = arguments.output.is_some() && path.is_none();
    if is_piped && (arguments.json || arguments.every.is_some()) {
        let message = "standard output cannot take the pattern beside --json or --every\n";
        clap::Error::raw(ErrorKind::ArgumentConflict, message).exit();
    }
    let format = arguments.format(path)?;
    files::ensure_distinct(arguments.input.path(), path)?;
    let (pattern, control) = arguments.input.load()?;
    ensure_not_rule_file(&pattern, path)?;
    if path.is_some() || arguments.every.is_some() {
        console::cancel_on_interrupt(&control)?;
    }
    let output = arguments.output.as_deref().map(|path| Output::create(Some(path))).transpose()?;
    let form = if arguments.json { Form::Json } else { Form::Csv };
    let mut series = arguments.every.as_ref().map(|_| Series::start(form)).transpose()?;

    let goal = pattern.generation() + &arguments.generations;
    let name = pattern.name().map(String::from);
    let mut universe = arguments.input.universe(pattern);
    let advance = || arguments.advance(&mut universe, &control, series.as_mut());
    let (outcome, timed_out) = with_deadline(arguments.max_time, &control, advance);
    if outcome.is_ok() && output.is_none() && series.is_none() {
        return Summary::of_universe(universe, name.as_deref()).print(arguments.json);
    }
    let pattern = universe.into_pattern();
    let outcome = outcome.and_then(|()| {
        // Ctrl-C can stop the writing, unless the button is used up.
        let control = if control.is_cancelled() { machine::control() } else { control };
        output.map_or(Ok(()), |output| {
            write_pattern(&pattern, output, format, path, &control)
                .map(|()| note_losses(&pattern, format))
        })
    });

    if let (Err(error), Some(path)) = (&outcome, path)
        && (arguments.generations != BigUint::ZERO || is_stop(error))
    {
        save_partial(&pattern, &goal, path).unwrap_or_else(|error| console::report(&error));
    }
    let printed = series.map(|series| {
        series.finish(|| {
            let mut summary = Summary::of(&pattern);
            summary.field("stopped", *pattern.generation() != goal);
            summary.into_object()
        })
    });
    outcome.map_err(|error| {
        let cause = match error.downcast_ref() {
            Some(Error::Stopped(Stop::Cancelled)) if timed_out => anyhow!("out of time"),
            _ if is_stop(&error) => error,
            // A closed pipe must not pass for success while a file is still owed.
            _ if path.is_some() && arguments.every.is_some() && error.is::<io::Error>() => {
                anyhow!("{error}")
            }
            _ => return error,
        };
        cause.context(format!("stopped at generation {}", pattern.generation()))
    })?;
    match printed {
        Some(printed) => Ok(printed?),
        None if is_piped => Ok(()),
        None => Summary::of(&pattern).print(arguments.json),
    }
}

fn is_stop(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Stopped(_) | Error::Thrashing))
}

/// The rule's file is an input too.
fn ensure_not_rule_file(pattern: &Pattern, output: Option<&Path>) -> anyhow::Result<()> {
    let rule = pattern.rule().to_string();
    let name = format!("{}.rule", rule.split(':').next().unwrap_or(&rule));
    files::ensure_distinct(output.map(|path| path.with_file_name(name)).as_deref(), output)
}

fn note_losses(pattern: &Pattern, format: Format) {
    let losses = format.losses(pattern).join(", ");
    if !losses.is_empty() {
        console::note(format_args!("this format drops the {losses}; .rle and .mc keep all"));
    } else if format == Format::Macrocell && pattern.rule().is_larger_than_life() {
        console::note("Golly reads Larger than Life only from an RLE file");
    } else if format == Format::Rle && !golly_reads_as_rle(pattern) {
        console::note("Golly cannot place cells this far out from an RLE file, but can from .mc");
    }
}

impl Arguments {
    fn format(&self, path: Option<&Path>) -> anyhow::Result<Format> {
        Ok(match (self.format, path) {
            (None, Some(path)) => Format::of_path(path)?,
            (None | Some(FormatName::Rle), _) => Format::Rle,
            (Some(FormatName::Mc), _) => Format::Macrocell,
            (Some(FormatName::Cells), _) => Format::Plaintext,
            (Some(FormatName::Lif), _) => Format::Life106,
        })
    }

    fn advance(
        &self,
        universe: &mut Universe,
        control: &Control,
        series: Option<&mut Series>,
    ) -> anyhow::Result<()> {
        let generations = &self.generations;
        console::with_progress("Running", control, || match self.every.as_ref().zip(series) {
            Some((every, series)) => {
                universe.advance_in_steps(generations, every, control, |now| Ok(series.add(now)?))
            }
            None => Ok(universe.advance(generations, control)?),
        })
    }
}
