//! `gridwright life census`.

mod output;
mod progress;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use gridwright_base::output::first_unused;
use gridwright_base::text::decoded;
use gridwright_life::census::{Census, CensusFormat, SoupSymmetry, Soups};
use gridwright_life::{Format, Rule, Stop, parse_generations};

use self::output::{FormatName, write_table};
use self::progress::Reporter;
use super::run::parse_time;
use super::saving::write_pattern;
use super::stop::with_deadline;
use crate::files::{self, Output};
use crate::{console, machine};

#[derive(clap::Args)]
pub struct Arguments {
    /// How many soups to count, such as 10000 or 1e7
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count)]
    #[arg(required_unless_present_any = ["soup", "resume", "merge"])]
    soups: Option<u64>,

    /// The number of the first soup [default: 0]
    #[arg(long, value_name = "N", value_parser = parse_count, requires = "soups")]
    first: Option<u64>,

    /// The root that each soup's number is appended to [default: a new random one]
    #[arg(long, value_name = "ROOT")]
    seed: Option<String>,

    /// Any two-state rule without B0, such as B36/S23 or b3s2-i34q [default: B3/S23]
    #[arg(long)]
    rule: Option<String>,

    /// Catagolue's name for the soups' shape, such as D8_1, D4_+2 or 4x64 [default: C1]
    #[arg(long, value_name = "NAME")]
    symmetry: Option<String>,

    /// Save the result as .json, .csv, or .txt for apgsearch's log; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The result's format, whatever its name [default for standard output: table]
    #[arg(long, value_enum)]
    format: Option<FormatName>,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Stop after this long, such as 90s or 2h, and save the state
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    max_time: Option<Duration>,

    /// Keep the state in this file, every minute and at the end, and go on from it if it exists
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    checkpoint: Option<PathBuf>,

    /// Finish the census that this JSON file holds, and with --soups count more
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,

    /// Count nothing, but add up these JSON results of separate soups
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["soups", "resume", "checkpoint", "max_time"])]
    merge: Vec<PathBuf>,

    /// Count nothing, but write the soup with this number as a pattern
    #[arg(long, value_name = "NUMBER", value_parser = parse_count, requires = "seed")]
    #[arg(conflicts_with_all = ["soups", "resume", "merge", "checkpoint", "max_time", "format", "json"])]
    soup: Option<u64>,
}

fn parse_count(text: &str) -> anyhow::Result<u64> {
    let count = parse_generations(text).ok().and_then(|count| count.try_into().ok());
    count.context("expected a whole number below 2^64, such as 10000 or 1e7")
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let path = files::named(arguments.output.as_deref());
    if let Some(number) = arguments.soup {
        let format = path.map_or(Ok(Format::Rle), Format::of_path)?;
        let output = Output::create(path)?;
        let soup = arguments.series(None)?.pattern(number)?;
        return write_pattern(&soup, output, format, path, &machine::control());
    }
    let format = match arguments.format {
        Some(name) => name.for_programs(),
        None if arguments.json => Some(CensusFormat::Json),
        None => path.map(CensusFormat::of_path).transpose()?,
    };
    for input in arguments.merge.iter().chain(&arguments.resume).chain(&arguments.checkpoint) {
        files::ensure_distinct(Some(input), path)?;
    }
    let mut census = arguments.starting_point()?;
    let mut output = Output::create(path)?;
    if arguments.merge.is_empty() {
        arguments.count(&mut census)?;
    }
    match format {
        Some(format) => census.write(&mut output, format)?,
        None => write_table(&census, &mut output)?,
    }
    Ok(output.finish()?)
}

impl Arguments {
    /// The soups that the options name. What they leave open is as in `saved`.
    fn series(&self, saved: Option<&Soups>) -> anyhow::Result<Soups> {
        let rule: Option<Rule> = self.rule.as_deref().map(str::parse).transpose()?;
        let symmetry: Option<SoupSymmetry> =
            self.symmetry.as_deref().map(str::parse).transpose()?;
        let root = self.seed.as_deref().or(saved.map(Soups::root));
        Ok(Soups::new(
            &root.map_or_else(Soups::random_root, str::to_owned),
            rule.or(saved.map(Soups::rule)).unwrap_or_default(),
            symmetry.or(saved.map(Soups::symmetry)).unwrap_or_default(),
        )?)
    }

    /// What the files hold together, with the soups that are asked for still to count.
    fn starting_point(&self) -> anyhow::Result<Census> {
        let checkpoint = self.checkpoint.iter().filter(|path| path.exists());
        let mut census = None;
        for path in self.merge.iter().chain(&self.resume).chain(checkpoint) {
            let saved = read(path)?;
            let series = self.series(Some(saved.soups()))?;
            let merged = census.get_or_insert_with(|| Census::new(series, 0..0)).merge(&saved);
            merged.with_context(|| format!("cannot add {}", files::input_name(Some(path))))?;
        }
        let mut census = match census {
            Some(census) => census,
            None => Census::new(self.series(None)?, 0..0),
        };
        let first = self.first.unwrap_or(0);
        let end =
            first.checked_add(self.soups.unwrap_or(0)).context("soups are numbered below 2^64")?;
        census.plan(first..end);
        Ok(census)
    }

    fn count(&self, census: &mut Census) -> anyhow::Result<()> {
        let (checkpoint, control) = (self.checkpoint.as_deref(), machine::control());
        if let Some(path) = checkpoint {
            ensure!(files::named(Some(path)).is_some(), "a checkpoint has to be a file");
            save(census, path)?;
            files::ensure_distinct(checkpoint, self.output.as_deref())?;
        }
        console::cancel_on_interrupt(&control)?;
        let mut reporter = Reporter::new(census, checkpoint);
        let count = || census.run_and_report(&control, |progress| reporter.report(progress));
        let (outcome, timed_out) = with_deadline(self.max_time, &control, count);
        drop(reporter);

        let Err(stop) = outcome else {
            return checkpoint.map_or(Ok(()), |path| save(census, path));
        };
        let path = checkpoint.map_or_else(|| self.stop_path(census), Path::to_owned);
        match save(census, &path) {
            Ok(()) => console::note(format_args!("go on with --resume {}", path.display())),
            Err(error) => console::report(&error),
        }
        let cause =
            if timed_out && stop == Stop::Cancelled { anyhow!("out of time") } else { stop.into() };
        Err(cause.context(format!("stopped after {} soups", census.soup_count())))
    }

    /// A name beside the output that no file has.
    fn stop_path(&self, census: &Census) -> PathBuf {
        let beside = files::named(self.output.as_deref()).unwrap_or(Path::new("census"));
        let [path] = first_unused(|copy| {
            let again = if copy == 1 { String::new() } else { format!("-{copy}") };
            [beside.with_extension(format!("stopped-at-{}{again}.json", census.soup_count()))]
        });
        path
    }
}

fn read(path: &Path) -> anyhow::Result<Census> {
    let (name, mut text) = (files::input_name(Some(path)), String::new());
    let file = files::open(Some(path))?;
    decoded(file).read_to_string(&mut text).with_context(|| format!("cannot read {name}"))?;
    Census::from_json(&text).context(name)
}

fn save(census: &Census, path: &Path) -> anyhow::Result<()> {
    let mut output = Output::create(Some(path))?;
    census.write(&mut output, CensusFormat::Json)?;
    Ok(output.finish()?)
}
