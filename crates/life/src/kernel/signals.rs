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

    /// What `gates` make of `inputs`. Their truth table is `TABLE`.
    #[inline(always)]
    fn gate<const TABLE: i32>(
        &self,
        inputs: [Self::Bits; 3],
        gates: impl Fn([Self::Bits; 3]) -> Self::Bits,
    ) -> Self::Bits {
        gates(inputs)
    }
}

/// A gate of three inputs, which AVX-512 has an instruction for. The compiler finds too few.
macro_rules! gate {
    ($window:expr, [$($input:expr),*], |$a:ident, $b:ident, $c:ident| $output:expr) => {
        $window.gate::<{ let [$a, $b, $c]: [u8; 3] = [0xf0, 0xcc, 0xaa]; ($output) as i32 }>(
            [$($input),*],
            #[inline(always)]
            |[$a, $b, $c]| $output,
        )
    };
}

/// B3/S23 in 9 gates of three inputs, or 18 of two. The sum of a column serves three cells.
#[inline(always)]
pub fn conway<W: Window>(window: &W) -> W::Bits {
    let own = column_sum(window);
    let (west, east) = beside(window, own);
    conway_from_sums(window, [west, own, east])
}

#[inline(always)]
pub fn column_sum<W: Window>(w: &W) -> Sum<W::Bits> {
    let [above, centre, below] = w.column();
    Sum {
        ones: gate!(w, [above, below, centre], |a, b, c| a ^ b ^ c),
        twos: gate!(w, [above, below, centre], |a, b, c| (a & b) | ((a ^ b) & c)),
    }
}

/// A cell lives if its 3×3 square holds three cells, or four with itself. The gates come from a
/// search for the smallest circuit, and lean on sums that cannot occur together.
#[inline(always)]
pub fn conway_from_sums<W: Window>(w: &W, [west, own, east]: [Sum<W::Bits>; 3]) -> W::Bits {
    let [above, centre, below] = w.column();
    let odd = gate!(w, [west.ones, east.ones, own.ones], |a, b, c| a ^ b ^ c);
    let mixed = gate!(w, [west.ones, east.ones, own.ones], |a, b, c| (a ^ b) | (b ^ c));
    let one_two = gate!(w, [west.twos, east.twos, own.twos], |a, b, c| (a | b) ^ c);
    let crowded =
        gate!(w, [west.twos, east.twos, above & below], |a, b, c| (a | b) & (c | (a & b)));
    let dies = gate!(w, [crowded, one_two, mixed], |a, b, c| a | (b ^ c));
    gate!(w, [odd, centre, dies], |a, b, c| (a | b) & !c)
}

#[inline(always)]
fn beside<W: Window>(window: &W, column: Sum<W::Bits>) -> (Sum<W::Bits>, Sum<W::Bits>) {
    let west = Sum { ones: window.west(column.ones), twos: window.west(column.twos) };
    (west, Sum { ones: window.east(column.ones), twos: window.east(column.twos) })
}

/// The centre, and the four binary digits of its number of neighbours.
#[inline(always)]
pub fn totals<W: Window>(window: &W) -> [W::Bits; 5] {
    let [above, centre, below] = window.column();
    let (own, (west, east)) = (add2(above, below), beside(window, add3(above, below, centre)));
    let ones = add3(west.ones, east.ones, own.ones);
    let twos = add3(west.twos, east.twos, own.twos);
    let carried = add2(twos.ones, ones.twos);
    let fours = add2(twos.twos, carried.twos);
    [centre, ones.ones, carried.ones, fours.ones, fours.twos]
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
