//! A rule file's transition function, in a form that is quick to look up.

use crate::rule::larger::Offset;

#[derive(Debug, PartialEq, Eq)]
pub struct Transitions {
    pub states: u16,
    /// The cells that decide the next state, in the order that the look-up takes them.
    pub inputs: Vec<Offset>,
    pub lookup: Lookup,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Lookup {
    /// A decision tree with a level for each input. A node is the index of its edge for state 0, and
    /// the root comes last.
    Tree(Vec<u32>),
    /// For a table whose tree would be too large: its lines, for each state of the first input.
    Masks(Vec<Masks>),
}

/// Lines of a table, of which the last matches everything.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Masks {
    /// For each 64 lines, each neighbour and each of its states: the lines that allow it.
    pub allowed: Vec<u64>,
    pub next_states: Vec<u8>,
}

impl Masks {
    /// The next state of the first line that all `neighbours` allow.
    #[inline]
    pub fn next_state(&self, states: usize, neighbours: &[u8]) -> u8 {
        let lines =
            self.allowed.chunks_exact(neighbours.len() * states).zip(self.next_states.chunks(64));
        for (allowed, next_states) in lines {
            let allows = |(at, &state): (usize, &u8)| allowed[at * states + usize::from(state)];
            let matching =
                neighbours.iter().enumerate().map(allows).fold(u64::MAX, |all, lines| all & lines);
            if matching != 0 {
                return next_states[matching.trailing_zeros() as usize];
            }
        }
        unreachable!("the last line matches everything")
    }
}

impl Transitions {
    pub fn keeps_space_empty(&self) -> bool {
        let states = usize::from(self.states);
        match &self.lookup {
            Lookup::Tree(edges) => {
                self.inputs.iter().fold(edges.len() - states, |node, _| edges[node] as usize) == 0
            }
            Lookup::Masks(masks) => {
                masks[0].next_state(states, &vec![0; self.inputs.len() - 1]) == 0
            }
        }
    }
}
