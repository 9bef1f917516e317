//! Counting the live cells under each dot, straight from the tree.

use gridwright_base::Control;
use gridwright_picture::Picture;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::View;
use crate::Pattern;
use crate::error::Result;
use crate::leaf::{LEAF_LEVEL, Level};
use crate::patch::low_bits;
use crate::quadtree::{NodeRef, Populations};

/// The shade of a dot whose cells are all alive. An empty dot is 0.
pub const DARKEST: u8 = 15;
/// A square this many levels above a dot is small enough for 64-bit coordinates.
const NEAR: Level = 40;

impl Pattern {
    /// A shade from 0 to [`DARKEST`] for each dot. Life is sparse, so the scale is logarithmic,
    /// and a single live cell always shows.
    pub fn shade(&self, view: &View, control: &Control) -> Result<Picture> {
        let dots = view.width.saturating_mul(view.height);
        control.ensure_memory((dots as u64).saturating_mul(size_of::<f32>() as u64 + 1))?;
        let mut counter =
            DotCounter { view, populations: Populations::default(), counts: vec![0.0; dots] };
        let (root, level) = self.cells.root();
        let corner = |dot: &BigInt| -(BigInt::from(1) << (level - 1)) - (dot << view.zoom_out);
        counter.far_quadrants(root, level, corner(&view.x), corner(&view.y));

        let steps = f32::from(DARKEST - 1) / f32::from(2 * view.zoom_out.max(1));
        let shade = |&count: &f32| match count {
            0.0 => 0,
            _ if view.zoom_out == 0 => DARKEST,
            _ => (1.5 + count.log2() * steps).min(DARKEST.into()) as u8,
        };
        Ok(Picture::new(view.width, view.height, counter.counts.iter().map(shade).collect()))
    }
}

struct DotCounter<'a> {
    view: &'a View,
    populations: Populations,
    counts: Vec<f32>,
}

impl DotCounter<'_> {
    /// Counts a node whose corner is `(x, y)` cells from the view's.
    fn far_quadrants(&mut self, node: NodeRef, level: Level, x: BigInt, y: BigInt) {
        let quadrants = node.quadrants();
        let (level, zoom_out) = (level - 1, self.view.zoom_out);
        let side = BigInt::from(1) << level;
        for (index, node) in quadrants.into_iter().enumerate() {
            let (x, y) = (&x + &side * (index % 2), &y + &side * (index / 2));
            let shows = |at: &BigInt, dots: usize| *at > -&side && at >> zoom_out < dots.into();
            if node.is_empty() || !shows(&x, self.view.width) || !shows(&y, self.view.height) {
                continue;
            }
            match (&x >> zoom_out).to_i64().zip((&y >> zoom_out).to_i64()) {
                Some((x, y)) if level <= zoom_out + NEAR => self.near(node, level, x, y),
                _ => self.far_quadrants(node, level, x, y),
            }
        }
    }

    /// Counts a square whose corner is in dot `(x, y)`.
    fn near(&mut self, node: NodeRef, level: Level, x: i64, y: i64) {
        let zoom_out = self.view.zoom_out;
        let side = 1 << level.saturating_sub(zoom_out);
        let shows = |at: i64, dots: usize| at > -side && at < dots as i64;
        if node.is_empty() || !shows(x, self.view.width) || !shows(y, self.view.height) {
        } else if level <= zoom_out {
            let count = self.populations.of(node).to_f32().unwrap_or(f32::INFINITY);
            self.add(x, y, count);
        } else if level > LEAF_LEVEL {
            for (index, node) in (0..).zip(node.quadrants()) {
                self.near(node, level - 1, x + index % 2 * side / 2, y + index / 2 * side / 2);
            }
        } else {
            for (row, &bits) in (0..).zip(&node.leaf().rows) {
                let mut bits = u64::from(bits);
                while bits != 0 {
                    let dot = bits.trailing_zeros() >> zoom_out;
                    let cells = bits & low_bits((dot + 1) << zoom_out);
                    self.add(x + i64::from(dot), y + (row >> zoom_out), cells.count_ones() as f32);
                    bits ^= cells;
                }
            }
        }
    }

    fn add(&mut self, x: i64, y: i64, count: f32) {
        if (x as usize) < self.view.width && (y as usize) < self.view.height {
            self.counts[y as usize * self.view.width + x as usize] += count;
        }
    }
}
