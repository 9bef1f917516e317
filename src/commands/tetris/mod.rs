//! `gridwright tetris`.

mod report;

use std::path::PathBuf;

use anyhow::Context;
use gridwright_tetris::{Board, MAX_RANKED, Piece, Play};

use crate::files::{self, Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the drop that clears the most rows once every block has fallen, and show why
    #[command(after_help = "Example:\n  gridwright tetris best samples/board.txt --piece T")]
    Best(Best),
}

#[derive(clap::Args)]
pub struct Best {
    /// Rows of `.` and `#`, 0 and 1, or piece letters, the top row first [default: standard input]
    board: Option<PathBuf>,
    /// One of I J L O S T Z, or the contest's number, 1 to 7 [default: compare all seven]
    #[arg(short, long)]
    piece: Option<Piece>,
    /// Rank this many distinct placements
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_RANKED))]
    top: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also draw the board after the drop, after gravity and after the clear
    #[arg(short, long, value_name = "FILE.png", value_parser = png_path)]
    output: Option<PathBuf>,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        let Self::Best(best) = self;
        let (input, output) = (best.board.as_deref(), best.output.as_deref());
        files::ensure_distinct(input, output)?;
        let picture = output.map(|path| Output::create(Some(path))).transpose()?;
        let board = Board::read(files::open(input)?).with_context(|| files::input_name(input))?;
        let ranking = match (best.piece, best.top) {
            (Some(piece), top) => board.rank(&[piece], top.unwrap_or(1) as usize)?,
            (None, Some(top)) => board.rank(&Piece::ALL, top as usize)?,
            (None, None) => board.compare_pieces(),
        };
        let play = Play::new(&board, ranking[0]);
        if let Some(mut picture) = picture {
            play.write_png(&mut picture)?;
            picture.finish()?;
        }
        let report = if best.json { report::json } else { report::text };
        Ok(report(&board, &play, &ranking)?)
    }
}

fn png_path(path: &str) -> Result<PathBuf, &'static str> {
    let is_png = path.to_ascii_lowercase().ends_with(".png");
    is_png.then(|| path.into()).ok_or("the picture is a PNG, so its name must end in .png")
}
