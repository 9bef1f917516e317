//! `gridwright life info`.

use gridwright_life::{Fate, parse_generations};

use super::Input;
use super::summary::Summary;
use crate::console;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// Generations to watch [default: 20,000, or fewer for a large pattern]
    #[arg(short, long, value_name = "N", value_parser = parse_limit)]
    generations: Option<u64>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_limit(text: &str) -> anyhow::Result<u64> {
    Ok(parse_generations(text)?.try_into().unwrap_or(u64::MAX))
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (pattern, control) = arguments.input.load()?;
    let watch = || pattern.fate(arguments.generations, &control);
    let fate = console::with_progress("Watching", &control, watch)?;

    let mut summary = Summary::of(&pattern);
    summary.line("fate", &fate);
    summary.field("fate", fate.kind());
    let (cycle, after, within) = match &fate {
        Fate::Dies { after } => (None, Some(*after), None),
        Fate::Repeats(cycle) => (Some(cycle), Some(cycle.after), None),
        Fate::Unknown { within } => (None, None, Some(*within)),
    };
    summary.field("after", after);
    summary.field("within", within);
    summary.field("period", cycle.map(|cycle| cycle.period));
    summary.field("displacement", cycle.map(|cycle| <[i64; 2]>::from(cycle.displacement)));
    if let Some(cycle) = cycle {
        summary.line("period", cycle.period);
        summary.line("displacement", format_args!("{:?}", cycle.displacement));
    }
    summary.text("speed", cycle.and_then(|cycle| cycle.speed()));
    summary.text("apgcode", cycle.and_then(|cycle| cycle.apgcode.as_ref()));
    summary.print(arguments.json)
}
