//! `gridwright contest solve`.

use std::path::PathBuf;

use gridwright_contest::PieceOrder;

use super::{Named, explain};
use crate::files::{self, Output};
use crate::machine;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    named: Named,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Where to write the answer [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Read lmio_1993_3e2_zemynai.in and write lmio_1993_3e2_zemynai.out (continents)
    #[arg(long, conflicts_with_all = ["file", "output"])]
    files: bool,
    /// The pieces that the numbers 1 to 7 stand for (tetris)
    #[arg(long, value_name = "LETTERS", default_value_t)]
    piece_order: PieceOrder,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<()> {
        let problem = self.named.problem;
        let [input, output] = match self.files {
            true => problem.judge_files()?.map(|name| Some(name.into())),
            false => [self.file, self.output],
        };
        let (input, output) = (input.as_deref(), output.as_deref());
        files::ensure_distinct(input, output)?;
        let (file, mut output) = (files::open(input)?, Output::create(output)?);
        let solved = problem.solve_file(&file, &mut output, self.piece_order, &machine::control());
        solved.map_err(|error| explain(error, input))?;
        Ok(output.finish()?)
    }
}
