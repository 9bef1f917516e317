//! Sets of soup numbers.

use std::ops::Range;

/// Ranges in order, none of which is empty or touches another.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Ranges(Vec<Range<u64>>);

impl Ranges {
    pub fn as_slice(&self) -> &[Range<u64>] {
        &self.0
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    pub fn insert(&mut self, new: Range<u64>) {
        if new.is_empty() {
            return;
        }
        let first = self.0.partition_point(|range| range.end < new.start);
        let end = self.0.partition_point(|range| range.start <= new.end);
        let touched = self.0[first..end].iter();
        let joined = touched.fold(new, |a, b| a.start.min(b.start)..a.end.max(b.end));
        self.0.splice(first..end, [joined]);
    }

    /// The parts of our ranges that lie in `within`.
    pub fn clipped(&self, within: &Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let first = self.0.partition_point(|range| range.end <= within.start);
        let parts =
            self.0[first..].iter().map(|r| r.start.max(within.start)..r.end.min(within.end));
        parts.take_while(|part| !part.is_empty())
    }

    /// Ours that are not in `other`.
    pub fn without(&self, other: &Self) -> Self {
        let mut rest = Self::default();
        for range in &self.0 {
            let mut start = range.start;
            for taken in other.clipped(range) {
                rest.insert(start..taken.start);
                start = taken.end;
            }
            rest.insert(start..range.end);
        }
        rest
    }

    /// Removes the first numbers: at most `most`, and without a gap.
    pub fn take(&mut self, most: u64) -> Option<Range<u64>> {
        let first = self.0.first_mut()?;
        let taken = first.start..first.end.min(first.start.saturating_add(most));
        first.start = taken.end;
        if first.is_empty() {
            self.0.remove(0);
        }
        Some(taken)
    }
}

impl Extend<Range<u64>> for Ranges {
    fn extend<I: IntoIterator<Item = Range<u64>>>(&mut self, ranges: I) {
        ranges.into_iter().for_each(|range| self.insert(range));
    }
}
