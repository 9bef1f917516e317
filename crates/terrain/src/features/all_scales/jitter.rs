//! Breaks the lattice's ties in a way that turns and mirrors with the map.
//!
//! Four corners often lie on one circle, and two crossings often have one width. If the order of
//! the cells decided, a turned map would get other features. So each corner is moved at random by
//! up to a millionth of a cell, along axes that point to where the shores' centre of mass lies.

use super::surface::{Corner, Surface};

const MAX_SHIFT: f64 = 1e-6;

pub struct Jitter<'a> {
    surface: &'a Surface,
    /// The sum of the corners' offsets.
    moments: [i64; 2],
}

impl<'a> Jitter<'a> {
    pub fn new(surface: &'a Surface, corners: impl Iterator<Item = Corner>) -> Self {
        let offsets = corners.map(|corner| offset(surface, corner));
        Self { surface, moments: offsets.fold([0; 2], |[x, y], [u, v]| [x + u, y + v]) }
    }

    /// How far a corner moves, in columns and in rows.
    #[inline]
    pub fn shift(&self, corner: Corner) -> [f64; 2] {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let offset = offset(self.surface, corner);
        // A map that is balanced about an axis is moved alike on both sides of it.
        let signs = [0, 1].map(|axis| match self.moments[axis] {
            0 => offset[axis].signum(),
            moment => moment.signum(),
        });
        let along = |axis: usize, other: usize| {
            let keys = [signs[axis] * offset[axis], signs[other] * offset[other], 1];
            let mix = |hash: u64, key: &i64| (hash ^ hash >> 29 ^ *key as u64).wrapping_mul(GOLDEN);
            let hash = keys.iter().fold(self.moments[axis].unsigned_abs(), mix);
            signs[axis] as f64 * f64::from((hash >> 32) as u32) * (MAX_SHIFT / f64::from(u32::MAX))
        };
        [along(0, 1), along(1, 0)]
    }
}

/// From the middle of the map, in half cells. The seam is as far to the west as to the east.
fn offset(surface: &Surface, Corner { x, y }: Corner) -> [i64; 2] {
    let (x, shape) = (i64::from(surface.column(x)), surface.shape);
    let across = if surface.wraps && x == 0 { 0 } else { 2 * x - shape.width as i64 };
    [across, 2 * i64::from(y) - shape.height as i64]
}
