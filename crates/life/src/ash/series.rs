//! Finding the period of a series of populations.

/// The end of a series, over which it repeats itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Repetition {
    pub period: usize,
    pub length: usize,
}

/// The longest end of `series` that holds its period at least three times.
fn repeating_end<T: PartialEq>(series: &[T]) -> Option<Repetition> {
    // Knuth, Morris and Pratt's borders, of the series read backward.
    let back = |at: usize| &series[series.len() - 1 - at];
    let (mut borders, mut best) = (vec![0; series.len()], None);
    for at in 1..series.len() {
        let mut border = borders[at - 1];
        while border > 0 && back(at) != back(border) {
            border = borders[border - 1];
        }
        borders[at] = border + usize::from(back(at) == back(border));
        let (length, period) = (at + 1, at + 1 - borders[at]);
        if length >= 3 * period {
            best = Some(Repetition { period, length });
        }
    }
    best
}

/// Decides when a repeating population is worth a closer look, and asks twice as much of it after
/// each look that came to nothing.
#[derive(Debug, Clone, Copy)]
pub struct Patience {
    wanted: usize,
}

impl Patience {
    /// Asks for a repetition of this length at first.
    pub fn new(wanted: usize) -> Self {
        Self { wanted }
    }

    /// The repeating end of `series`, if the time has come.
    pub fn repetition<T: PartialEq>(&mut self, series: &[T]) -> Option<Repetition> {
        if series.len() < self.wanted {
            return None;
        }
        let repetition = repeating_end(series).filter(|found| found.length >= self.wanted)?;
        self.wanted = 2 * repetition.length;
        Some(repetition)
    }
}
