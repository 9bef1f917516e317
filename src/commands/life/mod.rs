//! `gridwright life`.

mod census;
mod edits;
mod info;
mod render;
mod run;
mod saving;
mod series;
mod stop;
mod summary;
mod view;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use gridwright_life::{
    BigUint, Control, Engine, Error, Pattern, ReadOptions, Rule, Universe, parse_generations,
};

use crate::{console, files, machine};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Advance a pattern, or convert it to another format
    #[command(after_help = "Examples:
  gridwright life run breeder.lif -g 2^40
  gridwright life run soup.rle -g 1e6 -o later.mc
  gridwright life run gun.rle -g 3000 --every 30 > population.csv")]
    Run(run::Arguments),
    /// Say what becomes of a pattern: its lifespan and census, or its period and output
    #[command(after_help = "Example:\n  gridwright life info xq4_153")]
    Info(info::Arguments),
    /// Run random soups until they settle, and count the objects as Catagolue does
    #[command(after_help = "Examples:
  gridwright life census --soups 1e6 --seed k_mine
  gridwright life census --soups 1e5 --rule B36/S23 --symmetry D8_1 -o highlife.json
  gridwright life census --seed k_mine --soup 4242 | gridwright life info")]
    Census(census::Arguments),
    /// Draw a pattern as a PNG, a run as a GIF or a plot, or a census as a sheet
    #[command(after_help = "Examples:
  gridwright life render xq4_6frc
  gridwright life render acorn.rle --ash -o acorn.png
  gridwright life render acorn.rle --plot -o population.png
  gridwright life render gun.rle -g 120 --every 2 -o gun.gif")]
    Render(render::Arguments),
    /// Watch a pattern run in the terminal
    #[command(after_help = "Example:\n  gridwright life view gun.rle")]
    View(Input),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Run(arguments) => run::run(arguments),
            Self::Info(arguments) => info::run(&arguments),
            Self::Census(arguments) => census::run(&arguments),
            Self::Render(arguments) => render::run(&arguments),
            Self::View(input) => view::run(&input),
        }
    }
}

/// A pattern, and how to run it.
#[derive(clap::Args)]
pub struct Input {
    /// An RLE, plaintext, Life 1.05, Life 1.06, macrocell or MCell file, gzipped or not; any text
    /// with one in it; an apgcode; or its address on Catagolue [default: standard input]
    pattern: Option<PathBuf>,

    /// Use this rule in place of the file's, such as B36/S23, B3/S23:T100,100, 345/2/4 or WireWorld
    #[arg(long)]
    rule: Option<String>,

    /// Look here for a .rule file that is neither in the pattern nor beside it; may be repeated
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,

    /// Which pattern to read, counted from 1, of a text that holds several
    #[arg(long, value_name = "N")]
    pick: Option<NonZeroUsize>,

    #[command(flatten)]
    edits: edits::Edits,

    /// How to compute generations; the results are the same
    #[arg(long, value_enum, default_value_t, help_heading = "Machine")]
    engine: EngineName,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum EngineName {
    /// Count the work of both during the run, and use the cheaper
    #[default]
    Auto,
    /// Step every cell that changes
    Tiles,
    /// HashLife
    Hash,
}

impl Input {
    fn path(&self) -> Option<&Path> {
        self.pattern.as_deref()
    }

    /// The pattern, and the handle that holds it to the memory limit.
    fn load(&self) -> anyhow::Result<(Pattern, Control)> {
        if let Some(folder) = self.rules.iter().find(|folder| !folder.is_dir()) {
            bail!("--rules takes a folder, and {} is none", folder.display());
        }
        let (rule_folders, control) = (self.rules.clone(), machine::control());
        let mut options = ReadOptions { rule: None, rule_folders, pick: self.pick, control };
        if let Some(path) = files::named(self.path()) {
            options = options.beside(path);
        }
        options.rule =
            self.rule.as_deref().map(|rule| Rule::find(rule, &options.rule_folders)).transpose()?;
        let pattern = match files::named(self.path()) {
            Some(path) => Pattern::open_with(path, &options),
            None => Pattern::read(files::open(None)?, &options),
        };
        let pattern = pattern.map_err(|error| match error {
            Error::WhichPattern { count } => anyhow!("{error}: choose one with {}", picks(count)),
            other => other.into(),
        });
        let pattern = pattern.with_context(|| files::input_name(self.path()))?;
        if let unread @ 1.. = pattern.unread_patterns() {
            console::note(format_args!(
                "this is the first of {} patterns: choose one with {}",
                unread + 1,
                picks(unread + 1)
            ));
        }
        let pattern = self.edits.apply(pattern, &options.control)?;
        if self.engine() == Engine::Hash && !pattern.rule().can_be_hashed() {
            let what =
                if pattern.rule().is_bounded() { "a bounded grid" } else { "Larger than Life" };
            console::note(format_args!("{what} always runs on the tile engine"));
        }
        Ok((pattern, options.control))
    }

    fn engine(&self) -> Engine {
        match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Tiles => Engine::Tiles,
            EngineName::Hash => Engine::Hash,
        }
    }

    /// Where `pattern` runs, on the engine that was asked for.
    fn universe(&self, pattern: Pattern) -> Universe {
        Universe::new(pattern).with_engine(self.engine())
    }
}

fn picks(count: usize) -> String {
    if count == 1 { "--pick 1".into() } else { format!("--pick 1 to {count}") }
}

fn parse_step_size(text: &str) -> anyhow::Result<BigUint> {
    let step_size = parse_generations(text)?;
    anyhow::ensure!(step_size != BigUint::ZERO, "expected at least 1");
    Ok(step_size)
}
