//! The three problems.

use std::fs::File;
use std::io::{Read, Write};
use std::time::Duration;

use gridwright_base::Control;

use crate::error::Error;
use crate::tetris::PieceOrder;
use crate::{continents, life, tetris};

/// A contest problem. It parses from and prints as its name in lower case.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Problem {
    /// "Paslaptingi žemynai", LMIO 1993: label a map of land and water.
    Continents,
    /// "Jogo da vida", SPOJ Brasil VIDAMG: run Conway's Life.
    Life,
    /// "Tetris Extreme", SPOJ Brasil TETRMG14: score the best drop.
    Tetris,
}

/// Evaluates `$body` with `$case` as the problem's [`Case`](crate::case::Case) type.
macro_rules! with_case {
    ($problem:expr, $case:ident => $body:expr) => {
        match $problem {
            $crate::problem::Problem::Continents => {
                type $case = $crate::continents::TestCase;
                $body
            }
            $crate::problem::Problem::Life => {
                type $case = $crate::life::TestCase;
                $body
            }
            $crate::problem::Problem::Tetris => {
                type $case = $crate::tetris::TestCase;
                $body
            }
        }
    };
}
pub(crate) use with_case;

impl Problem {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Continents, Self::Life, Self::Tetris];

    /// The statement's time limit.
    pub fn time_limit(self) -> Duration {
        Duration::from_secs(if self == Self::Tetris { 4 } else { 1 })
    }

    /// The statement's memory limit in bytes. Judges read its "MB" as 2^20 bytes.
    pub fn memory_limit(self) -> u64 {
        (if self == Self::Continents { 64 } else { 1536 }) << 20
    }

    /// The names of the input and output files, for the judge that uses files.
    pub fn judge_files(self) -> Result<[&'static str; 2], Error> {
        match self {
            Self::Continents => Ok(["lmio_1993_3e2_zemynai.in", "lmio_1993_3e2_zemynai.out"]),
            _ => Err(Error::Request(format!("the judge of {self} uses no files, only continents"))),
        }
    }

    /// Writes the judge's answer to an input of any layout, also beyond the statement's bounds.
    /// Only Tetris uses `pieces`.
    pub fn solve(
        self,
        input: impl Read + Send,
        out: &mut (dyn Write + Send),
        pieces: PieceOrder,
        control: &Control,
    ) -> Result<(), Error> {
        match self {
            Self::Continents => continents::solve(input, out, control),
            Self::Life => life::solve(input, out, control),
            Self::Tetris => tetris::solve(input, out, pieces, control),
        }
    }

    /// The right output for a valid input.
    pub(crate) fn answer(self, input: &str) -> Result<String, Error> {
        let mut answer = Vec::new();
        self.solve(input.as_bytes(), &mut answer, PieceOrder::default(), &Control::default())?;
        Ok(String::from_utf8_lossy(&answer).into())
    }

    /// As [`solve`](Self::solve), but several threads may read the file at once.
    pub fn solve_file(
        self,
        input: &File,
        out: &mut (dyn Write + Send),
        pieces: PieceOrder,
        control: &Control,
    ) -> Result<(), Error> {
        match self {
            Self::Tetris => tetris::solve_file(input, out, pieces, control),
            _ => self.solve(input, out, pieces, control),
        }
    }
}
