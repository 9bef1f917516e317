//! `gridwright life info`.

use gridwright_life::{Fate, Objects, Rule, Statistics, common_name, parse_generations};
use serde_json::{Map, Value};

use super::Input;
use super::summary::{Summary, describe};
use crate::console;

/// A census for people names at most this many kinds of object.
const MAX_ROWS: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// Generations to watch [default: as many as about a second's work covers]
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
    let watch = || pattern.analyse(arguments.generations, &control);
    let analysis = console::with_progress("Watching", &control, watch)?;
    let (fate, ash, rule) = (&analysis.fate, analysis.ash.as_ref(), pattern.rule());

    let mut summary = Summary::of(&pattern);
    add_fate(&mut summary, fate, rule);
    add_statistics(&mut summary, analysis.statistics.as_ref());
    summary.text("trend", analysis.trend);
    let growth = if let Fate::Grows(growth) = fate { Some(growth) } else { None };
    summary.field("gain", growth.map(|growth| growth.gain));
    growth.iter().for_each(|growth| summary.line("cells gained", growth.gain));
    let output = growth.map(|growth| &growth.output);
    summary.field("output", output.map(by_name));
    output.iter().for_each(|output| list(&mut summary, "output", output, rule));

    summary.field("lifespan", ash.map(|ash| ash.lifespan));
    summary.field("final_population", ash.map(|ash| ash.population));
    summary.field("census", ash.map(|ash| by_name(&ash.census)));
    // Of a lone object that is there from the start, or of none, all has been said.
    if let Some(ash) = ash.filter(|ash| ash.population > 0)
        && (ash.lifespan > 0 || !matches!(ash.census[..], [(_, 1)]))
    {
        summary.line("lifespan", ash.lifespan);
        summary.line("final cells", ash.population);
        list(&mut summary, "census", &ash.census, rule);
    }
    summary.print(arguments.json)
}

fn add_fate(summary: &mut Summary, fate: &Fate, rule: &Rule) {
    let cycle = fate.cycle();
    summary.line("fate", fate);
    summary.field("fate", fate.kind());
    summary.field("after", fate.after());
    summary.field("within", if let &Fate::Unknown { within } = fate { Some(within) } else { None });
    summary.field("period", cycle.map(|cycle| cycle.period));
    summary.field("displacement", cycle.map(|cycle| <[i64; 2]>::from(cycle.displacement)));
    if let Some(cycle) = cycle {
        summary.line("period", cycle.period);
        summary.line("displacement", format_args!("{:?}", cycle.displacement));
    }
    summary.text("speed", cycle.and_then(|cycle| cycle.speed()));
    let apgcode = cycle.and_then(|cycle| cycle.apgcode.as_deref());
    summary.text("apgcode", apgcode);
    let name = apgcode.and_then(|apgcode| common_name(apgcode, rule));
    summary.field("common_name", name);
    name.iter().for_each(|name| summary.line("known as", name));
}

fn add_statistics(summary: &mut Summary, statistics: Option<&Statistics>) {
    summary.field("min_population", statistics.map(|it| *it.populations.start()));
    summary.field("max_population", statistics.map(|it| *it.populations.end()));
    summary.field("heat", statistics.map(|it| it.heat));
    summary.field("volatility", statistics.map(|it| it.volatility));
    summary.field("mod", statistics.map(|it| it.modulus));
    if let Some(it) = statistics.filter(|it| it.heat > 0.0) {
        summary
            .line("cells", format_args!("{} to {}", it.populations.start(), it.populations.end()));
        summary.line("heat", format_args!("{:.2}", it.heat));
        summary.line("volatility", format_args!("{:.2}", it.volatility));
        summary.line("mod", it.modulus);
    }
    for (label, key, rules) in [
        ("rules", "rules", statistics.and_then(|it| it.rules)),
        ("isotropic", "isotropic_rules", statistics.and_then(|it| it.isotropic_rules)),
    ] {
        summary.field(key, rules.map(|rules| rules.map(|rule| rule.to_string())));
        rules
            .iter()
            .for_each(|[least, most]| summary.line(label, format_args!("{least} to {most}")));
    }
}

fn by_name(objects: &Objects) -> Map<String, Value> {
    objects.iter().map(|(apgcode, count)| (apgcode.clone(), (*count).into())).collect()
}

fn list(summary: &mut Summary, mut label: &str, objects: &Objects, rule: &Rule) {
    let width = objects.first().map_or(0, |(_, count)| count.to_string().len());
    for (apgcode, count) in objects.iter().take(MAX_ROWS) {
        summary.line(label, format_args!("{count:>width$} {}", describe(apgcode, rule)));
        label = "";
    }
    if objects.len() > MAX_ROWS {
        summary.line(
            "",
            format_args!("and {} more kinds, which --json lists", objects.len() - MAX_ROWS),
        );
    }
}
