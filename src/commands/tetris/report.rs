//! A ranking and its best move, for people and for programs. Columns and rows count from 1.

use std::io::{self, Write};

use gridwright_tetris::{Board, Placement, Play, Stage};
use serde_json::json;

use crate::files::{self, Output};

pub fn text(board: &Board, play: &Play, ranking: &[Placement]) -> io::Result<()> {
    let mut out = Output::colored();
    if ranking.len() > 1 {
        writeln!(out, "points  piece  rotation  column")?;
        for Placement { rotation, column, points } in ranking {
            let (piece, degrees) = (rotation.piece(), rotation.degrees());
            writeln!(out, "{points:6}  {piece:>5}  {degrees:8}  {:6}", column + 1)?;
        }
        writeln!(out)?;
    }
    let Placement { rotation, column, points } = ranking[0];
    writeln!(out, "points    {points}\npiece     {}", rotation.piece())?;
    writeln!(out, "rotation  {} degrees clockwise", rotation.degrees())?;
    writeln!(out, "column    {} (the piece's leftmost)", column + 1)?;
    writeln!(out, "held down by {}\n", list(play.limiting_columns()))?;
    let shown = play.shown_columns();
    if shown.len() < board.width() {
        writeln!(out, "columns {} to {} of {}", shown.start + 1, shown.end, board.width())?;
    }
    let shown = Stage::ALL.map(|stage| play.shown_rows(stage));
    if shown.iter().any(|rows| rows.start > 0) {
        let spans = shown.map(|rows| format!("{} to {}", rows.start + 1, rows.end));
        writeln!(out, "rows from the floor: {}", spans.join(", "))?;
    }
    writeln!(out, "{}", play.lines().join("\n"))?;
    out.finish()
}

fn list(mut columns: impl Iterator<Item = usize>) -> String {
    const LISTED: usize = 12;
    let first: Vec<_> = columns.by_ref().take(LISTED).map(|x| (x + 1).to_string()).collect();
    match (&first[..], columns.count()) {
        ([only], _) => format!("column {only}"),
        (_, 0) => format!("columns {}", first.join(", ")),
        (_, more) => format!("columns {} and {more} more", first.join(", ")),
    }
}

pub fn json(board: &Board, play: &Play, ranking: &[Placement]) -> io::Result<()> {
    const LISTED: usize = 100_000;
    let describe = |&Placement { rotation, column, points }: &Placement| {
        let (piece, degrees) = (rotation.piece().to_string(), rotation.degrees());
        json!({ "points": points, "piece": piece, "rotation": degrees, "column": column + 1 })
    };
    let shown = play.shown_columns();
    let mut object = describe(&ranking[0]);
    object["cells"] = play.landed().map(|(x, y)| [x + 1, y + 1]).into_iter().collect();
    object["limiting_columns"] = play.limiting_columns().take(LISTED).map(|x| x + 1).collect();
    object["limiting_count"] = play.limiting_columns().count().into();
    (object["width"], object["height"]) = (board.width().into(), board.height().into());
    object["boards"] = json!({ "first_column": shown.start + 1 });
    for stage in Stage::ALL {
        object["boards"][stage.name()] = play.plain_board(stage).into();
        object["boards"]["bottom_row"][stage.name()] = (play.shown_rows(stage).start + 1).into();
    }
    object["placements"] = ranking.iter().map(describe).collect();
    files::print(object)
}
