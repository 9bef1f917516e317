//! Telling a cluster that grows longer, such as a wick with its stretcher and its other end.
//!
//! Each end repeats with its own shift, and every cell between them goes with one of those.

use crate::ash::{Cell, Rectangle};

/// The cells of a cluster that move by `shift` in a period.
pub struct Piece {
    pub shift: Cell,
    pub bounds: Rectangle,
}

/// The pieces of the cluster that is `now` in the first of three `states` a period apart, and
/// `next` in the second, if it stretches.
pub fn pieces(now: &[Cell], next: &[Cell], states: &[Vec<Cell>; 3]) -> Option<Vec<Piece>> {
    const WAYS: [Cell; 4] = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];
    if next.len() <= now.len() {
        return None;
    }
    let end = |cells: &[Cell], way: Cell| {
        cells.iter().copied().max_by_key(|&cell| (cell.x * way.x + cell.y * way.y, cell))
    };
    let mut shifts =
        Vec::from_iter(WAYS.iter().filter_map(|&way| Some(end(next, way)? - end(now, way)?)));
    shifts.sort_unstable();
    shifts.dedup();

    let lives = |state: usize, cell| states[state].binary_search(&cell).is_ok();
    let goes_with =
        |cell, shift| lives(0, cell - shift) && lives(1, cell) && lives(2, cell + shift);
    if !now.iter().all(|&cell| shifts.iter().any(|&shift| goes_with(cell + shift, shift))) {
        return None;
    }
    // The wick goes with several shifts. What goes with only one is that end.
    let mut bounds = vec![Rectangle::EMPTY; shifts.len()];
    for &cell in next {
        let mut fitting = (0..shifts.len()).filter(|&at| goes_with(cell, shifts[at]));
        if let (at, None) = (fitting.next()?, fitting.next()) {
            bounds[at] = bounds[at].including(cell - shifts[at]);
        }
    }
    let all = shifts.into_iter().zip(bounds).map(|(shift, bounds)| Piece { shift, bounds });
    Some(Vec::from_iter(all.filter(|piece| piece.bounds != Rectangle::EMPTY)))
        .filter(|pieces| pieces.iter().any(|piece| piece.shift != Cell::ORIGIN))
}
