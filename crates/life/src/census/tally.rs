//! What a census keeps about one object.

/// As many as Catagolue takes.
const MAX_SAMPLES: usize = 10;

/// How often an object has turned up, and where.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tally {
    /// How many the soups have left in all.
    pub count: u64,
    /// The numbers of the first ten soups that leave it, in order.
    pub samples: Vec<u64>,
}

impl Tally {
    #[inline]
    pub(super) fn add(&mut self, soup: u64) {
        self.count += 1;
        if self.samples.get(MAX_SAMPLES - 1).is_none_or(|&last| soup < last)
            && let Err(at) = self.samples.binary_search(&soup)
        {
            self.samples.insert(at, soup);
            self.samples.truncate(MAX_SAMPLES);
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.samples.extend(&other.samples);
        self.samples.sort_unstable();
        self.samples.truncate(MAX_SAMPLES);
    }
}
