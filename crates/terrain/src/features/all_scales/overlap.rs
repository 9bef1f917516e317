//! How many cells a shape shares with each of many others.

use std::collections::HashMap;

use crate::components::Run;

/// The side of a bucket, in cells.
const BUCKET: u32 = 64;

/// Shapes by the squares of the map that they reach.
#[derive(Default)]
pub struct Index {
    buckets: HashMap<(u32, u32), Vec<usize>>,
}

impl Index {
    pub fn insert(&mut self, id: usize, runs: &[Run]) {
        buckets(runs).for_each(|it| self.buckets.entry(it).or_default().push(id));
    }

    /// The shapes that may share a cell with `runs`.
    pub fn near(&self, runs: &[Run]) -> Vec<usize> {
        let mut near =
            Vec::from_iter(buckets(runs).filter_map(|it| self.buckets.get(&it)).flatten().copied());
        near.sort_unstable();
        near.dedup();
        near
    }
}

fn buckets(runs: &[Run]) -> impl Iterator<Item = (u32, u32)> {
    runs.chunk_by(|a, b| a.y / BUCKET == b.y / BUCKET).flat_map(|strip| {
        let mut spans =
            Vec::from_iter(strip.iter().map(|run| (run.start / BUCKET, run.end.div_ceil(BUCKET))));
        spans.dedup();
        spans.sort_unstable();
        let mut reached = 0;
        spans.into_iter().flat_map(move |(start, end)| {
            let new = start.max(reached)..end;
            reached = reached.max(end);
            new.map(|x| (x, strip[0].y / BUCKET))
        })
    })
}

/// The cells that two shapes have in common.
pub fn shared(a: &[Run], b: &[Run]) -> u64 {
    let (few, mut many) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let mut cells = 0;
    for run in few {
        let is_before = |it: &Run| (it.y, it.end) <= (run.y, run.start);
        // The next run that matters is usually near.
        let mut reach = 1;
        while many.get(reach).is_some_and(is_before) {
            reach *= 4;
        }
        many = &many[many[..reach.min(many.len())].partition_point(is_before)..];
        let met = many.iter().take_while(|it| (it.y, it.start) < (run.y, run.end));
        cells +=
            met.map(|it| u64::from(it.end.min(run.end) - it.start.max(run.start))).sum::<u64>();
    }
    cells
}
