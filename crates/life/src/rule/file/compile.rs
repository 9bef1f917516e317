//! From a table's transitions to a tree.
//!
//! Once some cells are known, all that matters of a transition is its *rest*: what it asks of the
//! other cells, and its next state. A node of the tree is the list of the rests that can still
//! match, so paths that leave equal lists meet again. Under `permute` a rest is a bag, from which a
//! cell may take any set that holds its state; the 40,320 orders are never spelled out.
//!
//! Where many lines overlap, the lists are too various. The table is then kept as [`Masks`], which
//! take longer to look up but only as much room as its lines.

use rustc_hash::FxHashMap;

use super::{Lookup, Masks, Transitions};
use crate::rule::larger::Offset;

/// The most transitions, with each choice for the bound variables and each image counted.
const MAX_TRANSITIONS: u64 = 1 << 21;
const MAX_RESTS: usize = 1 << 21;
/// The most rests that are handled in making a tree, which bounds its time and its size.
const MAX_STEPS: usize = 1 << 25;
const MAX_MASK_BITS: u64 = 1 << 29;

/// A set of states. The first are the single states, by their own numbers.
pub type Set = u32;
type RestId = u32;
/// Pads a rest's sets.
const NO_SET: Set = Set::MAX;

/// The limit that was passed.
pub struct TooLarge(pub &'static str);

const TOO_MANY_TRANSITIONS: TooLarge = TooLarge("2 million transitions");
const TOO_MANY_MASKS: TooLarge = TooLarge("64 MiB");

/// Whether it matters which neighbour has which state.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Fixed,
    Any,
}

struct Rest {
    next_state: u8,
    matches_all: bool,
    /// The sets that the next cell may be in, each with the rest that it leaves.
    steps: Box<[(Set, RestId)]>,
}

pub struct Compiler {
    states: usize,
    inputs: Vec<Offset>,
    edges: Vec<u32>,
    order: Order,
    sets: Vec<Vec<u8>>,
    set_numbers: FxHashMap<Vec<u8>, Set>,
    rests: Vec<Rest>,
    rest_numbers: FxHashMap<([Set; 8], u8), RestId>,
    /// Each is the set for the cell itself, and the rest.
    transitions: Vec<(Set, RestId)>,
    /// The node that each list has made, and the node that has each row of edges at a height.
    by_list: FxHashMap<Vec<RestId>, u32>,
    by_edges: FxHashMap<(usize, Vec<u32>), u32>,
    steps: usize,
}

impl Compiler {
    pub fn new(states: u16, neighbours: &[Offset], order: Order) -> Self {
        // The cell itself goes first, as it rules out the most.
        let inputs = [&[(0, 0)], neighbours].concat();
        let sets: Vec<_> = (0..states).map(|state| vec![state as u8]).collect();
        let (rests, rest_numbers, transitions, by_list, by_edges, edges, steps) =
            Default::default();
        Self {
            states: states.into(),
            inputs,
            edges,
            order,
            set_numbers: sets.iter().cloned().zip(0..).collect(),
            sets,
            rests,
            rest_numbers,
            transitions,
            by_list,
            by_edges,
            steps,
        }
    }

    /// The set of these distinct `states`.
    pub fn set(&mut self, states: &[u8]) -> Set {
        let mut states = states.to_vec();
        states.sort_unstable();
        *self.set_numbers.entry(states).or_insert_with_key(|states| {
            self.sets.push(states.clone());
            self.sets.len() as Set - 1
        })
    }

    /// Refuses at once what so many more transitions would make too large.
    pub fn expect(&self, transitions: u64) -> Result<(), TooLarge> {
        let fits = transitions.saturating_add(self.transitions.len() as u64) <= MAX_TRANSITIONS;
        if fits { Ok(()) } else { Err(TOO_MANY_TRANSITIONS) }
    }

    /// Adds a transition, which yields to all before it.
    pub fn add(
        &mut self,
        own: Set,
        neighbours: impl Iterator<Item = Set>,
        next_state: u8,
    ) -> Result<(), TooLarge> {
        let mut sets = [NO_SET; 8];
        sets.iter_mut().zip(neighbours).for_each(|(slot, set)| *slot = set);
        if self.order == Order::Any {
            sets.sort_unstable();
        }
        let rest = self.rest(sets, next_state);
        self.transitions.push((own, rest));
        if self.rests.len() > MAX_RESTS { Err(TOO_MANY_TRANSITIONS) } else { self.expect(0) }
    }

    fn rest(&mut self, sets: [Set; 8], next_state: u8) -> RestId {
        if let Some(&known) = self.rest_numbers.get(&(sets, next_state)) {
            return known;
        }
        let asked = &sets[..sets.iter().take_while(|&&set| set != NO_SET).count()];
        let order = self.order;
        let may_be_next = |&at: &usize| at == 0 || order == Order::Any && sets[at] != sets[at - 1];
        let step = |at: usize| {
            let mut others = sets;
            others.copy_within(at + 1.., at);
            others[7] = NO_SET;
            (sets[at], self.rest(others, next_state))
        };
        let steps = (0..asked.len()).filter(may_be_next).map(step).collect();
        let matches_all = asked.iter().all(|&set| self.sets[set as usize].len() == self.states);
        self.rests.push(Rest { next_state, matches_all, steps });
        self.rest_numbers.insert((sets, next_state), self.rests.len() as RestId - 1);
        self.rests.len() as RestId - 1
    }

    pub fn finish(mut self) -> Result<Transitions, TooLarge> {
        // A cell that nothing matches stays as it is.
        let states = Vec::from_iter((0..self.states).map(|state| state as u8));
        let (any, neighbours) = (self.set(&states), self.inputs.len() - 1);
        for state in states {
            self.add(state.into(), std::iter::repeat_n(any, neighbours), state)?;
        }
        self.rest_numbers = FxHashMap::default();
        let transitions = std::mem::take(&mut self.transitions);
        let lookup = match self.branch(&transitions, neighbours + 1) {
            Some(_) => Lookup::Tree(self.edges),
            None => Lookup::Masks(self.masks(&transitions)?),
        };
        Ok(Transitions { states: self.states as u16, inputs: self.inputs, lookup })
    }

    fn masks(&self, transitions: &[(Set, RestId)]) -> Result<Vec<Masks>, TooLarge> {
        // The lines that each rest stands for. A rest comes after those that it leaves.
        let mut lines: Vec<u64> = Vec::with_capacity(self.rests.len());
        for rest in &self.rests {
            lines
                .push(rest.steps.iter().map(|&(_, rest)| lines[rest as usize]).sum::<u64>().max(1));
        }
        let lines = |&(own, rest): &(Set, RestId)| {
            self.sets[own as usize].len() as u64 * lines[rest as usize]
        };
        if transitions.iter().map(lines).sum::<u64>() > MAX_MASK_BITS / (8 * self.states as u64) {
            return Err(TOO_MANY_MASKS);
        }
        let mut masks = vec![Masks::default(); self.states];
        for &(own, rest) in transitions {
            for &state in &self.sets[own as usize] {
                self.add_lines(&mut Vec::new(), rest, &mut masks[usize::from(state)]);
            }
        }
        Ok(masks)
    }

    /// Adds a line for each way to go on with `rest` from the sets of the first neighbours.
    fn add_lines(&self, sets: &mut Vec<Set>, rest: RestId, masks: &mut Masks) {
        let Rest { next_state, steps, .. } = &self.rests[rest as usize];
        for &(set, rest) in steps {
            sets.push(set);
            self.add_lines(sets, rest, masks);
            sets.pop();
        }
        if steps.is_empty() {
            let (line, words) = (masks.next_states.len(), sets.len() * self.states);
            masks.allowed.resize((line / 64 + 1) * words, 0);
            for (allowed, &set) in
                masks.allowed[line / 64 * words..].chunks_mut(self.states).zip(&*sets)
            {
                self.sets[set as usize]
                    .iter()
                    .for_each(|&state| allowed[usize::from(state)] |= 1 << (line % 64));
            }
            masks.next_states.push(*next_state);
        }
    }

    /// The node of `height` that takes the first of `steps` that its cell allows, unless the tree
    /// has come to take too many steps.
    fn branch(&mut self, steps: &[(Set, RestId)], height: usize) -> Option<u32> {
        let mut lists = vec![Vec::new(); self.states];
        // Nothing after a rest that matches all is ever taken.
        let mut is_closed = vec![false; lists.len()];
        for &(set, rest) in steps {
            let (states, closes) =
                (&self.sets[set as usize], self.rests[rest as usize].matches_all);
            for state in states.iter().map(|&state| usize::from(state)) {
                if !is_closed[state] {
                    lists[state].push(rest);
                    is_closed[state] = closes;
                }
            }
            self.steps += states.len();
            if self.steps > MAX_STEPS {
                return None;
            }
        }

        let mut edges: Vec<u32> = Vec::with_capacity(lists.len());
        for (state, list) in lists.iter().enumerate() {
            let is_as_before = state > 0 && *list == lists[state - 1];
            edges.push(if is_as_before { edges[state - 1] } else { self.child(list, height - 1)? });
        }
        let node = self.by_edges.entry((height, edges)).or_insert_with_key(|(_, edges)| {
            self.edges.extend(edges);
            (self.edges.len() - self.states) as u32
        });
        Some(*node)
    }

    /// The node for `list`, or at height 0 the next state.
    fn child(&mut self, list: &[RestId], height: usize) -> Option<u32> {
        if height == 0 {
            return Some(self.rests[list[0] as usize].next_state.into());
        }
        // A look-up in a large map takes as long as several plain steps.
        self.steps += 16 + 4 * list.len();
        let list = self.simplified(list);
        if let Some(&node) = self.by_list.get(&list) {
            return Some(node);
        }
        let steps = list.iter().flat_map(|&rest| &self.rests[rest as usize].steps);
        let node = self.branch(&steps.copied().collect::<Vec<_>>(), height)?;
        self.by_list.insert(list, node);
        Some(node)
    }

    /// A list that decides alike, and that equivalent lists are likelier to share.
    fn simplified(&self, list: &[RestId]) -> Vec<RestId> {
        let next_state = |rest: &RestId| self.rests[*rest as usize].next_state;
        let (last, mut kept) = (list[list.len() - 1], list.to_vec());
        // The last matches all, so it can stand for those just before it that agree with it.
        while kept.pop_if(|rest| next_state(rest) == next_state(&last)).is_some() {}
        kept.chunk_by_mut(|a, b| next_state(a) == next_state(b)).for_each(<[_]>::sort_unstable);
        kept.dedup();
        kept.push(last);
        kept
    }
}
