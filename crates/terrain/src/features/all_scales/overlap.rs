//! How many cells a shape shares with each of many others.

use std::collections::HashMap;

use crate::components::Run;

/// The side of a bucket, in cells.
const BUCKET: u32 = 128;

/// The least and the greatest column, and the same of the rows.
#[derive(Clone, Copy)]
struct Bounds([[u32; 2]; 2]);

impl Bounds {
    fn of(runs: &[Run]) -> Self {
        let widen =
            |[west, east]: [u32; 2], run: &Run| [west.min(run.start), east.max(run.end - 1)];
        Self([runs.iter().fold([u32::MAX, 0], widen), [runs[0].y, runs[runs.len() - 1].y]])
    }

    fn meets(self, other: Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .all(|(&[start, end], [first, last])| start <= last && first <= end)
    }
}

/// Shapes, numbered from 0, by the squares of the map that they reach.
#[derive(Default)]
pub struct Index {
    buckets: HashMap<(u32, u32), Vec<u32>>,
    bounds: Vec<Bounds>,
}

impl Index {
    pub fn push(&mut self, runs: &[Run]) {
        let id = self.bounds.len() as u32;
        self.bounds.push(Bounds::of(runs));
        buckets(runs).for_each(|it| self.buckets.entry(it).or_default().push(id));
    }

    /// The shapes that may share a cell with `runs`.
    pub fn near(&self, runs: &[Run]) -> Vec<usize> {
        let (bounds, mut near) = (Bounds::of(runs), Vec::new());
        for ids in buckets(runs).filter_map(|it| self.buckets.get(&it)) {
            near.extend(
                ids.iter().map(|&id| id as usize).filter(|&id| self.bounds[id].meets(bounds)),
            );
        }
        near.sort_unstable();
        near.dedup();
        near
    }
}

/// The squares between the ends of each row of them.
fn buckets(runs: &[Run]) -> impl Iterator<Item = (u32, u32)> {
    runs.chunk_by(|a, b| a.y / BUCKET == b.y / BUCKET).flat_map(|runs| {
        let Bounds([[west, east], [y, _]]) = Bounds::of(runs);
        (west / BUCKET..=east / BUCKET).map(move |x| (x, y / BUCKET))
    })
}

/// The cells that two shapes have in common.
pub fn shared(a: &[Run], b: &[Run]) -> u64 {
    let (few, many) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let place = |y: u32, x: u32| u64::from(y) << 32 | u64::from(x);
    let (mut cells, mut many) = (0, &many[many.partition_point(|it| it.y < few[0].y)..]);
    for run in few {
        let is_before = |it: &Run| place(it.y, it.end) <= place(run.y, run.start);
        // The next run that matters is usually near.
        while many.get(8).is_some_and(is_before) {
            many = &many[9..];
        }
        many = &many[many.iter().take(8).filter(|it| is_before(it)).count()..];
        let met = many.iter().take_while(|it| place(it.y, it.start) < place(run.y, run.end));
        cells +=
            met.map(|it| u64::from(it.end.min(run.end) - it.start.max(run.start))).sum::<u64>();
    }
    cells
}
