//! Facts about every cell's neighbours, as fixed gates.
//!
//! The gates are generic, so the same code computes a fact for 512 cells of a block and for the
//! 512 squares of a truth table. The compiler of rules learns what each one means that way.

use gridwright_grid::adder::{Bits, Sum, add2, add3};

/// Many cells and their surroundings.
pub trait Window {
    type Bits: Bits;

    /// The cells above, the cells themselves and the cells below.
    fn column(&self) -> [Self::Bits; 3];
    /// Gives each cell what `bits`, a function of the column, holds for the cell to its west.
    fn west(&self, bits: Self::Bits) -> Self::Bits;
    fn east(&self, bits: Self::Bits) -> Self::Bits;
}

/// The eight neighbours, summed to one bit worth 1 and four bits worth 2 each. A column's sum
/// serves the cells on both sides of it.
#[inline(always)]
fn neighbours<W: Window>(window: &W) -> (W::Bits, [W::Bits; 4]) {
    let [above, centre, below] = window.column();
    let (own, column) = (add2(above, below), add3(above, below, centre));
    let low = add3(window.west(column.ones), window.east(column.ones), own.ones);
    (low.ones, [window.west(column.twos), window.east(column.twos), own.twos, low.twos])
}

/// B3/S23: exactly one two, and either a one or a live centre.
#[inline(always)]
pub fn conway<W: Window>(window: &W) -> W::Bits {
    let (one, [a, b, c, d]) = neighbours(window);
    (one | window.column()[1]) & ((a ^ b) ^ (c ^ d)) & ((a | b) ^ (c | d))
}

/// The centre, and the four binary digits of its number of neighbours.
#[inline(always)]
pub fn totals<W: Window>(window: &W) -> [W::Bits; 5] {
    let (one, [a, b, c, d]) = neighbours(window);
    let Sum { ones: twos, twos: fours } = add3(a, b, c);
    let low = add2(twos, d);
    let high = add2(fours, low.twos);
    [window.column()[1], one, low.ones, high.ones, high.twos]
}

/// The neighbours themselves, clockwise from north.
#[inline(always)]
pub fn ring<W: Window>(w: &W) -> [W::Bits; 8] {
    let [n, centre, s] = w.column();
    [n, w.east(n), w.east(centre), w.east(s), s, w.west(s), w.west(centre), w.west(n)]
}

/// Facts that no turn or mirror changes. With the [`totals`] they tell all of Hensel's
/// arrangements apart.
#[inline(always)]
pub fn shapes<W: Window>(window: &W) -> [W::Bits; 8] {
    let [n, ne, e, se, s, sw, w, nw] = ring(window);
    let (upright, level) = (add2(n, s), add2(e, w));
    let edges = add2(upright.ones, level.ones);
    [
        edges.ones,
        edges.twos | (upright.twos ^ level.twos),
        // Opposite edges; opposite corners.
        upright.twos | level.twos,
        (ne & sw) | (nw & se),
        // A corner between two live edges; between two dead ones; an edge between two corners.
        (n & ((ne & e) | (nw & w))) | (s & ((se & e) | (sw & w))),
        (!n & ((ne & !e) | (nw & !w))) | (!s & ((se & !e) | (sw & !w))),
        (ne & ((n & nw) | (e & se))) | (sw & ((s & se) | (w & nw))),
        // An odd number of touching pairs.
        (n & (ne ^ nw)) ^ (s & (se ^ sw)) ^ (e & (ne ^ se)) ^ (w & (nw ^ sw)),
    ]
}
