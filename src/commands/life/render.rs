//! `gridwright life render`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use gridwright_life::draw::{Drawing, Frames, Framing, GridLines, Size};
use gridwright_life::{BigUint, Bounds, parse_generations};

use super::{Input, parse_step_size};
use crate::console;
use crate::files::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// A .png of the last generation, or a .gif of them all; - is a PNG on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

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
    #[arg(long, value_name = "PIXELS", value_parser = parse_size, default_value = "1024")]
    size: Size,
}

fn parse_window(text: &str) -> anyhow::Result<Bounds> {
    const MAX_DIGITS: usize = 300;
    let fields: Vec<_> = text.split(',').map(str::trim).collect();
    let [x, y, width, height] = fields[..] else {
        bail!("expected four numbers, as in -50,-50,100,100")
    };
    ensure!(
        fields.iter().all(|field| field.len() <= MAX_DIGITS),
        "a number has at most {MAX_DIGITS} digits"
    );
    Ok(Bounds {
        x: x.parse()?,
        y: y.parse()?,
        width: parse_step_size(width)?,
        height: parse_step_size(height)?,
    })
}

fn parse_size(text: &str) -> anyhow::Result<Size> {
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let sides = width.parse().ok().zip(height.parse().ok());
    sides.map(|(width, height)| Size::new(width, height)).context("expected 1024 or 1920x1080")
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let path = files::named(Some(&arguments.output));
    let extension = path.map(|path| path.extension().unwrap_or_default().to_ascii_lowercase());
    let animated = match extension {
        Some(extension) if extension == "gif" => true,
        Some(extension) if extension != "png" => {
            bail!("{} must end in .png or .gif", arguments.output.display())
        }
        _ => false,
    };
    files::ensure_distinct(arguments.input.path(), path)?;
    let (pattern, control) = arguments.input.load()?;
    let mut output = Output::create(path)?;
    let drawing = arguments.drawing();
    let mut universe = arguments.input.universe(pattern);
    console::with_progress("Drawing", &control, || {
        if animated {
            universe.write_gif(&mut output, &drawing, &arguments.frames(), &control)
        } else {
            universe.advance(arguments.generations.as_ref().unwrap_or(&BigUint::ZERO), &control)?;
            universe.into_pattern().write_png(&mut output, &drawing, &control)
        }
    })?;
    Ok(output.finish()?)
}

impl Arguments {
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
