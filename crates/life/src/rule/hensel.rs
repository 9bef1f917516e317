//! Alan Hensel's letters, which name the arrangements of a number of neighbours.

use super::table::{MOORE, Square};
use crate::Symmetry;

/// One square for each arrangement of 1 to 4 neighbours. Those of 5 to 7 are their complements.
#[rustfmt::skip]
const ARRANGEMENTS: [&[(char, Square)]; 5] = [
    &[],
    &[('c', 0o100), ('e', 0o200)],
    &[('a', 0o300), ('c', 0o500), ('e', 0o210), ('i', 0o202), ('k', 0o201), ('n', 0o104)],
    &[('a', 0o310), ('c', 0o105), ('e', 0o212), ('i', 0o700), ('j', 0o340), ('k', 0o214),
      ('n', 0o301), ('q', 0o304), ('r', 0o302), ('y', 0o205)],
    &[('a', 0o311), ('c', 0o505), ('e', 0o252), ('i', 0o303), ('j', 0o342), ('k', 0o341),
      ('n', 0o701), ('q', 0o314), ('r', 0o312), ('t', 0o702), ('w', 0o344), ('y', 0o305),
      ('z', 0o306)],
];

/// The letters for `count` neighbours in alphabetical order, each with one of its squares.
pub fn arrangements(count: u32) -> impl Iterator<Item = (char, Square)> {
    let (listed, flip) = if count <= 4 { (count, 0) } else { (8 - count, MOORE) };
    ARRANGEMENTS[listed as usize].iter().map(move |&(letter, square)| (letter, square ^ flip))
}

/// Every square that `letter` names among those with `count` neighbours.
pub fn squares(count: u32, letter: char) -> Option<impl Iterator<Item = Square>> {
    let (_, square) = arrangements(count).find(|&(known, _)| known == letter)?;
    Some(Symmetry::all().map(move |symmetry| symmetry.of_square(square)))
}
