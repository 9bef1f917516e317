//! Larger than Life: a cell is born, and survives, by a weighted sum of the cells around it.

mod neighbourhood;
mod notation;

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use super::interned::Interned;
pub use neighbourhood::{Neighbourhood, Offset};

/// Sums of a neighbourhood, sorted and apart.
pub type Sums = Vec<RangeInclusive<i64>>;

#[derive(Debug)]
pub struct LargerThanLife {
    /// In the notation that it was given in. Only the older one is read by every Golly.
    pub name: String,
    /// States above 1 decay, as in Generations.
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    /// What each state counts for. If empty, state 1 counts once and no other does.
    pub state_weights: Vec<u8>,
    /// Both include the cell's own weight.
    pub births: Sums,
    pub survivals: Sums,
    /// The lowest and highest sums that there can be.
    pub sums: RangeInclusive<i64>,
}

impl LargerThanLife {
    /// `None` if `text` is of another family.
    pub fn parse(text: &str) -> Option<Result<&'static Self, String>> {
        static KNOWN: Interned<LargerThanLife> = Interned::new();
        let text = notation::named(text).or(text.contains(',').then_some(text))?;
        Some(KNOWN.get(text, || notation::parse(&text.to_ascii_uppercase())))
    }

    /// The sum where every cell is in `state`.
    fn uniform_sum(&self, state: u8) -> i64 {
        // The extremes are the sums of the negative and of the positive weights.
        let all = (self.sums.start() + self.sums.end()) / i64::from(self.max_state_weight().max(1));
        all * i64::from(self.weight_of(state))
    }

    pub fn weight_of(&self, state: u8) -> u8 {
        self.state_weights.get(usize::from(state)).copied().unwrap_or(u8::from(state == 1))
    }

    fn max_state_weight(&self) -> u8 {
        self.state_weights.iter().copied().max().unwrap_or(1)
    }

    /// Whether a plane that is all dead, or all in state 1, is alive a generation later.
    pub fn uniform_plane_lives(&self, state: u8) -> bool {
        let (sums, sum) =
            ([&self.births, &self.survivals][usize::from(state)], self.uniform_sum(state));
        sums.iter().any(|sums| sums.contains(&sum))
    }

    fn meaning(&self) -> impl Eq + Hash {
        (self.states, &self.neighbourhood, &self.state_weights, &self.births, &self.survivals)
    }
}

/// The notation does not matter.
impl PartialEq for LargerThanLife {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Eq for LargerThanLife {}

impl Hash for LargerThanLife {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning().hash(state);
    }
}
