//! Finding the period of a series of populations.

/// The end of a series, over which it repeats itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Repetition {
    pub period: usize,
    pub length: usize,
}

/// The shortest period of each end of `series`, from that of two items up.
fn ends<T: PartialEq>(series: &[T]) -> impl Iterator<Item = Repetition> {
    // Knuth, Morris and Pratt's borders, of the series read backward.
    let back = |at: usize| &series[series.len() - 1 - at];
    let mut borders = vec![0; series.len()];
    (1..series.len()).map(move |at| {
        let mut border = borders[at - 1];
        while border > 0 && back(at) != back(border) {
            border = borders[border - 1];
        }
        borders[at] = border + usize::from(back(at) == back(border));
        Repetition { period: at + 1 - borders[at], length: at + 1 }
    })
}

/// The period of the whole of `series`, if it has started over for long enough to suggest one.
pub fn whole_period<T: PartialEq>(series: &[T]) -> Option<usize> {
    let Repetition { period, length } = ends(series).last()?;
    (length - period >= (period / 16).max(16)).then_some(period)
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

    /// The longest end of `series` that holds its period three times, if the time has come.
    pub fn repetition<T: PartialEq>(&mut self, series: &[T]) -> Option<Repetition> {
        if series.len() < self.wanted {
            return None;
        }
        let longest = ends(series).filter(|end| end.length >= 3 * end.period).last();
        let repetition = longest.filter(|found| found.length >= self.wanted)?;
        self.wanted = 2 * repetition.length;
        Some(repetition)
    }
}
