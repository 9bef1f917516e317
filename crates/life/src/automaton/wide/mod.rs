//! Larger than Life: one generation of a rectangle of any size.
//!
//! Each cell becomes a lane of a vector, just wide enough for its neighbourhood's sum. Lanes may
//! overflow on the way, since only differences are read. The rectangle is taken as one long row, in
//! which a step down is just a longer step across; that spoils nothing but its margin.

mod stencil;
mod sums;

use fearless_simd::dispatch;
use gridwright_grid::simd;

use super::generations::{decay, last_state};
use crate::Rule;
use crate::rule::larger::{LargerThanLife, Sums};
use crate::rule::{MAX_PLANES, planes_for};
use stencil::Stencil;

/// Cells as bits: plane after plane, row after row, with the leftmost cell of a word in bit 0.
#[derive(Default)]
pub struct Region {
    /// In a row. With two at least, no vector overlaps the one diagonally above it.
    pub words: usize,
    pub rows: usize,
    pub bits: Vec<u64>,
    /// Whether x + y is odd in its first cell.
    pub starts_odd: bool,
}

/// Room for the work.
#[derive(Default)]
pub struct Scratch {
    /// The cells that have each of the kernel's weights, and those that pass each of its two tests.
    weighted: Vec<u64>,
    passed: Vec<[u64; 2]>,
    lanes: Vec<u32>,
}

/// The sums at which a cell is alive next, or if `inverted` is all ones, at which it is not.
struct Test {
    sums: Sums,
    inverted: u64,
}

pub struct WideKernel {
    rule: &'static LargerThanLife,
    stencil: Stencil,
    /// Each weight but 0 that a cell can have, with the states that have it.
    weights: Vec<(u8, Vec<u8>)>,
    /// For even and odd generations: the tests for an empty cell and for a live one.
    tests: [[Test; 2]; 2],
    alternates: bool,
}

impl WideKernel {
    pub fn new(larger: &'static LargerThanLife, rule: &Rule) -> Self {
        let states = || (0..larger.states).map(|state| state as u8);
        let with =
            |weight| Vec::from_iter(states().filter(|&state| larger.weight_of(state) == weight));
        let weights = (1..16).map(|weight| (weight, with(weight))).filter(|it| !it.1.is_empty());
        // On a live background the cells that are kept are the dead ones, and sums count down.
        let total = larger.sums.start() + larger.sums.end();
        let test = |odd: bool, is_kept: bool| {
            let flipped = rule.background_lives(odd);
            let sums = if is_kept == flipped { &larger.births } else { &larger.survivals };
            let sums = sums.iter().map(|sums| match flipped {
                true => (total - sums.end(), total - sums.start()),
                false => (*sums.start(), *sums.end()),
            });
            let sums = sums.map(|(first, last)| {
                first.max(*larger.sums.start())..=last.min(*larger.sums.end())
            });
            Test {
                sums: sums.filter(|sums| !sums.is_empty()).collect(),
                inverted: u64::from(rule.background_lives(!odd)).wrapping_neg(),
            }
        };
        Self {
            rule: larger,
            stencil: Stencil::new(&larger.neighbourhood),
            weights: weights.collect(),
            tests: [false, true].map(|odd| [test(odd, false), test(odd, true)]),
            alternates: rule.background_lives(false) != rule.background_lives(true),
        }
    }

    pub fn alternates(&self) -> bool {
        self.alternates
    }

    /// Reads take the time, in lanes of their width, over regions that overlap more the wider they are.
    pub fn row_weight(&self) -> f64 {
        let taps = self.stencil.taps.iter().map(Vec::len).sum::<usize>() as f64;
        let overlap = (1.0 + (self.reach() as f64 / 120.0).min(1.0)).powi(2);
        (24.0 + 2.0 * taps) * (self.lane_bits() / 8) as f64 * overlap
    }

    /// The margin that a region loses on each side.
    pub fn reach(&self) -> usize {
        self.rule.neighbourhood.reach() as usize
    }

    /// About the most memory that a region of so many `cells` takes, with its scratch.
    pub fn bytes_for(&self, cells: usize) -> u64 {
        (cells * (self.lane_bits() + planes_for(self.rule.states) + self.weights.len() + 2) / 7)
            as u64
    }

    fn lane_bits(&self) -> usize {
        let spread = self.rule.sums.end() - self.rule.sums.start();
        (spread.max(1).ilog2() as usize + 1).next_power_of_two().max(8)
    }

    /// Advances all but the margin of a region that is at an `odd` or even generation.
    pub fn step(&self, region: &mut Region, odd: bool, scratch: &mut Scratch) {
        let length = region.words * region.rows;
        scratch.weighted.clear();
        scratch.weighted.resize(self.weights.len() * length, 0);
        dispatch!(simd::level(), _ => {
            for ((_, states), out) in self.weights.iter().zip(scratch.weighted.chunks_mut(length)) {
                states.iter().for_each(#[inline(always)] |&state| add_cells_in(state, &region.bits, out));
            }
        });
        let inner = self.reach() * region.words..length - self.reach() * region.words;
        let tests = &self.tests[usize::from(odd)];
        sums::test(self, tests, region, inner.clone(), scratch);

        let (planes, last): (_, [u64; MAX_PLANES]) = (
            planes_for(self.rule.states),
            std::array::from_fn(|plane| last_state(self.rule.states, plane)),
        );
        let wants = |[empty, live]: [u64; 2], ones: u64| {
            (empty ^ tests[0].inverted) & !ones | (live ^ tests[1].inverted) & ones
        };
        if planes == 1 {
            let words = region.bits[inner].iter_mut().zip(&scratch.passed);
            return dispatch!(simd::level(), _ => for (cells, &passed) in words {
                *cells = wants(passed, *cells);
            });
        }
        for (at, &passed) in inner.zip(&scratch.passed) {
            let mut cells: [u64; MAX_PLANES] = std::array::from_fn(|plane| {
                region.bits.get(plane * length + at).copied().unwrap_or(0)
            });
            let wants = wants(passed, cells[0]);
            decay(&mut cells, wants, &last);
            (0..planes).for_each(|plane| region.bits[plane * length + at] = cells[plane]);
        }
    }
}

/// Adds to `out` the cells of `planes` that are in `state`.
#[inline(always)]
fn add_cells_in(state: u8, planes: &[u64], out: &mut [u64]) {
    const CHUNK: usize = 64;
    let length = out.len();
    for (start, out) in (0..).step_by(CHUNK).zip(out.chunks_mut(CHUNK)) {
        let mut matching = [u64::MAX; CHUNK];
        for (bit, plane) in planes.chunks(length).enumerate() {
            let flip = u64::from(state >> bit & 1).wrapping_sub(1);
            for (matching, word) in matching.iter_mut().zip(&plane[start..]) {
                *matching &= word ^ flip;
            }
        }
        for (out, matching) in out.iter_mut().zip(matching) {
            *out |= matching;
        }
    }
}
