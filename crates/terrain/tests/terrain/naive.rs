//! The rules as the contest problem words them, on a letter for each cell.

use gridwright_terrain::{BitGrid, Connectivity, Ocean, Outside, Rules, Shape};

use crate::maps::cells;

pub type Cell = (usize, usize);

pub const SIDES: [(isize, isize); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
const CORNERS: [(isize, isize); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// The cell a step away, unless that is past the edge.
pub fn step(shape: Shape, wrap: bool, (x, y): Cell, (dx, dy): (isize, isize)) -> Option<Cell> {
    let x = x as isize + dx;
    let x = if wrap { x.rem_euclid(shape.width as isize) } else { x } as usize;
    let y = y.wrapping_add_signed(dy);
    (x < shape.width && y < shape.height).then_some((x, y))
}

/// The cells of each connected body, in the order of their first cells.
pub fn bodies(grid: &BitGrid, connectivity: Connectivity, wrap: bool) -> Vec<Vec<Cell>> {
    let shape = grid.shape();
    let corners = if connectivity == Connectivity::Eight { &CORNERS[..] } else { &[] };
    let mut unseen: Vec<_> = cells(shape).map(|(x, y)| grid.get(x, y)).collect();
    let mut take = |&(x, y): &Cell| std::mem::take(&mut unseen[y * shape.width + x]);
    let mut bodies = Vec::new();
    for first in cells(shape) {
        let mut body = Vec::from_iter(Some(first).filter(&mut take));
        let mut done = 0;
        while let Some(&cell) = body.get(done) {
            let around = SIDES.iter().chain(corners).filter_map(|&to| step(shape, wrap, cell, to));
            body.extend(around.filter(&mut take));
            done += 1;
        }
        bodies.extend(Some(body).filter(|body| !body.is_empty()));
    }
    bodies
}

/// Tells which of `bodies` holds a cell.
pub fn numbering(shape: Shape, bodies: &[Vec<Cell>]) -> impl Fn(Cell) -> Option<usize> + use<> {
    let mut numbers = vec![None; shape.width * shape.height];
    for (number, body) in bodies.iter().enumerate() {
        body.iter().for_each(|&(x, y)| numbers[y * shape.width + x] = Some(number));
    }
    move |(x, y)| numbers[y * shape.width + x]
}

/// The letter of each cell, in reading order.
pub fn classify(land: &BitGrid, rules: &Rules) -> Vec<u8> {
    let (shape, wrap) = (land.shape(), rules.outside == Outside::Wrap);
    let index = |(x, y): Cell| y * shape.width + x;
    let mut map: Vec<_> = cells(shape).map(|(x, y)| b"ES"[land.get(x, y) as usize]).collect();

    let waters = bodies(&land.inverse(), rules.connectivity, wrap);
    let on_edge = |&cell: &Cell| SIDES.iter().any(|&to| step(shape, wrap, cell, to).is_none());
    let largest = waters.iter().map(Vec::len).max();
    for body in &waters {
        let by_rule = match rules.ocean {
            Ocean::Auto if wrap => Some(body.len()) == largest,
            Ocean::Auto | Ocean::Edge => body.iter().any(on_edge),
            Ocean::Largest => Some(body.len()) == largest,
            Ocean::Points | Ocean::None => false,
        };
        if by_rule || rules.ocean_at.iter().any(|cell| body.contains(cell)) {
            body.iter().for_each(|&cell| map[index(cell)] = b'O');
        }
    }

    let mut unsettled: Vec<_> = cells(shape).collect();
    while let Some(cell) = unsettled.pop() {
        let is_plain_land = rules.outside != Outside::Ocean && land.get(cell.0, cell.1);
        let missing = if is_plain_land { b'S' } else { b'O' };
        let around = SIDES.map(|to| step(shape, wrap, cell, to));
        let letters = around.map(|next| next.map_or(missing, |next| map[index(next)]));
        let count = |kinds: &[u8]| letters.iter().filter(|letter| kinds.contains(letter)).count();
        let (lands, waters) = (count(b"SKPR"), count(b"OJE"));
        let (oceans, bays, peninsulas) = (count(b"O"), count(b"J"), count(b"P"));
        let is_peninsula =
            waters == 3 || (waters == 2 && peninsulas >= 1) || (waters == 1 && peninsulas >= 2);
        // The statement forgets ocean with no ocean or bay beside it, which only options can make.
        let is_bay = (bays >= 2 && oceans <= 1)
            || (bays == 1 && lands >= 2)
            || (lands >= 2 && oceans >= 1)
            || lands == 4;
        let letter = match map[index(cell)] {
            b'S' if lands == 4 => b'K',
            b'S' | b'R' if is_peninsula => b'P',
            b'S' => b'R',
            b'O' if is_bay => b'J',
            _ => continue,
        };
        map[index(cell)] = letter;
        unsettled.extend(around.into_iter().flatten());
    }
    map
}
