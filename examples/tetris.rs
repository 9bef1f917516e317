//! Ranks the seven pieces on a board, and draws the best drop.

use std::error::Error;
use std::fs::File;

use gridwright::tetris::{Board, Placement, Play};

fn main() -> Result<(), Box<dyn Error>> {
    let board = Board::read(File::open("samples/board.txt")?)?;
    let ranking = board.compare_pieces();
    for Placement { rotation, column, points } in &ranking {
        let (piece, degrees) = (rotation.piece(), rotation.degrees());
        println!("{piece} turned by {degrees}° clears {points} rows from column {column}.");
    }
    println!("{}", Play::new(&board, ranking[0]).lines().join("\n"));
    assert_eq!(ranking[0].points, 4);
    Ok(())
}
