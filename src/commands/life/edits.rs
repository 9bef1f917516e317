//! `--shift`, `--rotate`, `--flip` and `--crop`, which apply in the order that they are given.

use anyhow::{Context, bail};
use clap::{Arg, ArgAction, ArgMatches, Command};
use gridwright_life::{BigInt, Bounds, Control, Pattern, Symmetry, parse_generations};

#[derive(Clone)]
enum Edit {
    Shift(BigInt, BigInt),
    Transform(Symmetry),
    Crop(Bounds),
}

type Parser = fn(&str) -> anyhow::Result<Edit>;

/// Each option's name, value, help and parser.
const OPTIONS: [(&str, &str, &str, Parser); 4] = [
    ("shift", "DX,DY", "Move the cells to the right and down", parse_shift),
    ("rotate", "DEGREES", "Turn them clockwise about (0, 0), by a multiple of 90", parse_rotation),
    ("flip", "x|y", "Mirror them: x swaps left and right, and y top and bottom", parse_flip),
    ("crop", "X,Y,WIDTH,HEIGHT", "Keep only those in this rectangle", |text| {
        parse_window(text).map(Edit::Crop)
    }),
];

pub struct Edits(Vec<Edit>);

impl Edits {
    pub fn apply(&self, pattern: Pattern, control: &Control) -> anyhow::Result<Pattern> {
        Ok(self.0.iter().try_fold(pattern, |pattern, edit| match edit {
            Edit::Shift(dx, dy) => pattern.shift(dx.clone(), dy.clone(), control),
            Edit::Transform(symmetry) => pattern.transform(*symmetry, control),
            Edit::Crop(window) => pattern.crop(window, control),
        })?)
    }
}

impl clap::Args for Edits {
    fn augment_args(command: Command) -> Command {
        command.args(OPTIONS.map(|(name, value, help, parser)| {
            let option =
                Arg::new(name).long(name).value_name(value).help(help).value_parser(parser);
            option
                .action(ArgAction::Append)
                .allow_hyphen_values(true)
                .help_heading("Edits, made in the order given before the pattern runs")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Edits {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name| Some(matches.indices_of(name)?.zip(matches.get_many::<Edit>(name)?));
        let mut edits =
            Vec::from_iter(OPTIONS.iter().filter_map(|option| given(option.0)).flatten());
        edits.sort_by_key(|&(index, _)| index);
        Ok(Self(edits.into_iter().map(|(_, edit)| edit.clone()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|edits| *self = edits)
    }
}

/// A whole number with a sign, in any spelling that generations have.
fn parse_coordinate(text: &str) -> anyhow::Result<BigInt> {
    Ok(match text.trim().strip_prefix('-') {
        Some(size) => -BigInt::from(parse_generations(size)?),
        None => parse_generations(text)?.into(),
    })
}

fn parse_shift(text: &str) -> anyhow::Result<Edit> {
    let [dx, dy] = Vec::from_iter(text.split(','))[..] else {
        bail!("expected two numbers, as in 10,-5")
    };
    Ok(Edit::Shift(parse_coordinate(dx)?, parse_coordinate(dy)?))
}

fn parse_rotation(text: &str) -> anyhow::Result<Edit> {
    let turn = text.parse().ok().and_then(Symmetry::rotation);
    turn.map(Edit::Transform).context("expected a multiple of 90, such as 90, 180 or -90")
}

fn parse_flip(text: &str) -> anyhow::Result<Edit> {
    Ok(Edit::Transform(match text {
        "x" | "X" => Symmetry::FlipX,
        "y" | "Y" => Symmetry::FlipY,
        _ => bail!("expected x, which swaps left and right, or y, which swaps top and bottom"),
    }))
}

pub fn parse_window(text: &str) -> anyhow::Result<Bounds> {
    let [x, y, width, height] = Vec::from_iter(text.split(','))[..] else {
        bail!("expected four numbers, as in -50,-50,100,100")
    };
    let (width, height) = (super::parse_step_size(width)?, super::parse_step_size(height)?);
    Ok(Bounds { x: parse_coordinate(x)?, y: parse_coordinate(y)?, width, height })
}
