//! `gridwright life render`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use gridwright_life::{BigUint, Bounds, Drawing, Frames, parse_generations};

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

    /// Generations to advance [default: 0 for a PNG, 100 for a GIF]
    #[arg(short, long, value_name = "N", value_parser = parse_generations)]
    generations: Option<BigUint>,

    /// Generations from one frame of a GIF to the next
    #[arg(long, value_name = "N", value_parser = parse_step_size, default_value = "1")]
    every: BigUint,

    /// A GIF's frames per second
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: u32,

    /// The cells to show [default: all that ever live]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_window, allow_hyphen_values = true)]
    window: Option<Bounds>,

    /// The most pixels, as 1024 or 1920x1080
    #[arg(long, value_name = "PIXELS", value_parser = parse_size, default_value = "1024")]
    size: (usize, usize),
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

fn parse_size(text: &str) -> anyhow::Result<(usize, usize)> {
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    width.parse().ok().zip(height.parse().ok()).context("expected 1024 or 1920x1080")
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
    let drawing = Drawing { window: arguments.window.clone(), size: arguments.size };
    let default = BigUint::from(if animated { 100u8 } else { 0 });
    let generations = arguments.generations.as_ref().unwrap_or(&default);
    let mut universe = arguments.input.universe(pattern);
    console::with_progress("Drawing", &control, || {
        if animated {
            let frames = Frames {
                generations: generations.clone(),
                every: arguments.every.clone(),
                frame_time: Duration::from_secs(1) / arguments.fps,
            };
            universe.write_gif(&mut output, &drawing, &frames, &control)
        } else {
            universe.advance(generations, &control)?;
            universe.into_pattern().write_png(&mut output, &drawing, &control)
        }
    })?;
    Ok(output.finish()?)
}
