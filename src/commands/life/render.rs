//! `gridwright life render`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use gridwright_base::text::decoded;
use gridwright_life::census::Census;
use gridwright_life::draw::{Drawing, Frames, Framing, GridLines, Sheet, Size};
use gridwright_life::{BigUint, Bounds, Control, Fate, Pattern, parse_generations};

use super::edits::parse_window;
use super::saving::unwrapped;
use super::{Input, parse_step_size};
use crate::files::{self, Output};
use crate::{console, machine};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// A .png of the last generation, or a .gif of them all; - is a PNG on standard output
    /// [default: a new file here, named after the pattern]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Draw the generation in which the pattern settles
    #[arg(long, group = "still", conflicts_with_all = ["generations", "every", "fps"])]
    ash: bool,

    /// Plot the population
    #[arg(long, group = "still", conflicts_with_all = ["window", "all", "no_grid", "fps"])]
    plot: bool,

    /// Show the objects that the pattern leaves, or those of a .json from `life census`
    #[arg(long, group = "still", conflicts_with_all = ["window", "all", "no_grid", "every", "fps"])]
    census: bool,

    /// Generations to advance [default: 0 for a PNG; for a GIF one period, or until it settles]
    #[arg(short, long, value_name = "N", value_parser = parse_generations)]
    generations: Option<BigUint>,

    /// Generations from one frame of a GIF to the next [default: 1, or more in a long run]
    #[arg(long, value_name = "N", value_parser = parse_step_size)]
    every: Option<BigUint>,

    /// A GIF's frames per second [default: 20, or fewer for a short period]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: Option<u32>,

    /// The cells to show [default: all but the ships that fly away]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_window, allow_hyphen_values = true)]
    window: Option<Bounds>,

    /// Show every cell that ever lives, with a camera that stands still
    #[arg(long, conflicts_with = "window")]
    all: bool,

    /// Draw no lines between large cells
    #[arg(long)]
    no_grid: bool,

    /// The most pixels, as 1024 or 1920x1080
    #[arg(long, value_name = "PIXELS", default_value = "1024")]
    size: Size,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let destination = arguments.output.clone().map_or_else(|| arguments.new_file(), Ok)?;
    let path = files::named(Some(&destination));
    let is_animated = path.is_some_and(|path| has_extension(path, "gif"));
    ensure!(
        path.is_none_or(|path| is_animated || has_extension(path, "png")),
        "{} must end in .png or .gif",
        destination.display()
    );
    ensure!(!is_animated || arguments.still().is_none(), "this is a still picture: name a .png");
    files::ensure_distinct(arguments.input.path(), path)?;

    let output = if arguments.reads_census() {
        let (sheet, mut output) = (arguments.saved_census()?, Output::create(path)?);
        draw_sheet(&sheet, &mut output, arguments.size, &machine::control())?;
        output
    } else {
        let (pattern, control) = arguments.input.load()?;
        let mut output = Output::create(path)?;
        let draw = || arguments.draw(pattern, is_animated, &mut output, &control);
        if console::with_progress("Drawing", &control, draw)? == Shown::AllButShips {
            console::note("ships that fly away are outside the picture; --all shows them");
        }
        output
    };
    output.finish()?;
    if arguments.output.is_none() {
        console::note(format_args!("wrote {}", destination.display()));
    }
    Ok(())
}

#[derive(PartialEq)]
enum Shown {
    AsAsked,
    AllButShips,
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn draw_sheet(
    sheet: &Sheet,
    output: &mut Output,
    size: Size,
    control: &Control,
) -> anyhow::Result<()> {
    let (shown, kinds) =
        (sheet.write_png(output, size, control).map_err(unwrapped)?, sheet.objects.len());
    if shown < kinds {
        console::note(format_args!("{shown} of the {kinds} kinds fit; a larger --size shows more"));
    }
    Ok(())
}

impl Arguments {
    fn draw(
        &self,
        pattern: Pattern,
        is_animated: bool,
        output: &mut Output,
        control: &Control,
    ) -> anyhow::Result<Shown> {
        let mut generations = self.generations.clone().unwrap_or_default();
        if self.census {
            let limit = self.generations.as_ref().map(|it| it.try_into().unwrap_or(u64::MAX));
            draw_sheet(&Sheet::of_ash(&pattern, limit, control)?, output, self.size, control)?;
            return Ok(Shown::AsAsked);
        } else if self.ash {
            generations = match pattern.fate(None, control)? {
                fate @ (Fate::Grows(_) | Fate::Unknown { .. }) => {
                    bail!("the pattern {fate}, so choose a generation with -g")
                }
                fate => fate.after().unwrap_or(0).into(),
            };
        }
        let mut universe = self.input.universe(pattern);
        let drawn = if self.plot {
            universe.write_plot(output, self.size, &self.frames(), control).map_err(unwrapped)?;
            return Ok(Shown::AsAsked);
        } else if is_animated {
            universe
                .write_gif(output, &self.drawing(), &self.frames(), control)
                .map_err(unwrapped)?
        } else {
            universe.advance(&generations, control)?;
            universe
                .into_pattern()
                .write_png(output, &self.drawing(), control)
                .map_err(unwrapped)?
        };
        Ok(if drawn.omits_ships { Shown::AllButShips } else { Shown::AsAsked })
    }

    fn reads_census(&self) -> bool {
        self.input.path().is_some_and(|path| has_extension(path, "json"))
    }

    fn saved_census(&self) -> anyhow::Result<Sheet> {
        let name = || files::input_name(self.input.path());
        ensure!(!self.ash && !self.plot, "{} is a census, and no pattern", name());
        let mut text = String::new();
        decoded(files::open(self.input.path())?).read_to_string(&mut text).with_context(name)?;
        Ok(Sheet::of_census(&Census::from_json(&text).with_context(name)?))
    }

    /// What is asked for, if it is a still picture whatever the output's name.
    fn still(&self) -> Option<&'static str> {
        let asked = [
            (self.ash, "ash"),
            (self.plot, "population"),
            (self.census || self.reads_census(), "census"),
        ];
        asked.into_iter().find_map(|(is_asked, name)| is_asked.then_some(name))
    }

    /// A file that nobody has named is never one that is there already.
    fn new_file(&self) -> anyhow::Result<PathBuf> {
        let name = files::named(self.input.path()).and_then(Path::file_prefix);
        let mut name = name.context("name the picture with -o")?.to_owned();
        name.push(self.still().map_or(".gif".into(), |what| format!("-{what}.png")));
        let path = PathBuf::from(name);
        let is_free = path.symlink_metadata().is_err();
        ensure!(is_free, "{} is there already; to replace it, name it with -o", path.display());
        Ok(path)
    }

    fn drawing(&self) -> Drawing {
        let framing = match &self.window {
            Some(window) => Framing::Window(window.clone()),
            None if self.all => Framing::Everything,
            None => Framing::Subject,
        };
        let grid_lines = if self.no_grid { GridLines::Never } else { GridLines::Auto };
        Drawing { framing, size: self.size, grid_lines }
    }

    fn frames(&self) -> Frames {
        Frames {
            generations: self.generations.clone(),
            every: self.every.clone(),
            frame_time: self.fps.map(|fps| Duration::from_secs(1) / fps),
        }
    }
}
