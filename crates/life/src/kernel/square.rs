//! The kernel for 32×32 cells that stay in registers: a row is a 32-bit lane.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u32x16};

use super::circuit::Circuit;
use super::signals::{self, Window};

/// The rows of a [`Square`], in memory. The leftmost cell is in bit 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct SquareRows(pub [u32; 32]);

impl SquareRows {
    /// Brings the live cells of `other` to life.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(row, live)| *row |= live);
    }
}

/// The top and the bottom sixteen rows.
#[derive(Clone, Copy)]
pub struct Square<S: Simd>(pub [u32x16<S>; 2]);

impl<S: Simd> Square<S> {
    #[inline(always)]
    pub fn load(simd: S, SquareRows(rows): &SquareRows) -> Self {
        Self([u32x16::from_slice(simd, &rows[..16]), u32x16::from_slice(simd, &rows[16..])])
    }

    /// One live cell.
    #[inline(always)]
    pub fn single(simd: S, x: u32, y: u32) -> Self {
        let (lanes, none) = (u32x16::from_fn(simd, |lane| lane as u32), u32x16::splat(simd, 0));
        let row = u32x16::splat(simd, 1 << x);
        Self([lanes.simd_eq(y).select(row, none), (lanes + 16).simd_eq(y).select(row, none)])
    }

    #[inline(always)]
    pub fn rows(self) -> SquareRows {
        let mut rows = SquareRows::default();
        self.0[0].store_slice(&mut rows.0[..16]);
        self.0[1].store_slice(&mut rows.0[16..]);
        rows
    }

    /// The cells moved a row down. The last row comes round to the top.
    #[inline(always)]
    pub fn down(self) -> Self {
        let [top, bottom] = self.0;
        Self([bottom.slide::<15>(top), top.slide::<15>(bottom)])
    }

    #[inline(always)]
    pub fn up(self) -> Self {
        let [top, bottom] = self.0;
        Self([top.slide::<1>(bottom), bottom.slide::<1>(top)])
    }

    #[inline(always)]
    pub fn left(self, columns: u32) -> Self {
        Self([self.0[0] >> columns, self.0[1] >> columns])
    }

    #[inline(always)]
    pub fn right(self, columns: u32) -> Self {
        Self([self.0[0] << columns, self.0[1] << columns])
    }

    /// A bit for each row that has live cells.
    #[inline(always)]
    pub fn occupied_rows(self) -> u32 {
        (self.0[0].simd_ne(0).to_bitmask() | self.0[1].simd_ne(0).to_bitmask() << 16) as u32
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.0[0] | self.0[1]).simd_eq(0).all_true()
    }

    /// Numbers that add up to the population.
    #[inline(always)]
    pub fn counts(self) -> u32x16<S> {
        self.0[0].count_ones() + self.0[1].count_ones()
    }
}

macro_rules! half_by_half {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Square<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    )*};
}
half_by_half!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for Square<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1]])
    }
}

/// A square's even rows and its odd ones. Half of all neighbouring rows are then in line already.
#[derive(Clone, Copy)]
pub struct Interleaved<S: Simd>(pub Square<S>);

impl<S: Simd> Interleaved<S> {
    #[inline(always)]
    pub fn new(Square([top, bottom]): Square<S>) -> Self {
        Self(Square([top.unzip_low(bottom), top.unzip_high(bottom)]))
    }

    #[inline(always)]
    pub fn in_order(self) -> Square<S> {
        let Square([even, odd]) = self.0;
        Square([even.zip_low(odd), even.zip_high(odd)])
    }
}

/// Interleaved cells as the gates see them. `TURNED` swaps the axes, which Conway's rule cannot
/// tell: the gates move twice as much across as down, and down is the cheaper way here.
struct View<S: Simd, const TURNED: bool>(Square<S>);

impl<S: Simd, const TURNED: bool> View<S, TURNED> {
    #[inline(always)]
    fn down(Square([even, odd]): Square<S>) -> Square<S> {
        Square([odd.slide::<15>(odd), even])
    }

    #[inline(always)]
    fn up(Square([even, odd]): Square<S>) -> Square<S> {
        Square([odd, even.slide::<1>(even)])
    }
}

impl<S: Simd, const TURNED: bool> Window for View<S, TURNED> {
    type Bits = Square<S>;

    #[inline(always)]
    fn column(&self) -> [Square<S>; 3] {
        let own = self.0;
        if TURNED {
            [own.right(1), own, own.left(1)]
        } else {
            [Self::down(own), own, Self::up(own)]
        }
    }

    #[inline(always)]
    fn west(&self, bits: Square<S>) -> Square<S> {
        if TURNED { Self::down(bits) } else { bits.right(1) }
    }

    #[inline(always)]
    fn east(&self, bits: Square<S>) -> Square<S> {
        if TURNED { Self::up(bits) } else { bits.left(1) }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn gate<const TABLE: i32>(
        &self,
        inputs: [Square<S>; 3],
        gates: impl Fn([Square<S>; 3]) -> Square<S>,
    ) -> Square<S> {
        let simd = self.0.0[0].simd;
        let Some(avx512) = simd.level().as_avx512() else { return gates(inputs) };
        let [Square([a, d]), Square([b, e]), Square([c, f])] = inputs;
        let top = super::ternary::<TABLE>(avx512, a.into(), b.into(), c.into());
        let bottom = super::ternary::<TABLE>(avx512, d.into(), e.into(), f.into());
        Square([top.simd_into(simd), bottom.simd_into(simd)])
    }
}

/// One generation of a square, which spoils its outermost ring.
pub trait Stepper<S: Simd> {
    fn step(&mut self, cells: Interleaved<S>) -> Interleaved<S>;
}

pub struct ConwayStepper;

impl<S: Simd> Stepper<S> for ConwayStepper {
    #[inline(always)]
    fn step(&mut self, cells: Interleaved<S>) -> Interleaved<S> {
        if S::u32s::LEN == 16 {
            return Interleaved(signals::conway(&View::<S, true>(cells.0)));
        }
        // Narrower vectors have too few registers for a whole square's signals at once.
        let [Square([a, d]), Square([b, e]), Square([c, f])] = View::<S, false>(cells.0).column();
        Interleaved(Square([conway_by_halves([a, b, c]), conway_by_halves([d, e, f])]))
    }
}

#[inline(always)]
fn conway_by_halves<S: Simd>([above, centre, below]: [u32x16<S>; 3]) -> u32x16<S> {
    let ((a, d), (b, e), (c, f)) = (above.split(), centre.split(), below.split());
    signals::conway(&EightRows([a, b, c])).combine(signals::conway(&EightRows([d, e, f])))
}

/// Between the rows above them and the rows below.
struct EightRows<S: Simd>([u32x8<S>; 3]);

impl<S: Simd> Window for EightRows<S> {
    type Bits = u32x8<S>;

    #[inline(always)]
    fn column(&self) -> [u32x8<S>; 3] {
        self.0
    }

    #[inline(always)]
    fn west(&self, bits: u32x8<S>) -> u32x8<S> {
        bits << 1
    }

    #[inline(always)]
    fn east(&self, bits: u32x8<S>) -> u32x8<S> {
        bits >> 1
    }
}

pub struct CircuitStepper<'a, S: Simd> {
    circuit: &'a Circuit,
    wires: Vec<Square<S>>,
}

impl<'a, S: Simd> CircuitStepper<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, circuit: &'a Circuit) -> Self {
        Self { circuit, wires: circuit.wires(Square::load(simd, &SquareRows::default())) }
    }
}

impl<S: Simd> Stepper<S> for CircuitStepper<'_, S> {
    /// It works in memory anyway, so one copy of it serves.
    #[inline(never)]
    fn step(&mut self, Interleaved(cells): Interleaved<S>) -> Interleaved<S> {
        cells.0[0].simd.vectorize(
            #[inline(always)]
            || Interleaved(self.circuit.next_states(&View::<S, false>(cells), &mut self.wires)),
        )
    }
}
